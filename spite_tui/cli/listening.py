"""The options that say where a server listens."""

from functools import wraps
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

import click

from spite_tui.cli.options import CommandFunction, with_options
from spite_tui.server.options import ListenOptions, public_url_from


def _addresses(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> tuple[IPv4Address | IPv6Address, ...]:
    texts = ["127.0.0.1" if text == "localhost" else text.strip("[] ") for text in given]
    try:
        return tuple(map(ip_address, texts))
    except ValueError as error:
        raise click.BadParameter(
            f"{error}. Give one of this machine's, or 0.0.0.0 for all of them"
        ) from error


def _public_url(_context: click.Context, _option: click.Parameter, given: str | None) -> str | None:
    try:
        return given and public_url_from(given)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


_PORT = click.IntRange(0, 65535)
_OPTIONS = (
    click.option(
        "--bind",
        multiple=True,
        metavar="ADDRESS",
        callback=_addresses,
        help="Listen here, not on the private-network addresses; may be repeated.",
    ),
    click.option("--port", type=_PORT, metavar="PORT", help="The port for ssh; 0 is any."),
    click.option("--web", is_flag=True, help="Also let guests in by a link, in a browser."),
    click.option("--web-port", type=_PORT, metavar="PORT", help="The port for links; 0 is any."),
    click.option(
        "--public-url",
        metavar="URL",
        callback=_public_url,
        help="The https:// address of a proxy or tunnel that leads to the port for links.",
    ),
)


def listening_options(command: CommandFunction) -> CommandFunction:
    """Give a command these options, which it gets as `listen`."""

    @wraps(command)
    def gathered(*arguments: Any, **options: Any) -> None:
        listen = ListenOptions(
            bind=options.pop("bind"),
            port=options.pop("port"),
            web=options.pop("web"),
            web_port=options.pop("web_port"),
            public_url=options.pop("public_url"),
        )
        if not listen.web and (listen.web_port is not None or listen.public_url is not None):
            raise click.UsageError("--web-port and --public-url need --web")
        command(*arguments, listen=listen, **options)

    return with_options(gathered, _OPTIONS)
