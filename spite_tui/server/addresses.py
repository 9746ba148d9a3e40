"""Where a table listens, and who can reach it there."""

import errno
import os
import socket
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from enum import Enum
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

from spite_tui.server import HostError
from spite_tui.words.cards import listed

Address = IPv4Address | IPv6Address
LOOPBACK = IPv4Address("127.0.0.1")
_PRIVATE = tuple(map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")))
# On a tunnel, the first of these is Tailscale's. On any other interface it is shared with a carrier's customers.
_TAILSCALE = ip_network("100.64.0.0/10"), ip_network("fd7a:115c:a1e0::/48")
_TUNNELS = "tailscale", "utun", "tun", "wg", "wt"
# No friend is on a network of containers or virtual machines.
_BRIDGES = "docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxcbr", "lxdbr", "cni", "podman"


class Reach(Enum):
    """Who can reach an address, from the least likely to be a friend's way in to the most."""

    MACHINE = "this machine alone, or through a tunnel to it"
    TAILSCALE = "the devices on your Tailscale network"
    NETWORK = "anyone on the same home or office network"
    PUBLIC = "anyone on the internet, unless a firewall is in the way"


class Interface(NamedTuple):
    name: str
    address: Address


class Place(NamedTuple):
    """An address that a guest can be sent to."""

    address: Address
    reach: Reach


def interfaces() -> list[Interface]:
    import ifaddr

    return [
        Interface(
            adapter.nice_name.lower(), ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]


def reach_of(address: Address, machine: Iterable[Interface]) -> Reach:
    on_tunnel = any(at == address and name.startswith(_TUNNELS) for name, at in machine)
    if address.is_loopback:
        return Reach.MACHINE
    if on_tunnel and any(address in network for network in _TAILSCALE):
        return Reach.TAILSCALE
    return (
        Reach.NETWORK
        if address.is_link_local or any(address in net for net in _PRIVATE)
        else Reach.PUBLIC
    )


def default_addresses(machine: Sequence[Interface]) -> list[Address]:
    """The machine's private addresses, IPv4 if it has any, or else the loopback."""
    private = [
        place.address
        for place in _places_of(machine)
        if place.reach in (Reach.NETWORK, Reach.TAILSCALE)
    ]
    return [address for address in private if address.version == 4] or private or [LOOPBACK]


class Where(NamedTuple):
    """Where a table listens."""

    bind: tuple[Address, ...]  # as the host gave them, if they did
    addresses: tuple[Address, ...]
    places: tuple[Place, ...]  # the likeliest first

    @classmethod
    def of(cls, bind: Sequence[Address], last_time: Sequence[Address] = ()) -> "Where":
        """Those given, or else those of last time, or else the default. A public one must be given every time."""
        machine, chosen = interfaces(), tuple(dict.fromkeys(bind or last_time))
        for address in () if bind else chosen:
            if reach_of(address, machine) == Reach.PUBLIC:
                raise HostError(
                    f"This table was last open on {address}, which is public. "
                    f"To open it there again, give `spite resume` --bind {address}."
                )
        addresses = chosen or tuple(default_addresses(machine))
        return cls(chosen, addresses, tuple(_places_for(addresses, machine)))

    @property
    def everywhere(self) -> bool:
        return any(address.is_unspecified for address in self.addresses)

    def reach(self, place: Place | None = None, *, only: bool = False) -> str:
        """Who can reach that place, or the likeliest. Unless `only`, it also tells of the others."""
        place = place or self.places[0]
        others = [] if only else [str(other.address) for other in self.places if other != place]
        said = f"{place.address} can be reached by {place.reach.value}."
        if self.everywhere:
            return f"{said} The table listens on every address of this machine, public ones too."
        return f"{said} The table also listens on {listed(others)}." if others else said


def _places_for(bound: Iterable[Address], machine: Sequence[Interface]) -> list[Place]:
    """An address like 0.0.0.0 stands for all the machine's."""
    found: list[Place] = []
    for address in bound:
        if address.is_unspecified:
            own = Place(LOOPBACK if address.version == 4 else IPv6Address("::1"), Reach.MACHINE)
            found += [
                place for place in _places_of(machine) if place.address.version == address.version
            ] or [own]
        else:
            found.append(Place(address, reach_of(address, machine)))
    return _likeliest_first(found)


def _places_of(machine: Sequence[Interface]) -> list[Place]:
    return _likeliest_first(
        Place(address, reach_of(address, machine))
        for name, address in machine
        if not (name.startswith(_BRIDGES) or address.is_link_local or address.is_loopback)
    )


def _likeliest_first(found: Iterable[Place]) -> list[Place]:
    return sorted(dict.fromkeys(found), key=lambda place: -list(Reach).index(place.reach))


def listening_sockets(addresses: Sequence[Address], ports: Sequence[int]) -> list[socket.socket]:
    """One for each address, all on the first of the ports that is free. Port 0 is any."""
    for port in ports:
        with ExitStack() as on_failure:
            sockets: list[socket.socket] = []
            try:
                for address in addresses:
                    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
                    shared = sockets[0].getsockname()[1] if sockets else port
                    sockets.append(
                        on_failure.enter_context(
                            socket.create_server((str(address), shared), family=family)
                        )
                    )
            except OSError as error:
                if error.errno != errno.EADDRINUSE or port == ports[-1]:
                    raise HostError(_refusal(error, address, port)) from error
            else:
                on_failure.pop_all()
                return sockets
    raise ValueError("no port to try")


def _refusal(error: OSError, address: Address, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use on {address}. This table may be open already; if not, give another --port."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{address} is not an address of this machine. Give one that is with --bind."
    return f"Cannot listen on {address}, port {port}: {os.strerror(error.errno or 0)}."
