"""What the coach found in a finished game, in a form that can be stored and shown without the evaluator."""

from itertools import groupby
from typing import NamedTuple

import msgspec

from spite_tui.coach.puzzles.puzzle import Puzzle

# Payoff cards. Smaller differences are within the evaluator's noise; docs/coach.md has the measurement.
NOISE = 0.25


class Option(msgspec.Struct, frozen=True):
    """One plan of a decision."""

    text: str
    moves: list[str]  # in the record's notation
    cost: float

    @property
    def price(self) -> str:
        return f"Costs {self.cost:.1f}." if self.cost >= 0.05 else "As good."


class Slip(msgspec.Struct, frozen=True):
    """A decision that cost NOISE or more."""

    at: int  # actions made before it
    turn: int
    seat: int
    played: Option
    best: list[Option]  # the best few plans, in order
    theme: str
    why: str
    advice: str  # the best plan and why, cut to the table's message

    @property
    def cost(self) -> float:
        return self.played.cost


class Mistake(NamedTuple):
    """A turn that went wrong."""

    slips: list[Slip]  # costliest first

    @property
    def cost(self) -> float:
        return sum(slip.cost for slip in self.slips)


class Form(NamedTuple):
    """What a rating is made from: one player's unaided decisions in one game."""

    preset: str
    decisions: int
    loss: float


class PlayerReview(msgspec.Struct, frozen=True):
    slips: list[Slip]  # in the order of play
    turns: int
    luck: float | None
    rating: int | None

    @property
    def mistakes(self) -> list[Mistake]:
        """Costliest first."""
        turns = (
            sorted(turn, key=lambda slip: -slip.cost)
            for _, turn in groupby(self.slips, lambda slip: slip.turn)
        )
        return sorted(map(Mistake, turns), key=lambda mistake: -mistake.cost)

    @property
    def cost(self) -> float:
        return sum(slip.cost for slip in self.slips)


class Review(msgspec.Struct, frozen=True):
    """Luck, ratings and chances are given at two seats only."""

    players: list[PlayerReview]
    first_chances: list[float] | None

    def chances(self, seat: int) -> list[float] | None:
        """The seat's chance of winning after each turn."""
        return self.first_chances and [
            1 - chance if seat else chance for chance in self.first_chances
        ]


class Assessment(msgspec.Struct, frozen=True):
    """The part of a review that statistics and puzzles need, for one player. It takes a quarter of the time."""

    form: Form | None  # None at a larger table
    themes: dict[str, int]
    puzzles: list[Puzzle]
