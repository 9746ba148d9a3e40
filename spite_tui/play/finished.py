"""A game that has ended, with every card open: what the replay and the review work from."""

from dataclasses import dataclass

from spite_tui.play.seats import Setup
from spite_tui.rules.actions import Action
from spite_tui.rules.outcome import Outcome
from spite_tui.rules.reducer import Step


@dataclass(frozen=True)
class FinishedGame:
    setup: Setup
    actions: tuple[Action, ...]
    steps: tuple[Step, ...]  # the deal, then one for each action
    outcome: Outcome
    hinted: frozenset[int]
    undone: frozenset[int]
    id: int | None

    @property
    def deal_code(self) -> str:
        return self.steps[0].state.deal_code
