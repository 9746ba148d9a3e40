"""How a host asks for a server to listen. The command line imports this before it needs one."""

from ipaddress import IPv4Address, IPv6Address
from urllib.parse import urlsplit

from msgspec import Struct


class ListenOptions(Struct, frozen=True):
    """What is left open is as it was last time, or else the default. `web` never carries over."""

    bind: tuple[IPv4Address | IPv6Address, ...] = ()
    port: int | None = None
    web: bool = False
    web_port: int | None = None
    public_url: str | None = None  # or "" for none any more


def public_url_from(text: str) -> str:
    """The address of a proxy, ready for a code to be added. Raises ValueError, saying why not."""
    url = urlsplit(text.strip())
    if url.scheme != "https":
        raise ValueError("it must start with https://, since invitations travel through it")
    if not (url.hostname and url.port != 0) or " " in url.geturl() or not text.isprintable():
        raise ValueError("it must name a host, as https://cards.example.org does")
    if url.query or url.fragment or "@" in url.netloc:
        raise ValueError("it can have a path, but no ?, # or user name")
    return f"https://{url.netloc}{url.path.rstrip('/')}/"
