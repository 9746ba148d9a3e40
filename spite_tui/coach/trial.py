"""One decision, set as an exercise and judged by the coach."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.analysis.loss import Loss
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.play.client import Brief
from spite_tui.play.seats import Setup
from spite_tui.rules.actions import Action, Move
from spite_tui.rules.reducer import Step
from spite_tui.rules.state import State
from spite_tui.rules.view import View, view

TASK = "up to your discard or the next new card"


class Tried(NamedTuple):
    plan: Plan
    loss: Loss


class Trial(ABC):
    """It has its verdict as soon as the decision is made."""

    def __init__(self, start: State, setup: Setup, cancel: Event | None = None) -> None:
        self.start = start
        self.setup = setup
        self.analysis = TurnAnalysis(view(start, start.to_move), cancel)

    @abstractmethod
    def question(self) -> Brief: ...

    @abstractmethod
    def verdict(self, tried: Tried) -> Brief: ...

    def brief(self, steps: Sequence[Step]) -> Brief:
        if tried := self.tried(steps):
            return self.verdict(tried)
        if steps[-1].state.players[self.start.to_move].resigned:
            return self.question()._replace(instruction="You gave this one up.", solved=False)
        return self.question()

    def tried(self, steps: Sequence[Step]) -> Tried | None:
        """None while the decision is under way."""
        decision = next(decisions(steps), None)
        if decision is None:
            return None
        plan = self.analysis.plan_of(decision.events)
        return Tried(plan, self.analysis.loss(plan))

    def refusal(self, tried: Tried) -> str:
        """What the plan costs, and why, as a brief's text."""
        why = Comparison(self.analysis, self.setup, tried.plan, played=True).sentences()
        return literal(" ".join([f"That {tried.loss.effect}.", *why]))

    def objection(self, steps: Sequence[Step], action: Action) -> str | None:  # noqa: B027
        """There is none: every legal plan is judged."""

    def reply(self, view: View) -> Move:
        raise AssertionError(f"The verdict comes before seat {view.to_move} moves.")


def literal(text: str) -> str:
    """A brief's texts are templates, and a name may have braces in it."""
    return text.replace("{", "{{").replace("}", "}}")
