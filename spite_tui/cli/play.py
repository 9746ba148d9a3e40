"""The commands that open the table."""

import sys
from dataclasses import replace

import click

from spite_tui.cli.new_game import NewGame, new_game_options
from spite_tui.cli.saved import games_to_play_on
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, usual_names
from spite_tui.storage.folders import settings_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import SPEEDS, Settings, load_settings

_ONE_PERSON = "lines stay on the screen, so people sharing it would see each other's hands"

speed_option = click.option("--speed", type=click.Choice(list(SPEEDS), case_sensitive=False), help="The bots' pace.")
plain_option = click.option("--plain", is_flag=True, help="Line mode: sentences out, commands in. For screen readers.")


@click.command()
@new_game_options
@click.option("--hotseat", is_flag=True, help="Several people at one keyboard: two, or one for each --name.")
@speed_option
@plain_option
def play(asked: NewGame, *, hotseat: bool, speed: str | None, plain: bool) -> None:
    """Go straight to the table. With neither --bot nor --hotseat, against the level in the settings."""
    if len(asked.names) > 1 and not hotseat:
        raise click.UsageError("give one --name, or add --hotseat to seat several people")
    if hotseat and plain:
        raise click.UsageError(f"--plain seats one person, not --hotseat: {_ONE_PERSON}")
    settings = settings_with(speed)
    usual = usual_names(asked.names[0] if asked.names else settings.name, max(len(asked.names), 1 + hotseat))
    if not (hotseat or asked.bots):
        asked = replace(asked, bots=(settings.bot,))
    setup = asked.setup([Seat(name) for name in (*asked.names, *usual[len(asked.names) :])])
    games = games_to_play_on()
    if not plain:
        need_terminal()
    (_line_mode if plain else _full_screen)(games, settings, asked.record(setup, games))


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@speed_option
@plain_option
def resume(game_id: int | None, *, speed: str | None, plain: bool) -> None:
    """Go back to the latest unfinished game, or to game ID."""
    settings, games = settings_with(speed), games_to_play_on()
    if game_id is None:
        game_id = next((game.id for game in games.resumable(1)), None)
    if game_id is None:
        raise click.ClickException("There is no unfinished game.")
    record = games.load(game_id)
    if record.setup.hosted:
        raise click.ClickException(f"Game {game_id} was hosted, and opening it here would show a guest's hand.")
    if not plain:
        need_terminal()
    elif record.setup.solo is None:
        raise click.ClickException(f"Game {game_id} is a hot-seat game, and --plain seats one person: {_ONE_PERSON}.")
    (_line_mode if plain else _full_screen)(games, settings, record)


def open_menu() -> None:
    settings, games = settings_with(None), games_to_play_on()
    need_terminal()
    _full_screen(games, settings, None)


def settings_with(speed: str | None) -> Settings:
    settings = load_settings(settings_file())
    return replace(settings, speed=speed or settings.speed)


def need_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise click.ClickException("The game needs a terminal, and this is not one. `spite play --plain` needs none.")


def _line_mode(games: SavedGames, settings: Settings, record: Record) -> None:
    from spite_tui.cli.line_mode import play_in_line_mode

    play_in_line_mode(games, settings, record)


def _full_screen(games: SavedGames, settings: Settings, first: Record | None) -> None:
    from spite_tui.ui.launch import TerminalError, launch

    try:
        sys.exit(launch(games, settings, settings_file(), first))
    except TerminalError as error:
        raise click.ClickException(str(error)) from error
