"""The full search behind a puzzle. It uses the solver's hand and the face-up cards, and no card yet to be drawn."""

from collections.abc import Iterator
from functools import cache

from spite_tui.bots.position import FROM_PAYOFF, Position, TurnContext, may_discard, play, plays
from spite_tui.coach.analysis.plans import Plan, rank_at
from spite_tui.coach.analysis.reach import NO_PAYOFF_CARD, face_up, payoff_fits, reachable
from spite_tui.coach.puzzles.puzzle import Goal
from spite_tui.rules.cards import KING


def open_opponents(context: TurnContext, center: int) -> Iterator[int]:
    """Those whose face-up cards reach their payoff card, counted from the next to move."""
    for at, them in enumerate(context.opponents[: context.opponent_count]):
        if any(
            payoff_fits(context, later.center, them.goal)
            for later in reachable(context, [face_up(them, center)])
        ):
            yield at


class Proof:
    def __init__(self, goal: Goal, context: TurnContext) -> None:
        self._goal, self._context = goal, context
        self._is_blocked = cache(lambda center: next(open_opponents(context, center), None) is None)

    def is_met(self, position: Position) -> bool:
        """Whether the goal takes only one more move: the payoff card, or any discard."""
        if self._goal == Goal.REACH:
            return payoff_fits(self._context, position.center, self._context.goal)
        return may_discard(self._context, position) and self._is_blocked(position.center)

    def shortest(self, start: Position) -> Plan | None:
        """The fewest plays that meet the goal, with the payoff card where that is the goal. None if there is no way."""
        context, waiting, seen = self._context, [Plan(start)], {start}
        for plan in waiting:
            if self.is_met(plan.position):
                paying = (
                    play
                    for play in plays(context, plan.position, context.goal)
                    if play[0] == FROM_PAYOFF
                )
                return plan.then(context, *next(paying)) if self._goal == Goal.REACH else plan
            for source, height in plays(context, plan.position, NO_PAYOFF_CARD):
                if (longer := plan.then(context, source, height)).position not in seen:
                    seen.add(longer.position)
                    waiting.append(longer)
        return None

    def chance_by_luck(self, start: Position) -> float:
        """That of meeting the goal by playing at random whatever fits, but a King only when nothing else does."""

        @cache
        def chance(position: Position) -> float:
            if self.is_met(position):
                return 1.0
            options = plays(self._context, position, NO_PAYOFF_CARD)
            options = [
                option for option in options if rank_at(position, option[0]) != KING
            ] or options
            return sum(chance(play(self._context, position, *option)) for option in options) / max(
                len(options), 1
            )

        return chance(start)
