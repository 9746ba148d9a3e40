"""A mistake tried again: an exercise that starts just before it, and is solved by any plan that is no mistake."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Event

from spite_tui.bots.levels import DEFAULT_LEVEL, choose
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.review.findings import NOISE, Slip
from spite_tui.play.client import Client
from spite_tui.play.finished import FinishedGame
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.play.updates import Brief
from spite_tui.rules.actions import Action, Move
from spite_tui.rules.reducer import Step
from spite_tui.rules.view import View, view


class Retry:
    def __init__(self, game: FinishedGame, slip: Slip, cancel: Event | None = None) -> None:
        self._setup, self._slip = game.setup, slip
        self.start = game.steps[slip.at].state
        self._analysis = TurnAnalysis(view(self.start, slip.seat), cancel)

    def sit(self) -> Client:
        """The mover's seat at a table of its own, where nothing is saved and no guest is waited for."""
        seats = tuple(seat._replace(guest=False) for seat in self._setup.seats)
        setup = replace(self._setup, seats=seats, hints_allowed=True)
        return Table(Record(setup, practice=True), exercise=self).sit(self._slip.seat)

    def brief(self, steps: Sequence[Step]) -> Brief:
        slip, made = self._slip, next(decisions(steps), None)
        point = f"In the game: {slip.played.text}"
        if made is None:
            asked = f"That cost {slip.cost:.1f}. Find a better plan, up to your discard or the next new card."
            return Brief(f"Turn {slip.turn} again", point, asked)
        cost = self._analysis.cost(self._analysis.plan_of(made.events))
        if cost >= NOISE:
            same = f"{cost:.2f}" == f"{slip.cost:.2f}"
            verdict = f"That costs {cost:.1f}, {'just as' if same else f'against {slip.cost:.1f}'} in the game."
            return Brief("Not yet", point, f"{verdict} There is a better plan.", solved=False)
        verdict = (
            "That is the best plan."
            if cost < 0.005
            else f"That is within {cost:.2f} of the best plan: {slip.best[0].text}"
        )
        # A brief's texts are templates, and a name may have braces in it.
        why = slip.why.replace("{", "{{").replace("}", "}}")
        return Brief(
            "Found it", point, f"{verdict} Against what you played in the game: {why}", solved=True
        )

    def objection(self, steps: Sequence[Step], action: Action) -> str | None:
        """Every legal plan gets its price."""

    def reply(self, view: View) -> Move:
        return choose(self._setup.seats[view.to_move].bot or DEFAULT_LEVEL, view)
