"""Stops that end the game, which need no estimate, and picking the best stop."""

from spite_tui.bots.position import Setting
from spite_tui.bots.search import DISCARD, PAYOFF, Node

UNDECIDED = -1.0
_FULL_HAND = 5


def final_share(setting: Setting, stop: Node) -> float:
    """The mover's share of a game that ends at this stop: 1, a half or 0. Otherwise UNDECIDED."""
    if stop.stop == PAYOFF:
        return 1.0 if setting.left == 1 else UNDECIDED
    drawn = _FULL_HAND - setting.their_hand if stop.stop == DISCARD else _FULL_HAND
    if drawn <= stop.position.stock:
        return UNDECIDED
    if not setting.fewer_wins or setting.left == setting.their_left:
        return 0.5
    return 1.0 if setting.left < setting.their_left else 0.0


def best_stop(setting: Setting, stops: list[Node], values: list[float]) -> int:
    """A sure win, whatever the values say; else the first of the best, which has the shortest plan."""
    best = 0
    for index, stop in enumerate(stops):
        if final_share(setting, stop) == 1.0:
            return index
        if values[index] > values[best]:
            best = index
    return best
