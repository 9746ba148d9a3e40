"""How a host asks for a server to listen. The command line imports this before it needs one."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address


@dataclass(frozen=True)
class ListenOptions:
    """What is left open is as it was last time, or else the default."""

    bind: tuple[IPv4Address | IPv6Address, ...] = ()
    port: int | None = None
