"""The levels' planners, compiled. They choose the same moves as the plain ones."""

from spite_tui.bots.judgement import plan_by_network
from spite_tui.bots.levels import Planners
from spite_tui.bots.network import load
from spite_tui.bots.thumb import plan_by_thumb
from spite_tui.lab import forward  # noqa: F401  It teaches numba to run the network.
from spite_tui.lab.compiled import compiled

_by_network = compiled(plan_by_network)

COMPILED = Planners(compiled(plan_by_thumb), lambda *turn: _by_network(load(), *turn))
