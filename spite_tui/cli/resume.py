"""The command that goes back to a saved game, of any kind."""

import click

from spite_tui.cli import play
from spite_tui.cli.host import Hosting, hosting_options
from spite_tui.cli.saved import can_ask, games_to_play_on
from spite_tui.play.record import Record
from spite_tui.storage.games import SavedGames


@click.command()
@click.argument("game_id", metavar="[ID]", type=int, required=False)
@hosting_options
def resume(game_id: int | None, *, how: Hosting) -> None:
    """Go back to the latest unfinished game, or to game ID. A hosted one opens to its guests again."""
    settings, games = play.settings_with(how.speed), games_to_play_on()
    latest = (game.id for game in games.resumable(1))
    if (found := next(latest, None) if game_id is None else game_id) is None:
        raise click.ClickException("There is no unfinished game.")
    record = games.load(found)
    if record.setup.hosted:
        _host_again(games, games.latest_of_series(record), how, ask=game_id is None)
    elif how.asked_for:
        raise click.UsageError(
            f"game {found} has no guests, so it takes no --headless, --bind or --port"
        )
    elif not how.plain:
        play.need_terminal()
        play.full_screen(games, settings, record)
    elif record.setup.solo is None:
        raise click.ClickException(
            f"Game {found} is a hot-seat game, and --plain seats one person: {play.ONE_PERSON}."
        )
    else:
        play.line_mode(games, settings, record)


def _host_again(games: SavedGames, record: Record, how: Hosting, *, ask: bool) -> None:
    from spite_tui.server.invitations import Invitations, question_before_listening

    if how.plain and not record.setup.at_keyboard:
        raise click.ClickException(
            f"Game {record.id} has no seat for you. Add --headless in place of --plain."
        )
    if ask:
        question = question_before_listening(
            record.setup, Invitations.load(record.series_id), how.bind
        )
        by_number = f"`spite resume {record.id}` opens it without asking."
        if not can_ask():
            raise click.ClickException(f"{question} {by_number}")
        if not click.confirm(f"{question} Open it?", err=True):
            raise click.ClickException(f"Nothing is listening. {by_number}")
    how.open(games, record)
