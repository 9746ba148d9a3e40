"""Binding a port on several addresses, and saying why that failed."""

import errno
import socket
from collections.abc import Sequence
from contextlib import ExitStack

from spite_tui.server import HostError
from spite_tui.server.addresses import Address

_FAMILIES = {4: socket.AF_INET, 6: socket.AF_INET6}
# Winsock's answer for a port that another program holds exclusively, or that Hyper-V has reserved.
_WSAEACCES = 10013


class PortInUseError(HostError):
    pass


def listening_sockets(
    addresses: Sequence[Address], ports: Sequence[int], *, option: str = "--port"
) -> list[socket.socket]:
    """One for each address, all on the first of the ports that is free. Port 0 is any.

    `option` is how the host would choose another.
    """
    *earlier, last = ports
    for port in earlier:
        try:
            return _on_port(addresses, port, option)
        except PortInUseError:
            continue
    return _on_port(addresses, last, option)


def port_of(sockets: Sequence[socket.socket]) -> int:
    port: int = sockets[0].getsockname()[1]
    return port


def _on_port(addresses: Sequence[Address], port: int, option: str) -> list[socket.socket]:
    sockets: list[socket.socket] = []
    with ExitStack() as on_failure:
        for address in addresses:
            try:
                bound = socket.create_server(
                    (str(address), port), family=_FAMILIES[address.version]
                )
            except OSError as error:
                raise _refusal(error, address, port, option) from error
            sockets.append(on_failure.enter_context(bound))
            port = port_of(sockets)
        on_failure.pop_all()
    return sockets


def _refusal(error: OSError, address: Address, port: int, option: str) -> HostError:
    if error.errno in (errno.EADDRINUSE, _WSAEACCES):
        return PortInUseError(
            f"Port {port} is in use on {address}. "
            "This table may be open already, or another program has its port.",
            advice=f"To move it, give another {option}.",
        )
    if error.errno == errno.EADDRNOTAVAIL:
        return HostError(
            f"{address} is not an address of this machine.", advice="Give one that is with --bind."
        )
    # The system's own words, since os.strerror does not know Winsock's numbers.
    cause, _, _ = str(error.strerror).partition(" (while attempting")
    return HostError(f"Cannot listen on {address}, port {port}: {cause.rstrip('.')}.")
