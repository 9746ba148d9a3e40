"""Trying several plans of one decision on the same hidden cards.

Luck swamps the small difference between two good plans. With the same cards to come it mostly cancels, so the
network learns that difference from far fewer games.
"""

import numpy as np

from spite_tui.bots.judgement import Prospect
from spite_tui.bots.network import Network
from spite_tui.bots.position import TurnContext
from spite_tui.bots.search import DISCARD, PAYOFF, Node, plan_to
from spite_tui.bots.verdict import UNDECIDED, final_share
from spite_tui.lab.bare_game import Piles, look, make_move
from spite_tui.lab.compiled import compilable
from spite_tui.lab.lineup import (
    DISCOUNT,
    Lineup,
    Options,
    card_cost,
    endings,
    follow_habits,
    options,
)

PLANS = 4
# A plan worth this many payoff cards less than another is e times less likely to be tried.
_TEMPERATURE = 0.08


@compilable
def trial(
    net: Network, lineup: Lineup, piles: Piles, seat: int, context: TurnContext, choice: Options
) -> list[tuple[Node, Prospect]]:
    """PLANS good leaves, each with what came of it. None if there are too few. The piles are left as they were."""
    leaves = choice.tree.leaves
    order = np.argsort(
        -np.array([value + _TEMPERATURE * np.random.gumbel(0.0, 1.0) for value in choice.values])
    )
    tried = leaves[:0]
    for index in order:
        leaf = leaves[index]
        if final_share(context, leaf) == UNDECIDED and leaf.position not in [
            other.position for other in tried
        ]:
            tried.append(leaf)
            if len(tried) == PLANS:
                break
    shuffles = np.random.randint(1 << 31)
    found = []
    for leaf in tried if len(tried) == PLANS else tried[:0]:
        np.random.seed(shuffles)
        found.append(
            (leaf, _outcome(net, lineup, piles.copy(), seat, context, plan_to(choice.tree, leaf)))
        )
    np.random.seed(shuffles + 1)
    return found


@compilable
def _outcome(
    net: Network, lineup: Lineup, piles: Piles, me: int, context: TurnContext, plan: list[Node]
) -> Prospect:
    """Carry out my plan and play on until I decide again. My prospect then, less the payoff cards played meanwhile."""
    discount = DISCOUNT if plan[-1].kind == DISCARD else 1.0
    seat, center_left, lost = me, context.center_left, 0.0
    while True:
        leaf = plan[-1]
        if seat != me and leaf.kind == PAYOFF:
            lost += card_cost(lineup, seat)
        share = final_share(context, leaf)
        if share != UNDECIDED:
            ahead = endings(piles, lineup.rules, seat, share)[me]
            break
        for step in plan:
            seat = make_move(piles, lineup.rules, seat, step)
        if leaf.kind == DISCARD:
            center_left = leaf.position.center
        if seat >= lineup.learners:
            context, plan = follow_habits(lineup, piles, seat, center_left)
            continue
        context, start = look(piles, lineup.rules, seat, center_left)
        tree, _, seen, best = options(net, lineup, seat, context, start)
        if seat == me:
            ahead = seen[best]
            break
        plan = plan_to(tree, tree.leaves[best])
    return Prospect(discount * (ahead.lead - lost), ahead.chance)
