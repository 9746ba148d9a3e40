"""A position with a goal, such as the lesson or a puzzle, played in place of a deal."""

from collections.abc import Sequence
from typing import Protocol

from spite_tui.play.updates import Brief
from spite_tui.rules.actions import Action, Move
from spite_tui.rules.reducer import Step
from spite_tui.rules.state import State
from spite_tui.rules.view import View


class Exercise(Protocol):
    """`steps` are the position as given, then one step for each action made since."""

    @property
    def start(self) -> State: ...

    def brief(self, steps: Sequence[Step]) -> Brief:
        """What to tell the player now. Once it has a verdict, nobody moves."""

    def objection(self, steps: Sequence[Step], action: Action) -> str | None:
        """Why this legal action is not to be made here."""

    def reply(self, view: View) -> Move:
        """The other seat's move."""
