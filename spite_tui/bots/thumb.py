"""Rules of thumb for a stop, in rough payoff cards: how every level below master judges."""

from typing import NamedTuple

from spite_tui.bots.position import Position, Setting, count, held
from spite_tui.bots.route import best_route, their_route
from spite_tui.bots.search import DISCARD, PAYOFF, REFILL, Bounds, Node, path, search
from spite_tui.bots.verdict import best_stop
from spite_tui.rules.cards import ACE, KING


class Habits(NamedTuple):
    """How much a player cares about each thing."""

    blocking: float
    thrift: float  # saving Kings
    tidiness: float  # side stacks that come off in order
    foresight: float  # keeping the cards that lead to the payoff card
    eagerness: float  # the wish to play whatever fits
    carelessness: float  # how far a discard may be misjudged


def plan_by_thumb(setting: Setting, start: Position, bounds: Bounds, habits: Habits, mood: int) -> list[Node]:
    tree = search(setting, start, bounds)
    values = [thumb_value(setting, stop, habits) + habits.carelessness * _whim(mood, stop) for stop in tree.stops]
    return path(tree, tree.stops[best_stop(setting, tree.stops, values)])


def thumb_value(setting: Setting, stop: Node, habits: Habits) -> float:
    hand, center, sides, _ = stop.position
    value = habits.eagerness * stop.plays + habits.thrift * 0.42 * count(hand, KING) - 0.03 * held(hand)
    for rank in range(ACE, KING):
        value -= 0.06 * max(count(hand, rank) - 1, 0)
    for stack in sides:
        value -= habits.tidiness * _clutter(stack)
    if stop.stop == PAYOFF:
        return value + 3.0
    value += habits.foresight * 0.6 ** (1 + best_route(setting, center, setting.goal, hand, sides).lack)
    danger = habits.blocking * (1.0 + 2.0 / setting.their_left) * 0.5 ** their_route(setting, center).lack
    if stop.stop == REFILL:
        # Five new cards may yet take the stack past their card.
        return value + 0.75 - 0.6 * danger
    return value - danger - (0.3 if stop.source == KING else 0.0)


def _whim(mood: int, stop: Node) -> float:
    """From -1 to 1, the same for a given discard whatever plays come before it."""
    if stop.stop != DISCARD:
        return 0.0
    mixed = (mood + 7919 * (stop.source * 4 + stop.target)) % 1_000_003
    return mixed * mixed % 1_000_003 * mixed % 1_000_003 / 500_001 - 1


def _clutter(stack: int) -> float:
    """What a side stack costs: a little for each card, more where one is in the way of the next."""
    cost = 0.0
    while stack:
        upper, lower = stack & 15, stack >> 4 & 15
        stack >>= 4
        if upper == KING:
            cost -= 0.2
        elif lower == 0:
            cost += 0.07
        elif lower == KING or lower < upper:
            cost += 0.24
        else:
            cost += 0.04 if lower - upper <= 1 else 0.09 + 0.012 * (lower - upper)
    return cost
