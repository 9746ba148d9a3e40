"""The commands that host a table, and look after its guests."""

import json
from collections.abc import Callable
from functools import partial, wraps
from typing import TYPE_CHECKING, Any

import click
from msgspec import Struct
from msgspec.structs import fields, replace

from spite_tui.cli import front_ends
from spite_tui.cli.home import open_profile, saved_games
from spite_tui.cli.listening import listening_options
from spite_tui.cli.new_game import NewGame, clean_names, new_game_options
from spite_tui.cli.options import complete_game, json_option, plain_option, speed_option
from spite_tui.play.record import Record
from spite_tui.server.guests import Guests, people_to_host
from spite_tui.server.invitations import Invitation
from spite_tui.server.options import ListenOptions

if TYPE_CHECKING:
    from spite_tui.profile.profile import Profile


class HostingOptions(Struct, frozen=True):
    """How a table is to be opened."""

    listen: ListenOptions
    headless: bool
    as_json: bool
    plain: bool
    speed: str | None

    @property
    def asked_for(self) -> bool:
        return self.headless or self.listen != ListenOptions()

    def open(self, profile: "Profile", record: Record) -> None:
        on_full_screen = not (self.headless or self.plain)
        if on_full_screen:
            front_ends.check_terminal(profile.settings)
        # asyncssh is slow to import, and `spite resume` seldom needs it.
        from spite_tui.server.hosted_table import HostedTable

        hosted = HostedTable(
            record, profile.tables.open, self.listen, headless=self.headless, speed=self.speed
        )
        if on_full_screen:
            front_ends.full_screen(profile, hosted=hosted)
        # Textual reads its environment as it is imported, so this comes after the full screen.
        from spite_tui.cli.line_mode import play_at
        from spite_tui.server.console import ConsoleHost
        from spite_tui.ui.guest.app import GuestScreens

        console = ConsoleHost(hosted, GuestScreens(self.speed))
        if self.headless:
            console.hold_headless(as_json=self.as_json)
        else:
            console.hold_while(partial(play_at, hosted.table, profile.settings))
        profile.tables.save_all()


_OPTIONS = (
    listening_options,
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
        given = {field.name: options.pop(field.name) for field in fields(HostingOptions)}
        how = HostingOptions(**given)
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
def host(asked: NewGame, *, guests: tuple[str, ...], hints: bool, how: HostingOptions) -> None:
    """Host a table for friends, who need only a browser or ssh."""
    if how.headless and asked.names:
        raise click.UsageError("--headless takes no seat, so name everyone with --guest")
    if len(asked.names) > 1:
        raise click.UsageError("give one --name, your own, and name the others with --guest")
    profile = open_profile(speed=how.speed, bind=how.listen.bind)
    own_name = next(iter(asked.names), profile.settings.name)
    people = people_to_host(None if how.headless else own_name, guests, has_bots=bool(asked.bots))
    setup = replace(asked.setup(people), hints_allowed=hints).named_for_guests()
    how.open(profile, asked.opening(setup, profile).record)


@click.command()
@click.argument("game_id", metavar="ID", type=int, shell_complete=complete_game)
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
@click.option("--deal", is_flag=True, help="Deal the next game now, whoever has asked for it.")
@json_option
def guests(
    game_id: int, *, replaced: str | None, resigned: str | None, deal: bool, as_json: bool
) -> None:
    """Show a hosted game's invitations, replace one, resign a seat, or deal."""
    if sum([replaced is not None, resigned is not None, deal]) > 1:
        raise click.UsageError("choose one of --replace, --resign and --deal")
    invited = Guests(saved_games().load(game_id))
    if resigned is not None:
        _print_answer(invited.resign(resigned), as_json=as_json)
    elif deal:
        _print_answer(invited.deal_next_game(), as_json=as_json)
    elif replaced is not None:
        _print_invitations([invited.replace_invitation(replaced)], as_json=as_json)
    else:
        _print_invitations(invited.invitations(), as_json=as_json)


def _print_answer(said: str, *, as_json: bool) -> None:
    click.echo(json.dumps({"said": said}) if as_json else said)


def _print_invitations(invitations: list[Invitation], *, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"invitations": [guest.as_json() for guest in invitations]}))
        return
    for guest in invitations:
        if guest.link:
            click.echo(f"{guest.name}: {guest.link}")
        click.echo(f"{guest.name}: {guest.command}")
