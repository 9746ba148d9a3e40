"""Rules of thumb for a leaf, in rough payoff cards: how every level below master judges."""

from threading import Event
from typing import NamedTuple

from spite_tui.bots import stop_if_set
from spite_tui.bots.position import Position, TurnContext, count, depth, held, nth
from spite_tui.bots.route import best_route, their_route
from spite_tui.bots.search import DISCARD, PAYOFF, REFILL, WHOLE_TURN, Bounds, Node, search
from spite_tui.bots.threat import last_card_showing
from spite_tui.bots.verdict import Decision, decide
from spite_tui.rules.cards import ACE, KING, QUEEN

_PRIME = 1_000_003


class Habits(NamedTuple):
    """How much a player cares about each thing."""

    blocking: float = 0.0
    thrift: float = 1.0  # saving Kings
    tidiness: float = 1.0  # side stacks that come off in order
    foresight: float = 0.0  # keeping the cards that lead to the payoff card
    eagerness: float = 0.0  # the wish to play whatever fits
    refilling: float = 0.75  # the wish for five new cards
    stock_care: float = 0.0  # finishing stacks before the stock runs out
    thin_stock: float = 40.0  # the supply of cards at which that care begins
    carelessness: float = 0.0  # how far a discard may be misjudged
    vigilant: bool = False  # watches for an opponent's last payoff card


def plan_by_heuristic(
    context: TurnContext, start: Position, bounds: Bounds, habits: Habits, cancel: Event | None
) -> Decision:
    """The plan of a player with these habits. A vigilant one searches the whole turn when the game is at stake."""
    tree = search(
        context,
        start,
        WHOLE_TURN if habits.vigilant and last_card_showing(context) else bounds,
        cancel,
    )
    return decide(context, tree, _values(context, tree.leaves, habits, cancel), habits.vigilant)


def _values(
    context: TurnContext, leaves: list[Node], habits: Habits, cancel: Event | None
) -> list[float]:
    """What each leaf is worth to a player with these habits."""
    seed = (
        (context.unseen % _PRIME + context.opponents[0].sides[0] % _PRIME + 31 * context.left)
        * 7907
        % _PRIME
    )
    values = []
    center, danger = -1, 0.0
    for leaf in leaves:
        if leaf.position.center != center:
            stop_if_set(cancel)
            center = leaf.position.center
            danger = habits.blocking * _danger(context, center)
        values.append(
            _value(context, leaf, habits, danger) + habits.carelessness * _noise(seed, leaf)
        )
    return values


def _value(context: TurnContext, leaf: Node, habits: Habits, danger: float) -> float:
    hand, center, sides, _ = leaf.position
    cards = held(hand)
    value = habits.thrift * 0.42 * count(hand, KING) - 0.03 * cards
    for rank in range(ACE, KING):
        value -= 0.06 * max(count(hand, rank) - 1, 0)
    for stack in sides:
        value -= habits.tidiness * _clutter(stack)
        cards += depth(stack)
    value -= habits.eagerness * cards + habits.stock_care * _shortage(
        context, leaf.position, habits.thin_stock
    )
    if leaf.kind == PAYOFF:
        return value + 3.0 + max(-habits.eagerness, 0.0) * QUEEN
    value += habits.foresight * 0.6 ** (
        1 + best_route(context, center, context.goal, hand, sides).lack
    )
    if leaf.kind == REFILL:
        # Five new cards may yet take the stack past their card.
        return value + habits.refilling - 0.6 * danger
    return value - danger - (0.3 if leaf.source == KING else 0.0)


def _danger(context: TurnContext, center: int) -> float:
    """How near the opponents are to their payoff cards. The later a seat moves, the less this center matters."""
    danger = 0.0
    for index in range(context.opponent_count):
        opponent = context.opponents[index]
        danger += (1.0 + 2.0 / opponent.left) / (
            1 << their_route(context, opponent, center).lack + index
        )
    return danger / context.opponent_count


def _shortage(context: TurnContext, position: Position, thin: float) -> float:
    """From 0 with cards in plenty to 1 with none. A center stack counts the more, the nearer it is to the Queen."""
    supply = float(position.stock + held(position.hand))
    for index in range(context.stacks):
        height = nth(position.center, index)
        supply += height * height / (QUEEN + 4)
    lacking = max(1 - supply / thin, 0.0)
    return lacking * lacking


def _noise(seed: int, leaf: Node) -> float:
    """From -1 to 1, the same for a given discard whatever plays come before it."""
    if leaf.kind != DISCARD:
        return 0.0
    mixed = (seed + 7919 * (leaf.source * 4 + leaf.target)) % _PRIME
    return mixed * mixed % _PRIME * mixed % _PRIME / (_PRIME // 2) - 1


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
