"""What the plans of a turn are worth to master: the network's estimate, or the game's result."""

from math import tanh
from threading import Event
from typing import NamedTuple

from spite_tui.bots.master.network import Network, outputs
from spite_tui.bots.master.table_features import add_table_inputs
from spite_tui.bots.packed.moves import DISCARD, PAYOFF, UNDECIDED, Node, final_share
from spite_tui.bots.packed.position import Position, TurnContext
from spite_tui.bots.picking import Planned, best_among, best_leaf
from spite_tui.bots.search import WHOLE_TURN, Bounds, Tree, add_discards, plan_to, search

# Payoff cards in one unit of the network's first output.
CARDS_PER_UNIT = 4.0
# What the whole range from lost to won adds to a plan's value, in payoff cards.
CHANCE_WEIGHT = 4.0
# What a win adds to the lead, and what a draw costs even a player who is behind.
WIN_GAIN = 2.0
DRAW_COST = 5.0
# The chance of a hoarder above which master plays as against one. To overlook one costs more than
# to suspect an ordinary player.
SUSPECT = 1 / 5


class Prospect(NamedTuple):
    # On the mean opponent, in payoff cards to come. Later ones count less, the plan's own in full.
    lead: float
    # Of winning against players like master, or against a hoarder. A draw is shared equally.
    chance: float


class Focus(NamedTuple):
    """How hard master looks.

    Discards make up most of a turn's plans, and matter less than the plays before them. So each
    position is first judged by one likely discard, and only the best have all of theirs weighed.
    """

    bounds: Bounds
    positions: int  # the most whose every discard is weighed
    margin: float  # how far behind the best plan those may be, in payoff cards


FULL_FOCUS = Focus(
    WHOLE_TURN._replace(spares_wilds=True, every_discard=False), positions=10, margin=1.0
)


class Weighed(NamedTuple):
    """The plans that master has weighed, with a prospect and a value for each of the leaves."""

    tree: Tree
    prospects: list[Prospect]
    values: list[float]
    best: int


def plan_by_network(
    network: Network, context: TurnContext, start: Position, cancel: Event | None
) -> Planned:
    """Master's plan. A later search looks closer at fewer positions, so it is never settled."""
    hoarder = seems_to_hoard(network, context)
    weighed = weigh(network, context, start, hoarder, FULL_FOCUS, cancel)
    return Planned(plan_to(weighed.tree, chosen_leaf(context, weighed)), False)


def chosen_leaf(context: TurnContext, weighed: Weighed) -> Node:
    """The best one, except that a leader plays on rather than draw.

    The network may fear a draw to come more than a draw costs, but it can be no worse to wait.
    """
    leaves = weighed.tree.leaves
    best = leaves[weighed.best]
    if not (0.0 < final_share(context, best) < 1.0 and _cards_ahead(context) > 0):
        return best
    going_on = [at for at in range(len(leaves)) if final_share(context, leaves[at]) == UNDECIDED]
    if len(going_on) == 0:
        return best
    return best_among(context, leaves, weighed.values, going_on)


def weigh(
    network: Network,
    context: TurnContext,
    start: Position,
    hoarder: bool,
    focus: Focus,
    cancel: Event | None,
) -> Weighed:
    tree = search(context, start, focus.bounds, cancel)
    leaves = tree.leaves
    found = prospects(network, context, leaves, hoarder, cancel)
    values = [value(prospect) for prospect in found]
    discards = leaves[:0]
    for at in _promising(context, leaves, values, focus):
        add_discards(context.rules, tree.nodes[at], at, discards)
    if len(discards) > 0:
        leaves.extend(discards)
        for prospect in prospects(network, context, discards, hoarder, cancel):
            found.append(prospect)
            values.append(value(prospect))
    return Weighed(tree, found, values, best_leaf(context, leaves, values, True))


def prospects(
    network: Network,
    context: TurnContext,
    leaves: list[Node],
    hoarder: bool,
    cancel: Event | None,
) -> list[Prospect]:
    """The mover's prospect at each leaf, against a hoarder or an ordinary opponent."""
    estimates = outputs(network, context, leaves, hoarder, cancel)
    found = []
    for index, leaf in enumerate(leaves):
        share = final_share(context, leaf)
        if share == UNDECIDED:
            units, log_odds = estimates[index]
            prospect = Prospect(CARDS_PER_UNIT * units, chance_of(log_odds))
        else:
            prospect = final_prospect(share, _cards_ahead(context))
        if leaf.kind == PAYOFF:
            prospect = Prospect(prospect.lead + 1, prospect.chance)
        found.append(prospect)
    return found


def value(prospect: Prospect) -> float:
    """The one figure that master plays by, in training too, in payoff cards."""
    return prospect.lead + CHANCE_WEIGHT * (prospect.chance - 0.5)


def final_prospect(share: float, ahead: int) -> Prospect:
    """That of a game which ends with the player so many cards ahead. A draw throws them away."""
    if share == 1.0:
        return Prospect(WIN_GAIN, share)
    if share == 0.0:
        return Prospect(-WIN_GAIN, share)
    return Prospect(-DRAW_COST - max(ahead, 0), share)


def seems_to_hoard(network: Network, context: TurnContext) -> bool:
    """Whether the next seat's cards show a hoarder. Until they do, it counts as ordinary."""
    return suspicion(network, context) > SUSPECT


def suspicion(network: Network, context: TurnContext) -> float:
    """The chance that the next seat hoards, by its cards. No plan can change it."""
    on = [0][:0]  # numba takes an empty list's type from the one that it is cut from
    add_table_inputs(on, context, context.goal)
    log_odds = 0.0
    for number in on:
        log_odds += network.suspicion[number]
    return chance_of(log_odds)


def chance_of(log_odds: float) -> float:
    return 0.5 + 0.5 * tanh(log_odds / 2)


def _promising(
    context: TurnContext, leaves: list[Node], values: list[float], focus: Focus
) -> list[int]:
    """The indexes of the nodes whose other discards are worth a look."""
    best = best_leaf(context, leaves, values, True)
    # A plan valued above the best one leaves a last payoff card open.
    waiting = [
        at
        for at in range(len(leaves))
        if leaves[at].kind == DISCARD and 0 <= values[best] - values[at] <= focus.margin
    ]
    nodes = waiting[:0]
    while len(waiting) > 0 and len(nodes) < focus.positions:
        first = waiting[0]
        for at in waiting:
            if values[at] > values[first]:
                first = at
        waiting.remove(first)
        nodes.append(leaves[first].parent)
    return nodes


def _cards_ahead(context: TurnContext) -> int:
    """The mover's lead on the nearest rival."""
    fewest = context.opponents[0].left
    for index in range(1, context.opponent_count):
        fewest = min(fewest, context.opponents[index].left)
    return fewest - context.left
