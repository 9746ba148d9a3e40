"""This machine's addresses: which of them a server listens on, and who can reach it there."""

from collections.abc import Iterable, Sequence
from enum import Enum
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr

from spite_tui.server import HostError
from spite_tui.words.cards import listed

Address = IPv4Address | IPv6Address
LOOPBACK = IPv4Address("127.0.0.1")
_LOOPBACKS: dict[int, Address] = {4: LOOPBACK, 6: IPv6Address("::1")}
_PRIVATE = tuple(map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")))
# On a tunnel the first of these is Tailscale's. Elsewhere it is shared with a carrier's customers.
_TAILSCALE = (ip_network("100.64.0.0/10"), ip_network("fd7a:115c:a1e0::/48"))
# These are how the names of interfaces start. Windows gives a description for a name.
_TUNNELS = ("tailscale", "utun", "tun", "wg", "wt", "wintun", "wireguard")
# No friend is on a network of containers or virtual machines.
_LINUX_BRIDGES = ("docker", "br-", "veth", "virbr", "lxcbr", "lxdbr", "cni", "podman")
_MACOS_BRIDGES = ("bridge1", "vmenet", "vnic", "vmnet", "vboxnet")
_WINDOWS_BRIDGES = ("vmware virtual ethernet", "virtualbox host-only")
_BRIDGES = _LINUX_BRIDGES + _MACOS_BRIDGES + _WINDOWS_BRIDGES
# WSL's adapter has this name, but so has the machine's own under an external switch.
_HYPER_V = "hyper-v virtual ethernet"
_WSL = ip_network("172.16.0.0/12")


class Reach(Enum):
    """Who can reach an address, from the least likely to be a friend's way in to the most."""

    MACHINE = "this machine alone, or through a tunnel to it"
    TAILSCALE = "the devices on your Tailscale network"
    NETWORK = "anyone on the same home or office network"
    PUBLIC = "anyone on the internet, unless a firewall is in the way"


class Interface(NamedTuple):
    name: str
    address: Address


class Destination(NamedTuple):
    """An address that a guest can be sent to."""

    address: Address
    reach: Reach

    @property
    def description(self) -> str:
        return f"{self.address} can be reached by {self.reach.value}."


def interfaces() -> list[Interface]:
    return [
        Interface(adapter.nice_name.lower(), _address_of(ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]


def _address_of(ip: ifaddr.IP) -> Address:
    if isinstance(ip.ip, str):
        return ip_address(ip.ip)
    return ip_address(ip.ip[0])


class Where(NamedTuple):
    """Where a server listens."""

    bind: tuple[Address, ...]  # as the host gave them, if they did
    addresses: tuple[Address, ...]
    destinations: tuple[Destination, ...]  # the likeliest first

    @classmethod
    def of(cls, bind: Sequence[Address], last_time: Sequence[Address] = ()) -> "Where":
        """Those given, or those of last time, or the default. A public one has to be given."""
        machine = interfaces()
        if not bind:
            _refuse_public(last_time, machine)
        chosen = tuple(dict.fromkeys(bind or last_time))
        addresses = chosen or tuple(_default_addresses(machine))
        return cls(chosen, addresses, tuple(_destinations_for(addresses, machine)))

    @property
    def everywhere(self) -> bool:
        return any(address.is_unspecified for address in self.addresses)

    @property
    def is_public(self) -> bool:
        return self.everywhere or any(to.reach == Reach.PUBLIC for to in self.destinations)

    def describe(self, destination: Destination | None = None) -> str:
        """Who can reach that destination, or the likeliest, and where else the server listens."""
        destination = destination or self.destinations[0]
        said = destination.description
        others = [str(other.address) for other in self.destinations if other != destination]
        if self.everywhere:
            return f"{said} The table listens on every address of this machine, public ones too."
        if others:
            return f"{said} The table also listens on {listed(others)}."
        return said


def _refuse_public(addresses: Iterable[Address], machine: Sequence[Interface]) -> None:
    for address in addresses:
        if _reach_of(address, machine) == Reach.PUBLIC:
            raise HostError(
                f"It was last open on {address}, which is public. "
                "It opens there again only when `spite resume` or `spite club open` names it.",
                advice=f"Add --bind {address}.",
            )


def _reach_of(address: Address, machine: Iterable[Interface]) -> Reach:
    if address.is_loopback:
        return Reach.MACHINE
    on_tunnel = any(at == address and name.startswith(_TUNNELS) for name, at in machine)
    if on_tunnel and any(address in network for network in _TAILSCALE):
        return Reach.TAILSCALE
    if address.is_link_local or any(address in network for network in _PRIVATE):
        return Reach.NETWORK
    return Reach.PUBLIC


def _default_addresses(machine: Sequence[Interface]) -> list[Address]:
    """The machine's private addresses, IPv4 if it has any, or else the loopback."""
    private = [
        destination.address
        for destination in _destinations_of(machine)
        if destination.reach in (Reach.NETWORK, Reach.TAILSCALE)
    ]
    return [address for address in private if address.version == 4] or private or [LOOPBACK]


def _destinations_for(bound: Iterable[Address], machine: Sequence[Interface]) -> list[Destination]:
    """An address like 0.0.0.0 stands for all the machine's."""
    found: list[Destination] = []
    for address in bound:
        if address.is_unspecified:
            own = [to for to in _destinations_of(machine) if to.address.version == address.version]
            found += own or [Destination(_LOOPBACKS[address.version], Reach.MACHINE)]
        else:
            found.append(Destination(address, _reach_of(address, machine)))
    return _likeliest_first(found)


def _destinations_of(machine: Sequence[Interface]) -> list[Destination]:
    usable = [interface for interface in machine if _can_lead_to_friends(interface)]
    # Only if nothing else leads to the home network can Hyper-V's adapter be the machine's own.
    real = [interface for interface in usable if not interface.name.startswith(_HYPER_V)]
    if any(_reach_of(interface.address, machine) == Reach.NETWORK for interface in real):
        usable = real
    return _likeliest_first(
        Destination(address, _reach_of(address, machine)) for _, address in usable
    )


def _can_lead_to_friends(interface: Interface) -> bool:
    name, address = interface
    is_virtual = name.startswith(_BRIDGES) or (name.startswith(_HYPER_V) and address in _WSL)
    return not (is_virtual or address.is_link_local or address.is_loopback)


def _likeliest_first(found: Iterable[Destination]) -> list[Destination]:
    order = list(Reach)
    return sorted(dict.fromkeys(found), key=lambda destination: -order.index(destination.reach))
