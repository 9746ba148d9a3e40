"""A match: games at one table until a seat reaches the target."""

import secrets
from dataclasses import dataclass, field, replace

from spite_tui.rules.outcome import Outcome, match_points, match_winner

LARGEST_TARGET = 999


@dataclass(frozen=True)
class Match:
    target: int
    seats: int = 2
    results: tuple[Outcome, ...] = ()
    key: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def points(self) -> tuple[int, ...]:
        return match_points(self.results, self.seats)

    @property
    def winner(self) -> int | None:
        return match_winner(self.points, self.target)

    def after(self, outcome: Outcome | None) -> "Match":
        return replace(self, results=(*self.results, outcome)) if outcome else self
