"""The review of a finished game. Each decision is judged on its player's view at the time."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from random import Random
from threading import Event
from typing import NamedTuple

from spite_tui.coach.analysis import TurnAnalysis
from spite_tui.coach.hint import Advice, advise
from spite_tui.coach.luck import luck
from spite_tui.play.finished import FinishedGame
from spite_tui.play.history import events_of
from spite_tui.rules.actions import Resign
from spite_tui.rules.events import Discarded, Ended, reveals_to
from spite_tui.rules.outcome import Ending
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


def review(game: FinishedGame, cancel: Event | None = None, progress: Callable[[int], object] = int) -> "Review":
    """`progress` is told how many actions are done. Raises Cancelled soon after `cancel` is set."""
    steps, random = game.steps, Random(game.deal_code)
    at, judged, seen = 0, [], set()
    for end in range(1, len(steps)):
        state, events = steps[at].state, steps[end].events
        seat = state.to_move
        if isinstance(game.actions[end - 1], Resign):
            at = end
        elif any(isinstance(event, Discarded | Ended) or reveals_to(seat, event) for event in events):
            analysis = TurnAnalysis(view(state, seat), cancel)
            played = analysis.plan_of(events_of(steps[at + 1 : end + 1]))
            cost = analysis.cost(played)
            fortune = luck(steps[at - 1].state if seat in seen else None, steps[at], analysis, random)
            better = advise(analysis, game.setup.names, played) if cost >= NOISE else None
            judged.append((Decision(at, state.turn, seat, cost, fortune, analysis.chance(played)), better))
            seen.add(seat)
            progress(at := end)
    return Review(game, judged)


@dataclass(frozen=True)
class Review:
    game: FinishedGame
    judged: list[tuple[Decision, Advice | None]]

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
        """The seat's chance of winning after each turn. Only at two seats."""
        if len(self.game.setup.seats) > 2:
            return None
        last = {turn: chance if mover == seat else 1 - chance for (_, turn, mover, _, _, chance), _ in self.judged}
        return [
            *last.values(),
            *([self.game.outcome.share(seat)] if self.game.outcome.ending == Ending.RESIGNED else []),
        ]


def _cost(mistake: Mistake) -> float:
    return mistake.cost
