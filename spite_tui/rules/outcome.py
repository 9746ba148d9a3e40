"""How games and matches end, and what they score."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from spite_tui.rules.house_rules import Rules

# By the number of seats: a match's length at a point a card, and the cards that a win scores.
STANDARD_TARGETS = {2: 25, 3: 50, 4: 100}
_CARDS_IN_A_WIN = {2: 6, 3: 15, 4: 22}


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
        if self.winner is None:
            return 1 / seats
        return float(self.winner == seat)


def won(rules: Rules, ending: Ending, winner: int, payoff_left: Sequence[int]) -> Outcome:
    """A win that scores every card left in the other payoff piles."""
    cards = sum(payoff_left) - payoff_left[winner]
    return Outcome(ending, winner, rules.points_for(cards))


def stock_out(rules: Rules, payoff_left: Sequence[int], playing: Sequence[int]) -> Outcome:
    """The outcome when the stock runs out. Only the seats in `playing` can win or tie."""
    fewest = min(payoff_left[seat] for seat in playing)
    leader, *tied = (seat for seat in playing if payoff_left[seat] == fewest)
    if rules.stock_out == "draw" or tied:
        return Outcome(Ending.STOCK_OUT, None, 0)
    leads = sum(max(left - fewest, 0) for left in payoff_left)
    return Outcome(Ending.STOCK_OUT, leader, rules.points_for(leads))


def scaled_target(target: int, rules: Rules, seats: int) -> int:
    """A round target that takes about as many wins as `target` does at a point a card."""
    cards = _CARDS_IN_A_WIN[seats]
    wins = target / cards
    return 5 * round(wins * rules.points_for(cards) / 5)


def suggested_target(rules: Rules, seats: int) -> int:
    return scaled_target(STANDARD_TARGETS[seats], rules, seats)


def match_points(outcomes: Iterable[Outcome], seats: int) -> tuple[int, ...]:
    points = [0] * seats
    for outcome in outcomes:
        if outcome.winner is not None:
            points[outcome.winner] += outcome.points
    return tuple(points)


def match_winner(points: Sequence[int], target: int) -> int | None:
    return next((seat for seat, scored in enumerate(points) if scored >= target), None)
