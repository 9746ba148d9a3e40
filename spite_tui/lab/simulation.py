"""Playing a packed game on, for training and for play-outs: who plans how, and what it comes to."""

from typing import NamedTuple

import numpy as np

from spite_tui.bots.heuristic import Habits, plan_by_heuristic
from spite_tui.bots.master.judgement import FULL_FOCUS, Focus, Prospect, final_prospect, weigh
from spite_tui.bots.master.network import Network, load
from spite_tui.bots.packed.game import PackedGame, cards_ahead, look, make_moves, share_of
from spite_tui.bots.packed.moves import DISCARD, PAYOFF, UNDECIDED, Node, final_share
from spite_tui.bots.packed.position import Position, TurnContext
from spite_tui.bots.search import Bounds, plan_to
from spite_tui.lab import forward  # noqa: F401  It teaches numba to run the network.
from spite_tui.lab.compiled import compilable

# The whole search, as in play, but with fewer discards weighed.
QUICK_FOCUS = FULL_FOCUS._replace(positions=2, margin=0.3)
# About how many payoff cards master plays to each of a hoarder's. Counted at that rate, they make
# an even game. Counted as one, every turn would add to master's lead, and teach it to hurry.
HOARDERS_CARD = 1.3
# For players by habit. Few turns have more positions, and those few would take most of the time.
_SHORT_SEARCH = Bounds(positions=30, plays=99, digging=80)


class Policy(NamedTuple):
    """Who plans how. The network plays the first seat, and the others too unless they hoard."""

    focus: Focus
    hoarders: bool
    habits: Habits  # of the other seats, whenever the network does not play them
    discount: float  # what a payoff card counts for, for each turn that it is away


def shipped_network() -> Network:
    """Master's, in single precision as training has it, which compiled code runs faster."""
    return Network(*(layer.astype(np.float32) for layer in load()))


@compilable
def is_networks(policy: Policy, seat: int) -> bool:
    return seat == 0 or not policy.hoarders


@compilable
def card_cost(policy: Policy, game: PackedGame) -> float:
    """What an opponent's payoff card takes from the lead of a seat of the network's."""
    return (HOARDERS_CARD if policy.hoarders else 1.0) / (game.playing - 1)


@compilable
def plan_by_habit(context: TurnContext, start: Position, habits: Habits) -> list[Node]:
    return plan_by_heuristic(context, start, _SHORT_SEARCH, habits, None).plan


@compilable
def ending(game: PackedGame, seat: int, movers_share: float) -> Prospect:
    """That seat's prospect in a game that ends with the mover's next plan."""
    return final_prospect(share_of(game, seat, movers_share), cards_ahead(game, seat))


@compilable
def play_out(
    network: Network,
    policy: Policy,
    game: PackedGame,
    context: TurnContext,
    plan: list[Node],
    turns: int,
) -> Prospect:
    """What comes of the mover's plan, not counting a payoff card in the plan itself.

    Play goes on until the mover has ended that many turns and decides again, and the network
    judges the rest.
    """
    me = game.mover
    weight = 1.0
    gained = -1.0 if plan[-1].kind == PAYOFF else 0.0
    while True:
        leaf = plan[-1]
        if leaf.kind == PAYOFF:
            gained += weight if game.mover == me else -weight * card_cost(policy, game)
        elif leaf.kind == DISCARD and game.mover == me:
            weight *= policy.discount
            turns -= 1
        share = final_share(context, leaf)
        if share != UNDECIDED:
            rest = ending(game, me, share)
            break
        game = make_moves(game, plan)
        context, start = look(game)
        if not is_networks(policy, game.mover):
            plan = plan_by_habit(context, start, policy.habits)
            continue
        weighed = weigh(network, context, start, policy.hoarders, policy.focus, None)
        if game.mover == me and turns <= 0:
            rest = weighed.prospects[weighed.best]
            break
        plan = plan_to(weighed.tree, weighed.tree.leaves[weighed.best])
    return Prospect(gained + weight * rest.lead, rest.chance)
