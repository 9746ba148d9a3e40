"""What the coach charges another good evaluator for its moves: `python -m tests.bench.noise WEIGHTS.npz`.

Two sound opinions differ by about this much, so a cost this small is no evidence of a mistake.
"""

import sys
from pathlib import Path
from statistics import fmean

from spite_tui.bots.judgement import plan_by_network
from spite_tui.bots.levels import PLAIN, Planners
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.review.findings import NOISE
from spite_tui.lab.starting import taken_up
from spite_tui.play.history import history
from spite_tui.rules.house_rules import STANDARD
from tests.support.playouts import bot_game

GAMES = 10

if __name__ == "__main__":
    network = taken_up(Path(sys.argv[1]))
    other = Planners(PLAIN.by_heuristic, lambda *turn: plan_by_network(network, *turn))
    games = (
        bot_game(f"noise {number}", ("master", "master"), STANDARD, other)
        for number in range(GAMES)
    )
    judged = (
        (TurnAnalysis(made.view), made.events)
        for game in games
        for made in decisions(history(game))
    )
    costs = [
        cost for analysis, events in judged if (cost := analysis.cost(analysis.plan_of(events))) > 0
    ]
    print(
        f"{len(costs)} disagreements, mean cost {fmean(costs):.3f}; {fmean(c < NOISE for c in costs):.1%} under {NOISE}"
    )
