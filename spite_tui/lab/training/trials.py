"""Trying several plans of one decision on the same hidden cards.

Luck swamps the small difference between two good plans. With the same cards to come it mostly
cancels, so the network learns that difference from far fewer games.
"""

import numpy as np

from spite_tui.bots.master.judgement import FULL_FOCUS, Prospect, Weighed, weigh
from spite_tui.bots.master.network import Network
from spite_tui.bots.packed.game import PackedGame, copy_of, look
from spite_tui.bots.packed.moves import UNDECIDED, Node, final_share
from spite_tui.bots.packed.position import TurnContext
from spite_tui.bots.search import plan_to
from spite_tui.lab.compiled import compilable
from spite_tui.lab.simulation import Policy, play_out

PLANS = 4
# A plan worth this many payoff cards less than another is e times less likely to be tried.
_TEMPERATURE = 0.12
# The best way to stop in each kind of leaf is tried as if it were worth this much more. Otherwise
# the network would never find out that it undervalues, say, playing the payoff card.
_KIND_BONUS = 1.0
_WIDE_FOCUS = FULL_FOCUS._replace(positions=4, margin=1.5)


@compilable
def trial(network: Network, policy: Policy, game: PackedGame) -> list[tuple[Node, Prospect]]:
    """PLANS good leaves of the mover's, each with what came of it; none if there are too few."""
    context, start = look(game)
    weighed = weigh(network, context, start, policy.hoarders, _WIDE_FOCUS, None)
    tried = _candidates(context, weighed)
    if len(tried) < PLANS:
        tried.clear()
    shuffles = np.random.randint(1 << 31)
    found = []
    for leaf in tried:
        np.random.seed(shuffles)
        plan = plan_to(weighed.tree, leaf)
        found.append((leaf, play_out(network, policy, copy_of(game), context, plan, 0)))
    np.random.seed(shuffles + 1)
    return found


@compilable
def _candidates(context: TurnContext, weighed: Weighed) -> list[Node]:
    """Up to PLANS leaves that differ, and do not end the game."""
    leaves = weighed.tree.leaves
    best_of_kind = [-np.inf, -np.inf, -np.inf]
    for at, leaf in enumerate(leaves):
        best_of_kind[leaf.kind] = max(best_of_kind[leaf.kind], weighed.values[at])
    appeal = np.empty(len(leaves))
    for at, leaf in enumerate(leaves):
        appeal[at] = weighed.values[at] + _TEMPERATURE * np.random.gumbel(0.0, 1.0)
        if weighed.values[at] == best_of_kind[leaf.kind]:
            appeal[at] += _KIND_BONUS
    chosen = leaves[:0]
    for _ in range(len(leaves)):
        best = int(appeal.argmax())
        appeal[best] = -np.inf
        leaf = leaves[best]
        is_new = leaf.position not in [other.position for other in chosen]
        if is_new and final_share(context, leaf) == UNDECIDED:
            chosen.append(leaf)
            if len(chosen) == PLANS:
                break
    return chosen
