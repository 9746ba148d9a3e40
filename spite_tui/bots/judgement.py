"""What the leaves of a turn are worth to master: the network's estimate, or the result where the game ends."""

from math import tanh
from threading import Event
from typing import NamedTuple

from spite_tui.bots.network import Network, outputs
from spite_tui.bots.position import Position, TurnContext
from spite_tui.bots.search import PAYOFF, Bounds, Node, search
from spite_tui.bots.verdict import UNDECIDED, Decision, decide, final_share

# Payoff cards in one unit of the network's first output.
CARDS_PER_UNIT = 4.0
# What the whole range from not winning to winning adds to a plan's value, in payoff cards.
WIN_WEIGHT = 8.0


class Prospect(NamedTuple):
    lead: float  # on the mean opponent, in payoff cards still to come; later ones count less, the plan's own in full
    chance: float  # of winning if every seat plays like master, with a draw shared equally
    win: float  # chance of an outright win against the mix of opponents that master trained on


def final_prospect(share: float) -> Prospect:
    """The prospect of a finished game. A draw is priced near a loss, so that master plays to win."""
    return Prospect(2.0 if share == 1.0 else -2.0 if share == 0.0 else -1.0, share, 1.0 if share == 1.0 else 0.0)


def chance_of(log_odds: float) -> float:
    return 0.5 + 0.5 * tanh(log_odds / 2)


def prospects(
    network: Network, context: TurnContext, leaves: list[Node], cancel: Event | None = None
) -> list[Prospect]:
    """The mover's prospect at each leaf."""
    estimates = outputs(network, context, leaves, cancel)
    found = []
    for index, leaf in enumerate(leaves):
        share = final_share(context, leaf)
        if share == UNDECIDED:
            units, odds, win_odds = estimates[index]
            lead, chance, win = CARDS_PER_UNIT * units, chance_of(odds), chance_of(win_odds)
        else:
            lead, chance, win = final_prospect(share)
        found.append(Prospect(lead + (leaf.kind == PAYOFF), chance, win))
    return found


def value(prospect: Prospect) -> float:
    """The one figure that master plays by, in training too, in payoff cards."""
    return prospect.lead + WIN_WEIGHT * (prospect.win - 0.5)


def leaf_values(network: Network, context: TurnContext, leaves: list[Node], cancel: Event | None = None) -> list[float]:
    """What each leaf is worth to master."""
    return [value(prospect) for prospect in prospects(network, context, leaves, cancel)]


def plan_by_network(
    network: Network, context: TurnContext, start: Position, bounds: Bounds, cancel: Event | None
) -> Decision:
    """Master's plan."""
    tree = search(context, start, bounds, cancel)
    return decide(context, tree, leaf_values(network, context, tree.leaves, cancel), True)
