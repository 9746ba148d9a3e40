"""Where a table would listen, on made-up machines. Only 127.0.0.1 is ever bound."""

import socket
from ipaddress import ip_address

import pytest

from spite_tui.server import HostError, addresses
from spite_tui.server.addresses import LOOPBACK, Interface, Where, interfaces
from spite_tui.server.sockets import listening_sockets, port_of

LAPTOP = (
    "lo=127.0.0.1 docker0=172.17.0.1 tailscale0=100.101.1.2 "
    "wlan0=192.168.1.20 wlan0=fe80::1 wlan0=fd00::20"
)
HYPER_V = "hyper-v_virtual_ethernet_adapter"
WI_FI = "intel(r)_wi-fi_6_ax201_160mhz=192.168.1.20"
SERVER = "lo=127.0.0.1 eth0=203.0.113.9 eth0=2001:db8::9"


@pytest.fixture
def on(monkeypatch):
    def where(machine, bind="", last_time=""):
        pairs = [word.replace("_", " ").split("=") for word in machine.split()]
        monkeypatch.setattr(
            addresses, "interfaces", lambda: [Interface(name, ip_address(at)) for name, at in pairs]
        )
        return Where.of(*(list(map(ip_address, given.split())) for given in (bind, last_time)))

    return where


@pytest.mark.parametrize(
    ("machine", "default"),
    [
        (LAPTOP, "192.168.1.20 100.101.1.2"),
        (SERVER, "127.0.0.1"),
        (f"{SERVER} eth1=10.0.0.4", "10.0.0.4"),
        ("en0=172.31.0.1 en1=172.32.0.1 en2=169.254.3.3", "172.31.0.1"),
        ("utun4=100.101.1.2", "100.101.1.2"),
        ("wwan0=100.101.1.2", "127.0.0.1"),
        ("eth0=fd00::20 eth0=2001:db8::9", "fd00::20"),
        ("", "127.0.0.1"),
        (f"{HYPER_V}=172.24.0.1 {HYPER_V}_#2=192.168.80.1 {WI_FI}", "192.168.1.20"),
        (f"{HYPER_V}=172.24.0.1 {HYPER_V}_#2=192.168.1.20", "192.168.1.20"),
        (f"virtualbox_host-only_ethernet_adapter=192.168.56.1 {WI_FI}", "192.168.1.20"),
        (f"vmware_virtual_ethernet_adapter_for_vmnet8=192.168.9.1 {WI_FI}", "192.168.1.20"),
        (f"tailscale_tunnel=100.101.1.2 {WI_FI}", "192.168.1.20 100.101.1.2"),
        ("bridge100=192.168.64.1 vmenet0=192.168.65.1 en0=192.168.1.20", "192.168.1.20"),
    ],
)
def test_the_default_is_the_private_addresses_or_else_the_loopback(on, machine, default):
    assert " ".join(map(str, on(machine).addresses)) == default


@pytest.mark.parametrize(
    ("machine", "bind", "said"),
    [
        (
            LAPTOP,
            "",
            "20 can be reached by anyone on the same home or office network. The table also",
        ),
        (
            LAPTOP,
            "100.101.1.2",
            "100.101.1.2 can be reached by the devices on your Tailscale network.",
        ),
        (LAPTOP, "127.0.0.1", "127.0.0.1 can be reached by this machine alone"),
        (
            LAPTOP,
            "0.0.0.0",
            "network. The table listens on every address of this machine, public ones too.",
        ),
        (SERVER, "0.0.0.0", "203.0.113.9 can be reached by anyone on the internet"),
        (SERVER, "::", "2001:db8::9 can be reached by anyone on the internet"),
    ],
)
def test_the_host_is_told_who_can_reach_it(on, machine, bind, said):
    assert said in on(machine, bind).describe()


def test_a_table_opens_where_it_did_but_a_public_address_needs_bind_every_time(on):
    assert on(LAPTOP, last_time="127.0.0.1").addresses == (LOOPBACK,)
    assert on(SERVER, "127.0.0.1", last_time="0.0.0.0").addresses == (LOOPBACK,)
    for public in ("0.0.0.0", "203.0.113.9"):
        with pytest.raises(HostError, match=f"last open on {public}") as refusal:
            on(SERVER, last_time=public)
        assert refusal.value.advice == f"Add --bind {public}."


def test_a_port_in_use_is_told_with_no_option_which_a_menu_would_lack():
    (taken,) = listening_sockets([LOOPBACK], [0])
    with taken, pytest.raises(HostError, match="is in use") as refusal:
        listening_sockets([LOOPBACK], [port_of([taken])])
    assert "--" not in str(refusal.value)
    assert "--port" in refusal.value.advice


def test_the_real_interfaces_include_the_loopback():
    assert LOOPBACK in [interface.address for interface in interfaces()]


def test_a_port_in_use_is_passed_over_unless_it_is_the_only_one():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with listening_sockets([LOOPBACK], [port, 0])[0] as other:
            assert other.getsockname()[1] != port
        with pytest.raises(HostError, match=f"Port {port} is in use"):
            listening_sockets([LOOPBACK], [port])


def test_a_refusal_is_in_the_systems_own_words(monkeypatch):
    def refuse(*_, **__):
        raise OSError(10055, "No buffer space is available (while attempting to bind on address)")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(HostError, match=r"port 1: No buffer space is available\.$"):
        listening_sockets([LOOPBACK], [1])
