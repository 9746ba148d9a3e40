"""Master's next move for a player, with its plan and the reason."""

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from spite_tui.coach.analysis import Plan, TurnAnalysis
from spite_tui.coach.phrases import advice
from spite_tui.coach.reasons import explain
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View


class Advice(NamedTuple):
    moves: list[Move]
    text: str


def advise(analysis: TurnAnalysis, names: Sequence[str], played: Plan | None = None) -> Advice:
    """Said to the player to move."""
    best = analysis.best
    text = advice(analysis.context, best, explain(analysis, best, played), names[analysis.view.opponent_seats[0]])
    return Advice(analysis.best_moves, text)


def hint(view: View, names: Sequence[str], cancel: Event | None = None) -> Advice:
    """Raises Cancelled soon after `cancel` is set."""
    return advise(TurnAnalysis(view, cancel), names)
