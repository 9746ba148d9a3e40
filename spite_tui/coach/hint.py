"""Master's next move for a player, with its plan and the reason."""

from typing import NamedTuple

from spite_tui.coach.lines import Choices, Line
from spite_tui.coach.phrases import advice
from spite_tui.coach.reasons import explain
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View


class Advice(NamedTuple):
    moves: list[Move]
    text: str


def advise(choices: Choices, names: tuple[str, str], played: Line | None = None) -> Advice:
    """Said to the player to move."""
    best = choices.best
    text = advice(choices.setting, best, explain(choices, best, played), names[1 - choices.view.to_move])
    return Advice(choices.best_moves, text)


def hint(view: View, names: tuple[str, str]) -> Advice:
    return advise(Choices(view), names)
