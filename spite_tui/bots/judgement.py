"""What the leaves of a turn are worth to master: the network's estimate, or the result where the game ends."""

from math import tanh
from threading import Event
from typing import NamedTuple

from spite_tui.bots.network import Network, opponent_kind, outputs
from spite_tui.bots.position import Position, TurnContext
from spite_tui.bots.search import PAYOFF, Bounds, Node, search
from spite_tui.bots.verdict import UNDECIDED, Decision, decide, final_share

# Payoff cards in one unit of the network's first output.
CARDS_PER_UNIT = 4.0
# What the whole range from lost to won adds to a plan's value, in payoff cards.
CHANCE_WEIGHT = 4.0
# What a draw costs even a player who is behind, in payoff cards.
DRAW_COST = 5.0


class Prospect(NamedTuple):
    lead: float  # on the mean opponent, in payoff cards still to come; later ones count less, the plan's own in full
    chance: float  # of winning against players like master, or against a hoarder; a draw is shared equally


def final_prospect(share: float, ahead: int) -> Prospect:
    """The prospect of a game that ends with the player that many payoff cards ahead. A draw throws them away."""
    return Prospect(
        2.0 if share == 1.0 else -2.0 if share == 0.0 else -DRAW_COST - max(ahead, 0), share
    )


def cards_ahead(context: TurnContext) -> int:
    """The mover's lead on the nearest rival."""
    fewest = context.opponents[0].left
    for index in range(1, context.opponent_count):
        fewest = min(fewest, context.opponents[index].left)
    return fewest - context.left


def chance_of(log_odds: float) -> float:
    return 0.5 + 0.5 * tanh(log_odds / 2)


def prospects(
    network: Network,
    kind: int,
    context: TurnContext,
    leaves: list[Node],
    cancel: Event | None = None,
) -> list[Prospect]:
    """The mover's prospect at each leaf, against that kind of opponent."""
    estimates = outputs(network, kind, context, leaves, cancel)
    found = []
    for index, leaf in enumerate(leaves):
        share = final_share(context, leaf)
        if share == UNDECIDED:
            units, odds = estimates[index]
            lead, chance = CARDS_PER_UNIT * units, chance_of(odds)
        else:
            lead, chance = final_prospect(share, cards_ahead(context))
        found.append(Prospect(lead + (leaf.kind == PAYOFF), chance))
    return found


def value(prospect: Prospect) -> float:
    """The one figure that master plays by, in training too, in payoff cards."""
    return prospect.lead + CHANCE_WEIGHT * (prospect.chance - 0.5)


def leaf_values(
    network: Network, context: TurnContext, leaves: list[Node], cancel: Event | None = None
) -> list[float]:
    """What each leaf is worth to master."""
    kind = opponent_kind(network, context)
    return [value(prospect) for prospect in prospects(network, kind, context, leaves, cancel)]


def plan_by_network(
    network: Network, context: TurnContext, start: Position, bounds: Bounds, cancel: Event | None
) -> Decision:
    """Master's plan."""
    tree = search(context, start, bounds, cancel)
    return decide(context, tree, leaf_values(network, context, tree.leaves, cancel), True)
