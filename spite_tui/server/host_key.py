"""The key by which guests' ssh knows a server."""

from pathlib import Path

import asyncssh

from spite_tui.server import HostError
from spite_tui.server.private_files import read_private, write_private

_PORTS_FROM = 20_000
_USUAL_PORTS = 20


class HostKey:
    """The `exported` private key, or else a new one. Raises ValueError if it is damaged."""

    def __init__(self, exported: bytes | None = None) -> None:
        if exported is None:
            self.key = asyncssh.generate_private_key("ssh-ed25519")
        else:
            self.key = asyncssh.import_private_key(exported)

    def export(self) -> bytes:
        return self.key.export_private_key()

    @property
    def fingerprint(self) -> str:
        return self.key.get_fingerprint()

    @property
    def usual_ports(self) -> range:
        """They follow from the key, so a firewall's rule and a guest's accepted key go on working.

        They lie below the ports that outgoing connections take.
        """
        first = _PORTS_FROM + int.from_bytes(self.key.public_data[-4:]) % 10_000
        return range(first, first + _USUAL_PORTS)

    @property
    def usual_web_ports(self) -> range:
        first = self.usual_ports.stop
        return range(first, first + _USUAL_PORTS)


class HostKeyFile(HostKey):
    """The key in that file. If there is none, a new one, which `save` puts there."""

    def __init__(self, file: Path) -> None:
        self._file = file
        exported = read_private(file)
        self._is_saved = exported is not None
        try:
            super().__init__(exported)
        except ValueError as error:
            raise HostError(
                f"{file} is damaged. Remove it to get a new key, of which guests' ssh will warn."
            ) from error

    def save(self) -> None:
        if not self._is_saved:
            write_private(self._file, self.export())
            self._is_saved = True
