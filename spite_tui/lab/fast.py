"""The levels' planners, compiled. They choose the same moves as the interpreted ones."""

from spite_tui.bots.heuristic import plan_by_heuristic
from spite_tui.bots.levels import Planners
from spite_tui.bots.master.judgement import plan_by_network
from spite_tui.bots.master.network import load
from spite_tui.lab import forward  # noqa: F401  It teaches numba to run the network.
from spite_tui.lab.compiled import compiled

by_network = compiled(plan_by_network)

COMPILED = Planners(compiled(plan_by_heuristic), lambda *turn: by_network(load(), *turn))
