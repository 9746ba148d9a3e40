"""Asking before the cards of an unfinished game are shown."""

from typing import TypeVar

from spite_tui.profile.answers import NeedsConsent
from spite_tui.storage.games import SavedGames
from spite_tui.words.cards import listed

T = TypeVar("T")


def ask_before_spoiling(
    games: SavedGames, deal_code: str, deed: str, then: T
) -> NeedsConsent[T] | None:
    """The question to ask first, if that `deed` would make practice of a game that counts."""
    spoiled = games.spoiled_by(deal_code)
    if not spoiled:
        return None
    which = listed([f"game {game.id} ({game.setup.title})" for game in spoiled])
    return NeedsConsent(
        title="Deal the same cards?",
        text=f"Unfinished {which} has the same cards, so {deed} makes it a practice game.",
        decline="Leave it",
        accept="Deal, and make both practice",
        then=then,
        game_id=spoiled[0].id,
    )
