"""What the stops of a turn are worth to master: the network's estimate, or the result where the game ends."""

from math import tanh
from typing import NamedTuple

from spite_tui.bots.network import Network, outputs
from spite_tui.bots.position import Position, Setting, nth
from spite_tui.bots.search import PAYOFF, Bounds, Node, path, search
from spite_tui.bots.verdict import UNDECIDED, best_stop, final_share
from spite_tui.rules.cards import QUEEN

# Payoff cards in one unit of the network's first output.
CARDS_PER_UNIT = 4.0
# What the whole range from lost to won adds to a plan's value, in payoff cards.
RESULT_WEIGHT = 4.0
THIN_STOCK, EMPTY_STOCK_COST = 12, 2.0


class Prospect(NamedTuple):
    lead: float  # in payoff cards still to come, later ones counting less, the plan's own included
    chance: float  # of winning, a draw counting half


def final_prospect(share: float) -> Prospect:
    # A draw is priced near a loss, so that master plays to win.
    return Prospect(2.0 if share == 1.0 else -2.0 if share == 0.0 else -1.0, share)


def chance_of(log_odds: float) -> float:
    return 0.5 + 0.5 * tanh(log_odds / 2)


def prospects(network: Network, setting: Setting, stops: list[Node]) -> list[Prospect]:
    estimates = outputs(network, setting, stops)
    found = []
    for index, stop in enumerate(stops):
        share = final_share(setting, stop)
        if share == UNDECIDED:
            lead, chance = CARDS_PER_UNIT * estimates[index][0], chance_of(estimates[index][1])
        else:
            lead, chance = final_prospect(share)
        found.append(Prospect(lead + (stop.stop == PAYOFF), chance))
    return found


def worth(prospect: Prospect) -> float:
    return prospect.lead + RESULT_WEIGHT * (prospect.chance - 0.5)


def worths(network: Network, setting: Setting, stops: list[Node]) -> list[float]:
    """What master plays by. Left to the network, two careful players starve the stock into a draw too often."""
    found = []
    for index, prospect in enumerate(prospects(network, setting, stops)):
        _, center, _, stock = stops[index].position
        # Finishing a stack refills the stock, so a tall one is half the cure.
        shortage = max(THIN_STOCK - stock, 0) / THIN_STOCK * (1 - nth(center, setting.stacks - 1) / QUEEN / 2)
        found.append(worth(prospect) - EMPTY_STOCK_COST * shortage)
    return found


def plan_by_network(network: Network, setting: Setting, start: Position, bounds: Bounds) -> list[Node]:
    tree = search(setting, start, bounds)
    values = worths(network, setting, tree.stops)
    return path(tree, tree.stops[best_stop(setting, tree.stops, values)])
