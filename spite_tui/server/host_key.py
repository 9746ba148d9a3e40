"""The key by which guests know this machine. All its tables share it, so that ssh never warns of a changed one."""

import asyncssh

from spite_tui.server import HostError
from spite_tui.server.private_files import private_file, write_private


def host_key() -> asyncssh.SSHKey:
    file = private_file("host-key")
    try:
        if not file.exists():
            write_private(
                file, asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()
            )
        return asyncssh.import_private_key(file.read_bytes())
    except OSError as error:
        raise HostError(f"{file} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise HostError(
            f"{file} is damaged. Remove it to get a new key, of which guests' ssh will warn."
        ) from error


def usual_ports(key: asyncssh.SSHKey) -> range:
    """The same for every game, so a firewall needs one rule and a guest accepts the key once.

    They lie below the ports that outgoing connections take.
    """
    first = 20_000 + int.from_bytes(key.public_data[-4:]) % 10_000
    return range(first, first + 20)
