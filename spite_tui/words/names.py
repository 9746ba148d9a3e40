"""Players' names: which are allowed, and how sentences use them."""

from typing import NamedTuple
from unicodedata import category

from rich.cells import cell_len, set_cell_size

YOU, BOT = "You", "Bot"
LONGEST_NAME = 40
_IN_A_SENTENCE = 20
# Format characters can reorder the line around them, but some scripts and emoji need the two joiners.
_CONTROLS, _JOINERS = {"Cc", "Cf", "Cs", "Zl", "Zp"}, "\u200c\u200d"


class BadNameError(ValueError):
    pass


def _is_control(character: str) -> bool:
    return category(character) in _CONTROLS and character not in _JOINERS


def printable(text: str) -> str:
    """Outside text, with anything that a terminal would obey written as an escape."""
    return "".join(ascii(character)[1:-1] if _is_control(character) else character for character in text)


def shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)).rstrip() + "…"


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


def in_a_sentence(name: str) -> str:
    """A long name must not push the rest of a message off the screen."""
    return shortened(name, _IN_A_SENTENCE)


class Voice(NamedTuple):
    """Speaks to the seat `you`, and of the others by name."""

    names: tuple[str, str]
    you: int | None = None

    def is_you(self, seat: int) -> bool:
        return seat == self.you or (self.you is None and self.names[seat] == YOU)

    def who(self, seat: int) -> str:
        return YOU if self.is_you(seat) else in_a_sentence(self.names[seat])

    def does(self, seat: int, verb: str) -> str:
        return f"{self.who(seat)} {verb}{'' if self.is_you(seat) else 's'}"
