"""What is kept of a game: who plays, the deal code and the actions. Everything else follows."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from spite_tui.rules.actions import Action
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.outcome import Outcome, match_points, match_winner
from spite_tui.words.names import BOT, YOU, Voice, clean_pair

LARGEST_TARGET = 999


def secret_code() -> str:
    return "-".join(secrets.token_hex(2) for _ in range(4))


def daily_code() -> str:
    # UTC, so that it is the same deal everywhere at any one moment.
    return f"daily {datetime.now(UTC).date()}"


@dataclass(frozen=True)
class Setup:
    names: tuple[str, str]
    bot: str | None = None
    bot_seat: int = 1
    rules: Rules = STANDARD
    hints_allowed: bool = True

    @classmethod
    def against(cls, level: str, name: str, rules: Rules = STANDARD) -> "Setup":
        return cls((name, BOT), level, rules=rules)

    @classmethod
    def hot_seat(cls, first: str, second: str, rules: Rules = STANDARD, *, hints_allowed: bool = True) -> "Setup":
        return cls(clean_pair(first, second), rules=rules, hints_allowed=hints_allowed)

    @property
    def human(self) -> int | None:
        """The seat of the one person playing; None in hot-seat."""
        return 1 - self.bot_seat if self.bot else None

    @property
    def voice(self) -> Voice:
        return Voice(self.names, self.human)

    @property
    def title(self) -> str:
        if self.human is None:
            return " v ".join(self.names)
        return f"{self.names[self.human]} v {self.bot} bot"

    def seats_swapped(self) -> "Setup":
        return replace(self, names=(self.names[1], self.names[0]), bot_seat=1 - self.bot_seat)


def seat_names(own_name: str) -> tuple[str, str]:
    """Names for a hot-seat game where none were given."""
    return "Player 1" if own_name == YOU else own_name, "Player 1" if own_name == "Player 2" else "Player 2"


@dataclass(frozen=True)
class Match:
    target: int
    results: tuple[Outcome, ...] = ()
    key: str = field(default_factory=secret_code)

    @property
    def points(self) -> tuple[int, int]:
        first, second = match_points(self.results, 2)
        return first, second

    @property
    def winner(self) -> int | None:
        return match_winner(self.points, self.target)

    def after(self, outcome: Outcome | None) -> "Match":
        return replace(self, results=(*self.results, outcome)) if outcome else self


@dataclass(frozen=True)
class Record:
    setup: Setup
    deal_code: str = field(default_factory=secret_code)
    actions: tuple[Action, ...] = ()
    match: Match | None = None  # as it stood when this game was dealt
    practice: bool = False
    hints: int = 0
    imported: bool = False
    # The store gives these. The revision counts changes to the actions, undo included.
    id: int | None = None
    revision: int = 0

    def rematch(self, outcome: Outcome) -> "Record":
        """A new deal: the match's next game, or else a fresh start on the same terms."""
        match = self.match and self.match.after(outcome)
        return Record(self.setup, match=Match(match.target) if match and match.winner is not None else match)

    def again(self, *, other_seat: bool = False, actions: int = 0) -> "Record":
        """The same deal as a practice game, with its first actions already made."""
        setup = self.setup.seats_swapped() if other_seat else self.setup
        return Record(setup, self.deal_code, self.actions[:actions], practice=True)
