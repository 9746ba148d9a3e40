"""One position of the course, as an exercise for a table."""

from threading import Event

from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.analysis.loss import LEAST_CARDS
from spite_tui.coach.course.ideas import Idea
from spite_tui.coach.course.syllabus import RULES, SETUP, syllabus
from spite_tui.coach.explain.phrases import describe
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.coach.trial import TASK, Trial, Tried
from spite_tui.play.client import Brief
from spite_tui.play.game import advance
from spite_tui.rules.notation import parse_action
from spite_tui.rules.position_text import parse_position
from spite_tui.rules.reducer import Step, events_of

# Of what the tempting plan costs.
_SHARE_TOLERATED = 0.5


class Practice(Trial):
    def __init__(self, idea: Idea, number: int, cancel: Event | None = None) -> None:
        """`number` counts the idea's positions from 0."""
        drills = syllabus().drills[idea.key]
        self._drill = drills[number]
        super().__init__(parse_position(self._drill.position, RULES), SETUP, cancel)
        self._title = f"{idea.title}, {number + 1} of {len(drills)}"
        self._point = idea.reminder
        answer = self._plan_of(self._drill.answer)
        tempting = self._plan_of(self._drill.tempting)
        self.analysis.take_as_best(answer)
        self._tolerance = min(_SHARE_TOLERATED * self.analysis.cost(tempting), LEAST_CARDS)
        why = Comparison(self.analysis, SETUP, tempting, played=False).sentences()[0]
        more = round(100 * self._drill.gain)
        self._why = f"{why} The right plan wins about {more} more games in 100."
        self.answer = f"{describe(self.analysis.view, answer)} {self._why}"

    def question(self) -> Brief:
        return Brief(self._title, self._point, f"Find the best plan, {TASK}.")

    def verdict(self, tried: Tried) -> Brief:
        """Right is the answer, or a plan that master puts nearer to it than the tempting one."""
        if tried.loss.cards > self._tolerance:
            return Brief(f"{self._title}: not yet", self._point, self.refusal(tried), solved=False)
        return Brief(f"{self._title}: right", self._point, self._why, solved=True)

    def _plan_of(self, moves: list[str]) -> Plan:
        steps = [Step(self.start, ())]
        for move in moves:
            steps.append(advance(steps[-1].state, parse_action(move)))
        return self.analysis.plan_of(events_of(steps))
