"""The last stage of training: how much each group of inputs counts is set by results.

Learning fits the network to outcomes, and not to choosing well, so it underrates some things and
overrates others. Here two variants of it play a deal from both seats, and the emphasis of every
group moves towards the winner's. That is SPSA, as chess engines are tuned.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from spite_tui.bots.master import inputs
from spite_tui.bots.master.judgement import weigh
from spite_tui.bots.master.network import Floats, Network
from spite_tui.bots.packed.game import cards_ahead, deal, look, make_moves
from spite_tui.bots.packed.moves import PAYOFF, UNDECIDED, final_share
from spite_tui.bots.packed.rules import PackedRules, pack_rules
from spite_tui.bots.search import plan_to
from spite_tui.lab.compiled import compiled
from spite_tui.lab.simulation import QUICK_FOCUS
from spite_tui.lab.training.selfplay import MOST_DECISIONS
from spite_tui.rules.house_rules import STANDARD

ROUND = 250
# How far each variant's emphasis lies from the mean, up or down.
_NUDGE = 0.25
# The step after so many deals is _STEP / (deals + _STEP_HALVES_AT).
_STEP = 2.0
_STEP_HALVES_AT = 6_000
# The inputs that differ between the plans of a standard game for two, but for those of the stock.
GROUPS = (
    inputs.EACH_WILD_HELD,
    inputs.EACH_CARD_HELD,
    inputs.DEPTH_BY_BREAKS[inputs.MINE],
    inputs.GAP_BY_LEVEL[inputs.MINE],
    inputs.STEP_BY_LEVEL[inputs.MINE],
    inputs.TOP_TWO_STEPS[inputs.MINE],
    inputs.TOP_GAP_TO_OTHER_GOAL[inputs.MINE],
    inputs.WILD_AT_LEVEL[inputs.MINE],
    inputs.CARDS_TO_FINISH,
    inputs.SPACING,
    inputs.NEED_GAP,
    inputs.THEIR_NEED_GAP,
    inputs.TWO_NEAREST[inputs.MINE],
    inputs.TWO_NEAREST[inputs.THEIRS],
    inputs.KIND_BY_THEIR_LACK[0],
    inputs.THEIR_LACK_BY_PASSING,
    inputs.THEIR_LACK_BY_OUTS,
    inputs.THEIR_LACK_BY_PASSING_BY_LEFT,
    inputs.THEIR_LACK_BY_NEAREST,
    inputs.THEIR_LACK_BY_CHANGE_BY_PASSING_BY_HAND,
    inputs.THEIR_LACK_BY_EARLIER_LACK_BY_PASSING,
    inputs.THEIR_TOP_WAIT_BY_PASSING,
    inputs.THEIR_RANKS_IN_REACH,
    inputs.THEIR_BLOCK_BY_NEAREST,
    inputs.KIND_BY_HELD_BY_WILDS,
    inputs.SPARES_BY_HELD,
    inputs.HELD_GAP,
    inputs.HELD_GAP_TO_THEIR_GOAL,
    inputs.LACK_BY_PASSING_BY_HELD,
    inputs.LACK_BY_WILDS_BY_NEAREST,
    inputs.LACK_BY_OUTS,
    inputs.LACK_BY_LACK_AFTER_THEM,
    inputs.LACK_BY_LACK_ON_SHOW,
    inputs.COVER_BEFORE_GOAL_BY_NEAREST,
    inputs.COVER_AROUND_THEIR_GOAL,
    inputs.BLOCK_BY_WILDS_BY_KIND,
    inputs.KIND_BY_RANKS_IN_REACH,
    inputs.KIND_BY_SHARE_IN_REACH,
    inputs.READY_BY_BURIED,
    inputs.STUCK_BY_HELD_BY_PASSING,
    inputs.READY_RANK,
    inputs.SIDE_STACK,
)
# Tuning makes master more patient, and a hoarder would then run the stock out more often. So the
# inputs for the stock count for more against one.
STOCK_CARE = 1.7
STOCK_GROUPS = (
    inputs.EACH_FOUR_CARDS_OF_STOCK_SHORT[1],
    inputs.STOCK[1],
    inputs.STOCK_BY_THEIR_SIDE_CARDS[1],
    inputs.STOCK_BY_LEFT[1],
    inputs.STOCK_BY_TALLEST[1],
    inputs.STOCK_BY_CENTER_CARDS[1],
    inputs.FINISHING_BY_STOCK[1],
)


def tune(
    network: Network, deals: int, seed: int, pool: ThreadPoolExecutor
) -> Iterator[tuple[int, Floats]]:
    """Yields the deals played and each group's emphasis, the same on any number of threads."""
    random = np.random.default_rng(seed)
    emphasis = np.ones(len(GROUPS))
    for played in range(0, deals, ROUND):
        count = min(ROUND, deals - played)
        nudges = random.choice([-_NUDGE, _NUDGE], (count, len(GROUPS)))
        seeds = random.integers(1 << 31, size=count).tolist()
        margins = np.array(list(pool.map(partial(_duel, network, emphasis), nudges, seeds)))
        slopes = margins @ (1 / (2 * nudges))
        emphasis = emphasis + _STEP / (played + _STEP_HALVES_AT) * slopes
        yield played + count, emphasis


def emphasised(network: Network, emphasis: Floats) -> Network:
    """With the first layer multiplied: GROUPS by their emphasis, and STOCK_GROUPS by STOCK_CARE."""
    factors = np.ones((inputs.INPUTS, 1), np.float32)
    for group, factor in zip(GROUPS, emphasis, strict=True):
        factors[group] = factor
    for group in STOCK_GROUPS:
        factors[group] = STOCK_CARE
    return network._replace(first=factors * network.first)


def _duel(network: Network, emphasis: Floats, nudge: Floats, seed: int) -> float:
    """The payoff cards by which the variant with the nudge beats the opposite one, on average."""
    nudged = emphasised(network, emphasis + nudge)
    opposite = emphasised(network, emphasis - nudge)
    rules = pack_rules(STANDARD, 2)
    return (margin(nudged, opposite, rules, seed) - margin(opposite, nudged, rules, seed)) / 2


@compiled
def margin(first: Network, second: Network, rules: PackedRules, seed: int) -> int:
    """The payoff cards by which the first seat wins a game for two, or 0 if nobody goes out."""
    np.random.seed(seed)
    game = deal(rules)
    for _decision in range(MOST_DECISIONS):
        context, start = look(game)
        network = second if game.mover else first
        tree, _, _, best = weigh(network, context, start, False, QUICK_FOCUS, None)
        leaf = tree.leaves[best]
        if final_share(context, leaf) != UNDECIDED:
            last_card = -1 if game.mover else 1
            return cards_ahead(game, 0) + last_card if leaf.kind == PAYOFF else 0
        game = make_moves(game, plan_to(tree, leaf))
    return 0
