"""What the coach found in a finished game, in a form that is shown without the evaluator."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from spite_tui.coach.analysis.loss import Loss
from spite_tui.coach.explain.themes import Theme
from spite_tui.coach.puzzles.puzzle import Puzzle

_FEWEST_KEY_TURNS = 3
_MOST_KEY_TURNS = 5
# Past the fewest, a key turn has cost at least this share of the worst.
_WORTH_ADDING = 1 / 3


class Candidate(msgspec.Struct, frozen=True):
    """One plan of a decision."""

    text: str
    moves: list[str]  # in the record's notation
    loss: Loss


class Misplay(msgspec.Struct, frozen=True):
    """A decision that was a mistake."""

    at: int  # actions made before it
    turn: int
    seat: int
    played: Candidate
    better: Candidate
    as_good: list[Candidate]  # other ideas that would have been no mistake
    theme: Theme
    why: str
    advice: str  # the better plan and why, cut to the table's message
    opportunity: str  # the same in all that missed one chance

    @property
    def loss(self) -> Loss:
        return self.played.loss


class Mistake(NamedTuple):
    """One thing to learn: the dearest time that a chance was missed, and the other times."""

    worst: Misplay
    repeats: list[Misplay]

    @property
    def other_turns(self) -> list[int]:
        return sorted({repeat.turn for repeat in self.repeats} - {self.worst.turn})


def as_mistakes(misplays: Iterable[Misplay]) -> list[Mistake]:
    """One player's, dearest first."""
    alike = defaultdict(list)
    for misplay in sorted(misplays, key=lambda misplay: -misplay.loss.size):
        alike[misplay.opportunity].append(misplay)
    return [Mistake(worst, repeats) for worst, *repeats in alike.values()]


class PlayerReview(msgspec.Struct, frozen=True):
    misplays: list[Misplay]  # in the order of play
    turns: int
    rating: int | None

    @property
    def mistakes(self) -> list[Mistake]:
        """Dearest first."""
        return as_mistakes(self.misplays)

    @property
    def key_mistakes(self) -> list[Mistake]:
        """Those of the few turns that mattered most, dearest first."""
        by_turn: dict[int, Mistake] = {}
        for mistake in self.mistakes:
            by_turn.setdefault(mistake.worst.turn, mistake)
        key = list(by_turn.values())[:_MOST_KEY_TURNS]
        while len(key) > _FEWEST_KEY_TURNS:
            if key[-1].worst.loss.size >= _WORTH_ADDING * key[0].worst.loss.size:
                break
            key.pop()
        return key

    @property
    def other_mistakes(self) -> dict[Theme, list[Mistake]]:
        """The rest by kind, the kind of the dearest first."""
        key = self.key_mistakes
        others = defaultdict(list)
        for mistake in self.mistakes:
            if mistake not in key:
                others[mistake.worst.theme].append(mistake)
        return dict(others)

    @property
    def themes(self) -> Counter[Theme]:
        return Counter(mistake.worst.theme for mistake in self.mistakes)


def commonest(themes: Counter[Theme]) -> Theme | None:
    """The commonest kind of mistake that has a cause to name."""
    named = (theme for theme, _ in themes.most_common() if theme is not Theme.WEAKER_PLAN)
    return next(named, None)


class Review(msgspec.Struct, frozen=True):
    """Ratings and chances are given at two seats only."""

    players: list[PlayerReview]
    first_chances: list[float] | None
    wild_card: str  # what one is called in this game

    def chances(self, seat: int) -> list[float] | None:
        """The seat's chance of winning after each turn."""
        if self.first_chances is None or seat == 0:
            return self.first_chances
        return [1 - chance for chance in self.first_chances]


class Performance(NamedTuple):
    """What a rating is made from: one player's unaided decisions in one game."""

    preset: str
    decisions: int
    loss: float


class Assessment(msgspec.Struct, frozen=True):
    """The part of a review that statistics and puzzles need, for one player."""

    performance: Performance | None  # None at a larger table
    themes: dict[Theme, int]
    puzzles: list[Puzzle]
    wild_card: str
    opponent: str | None  # the level of the next seat, if that is a bot
    share: float  # of the game
