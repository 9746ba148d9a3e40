"""The levels: one search, with shorter or longer plans and better or worse judgement."""

from collections.abc import Callable
from threading import Event
from typing import NamedTuple

from spite_tui.bots.heuristic import Habits, plan_by_heuristic
from spite_tui.bots.position import SIGHT, Position, TurnContext
from spite_tui.bots.reading import as_moves, read
from spite_tui.bots.search import GOING_ON, WHOLE_TURN, Bounds, Node
from spite_tui.bots.verdict import Decision
from spite_tui.rules.actions import Move
from spite_tui.rules.cards import QUEEN
from spite_tui.rules.view import View


class Level(NamedTuple):
    blurb: str
    bounds: Bounds
    habits: Habits | None  # None for the learned evaluator


LEVELS = {
    "beginner": Level(
        "plays whatever fits",
        Bounds(positions=20, plays=1, digging=0),
        Habits(tidiness=0.3, eagerness=0.3, carelessness=0.1),
    ),
    "casual": Level(
        "plans a few cards ahead",
        Bounds(positions=60, plays=3, digging=0),
        Habits(foresight=0.5, eagerness=0.05, stock_care=8.0, carelessness=0.05, vigilant=True),
    ),
    "expert": Level(
        "plans its whole turn and blocks",
        WHOLE_TURN,
        Habits(
            blocking=1.1,
            tidiness=0.6,
            foresight=1.0,
            eagerness=-0.04,
            stock_care=25.0,
            vigilant=True,
        ),
    ),
    "master": Level("learned from its own games", WHOLE_TURN, None),
}
DEFAULT_LEVEL = "casual"
# The hoarder is for training and measuring. It is no fun to play, so menus do not offer it.
ARENA_LEVELS = LEVELS | {
    "hoarder": Level(
        "plays only for its payoff card or a new hand",
        WHOLE_TURN,
        Habits(tidiness=0.05, eagerness=-0.5, refilling=4.0, carelessness=0.03),
    )
}


class Planners(NamedTuple):
    """The two ways of planning, which the arena can swap for compiled ones."""

    by_heuristic: Callable[[TurnContext, Position, Bounds, Habits, Event | None], Decision]
    by_network: Callable[[TurnContext, Position, Bounds, Event | None], Decision]


def _by_network(
    context: TurnContext, start: Position, bounds: Bounds, cancel: Event | None
) -> Decision:
    # numpy would delay the first frame.
    from spite_tui.bots.judgement import plan_by_network
    from spite_tui.bots.network import load

    return plan_by_network(load(), context, start, bounds, cancel)


PLAIN = Planners(plan_by_heuristic, _by_network)


def choose(level: str, view: View, cancel: Event | None = None) -> Move:
    """The level's next move. The same view always gives the same move. Raises Cancelled soon after `cancel` is set."""
    return next_moves(level, view, PLAIN, cancel)[0]


def next_moves(
    level: str, view: View, planners: Planners = PLAIN, cancel: Event | None = None
) -> list[Move]:
    """The level's next move, and those after it that thinking again could not change."""
    _, bounds, habits = ARENA_LEVELS[level]
    context, start = read(view)
    if habits is None:
        plan, settled = planners.by_network(context, start, bounds, cancel)
    else:
        plan, settled = planners.by_heuristic(context, start, bounds, habits, cancel)
    return as_moves(view, plan[: _steps_before_news(view, plan) if settled else 1])


def _steps_before_news(view: View, plan: list[Node]) -> int:
    """The steps up to one that changes what the search is told: a finished stack, or a deep card come into sight."""
    if max(map(len, view.mover.sides)) > SIGHT:
        return 1
    return next(
        (step.plays for step in plan if step.kind == GOING_ON and step.target + 1 == QUEEN),
        len(plan),
    )
