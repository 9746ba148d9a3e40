"""How games and matches end, and what they score."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from spite_tui.rules.house_rules import Rules


class Ending(StrEnum):
    PAYOFF_PLAYED = "payoff-played"
    STOCK_OUT = "stock-out"
    RESIGNED = "resigned"


class Outcome(NamedTuple):
    ending: Ending
    winner: int | None
    points: int

    def share(self, seat: int) -> float:
        """1 for a win, a half for a draw, 0 for a loss."""
        return 0.5 if self.winner is None else float(self.winner == seat)


def stock_out(rules: Rules, payoff_left: tuple[int, int]) -> Outcome:
    first, second = payoff_left
    if rules.stock_out == "draw" or first == second:
        return Outcome(Ending.STOCK_OUT, None, 0)
    return Outcome(Ending.STOCK_OUT, int(second < first), abs(first - second))


def match_points(outcomes: Iterable[Outcome]) -> tuple[int, int]:
    points = [0, 0]
    for outcome in outcomes:
        if outcome.winner is not None:
            points[outcome.winner] += outcome.points
    return points[0], points[1]


def match_winner(points: tuple[int, int], target: int) -> int | None:
    return next((seat for seat in (0, 1) if points[seat] >= target), None)
