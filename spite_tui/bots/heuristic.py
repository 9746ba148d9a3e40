"""Rules of thumb for a leaf, in rough payoff cards: how every level below master judges."""

from threading import Event
from typing import NamedTuple

from spite_tui.bots import stop_if_set
from spite_tui.bots.packed.moves import DISCARD, PAYOFF, REFILL, Node
from spite_tui.bots.packed.position import Position, TurnContext, count, depth, held, nth
from spite_tui.bots.packed.rules import NO_CARD, PackedRules
from spite_tui.bots.picking import Planned, best_leaf
from spite_tui.bots.route import best_route, their_route
from spite_tui.bots.search import WHOLE_TURN, Bounds, plan_to, search
from spite_tui.bots.threat import last_card_showing
from spite_tui.rules.cards import ACE

_PRIME = 1_000_003


class Habits(NamedTuple):
    """How much a player cares about each thing."""

    blocking: float = 0.0
    thrift: float = 1.0  # saving wild cards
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
) -> Planned:
    """The plan of a player with these habits.

    A vigilant one searches the whole turn when the game is at stake.
    """
    if habits.vigilant and last_card_showing(context):
        bounds = WHOLE_TURN
    tree = search(context, start, bounds, cancel)
    values = _values(context, tree.leaves, habits, cancel)
    leaf = tree.leaves[best_leaf(context, tree.leaves, values, habits.vigilant)]
    # A complete search holds every later one in the same order, and a value is the leaf's alone.
    return Planned(plan_to(tree, leaf), tree.complete)


def _values(
    context: TurnContext, leaves: list[Node], habits: Habits, cancel: Event | None
) -> list[float]:
    """What each leaf is worth to a player with these habits."""
    seed = _seed(context)
    values = []
    center = -1
    danger = 0.0
    for leaf in leaves:
        if leaf.position.center != center:
            stop_if_set(cancel)
            center = leaf.position.center
            danger = habits.blocking * _danger(context, center)
        slip = habits.carelessness * _noise(seed, leaf)
        values.append(_value(context, leaf, habits, danger) + slip)
    return values


def _value(context: TurnContext, leaf: Node, habits: Habits, danger: float) -> float:
    rules = context.rules
    hand, center, sides, _ = leaf.position
    cards = held(hand)
    value = habits.thrift * 0.42 * count(hand, rules.wild) - 0.03 * cards
    for rank in range(ACE, rules.wild):
        spares = count(hand, rank) - 1
        if spares > 0:
            value -= 0.06 * spares
    for stack in sides:
        value -= habits.tidiness * _clutter(stack, rules.wild)
        cards += depth(stack)
    shortage = _shortage(rules, leaf.position, habits.thin_stock)
    value -= habits.eagerness * cards + habits.stock_care * shortage
    if leaf.kind == PAYOFF:
        # Even a player who hates to part with cards gives a whole stack's worth for this one.
        return value + 3.0 + max(-habits.eagerness, 0.0) * rules.top
    lack = best_route(context, center, context.goal, hand, sides).lack
    value += habits.foresight * 0.6 ** (1 + lack)
    if leaf.kind == REFILL:
        # Five new cards may yet take the stack past their card.
        return value + habits.refilling - 0.6 * danger
    if leaf.source == rules.wild:
        return value - danger - 0.3
    return value - danger


def _danger(context: TurnContext, center: int) -> float:
    """How near the opponents are to their payoff cards. Later seats count for less."""
    danger = 0.0
    for index in range(context.opponent_count):
        opponent = context.opponents[index]
        halvings = their_route(context, opponent, center).lack + index
        danger += (1.0 + 2.0 / opponent.left) / (1 << halvings)
    return danger / context.opponent_count


def _shortage(rules: PackedRules, position: Position, thin: float) -> float:
    """From 0 with cards in plenty to 1 with none. A center stack counts the more, the taller."""
    supply = float(position.stock + held(position.hand))
    for index in range(rules.stacks):
        height = nth(position.center, index)
        supply += height * height / (rules.top + 4)
    lacking = max(1 - supply / thin, 0.0)
    return lacking * lacking


def _seed(context: TurnContext) -> int:
    """A number that changes from turn to turn, so that the same view gives the same slips."""
    their_first_stack = context.opponents[0].sides[0]
    mixed = context.unseen % _PRIME + their_first_stack % _PRIME + 31 * context.left
    return mixed * 7907 % _PRIME


def _noise(seed: int, leaf: Node) -> float:
    """From -1 to 1, the same for a given discard whatever plays come before it."""
    if leaf.kind != DISCARD:
        return 0.0
    mixed = (seed + 7919 * (leaf.source * 4 + leaf.target)) % _PRIME
    cubed = mixed * mixed % _PRIME * mixed % _PRIME
    return cubed / (_PRIME // 2) - 1


def _clutter(stack: int, wild: int) -> float:
    """What a side stack costs: a little for each card, more where one is in the way of the next."""
    cost = 0.0
    while stack:
        upper = stack & 15
        stack >>= 4
        lower = stack & 15
        if upper == wild:
            cost -= 0.2
        elif lower == NO_CARD:
            cost += 0.07
        elif lower == wild or lower < upper:
            cost += 0.24
        elif lower - upper <= 1:
            cost += 0.04
        else:
            cost += 0.09 + 0.012 * (lower - upper)
    return cost
