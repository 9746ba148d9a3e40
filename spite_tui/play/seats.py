"""Who sits at a table, and on what terms: people, bots, engines, and the match that they play."""

import re
import secrets
from collections.abc import Iterable
from functools import cached_property
from itertools import count
from pathlib import PureWindowsPath
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.outcome import Outcome, match_points, match_winner
from spite_tui.words.names import (
    BOT,
    YOU,
    Voice,
    distinct_names,
    fair_width,
    printable,
    short_name,
    shortened,
)

# What an outside engine has for a level.
ENGINE = "engine"


class Seat(NamedTuple):
    name: str
    bot: str | None = None  # its level, or ENGINE
    guest: bool = False  # a person at another terminal

    @classmethod
    def of_bot(cls, level: str) -> "Seat":
        return cls(BOT, level)

    @property
    def level(self) -> str | None:
        """None for a person, and for an engine."""
        return None if self.bot == ENGINE else self.bot

    @property
    def bot_in_words(self) -> str | None:
        """Its level, or "engine" and its name, which might otherwise pass for a level."""
        if self.bot == ENGINE and self.name != ENGINE:
            return f"{ENGINE} {self.name}"
        return self.bot


GUEST = Seat("Guest", guest=True)
_HOST = "Host"
_VERSUS = " v "
_SHORTEST_NAME = 6


class Setup(Struct, frozen=True, dict=True):
    seats: tuple[Seat, ...]
    rules: Rules = STANDARD
    hints_allowed: bool = True

    @classmethod
    def against(cls, level: str, name: str, rules: Rules = STANDARD) -> "Setup":
        return cls((Seat(name), Seat.of_bot(level)), rules)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names on screen: a bot goes by its level, and names that look alike are numbered."""
        return distinct_names(
            [seat.level.capitalize() if seat.level else seat.name for seat in self.seats]
        )

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.bot]

    @property
    def engine_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.bot == ENGINE]

    @property
    def at_keyboard(self) -> list[int]:
        """The people who play at this machine's own terminal."""
        return [number for number in self.people if not self.seats[number].guest]

    @property
    def solo(self) -> int | None:
        """The seat of the only person, where the others are all bots."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def hosted(self) -> bool:
        return any(seat.guest for seat in self.seats)

    @property
    def order(self) -> list[int]:
        """The seats as lists give them: in the order of play, from the first person."""
        first = next(iter(self.people), 0)
        return [(first + step) % len(self.seats) for step in range(len(self.seats))]

    @property
    def title(self) -> str:
        return _VERSUS.join(self.names[seat] for seat in self.order)

    def title_within(self, width: int) -> str:
        """Long names are cut alike, so that the first does not crowd out the rest."""
        room = width - len(_VERSUS) * (len(self.seats) - 1)
        longest = max(fair_width(self.names, room), _SHORTEST_NAME)
        names = (short_name(self.names[seat], longest) for seat in self.order)
        return shortened(_VERSUS.join(names), width)

    def voice(self, you: int | None) -> Voice:
        return Voice(self.names, you)

    def same_table(self, other: "Setup") -> bool:
        """Whether the players and terms are the same, whatever the bots are called."""
        return self._with_bots_unnamed() == other._with_bots_unnamed()  # noqa: SLF001

    def _with_bots_unnamed(self) -> "Setup":
        seats = (Seat.of_bot(seat.level) if seat.level else seat for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def named_for_guests(self) -> "Setup":
        """With another name for anyone called You, which every guest would take for themselves."""

        def named(seat: Seat) -> Seat:
            unnamed = seat.name.casefold() == YOU.casefold()
            return seat._replace(name=GUEST.name if seat.guest else _HOST) if unnamed else seat

        return replace(self, seats=tuple(map(named, self.seats)))

    def rotated(self) -> "Setup":
        """Everyone one seat further on."""
        return replace(self, seats=(self.seats[-1], *self.seats[:-1]))


def usual_names(own_name: str, people: int) -> list[str]:
    """Names for the people at one keyboard, where none were given."""
    numbered = [name for number in range(1, people + 2) if (name := f"Player {number}") != own_name]
    if people == 1 or own_name != YOU:
        # The player's own name takes the place of "Player 1", unless it is another such name.
        rest = numbered if own_name.startswith("Player ") else numbered[1:]
        return [own_name, *rest][:people]
    return numbered[:people]


LARGEST_TARGET = 999


class Match(Struct, frozen=True):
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


_SCRIPTS = (".py", ".js", ".mjs", ".ts", ".rb", ".pl", ".lua", ".sh", ".jar")
# A word in double or single quotes, or a bare one.
_WORD = r""""([^"]*)"|'([^']*)'|(\S+)"""
_USABLE_NAME = r"\w[\w .+-]{,29}"


class CommandLine(NamedTuple):
    """What starts an engine, and the folder in which that was asked for."""

    text: str
    folder: str

    def __str__(self) -> str:
        return printable(f"{self.text} (in {self.folder})")

    @property
    def engine_name(self) -> str:
        """That of the script, or else of the program. It has no folder and no option in it."""
        words = ["".join(quoted) for quoted in re.findall(_WORD, self.text)]
        # This kind of path is split at both kinds of slash.
        paths = [PureWindowsPath(word) for word in words if not word.startswith("-")]
        scripts = [path for path in paths if path.suffix in _SCRIPTS]
        names = (path.stem.strip() for path in [*scripts, *paths[:1]])
        return next((name for name in names if re.fullmatch(_USABLE_NAME, name)), ENGINE)


class NamedEngine(NamedTuple):
    """The command behind the engine seats of that name."""

    name: str
    command: CommandLine


def seat_bots(
    bots: Iterable[str | CommandLine],
) -> tuple[tuple[Seat, ...], tuple[NamedEngine, ...]]:
    """A seat for each level or command, and the engines among them, each with a name of its own."""
    seats = []
    names: dict[CommandLine, str] = {}
    for bot in bots:
        if isinstance(bot, str):
            seats.append(Seat.of_bot(bot))
            continue
        if bot not in names:
            names[bot] = _unused(bot.engine_name, list(names.values()))
        seats.append(Seat(names[bot], ENGINE))
    return tuple(seats), tuple(NamedEngine(name, command) for command, name in names.items())


def _unused(name: str, taken: list[str]) -> str:
    if name not in taken:
        return name
    numbered = (f"{name} {number}" for number in count(2))
    return next(other for other in numbered if other not in taken)
