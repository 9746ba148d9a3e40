"""Master's estimates of its chance of winning, beside what came of them in its own games."""

from typing import NamedTuple

import numpy as np

from spite_tui.bots.master.judgement import weigh
from spite_tui.bots.master.network import Network
from spite_tui.bots.packed.game import deal, look, make_moves, share_of
from spite_tui.bots.packed.moves import DISCARD, UNDECIDED, final_share
from spite_tui.bots.packed.rules import PackedRules, pack_rules
from spite_tui.bots.search import plan_to
from spite_tui.lab.compiled import compiled
from spite_tui.lab.simulation import QUICK_FOCUS, shipped_network
from spite_tui.rules.presets import preset_rules


class Forecasts(NamedTuple):
    """Of one game for two, from the first seat's side."""

    estimates: list[float]  # after each turn but the last, by that turn's player
    share: float


def forecasts(preset: str, seeds: range) -> list[Forecasts]:
    network = shipped_network()
    rules = pack_rules(preset_rules(preset, 2), 2)
    return [Forecasts(*_game(network, rules, seed)) for seed in seeds]


@compiled
def _game(network: Network, rules: PackedRules, seed: int) -> tuple[list[float], float]:
    np.random.seed(seed)
    game = deal(rules)
    estimates: list[float] = []
    while True:
        context, start = look(game)
        tree, prospects, _, best = weigh(network, context, start, False, QUICK_FOCUS, None)
        leaf = tree.leaves[best]
        share = final_share(context, leaf)
        if share != UNDECIDED:
            return estimates, share_of(game, 0, share)
        if leaf.kind == DISCARD:
            movers = prospects[best].chance
            estimates.append(movers if game.mover == 0 else 1 - movers)
        game = make_moves(game, plan_to(tree, leaf))
