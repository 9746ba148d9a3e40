"""The four levels: one search, with shorter or longer plans and better or worse judgement."""

from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple

from spite_tui.bots.position import Position, Setting
from spite_tui.bots.reading import as_moves, read
from spite_tui.bots.search import Bounds, Node
from spite_tui.bots.thumb import Habits, plan_by_thumb
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View

WHOLE_TURN = Bounds(positions=250, plays=99, digging=1500)


class Level(NamedTuple):
    blurb: str
    bounds: Bounds
    habits: Habits | None  # None for the learned evaluator


LEVELS = {
    "beginner": Level(
        "plays whatever fits",
        Bounds(positions=20, plays=1, digging=0),
        Habits(blocking=0.0, thrift=1.0, tidiness=0.3, foresight=0.0, eagerness=0.3, carelessness=0.1),
    ),
    "casual": Level(
        "plans a few cards ahead",
        Bounds(positions=60, plays=3, digging=0),
        Habits(blocking=0.0, thrift=1.0, tidiness=1.0, foresight=0.5, eagerness=0.05, carelessness=0.05),
    ),
    "expert": Level(
        "plans its whole turn and blocks",
        WHOLE_TURN,
        Habits(blocking=1.1, thrift=1.0, tidiness=0.6, foresight=1.0, eagerness=-0.04, carelessness=0.0),
    ),
    "master": Level("learned by playing itself", WHOLE_TURN, None),
}
DEFAULT_LEVEL = "casual"


class Planners(NamedTuple):
    by_thumb: Callable[[Setting, Position, Bounds, Habits, int], list[Node]]
    by_network: Callable[[Setting, Position, Bounds], list[Node]]


def _by_network(setting: Setting, start: Position, bounds: Bounds) -> list[Node]:
    # numpy would delay the first frame.
    from spite_tui.bots.judgement import plan_by_network
    from spite_tui.bots.network import load

    return plan_by_network(load(), setting, start, bounds)


PLAIN = Planners(plan_by_thumb, _by_network)


def choose(level: str, view: View, planners: Planners = PLAIN) -> Move:
    """The level's next move. The same view always gives the same move."""
    _, bounds, habits = LEVELS[level]
    setting, start = read(view)
    if habits is None:
        plan = planners.by_network(setting, start, bounds)
    else:
        mood = int.from_bytes(blake2b(repr(setting).encode(), digest_size=3).digest())
        plan = planners.by_thumb(setting, start, bounds, habits, mood)
    return as_moves(view, plan)[0]
