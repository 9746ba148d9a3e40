"""Players' names: which are allowed, and how sentences use them."""

from typing import NamedTuple
from unicodedata import category

YOU, BOT = "You", "Bot"
LONGEST_NAME = 40
# Format characters can reorder the line around them, but some scripts and emoji need the two joiners.
_CONTROLS, _JOINERS = {"Cc", "Cf", "Cs", "Zl", "Zp"}, "\u200c\u200d"


class BadNameError(ValueError):
    pass


def _is_control(character: str) -> bool:
    return category(character) in _CONTROLS and character not in _JOINERS


def printable(text: str) -> str:
    """Outside text, with anything that a terminal would obey written as an escape."""
    return "".join(ascii(character)[1:-1] if _is_control(character) else character for character in text)


def clean_name(text: str) -> str:
    name = text.strip()
    if len(name) > LONGEST_NAME:
        raise BadNameError(f"a name may have {LONGEST_NAME} characters at most, not {len(name)}")
    if any(map(_is_control, text)):
        raise BadNameError("a name may not contain control characters")
    if not name:
        raise BadNameError("a name may not be empty")
    return name


def clean_pair(first: str, second: str) -> tuple[str, str]:
    """Two people at one keyboard, whom the curtain must be able to tell apart."""
    names = clean_name(first), clean_name(second)
    if names[0] == names[1]:
        raise BadNameError("the two players need different names")
    return names


class Voice(NamedTuple):
    """Speaks to the seat `you`, and of the others by name."""

    names: tuple[str, str]
    you: int | None = None

    def is_you(self, seat: int) -> bool:
        return seat == self.you or (self.you is None and self.names[seat] == YOU)

    def who(self, seat: int) -> str:
        return YOU if self.is_you(seat) else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if self.is_you(seat) else f"{self.names[seat]}'s"

    def does(self, seat: int, verb: str) -> str:
        return f"{self.who(seat)} {verb}{'' if self.is_you(seat) else 's'}"
