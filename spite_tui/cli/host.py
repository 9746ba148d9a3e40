"""The commands that host a table, and look after its guests."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import wraps
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import TYPE_CHECKING, Any

import click

from spite_tui.cli import front_ends
from spite_tui.cli.home import open_profile, saved_games
from spite_tui.cli.new_game import NewGame, clean_names, new_game_options
from spite_tui.cli.options import json_option, plain_option, speed_option
from spite_tui.play.record import Record
from spite_tui.play.seats import GUEST, Seat, Setup
from spite_tui.words.cards import listed
from spite_tui.words.names import printable

if TYPE_CHECKING:
    from spite_tui.profile.profile import Profile


@dataclass(frozen=True)
class Hosting:
    """How a table is to be opened."""

    bind: tuple[IPv4Address | IPv6Address, ...]
    port: int | None
    headless: bool
    as_json: bool
    plain: bool
    speed: str | None

    @property
    def asked_for(self) -> bool:
        return bool(self.bind or self.port is not None or self.headless)

    def open(self, profile: "Profile", record: Record) -> None:
        settings = profile.settings
        if not (self.headless or self.plain):
            front_ends.check_terminal(settings)
        from spite_tui.cli.hosting import hold_headless, host_by_lines
        from spite_tui.server.hosted_table import HostedTable

        options = {
            "bind": self.bind,
            "port": self.port,
            "headless": self.headless,
            "speed": self.speed,
        }
        hosted = HostedTable(record, profile.tables.open, **options)  # type: ignore[arg-type]
        if self.headless:
            hold_headless(hosted, as_json=self.as_json)
        elif self.plain:
            host_by_lines(hosted, settings)
        else:
            front_ends.full_screen(profile, hosted=hosted)
        profile.tables.save_all()


def _addresses(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> tuple[IPv4Address | IPv6Address, ...]:
    try:
        return tuple(
            ip_address("127.0.0.1" if text == "localhost" else text.strip("[] ")) for text in given
        )
    except ValueError as error:
        raise click.BadParameter(
            f"{error}. Give one of this machine's, or 0.0.0.0 for all of them"
        ) from error


_OPTIONS = (
    click.option(
        "--bind",
        multiple=True,
        metavar="ADDRESS",
        callback=_addresses,
        help="Listen here, not on the private-network addresses; may be repeated.",
    ),
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        metavar="PORT",
        help="Listen on this port; 0 is any.",
    ),
    click.option("--headless", is_flag=True, help="Hold the table, with no seat and no screen."),
    click.option(
        "--json", "as_json", is_flag=True, help="With --headless: print the invitations as JSON."
    ),
    speed_option,
    plain_option,
)


def hosting_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options, which it gets as `how`."""

    @wraps(command)
    def gathered(*arguments: Any, **options: Any) -> None:
        how = Hosting(**{field.name: options.pop(field.name) for field in fields(Hosting)})
        if how.as_json and not how.headless:
            raise click.UsageError("--json needs --headless")
        if how.headless and how.plain:
            raise click.UsageError("choose --headless or --plain, not both")
        command(*arguments, how=how, **options)

    decorated: Callable[..., None] = gathered
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


@click.command()
@click.option(
    "--guest",
    "guests",
    multiple=True,
    metavar="NAME",
    callback=clean_names,
    help="Invite a guest; may be repeated.",
)
@new_game_options
@click.option("--hints", is_flag=True, help="Allow hints, for everyone.")
@hosting_options
def host(asked: NewGame, *, guests: tuple[str, ...], hints: bool, how: Hosting) -> None:
    """Host a table for friends elsewhere, who need only ssh."""
    if how.headless and asked.names:
        raise click.UsageError("--headless takes no seat, so name everyone with --guest")
    if len(asked.names) > 1:
        raise click.UsageError("give one --name, your own, and name the others with --guest")
    profile = open_profile(speed=how.speed, bind=how.bind)
    own = [] if how.headless else [Seat(asked.names[0] if asked.names else profile.settings.name)]
    invited = [Seat(name, guest=True) for name in guests] or [GUEST] * (
        1 if own or asked.bots else 2
    )
    setup = replace(asked.setup([*own, *invited]), hints_allowed=hints).named_for_guests()
    how.open(profile, asked.opening(setup, profile).record)


@click.command()
@click.argument("game_id", metavar="ID", type=int)
@click.option(
    "--replace",
    "replaced",
    metavar="NAME",
    help="Give that guest a new invitation; the old one stops working.",
)
@click.option(
    "--resign",
    "resigned",
    metavar="NAME",
    help="Resign that guest's seat, if the table is open and they are away.",
)
@json_option
def guests(game_id: int, *, replaced: str | None, resigned: str | None, as_json: bool) -> None:
    """Show a hosted game's invitations, replace one, or resign a seat."""
    from spite_tui.server.addresses import Where
    from spite_tui.server.invitations import Invitations
    from spite_tui.server.orders import order_resignation

    if replaced is not None and resigned is not None:
        raise click.UsageError("choose --replace or --resign, not both")
    record = saved_games().load(game_id)
    kept = Invitations.load(record.series_id)
    if not record.setup.hosted or kept.port is None:
        raise click.ClickException(
            f"Game {game_id} has no invitations. `spite host` deals a game that has."
        )
    if resigned is not None:
        said = order_resignation(
            kept.series_id, _seat_named(resigned, record.setup, list(kept.codes))
        )
        click.echo(json.dumps({"said": said}) if as_json else said)
        return
    seats = sorted(kept.codes)
    if replaced is not None:
        seats = [_seat_named(replaced, record.setup, seats)]
        kept = kept.replacing(seats[0]).save()
    invitations = kept.to(seats, record.setup, Where.of(kept.bind).places[0])
    if as_json:
        click.echo(
            json.dumps({"invitations": [invitation.as_json() for invitation in invitations]})
        )
    else:
        click.echo(
            "\n".join(f"{invitation.name}: {invitation.command}" for invitation in invitations)
        )


def _seat_named(name: str, setup: Setup, invited: list[int]) -> int:
    for seat in invited:
        if setup.names[seat].casefold() == name.strip().casefold():
            return seat
    names = listed([setup.names[seat] for seat in sorted(invited)])
    raise click.ClickException(f"No guest is called {printable(name)}. This table has {names}.")
