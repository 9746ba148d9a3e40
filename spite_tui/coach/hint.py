"""Master's next move for a player, with its plan and the reason."""

from collections.abc import Sequence
from typing import NamedTuple

from spite_tui.coach.lines import Choices, Line
from spite_tui.coach.phrases import advice
from spite_tui.coach.reasons import explain
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View


class Advice(NamedTuple):
    moves: list[Move]
    text: str


def advise(choices: Choices, names: Sequence[str], played: Line | None = None) -> Advice:
    """Said to the player to move."""
    best = choices.best
    text = advice(choices.context, best, explain(choices, best, played), names[choices.view.opponent_seats[0]])
    return Advice(choices.best_moves, text)


def hint(view: View, names: Sequence[str]) -> Advice:
    return advise(Choices(view), names)
