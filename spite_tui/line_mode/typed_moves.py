"""A move as the player would type it."""

from spite_tui.rules.actions import Move, Payoff, Side
from spite_tui.rules.cards import JOKER, needed
from spite_tui.rules.view import View
from spite_tui.words.commands import RANK_COMMANDS, SIDE_COMMANDS, Keys


def line_for(move: Move, view: View, keys: Keys) -> str:
    source = move.source
    if isinstance(source, Payoff):
        card = keys.of["payoff"]
    elif isinstance(source, Side):
        card = keys.of[SIDE_COMMANDS[source.index]]
    elif source == JOKER:
        card = "joker"
    else:
        card = _rank(source.rank, keys)
    if isinstance(move.target, Side):
        return f"{keys.of['discard']} {card} {keys.of[SIDE_COMMANDS[move.target.index]]}"
    if view.rules.is_wild(view.card_at(source)):
        return f"{card} {_rank(needed(view.center[move.target.index]), keys)}"
    return card


def _rank(rank: int, keys: Keys) -> str:
    """A number is always understood, whatever its key."""
    return str(rank) if 2 <= rank <= 10 else keys.of[RANK_COMMANDS[rank - 1]]
