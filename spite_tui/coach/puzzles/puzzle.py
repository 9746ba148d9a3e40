"""A puzzle: a goal, and the cards that its solver can see."""

from enum import StrEnum
from typing import Literal

import msgspec

GRADES = ("easy", "medium", "hard")
MINE = "mine"
SETS = (MINE, *GRADES)


class Goal(StrEnum):
    REACH = "reach"  # play your payoff card
    BLOCK = "block"  # end the turn leaving their face-up cards no way to theirs


class Puzzle(msgspec.Struct, frozen=True, omit_defaults=True):
    goal: Goal
    grade: str
    position: str  # as in `rules.position_text`, with no hidden card
    # The house rules that an answer can depend on.
    king_starts: bool = True
    forced_aces: bool = False
    forced_twos: bool = False
    top_rank: Literal["queen", "king"] = "queen"

    @property
    def text(self) -> str:
        """One line of JSON, which also names it in the player's results."""
        return msgspec.json.encode(self).decode()

    @classmethod
    def parse(cls, text: str) -> "Puzzle":
        return msgspec.json.decode(text, type=cls)
