"""The review of a finished game. Each decision is judged on its player's view at the time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import NamedTuple

from spite_tui.coach.hint import Advice, advise
from spite_tui.coach.lines import Choices
from spite_tui.coach.luck import luck
from spite_tui.play.history import events_of, history
from spite_tui.play.record import Record
from spite_tui.rules.events import Discarded, Ended, reveals_to
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.view import view

# Payoff cards. Smaller differences are within the evaluator's noise; docs/coach.md has the measurement.
NOISE = 0.25


class Decision(NamedTuple):
    """The moves from one revealed card to the next, or to the discard."""

    at: int  # actions made before it
    turn: int
    seat: int
    cost: float
    luck: float  # of the cards just shown
    chance: float  # the mover's, afterwards


class Mistake(NamedTuple):
    at: int
    turn: int
    seat: int
    cost: float
    better: Advice


def decisions(record: Record) -> Iterator[tuple[Decision, Advice | None]]:
    """One at a time, so that a caller can show progress and stop. Mistakes come with the better line."""
    steps, random = history(record), Random(record.deal_code)
    at = 0
    for end in range(1, len(steps)):
        state = steps[at].state
        seat, outcome = state.to_move, steps[end].state.outcome
        if outcome and outcome.ending == Ending.RESIGNED:
            return
        if not any(isinstance(event, Discarded | Ended) or reveals_to(seat, event) for event in steps[end].events):
            continue
        choices = Choices(view(state, seat))
        played = choices.line_of(events_of(steps[at + 1 : end + 1]))
        cost = choices.cost(played)
        first_look = at == 0 or (state.turn, steps[at - 1].state.turn) == (2, 1)
        fortune = luck(None if first_look else steps[at - 1].state, steps[at], choices, random)
        better = advise(choices, record.setup.names, played) if cost >= NOISE else None
        yield Decision(at, state.turn, seat, cost, fortune, choices.chance(played)), better
        at = end


@dataclass(frozen=True)
class Review:
    record: Record
    outcome: Outcome
    judged: list[tuple[Decision, Advice | None]]

    @classmethod
    def of(cls, record: Record, judged: list[tuple[Decision, Advice | None]]) -> "Review":
        outcome = history(record)[-1].state.outcome
        assert outcome, "only a finished game may be reviewed"
        return cls(record, outcome, judged)

    def mistakes(self, seat: int) -> list[Mistake]:
        """One for each turn that went wrong, shown at its worst decision. Costliest first."""
        slips = [
            Mistake(decision.at, decision.turn, seat, decision.cost, better)
            for decision, better in self.judged
            if better and decision.seat == seat
        ]
        turns = (list(turn) for _, turn in groupby(slips, lambda slip: slip.turn))
        whole = (max(turn, key=_cost)._replace(cost=sum(map(_cost, turn))) for turn in turns)
        return sorted(whole, key=_cost, reverse=True)

    def cost(self, seat: int) -> float:
        return sum(map(_cost, self.mistakes(seat)))

    def luck(self, seat: int) -> float:
        return sum(decision.luck for decision, _ in self.judged if decision.seat == seat)

    def turns(self, seat: int) -> int:
        return len({decision.turn for decision, _ in self.judged if decision.seat == seat})

    def chances(self, seat: int) -> list[float] | None:
        """The seat's chance of winning after each turn. The evaluator is checked on the standard rules only."""
        if self.record.setup.rules != STANDARD:
            return None
        last = {turn: chance if mover == seat else 1 - chance for (_, turn, mover, _, _, chance), _ in self.judged}
        return [*last.values(), *([self.outcome.share(seat)] if self.outcome.ending == Ending.RESIGNED else [])]


def _cost(mistake: Mistake) -> float:
    return mistake.cost
