"""The saved games, as commands use them."""

import sys
from contextlib import closing
from typing import TYPE_CHECKING

import click

from spite_tui.coach import RATED_GAMES
from spite_tui.play.store import StoreError
from spite_tui.storage.database import UnusableDatabaseError
from spite_tui.storage.folders import database_file, reviews_folder
from spite_tui.storage.games import SavedGames
from spite_tui.words.cards import listed

if TYPE_CHECKING:
    from spite_tui.coach.review.latest_games import LatestGames


def saved_games() -> SavedGames:
    """Open until the command ends."""
    return click.get_current_context().with_resource(closing(SavedGames(database_file())))


def games_to_play_on() -> SavedGames:
    """The saved games, unless they are damaged. A folder that cannot be used does not stop play: the table tells."""
    games = saved_games()
    try:
        games.any_played()
    except StoreError as error:
        if isinstance(error, UnusableDatabaseError):
            raise
    return games


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def latest_games(games: SavedGames) -> "LatestGames":
    """With every one assessed, which takes a while for those that were not yet."""
    from spite_tui.coach.review.latest_games import LatestGames

    latest = LatestGames(games.own_games(RATED_GAMES), reviews_folder())
    if waiting := latest.waiting:
        from spite_tui.cli.progress import progress

        with progress("Rating", len(waiting)) as advance_to:
            for done, record in enumerate(waiting, 1):
                latest.add(record, latest.work_for(record)())
                advance_to(done, "")
    return latest


def ask_before_spoiling(games: SavedGames, deal_code: str, deed: str, *, yes: bool) -> None:
    """Return only if `deed`, which shows that deal's cards, spoils no counted game or the player agrees to it."""
    spoiled = [] if yes else games.spoiled_by(deal_code)
    if not spoiled:
        return
    which = listed([f"game {game.id} ({game.setup.title})" for game in spoiled])
    warning = f"Unfinished {which} has the same cards, so {deed} makes it a practice game."
    way_back = f"`spite resume {spoiled[0].id}` goes back to it."
    if not can_ask():
        raise click.ClickException(f"{warning} Add --yes to go on. {way_back}")
    if not click.confirm(f"{warning} Go on?", err=True):
        raise click.ClickException(f"Nothing was changed. {way_back}")
