"""Each idea's positions, and what it is worth. `make course` finds and measures them anew."""

from functools import cache
from pathlib import Path

import msgspec

from spite_tui.coach.course.ideas import Idea
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.presets import preset_rules
from spite_tui.words.names import YOU

FILE = Path(__file__).with_suffix(".json")
# The positions are from short games, where one turn weighs more.
PRESET = "quick"
RULES = preset_rules(PRESET, 2)
SETUP = Setup((Seat(YOU), Seat.of_bot("rival")), RULES)


class Drill(msgspec.Struct, frozen=True):
    """A position to play, with the first seat to move."""

    position: str  # as in `rules.position_text`
    answer: list[str]  # in the record's notation
    tempting: list[str]  # the best plan that goes against the idea
    gain: float  # the answer's chance of winning less the tempting plan's, in play-outs
    error: float  # the standard error of that
    pairs: int  # of play-outs, each to the end of the game


class Worth(msgspec.Struct, frozen=True):
    """How master without an idea does against master."""

    score: float  # a draw counts half
    interval: float  # at 95%
    games: int


class Syllabus(msgspec.Struct, frozen=True):
    """By the ideas' keys."""

    worths: dict[str, Worth]
    drills: dict[str, list[Drill]]


@cache
def syllabus() -> Syllabus:
    return msgspec.json.decode(FILE.read_bytes(), type=Syllabus)


def what_it_is_worth(idea: Idea) -> str:
    score = syllabus().worths[idea.key].score
    return f"Master wins 50% against itself. If it {idea.without}, it wins {score:.0%}."
