"""How games and matches end, and what they score."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from spite_tui.rules.house_rules import Rules

SUGGESTED_TARGETS = {2: 25, 3: 50, 4: 100}


class Ending(StrEnum):
    PAYOFF_PLAYED = "payoff-played"
    STOCK_OUT = "stock-out"
    RESIGNED = "resigned"


class Outcome(NamedTuple):
    ending: Ending
    winner: int | None
    points: int

    def share(self, seat: int, seats: int = 2) -> float:
        """1 for a win, 0 for a loss, and an equal part for a draw."""
        return 1 / seats if self.winner is None else float(self.winner == seat)


def won(ending: Ending, winner: int, payoff_left: Sequence[int]) -> Outcome:
    """A win that scores every card left in the other payoff piles."""
    return Outcome(ending, winner, sum(payoff_left) - payoff_left[winner])


def stock_out(rules: Rules, payoff_left: Sequence[int], playing: Sequence[int]) -> Outcome:
    """The outcome when the stock runs out. Only the seats in `playing` can win or tie."""
    fewest = min(payoff_left[seat] for seat in playing)
    leader, *tied = (seat for seat in playing if payoff_left[seat] == fewest)
    if rules.stock_out == "draw" or tied:
        return Outcome(Ending.STOCK_OUT, None, 0)
    return Outcome(Ending.STOCK_OUT, leader, sum(max(left - fewest, 0) for left in payoff_left))


def match_points(outcomes: Iterable[Outcome], seats: int) -> tuple[int, ...]:
    points = [0] * seats
    for outcome in outcomes:
        if outcome.winner is not None:
            points[outcome.winner] += outcome.points
    return tuple(points)


def match_winner(points: Sequence[int], target: int) -> int | None:
    return next((seat for seat, scored in enumerate(points) if scored >= target), None)
