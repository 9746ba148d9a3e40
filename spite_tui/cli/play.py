"""The commands that open the table."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from spite_tui.cli.new_game import NewGame, new_game_options
from spite_tui.cli.saved import games_to_play_on
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, usual_names
from spite_tui.storage.folders import settings_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import SPEEDS, Settings, load_settings

if TYPE_CHECKING:
    from spite_tui.server.hosted_table import HostedTable

ONE_PERSON = "lines stay on the screen, so people sharing it would see each other's hands"

speed_option = click.option(
    "--speed", type=click.Choice(list(SPEEDS), case_sensitive=False), help="The bots' pace."
)
plain_option = click.option(
    "--plain", is_flag=True, help="Line mode: sentences out, commands in. For screen readers."
)


@click.command()
@new_game_options
@click.option(
    "--hotseat", is_flag=True, help="Several people at one keyboard: two, or one for each --name."
)
@speed_option
@plain_option
def play(asked: NewGame, *, hotseat: bool, speed: str | None, plain: bool) -> None:
    """Go straight to the table. With neither --bot nor --hotseat, against the level in the settings."""
    if len(asked.names) > 1 and not hotseat:
        raise click.UsageError("give one --name, or add --hotseat to seat several people")
    if hotseat and plain:
        raise click.UsageError(f"--plain seats one person, not --hotseat: {ONE_PERSON}")
    settings = settings_with(speed)
    usual = usual_names(
        asked.names[0] if asked.names else settings.name, max(len(asked.names), 1 + hotseat)
    )
    if not (hotseat or asked.bots):
        asked = replace(asked, bots=(settings.bot,))
    setup = asked.setup([Seat(name) for name in (*asked.names, *usual[len(asked.names) :])])
    games = games_to_play_on()
    if not plain:
        need_terminal()
    (line_mode if plain else full_screen)(games, settings, asked.record(setup, games))


def open_menu() -> None:
    settings, games = settings_with(None), games_to_play_on()
    need_terminal()
    full_screen(games, settings, None)


def settings_with(speed: str | None) -> Settings:
    settings = load_settings(settings_file())
    return replace(settings, speed=speed or settings.speed)


def need_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise click.ClickException(
            "The game needs a terminal, and this is not one. `spite play --plain` needs none."
        )


def line_mode(games: SavedGames, settings: Settings, record: Record) -> None:
    from spite_tui.cli.line_mode import play_in_line_mode

    play_in_line_mode(games, settings, record)


def check_terminal(settings: Settings) -> None:
    """Whether it can show the table, before a game is dealt that it could not."""
    from spite_tui.ui.launch import TerminalError, prepare_terminal

    need_terminal()
    try:
        prepare_terminal(settings)
    except TerminalError as error:
        raise click.ClickException(str(error)) from error


def full_screen(
    games: SavedGames, settings: Settings, first: "Record | HostedTable | None"
) -> None:
    from spite_tui.ui.launch import launch

    check_terminal(settings)
    sys.exit(launch(games, settings, settings_file(), first))
