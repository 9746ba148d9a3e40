"""Players' names: which are allowed, and how sentences use them."""

import re
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple
from unicodedata import category, normalize

from rich.cells import cell_len, set_cell_size

YOU = "You"
BOT = "Bot"
LONGEST_NAME = 40
_IN_A_SENTENCE = 20
# Format characters are among them, since they can reorder the line around them.
_CONTROLS = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Some scripts and emoji need these two format characters.
_JOINERS = "\u200c\u200d"
# Letters and marks that draw nothing: fillers, the empty braille cell, variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


class BadNameError(ValueError):
    pass


def _is_control(character: str) -> bool:
    return category(character) in _CONTROLS and character not in _JOINERS


def printable(text: str) -> str:
    """Outside text, with anything that a terminal would obey written as an escape."""
    return "".join(
        ascii(character)[1:-1] if _is_control(character) else character for character in text
    )


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(width - 1, 0)).rstrip().removesuffix("…") + "…"


def clean_name(text: str) -> str:
    name = text.strip()
    if len(name) > LONGEST_NAME:
        raise BadNameError(f"a name may have {LONGEST_NAME} characters at most, not {len(name)}")
    if any(map(_is_control, text)):
        raise BadNameError("a name may not contain control characters")
    if not name:
        raise BadNameError("a name may not be empty")
    return name


def looks_of(name: str) -> str:
    """What is left of a name without its case, its Unicode form and whatever draws nothing."""
    letters = normalize("NFKC", name).casefold()
    return " ".join(
        "".join(c for c in letters if category(c) != "Cf" and not _BLANK.match(c)).split()
    )


def distinct_names(names: Sequence[str]) -> tuple[str, ...]:
    """The names, with a number after those that would look alike."""
    names = [name if looks_of(name) else "Player" for name in names]
    looks = list(map(looks_of, names))
    taken = set(looks)
    shown = []
    for name, look in zip(names, looks, strict=True):
        if looks.count(look) > 1:
            number = next(number for number in count(1) if f"{look} {number}" not in taken)
            taken.add(f"{look} {number}")
            shown.append(f"{name} {number}")
        else:
            shown.append(name)
    return tuple(shown)


def short_name(name: str, width: int) -> str:
    """A name cut in the middle, because its end may be the number that tells it from another."""
    if cell_len(name) <= width:
        return name
    end = name[-2:]
    return shortened(name, width - cell_len(end)) + end


def fair_width(names: Sequence[str], room: int) -> int:
    """The most that any of the names may take, if together they have that room."""
    widths = [cell_len(name) for name in names]
    width = max(widths)
    while width > 0 and sum(min(each, width) for each in widths) > room:
        width -= 1
    return width


def in_a_sentence(name: str) -> str:
    """A name short enough to leave room for the rest of a message."""
    return short_name(name, _IN_A_SENTENCE)


class Voice(NamedTuple):
    """Speaks to the seat `you`, and of the others by name."""

    names: tuple[str, ...]
    you: int | None = None
    resigned_away: frozenset[int] = frozenset()  # the seats that somebody else resigned

    def with_names_cut(self, width: int) -> "Voice":
        return self._replace(names=tuple(short_name(name, width) for name in self.names))

    def is_you(self, seat: int) -> bool:
        return seat == self.you or (self.you is None and self.names[seat] == YOU)

    def who(self, seat: int) -> str:
        return YOU if self.is_you(seat) else self.names[seat]

    def does(self, seat: int, verb: str) -> str:
        return f"{YOU} {verb}" if self.is_you(seat) else f"{self.who(seat)} {verb}s"

    def whose(self, seat: int) -> str:
        return "your" if self.is_you(seat) else f"{self.who(seat)}'s"

    def resigned(self, seat: int) -> str:
        """How a seat left the game, as a sentence without its subject."""
        if seat not in self.resigned_away:
            return "resigned"
        if self.is_you(seat):
            return "were away, and your seat was resigned"
        return "was away, and their seat was resigned"
