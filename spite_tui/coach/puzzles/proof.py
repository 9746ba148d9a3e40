"""The full search behind a puzzle, over the solver's hand and the face-up cards."""

from functools import cache

from spite_tui.bots.decoded.layout import Layout, Origin, Play, reachable
from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.puzzles.puzzle import Goal


def open_opponent(layout: Layout) -> int | None:
    """The place of the first opponent whose face-up cards reach their payoff card."""
    for place, theirs in enumerate(layout.opponents()):
        if any(later.can_pay for later in reachable(theirs)):
            return place
    return None


def _other_plays(layout: Layout) -> list[Play]:
    return [play for play in layout.plays() if play.origin is not Origin.PAYOFF]


class Proof:
    """For the layouts of one turn."""

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._is_blocked: dict[tuple[int, ...], bool] = {}  # by center

    def is_met(self, layout: Layout) -> bool:
        """Whether the goal takes only one more move: the payoff card, or any discard."""
        if self._goal is Goal.REACH:
            return layout.can_pay
        center = layout.center
        if center not in self._is_blocked:
            self._is_blocked[center] = open_opponent(layout) is None
        return layout.may_discard and self._is_blocked[center]

    def shortest(self, start: Layout) -> Plan | None:
        """The fewest plays that meet the goal, with the payoff card where that is the goal."""
        waiting = [Plan(start, start)]
        seen = {start}
        for plan in waiting:
            if self.is_met(plan.layout):
                return self._completed(plan)
            for play in _other_plays(plan.layout):
                longer = plan.then(play)
                if longer.layout not in seen:
                    seen.add(longer.layout)
                    waiting.append(longer)
        return None

    def _completed(self, plan: Plan) -> Plan:
        if self._goal is Goal.BLOCK:
            return plan
        return plan.then(next(play for play in plan.layout.plays() if play.origin is Origin.PAYOFF))

    def chance_by_luck(self, start: Layout) -> float:
        """That of meeting the goal by playing at random, but a wild card only as a last resort."""

        @cache
        def chance(layout: Layout) -> float:
            if self.is_met(layout):
                return 1.0
            plays = _other_plays(layout)
            naturals = [play for play in plays if play.rank != layout.rules.wild_rank]
            chances = [chance(layout.after(play)) for play in naturals or plays]
            return sum(chances) / max(len(chances), 1)

        return chance(start)
