"""Master's next move for a player, with its plan and the reason."""

from typing import NamedTuple

from spite_tui.coach.lines import Choices, Line
from spite_tui.coach.phrases import advice
from spite_tui.coach.reasons import explain
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View
from spite_tui.words.names import Voice


class Advice(NamedTuple):
    moves: list[Move]
    text: str


def advise(choices: Choices, voice: Voice, played: Line | None = None) -> Advice:
    best = choices.best
    text = advice(choices.setting, best, explain(choices, best, played), voice, choices.view.to_move)
    return Advice(choices.best_moves, text)


def hint(view: View, names: tuple[str, str]) -> Advice:
    return advise(Choices(view), Voice(names, view.seat))
