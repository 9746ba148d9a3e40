"""A server's sockets, and the transports on them. It knows nothing of what they lead to."""

import socket
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Protocol

from msgspec.structs import replace

from spite_tui.server import HostError
from spite_tui.server.addresses import LOOPBACK, Address, Where
from spite_tui.server.directions import Directions
from spite_tui.server.entrance import Entrance, GuestList
from spite_tui.server.farewell import Farewell
from spite_tui.server.host_key import HostKey
from spite_tui.server.limits import Limits
from spite_tui.server.options import ListenOptions
from spite_tui.server.sockets import PortInUseError, listening_sockets, port_of
from spite_tui.server.ssh import SshServer

_NO_PUBLIC_HTTP = (
    "A link is not encrypted, so it is never served on a public address, or on all addresses."
)
_OTHER_WAYS = "Give --bind a private one, or put a proxy in front and give --public-url https://…"


class Neighbours(Protocol):
    """The owner's other servers, which draw on the same usual ports."""

    def reserved_ports(self) -> Mapping[int, float]:
        """Those that a closed one will want back, each with the time when it was last used."""

    def is_held(self, port: int) -> bool:
        """Whether one of them is open on that port now."""


class _Transport(Protocol):
    async def open(self, sockets: Sequence[socket.socket]) -> None: ...

    def stop_listening(self) -> None: ...


class Listener:
    """Binds a server's ports, and runs its transports.

    It holds its ports from the moment it is made, or raises HostError. What `options` leave open is
    as it was `last_time`. The owner keeps `directions` for next time.
    """

    def __init__(
        self,
        key: HostKey,
        options: ListenOptions,
        last_time: Directions,
        neighbours: Neighbours | None = None,
    ) -> None:
        self.fingerprint = key.fingerprint
        self.where = Where.of(options.bind, last_time.addresses)
        self.has_moved = False  # from a port that the invitations sent so far name
        self.entrance: Entrance | None = None  # once it serves
        self._key = key
        self._neighbours = neighbours
        self._web_sockets: list[socket.socket] = []
        public_url = last_time.public_url if options.public_url is None else options.public_url
        if options.web and not public_url and self.where.is_public:
            raise HostError(_NO_PUBLIC_HTTP, advice=_OTHER_WAYS)
        self._ssh_sockets = self._bind(
            self.where.addresses,
            asked=options.port,
            last_time=last_time.port,
            usual=key.usual_ports,
            option="--port",
        )
        self.directions = replace(
            last_time, port=port_of(self._ssh_sockets), bind=tuple(map(str, self.where.bind))
        )
        if options.web:
            self._bind_web(options.web_port, public_url or None)

    @property
    def serves_web(self) -> bool:
        return bool(self._web_sockets)

    def as_json(self) -> dict[str, object]:
        """What a script needs in order to connect."""
        ports = {"port": self.directions.port}
        if self.serves_web:
            ports["web_port"] = self.directions.web_port
        return {**ports, "fingerprint": self.fingerprint}

    def close(self) -> None:
        """Give up the ports. For a listener that will not serve after all."""
        for listening in (*self._ssh_sockets, *self._web_sockets):
            listening.close()

    @asynccontextmanager
    async def serving(
        self, guest_list: GuestList, limits: Limits, farewell: Farewell
    ) -> AsyncIterator[None]:
        """Let guests in meanwhile, and afterwards see them out with `farewell`."""
        entrance = Entrance(guest_list, limits)
        self.entrance = entrance
        transports: list[_Transport] = []
        try:
            transports.append(SshServer(entrance, self._key.key))
            await transports[-1].open(self._ssh_sockets)
            if self.serves_web:
                # aiohttp takes a fifth of a second and 10 MB, which a table by ssh is spared.
                from spite_tui.server.web.server import WebServer

                transports.append(WebServer(entrance, self.directions.public_url))
                await transports[-1].open(self._web_sockets)
            yield
        finally:
            for transport in transports:
                transport.stop_listening()
            await entrance.close(farewell)

    def _bind_web(self, port: int | None, public_url: str | None) -> None:
        try:
            self._web_sockets = self._bind(
                [LOOPBACK] if public_url else self.where.addresses,
                asked=port,
                last_time=self.directions.web_port,
                usual=self._key.usual_web_ports,
                option="--web-port",
            )
        except HostError:
            self.close()
            raise
        self.directions = replace(
            self.directions, web_port=port_of(self._web_sockets), public_url=public_url
        )

    def _bind(
        self,
        addresses: Sequence[Address],
        *,
        asked: int | None,
        last_time: int | None,
        usual: range,
        option: str,
    ) -> list[socket.socket]:
        if asked is not None:
            return listening_sockets(addresses, [asked], option=option)
        if last_time is not None:
            try:
                return listening_sockets(addresses, [last_time], option=option)
            except PortInUseError:
                # A port that the host chose may be the one that a router forwards.
                if last_time not in usual or not self._is_held_by_neighbour(last_time):
                    raise
                self.has_moved = True
        return listening_sockets(addresses, self._least_wanted_first(usual), option=option)

    def _is_held_by_neighbour(self, port: int) -> bool:
        return self._neighbours is not None and self._neighbours.is_held(port)

    def _least_wanted_first(self, ports: range) -> list[int]:
        if self._neighbours is None:
            return list(ports)
        reserved = self._neighbours.reserved_ports()
        return sorted(ports, key=lambda port: reserved.get(port, 0))
