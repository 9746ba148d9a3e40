"""What the coach charges another good evaluator for its moves: `python -m tests.bench.noise WEIGHTS.npz`.

Two sound opinions differ by about this much, so a cost this small is no evidence of a mistake.
"""

import sys
from pathlib import Path
from statistics import fmean

from spite_tui.bots.judgement import plan_by_network
from spite_tui.bots.levels import PLAIN, Planners
from spite_tui.bots.network import load
from spite_tui.coach.review import NOISE, decisions
from spite_tui.rules.house_rules import STANDARD
from tests.support.playouts import bot_game

GAMES = 10

if __name__ == "__main__":
    other = Planners(PLAIN.by_heuristic, lambda *turn: plan_by_network(load(Path(sys.argv[1])), *turn))
    games = (bot_game(f"noise {number}", ("master", "master"), STANDARD, other) for number in range(GAMES))
    costs = [decision.cost for game in games for decision, _ in decisions(game) if decision.cost > 0]
    print(
        f"{len(costs)} disagreements, mean cost {fmean(costs):.3f}; {fmean(c < NOISE for c in costs):.1%} under {NOISE}"
    )
