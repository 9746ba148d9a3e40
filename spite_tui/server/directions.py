"""How guests are to find a server: what it remembers, so that their invitations go on working."""

from ipaddress import ip_address
from typing import Annotated

import msgspec

from spite_tui.server.addresses import LOOPBACK, Address, Destination

Port = Annotated[int, msgspec.Meta(ge=1, le=65535)]


class Directions(msgspec.Struct, frozen=True, kw_only=True):
    """A server's addresses and ports. Those of a server that has never listened are empty."""

    port: Port | None = None
    bind: tuple[str, ...] = ()  # none for the default addresses
    web_port: Port | None = None
    public_url: str | None = None  # of a proxy or tunnel in front of the web port

    def __post_init__(self) -> None:
        for address in self.bind:
            ip_address(address)

    @property
    def addresses(self) -> tuple[Address, ...]:
        return tuple(map(ip_address, self.bind))

    def command(self, code: str, to: Destination) -> str:
        # Compressed, a move is about a twentieth of its size.
        return f"ssh -C -p {self.port} {code}@{to.address}"

    def link(self, code: str, to: Destination) -> str | None:
        """The code is in the fragment, which a browser sends to nobody."""
        if self.web_port is None:
            return None
        if self.public_url:
            return f"{self.public_url}#{code}"
        if to.address.version == 6:
            return f"http://[{to.address}]:{self.web_port}/#{code}"
        return f"http://{to.address}:{self.web_port}/#{code}"

    @property
    def proxy_target(self) -> str:
        return f"http://{LOOPBACK}:{self.web_port}"
