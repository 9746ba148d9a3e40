"""The levels: one search, with shorter or longer plans and better or worse judgement."""

from collections.abc import Callable
from threading import Event
from typing import NamedTuple

from spite_tui.bots.heuristic import Habits, plan_by_heuristic
from spite_tui.bots.packed.moves import GOING_ON, Node
from spite_tui.bots.packed.position import SIGHT, Position, TurnContext
from spite_tui.bots.packed.reading import as_moves, read
from spite_tui.bots.picking import Planned
from spite_tui.bots.search import WHOLE_TURN, Bounds
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View


class Style(NamedTuple):
    """How a level below master plans and judges."""

    bounds: Bounds
    habits: Habits


BEGINNER = Style(
    Bounds(positions=20, plays=1, digging=0),
    Habits(tidiness=0.3, eagerness=0.3, carelessness=0.1),
)
CASUAL = Style(
    Bounds(positions=60, plays=3, digging=0),
    Habits(foresight=0.5, eagerness=0.05, stock_care=8.0, carelessness=0.05, vigilant=True),
)
EXPERT = Style(
    WHOLE_TURN,
    Habits(
        blocking=1.1, tidiness=0.6, foresight=1.0, eagerness=-0.04, stock_care=25.0, vigilant=True
    ),
)
HOARDER = Style(
    WHOLE_TURN,
    Habits(tidiness=0.05, eagerness=-0.5, refilling=4.0, carelessness=0.03),
)

# Each level of the roster, where the network has no style, and the hoarder. That is for training
# and measuring: it plays only for its payoff card or a new hand, which is no fun to play against.
ARENA_LEVELS = {
    "beginner": BEGINNER,
    "casual": CASUAL,
    "expert": EXPERT,
    "master": None,
    "hoarder": HOARDER,
}


class Planners(NamedTuple):
    """The two ways of planning, which the arena can swap for compiled ones."""

    by_heuristic: Callable[[TurnContext, Position, Bounds, Habits, Event | None], Planned]
    by_network: Callable[[TurnContext, Position, Event | None], Planned]


def _by_network(context: TurnContext, start: Position, cancel: Event | None) -> Planned:
    # numpy would delay the first frame.
    from spite_tui.bots.master.judgement import plan_by_network
    from spite_tui.bots.master.network import load

    return plan_by_network(load(), context, start, cancel)


INTERPRETED = Planners(plan_by_heuristic, _by_network)


def choose(level: str, view: View, cancel: Event | None = None) -> Move:
    """The level's next move, always the same for the same view.

    Raises Cancelled soon after `cancel` is set.
    """
    return next_moves(level, view, INTERPRETED, cancel)[0]


def next_moves(
    level: str, view: View, planners: Planners = INTERPRETED, cancel: Event | None = None
) -> list[Move]:
    """The level's next move, and those after it that thinking again could not change."""
    style = ARENA_LEVELS[level]
    context, start = read(view)
    if style is None:
        plan, settled = planners.by_network(context, start, cancel)
    else:
        plan, settled = planners.by_heuristic(context, start, style.bounds, style.habits, cancel)
    steps = _steps_before_news(view, plan) if settled else 1
    return as_moves(view, plan[:steps])


def _steps_before_news(view: View, plan: list[Node]) -> int:
    """The steps up to one that tells the search something new: a deep card, or a finished stack."""
    if max(map(len, view.mover.sides)) > SIGHT:
        return 1
    for step in plan:
        if step.kind == GOING_ON and step.target + 1 == view.rules.stack_height:
            return step.plays
    return len(plan)
