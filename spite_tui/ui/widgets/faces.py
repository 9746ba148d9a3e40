"""Drawing one card. Each mark has a frame of its own, so none depends on colour."""

from enum import Enum
from typing import NamedTuple

from textual.geometry import Region

from spite_tui.rules.cards import ACE, JACK, KING, Card
from spite_tui.ui.canvas import Canvas
from spite_tui.words.cards import PIPS, face, index, spoken

ROUND = "╭╮╰╯─│"


class Look(NamedTuple):
    frame: str
    brackets: str  # the frame of a card one row high
    ink: str  # on the card
    ink_on_felt: str
    glows: bool = False


class Mark(Look, Enum):
    PLAIN = Look(ROUND, "[]", "edge", "faint")
    PLAYABLE = Look("┏┓┗┛━┃", "[]", "green", "good")
    CURSOR = Look("╔╗╚╝═║", "►◄", "amber", "gold", glows=True)
    LIFTED = Look("▲▲╚╝═║", "▲▲", "blue", "sky", glows=True)
    TARGET = Look("┏┓┗┛╍╏", "╏╏", "blue", "sky")
    AIMED = Look("╔╗╚╝═║", "►◄", "blue", "gold", glows=True)
    POINTED_OUT = Look("┏┓┗┛━┃", "→←", "amber", "gold", glows=True)


class Face(NamedTuple):
    card: Card | None
    mark: Mark = Mark.PLAIN
    playable: bool = False


# Pips in each of three rows, for the ranks 2 to 10.
_PIP_ROWS = ("", "010", "101", "111", "202", "212", "222", "232", "323", "333", "343")


def suit_ink(card: Card, paper: str) -> str:
    return f"bold {'red' if card.suit in 'dh' else 'black'} on {paper}"


def draw_card(canvas: Canvas, region: Region, shown: Face, caption: str = "", paper: str = "card") -> None:
    card, mark, playable = shown
    x, y, width, height = region
    if card is None:
        _draw_gap(canvas, region, mark, caption)
        return
    paper = "glow" if mark.glows else paper
    ink, trim = suit_ink(card, paper), f"bold {mark.ink} on {paper}"
    star = "*" if playable else " "
    if height == 1:
        canvas.write(x, y, f"{mark.brackets[0]}{' ' * (width - 2)}{mark.brackets[1]}", trim)
        canvas.write(x + 1, y, f"{face(card):>3}", ink)
        canvas.write(x + 4, y, star, f"bold green on {paper}")
        return
    canvas.frame(region, mark.frame, f"{mark.ink} on {paper}")
    canvas.write(x + 1, y + 1, face(card), ink)
    canvas.write(x + width - 2, y + 1, star, f"bold green on {paper}")
    if height == 3:
        return
    if height == 4 and caption:
        canvas.centre(y + 2, caption, f"bold blue on {paper}", x + 1, width - 2)
        return
    canvas.write(x + width - 1 - len(face(card)), y + height - 2, face(card), ink)
    if height > 4:
        _draw_middle(canvas, region.shrink((2, 1, 2, 1)), card, caption, paper)


def _draw_middle(canvas: Canvas, region: Region, card: Card, caption: str, paper: str) -> None:
    x, y, width, height = region
    pip, ink, middle = PIPS[card.suit], suit_ink(card, paper), y + height // 2
    if caption or card.rank == KING:
        canvas.centre(middle, caption or ("W I L D" if width > 8 else "WILD"), f"bold blue on {paper}", x, width)
    elif height == 1 or card.rank == ACE:
        canvas.centre(middle, pip, ink, x, width)
    elif card.rank >= JACK:
        canvas.centre(middle, spoken(card.rank).upper(), ink, x, width)
    else:
        for row, pips in zip((y, middle, y + height - 1), _PIP_ROWS[card.rank], strict=True):
            canvas.centre(row, ("   " if pips == "2" else " ").join(pip * int(pips)), ink, x, width)
    if card.rank >= JACK and height > 1:
        for row in (middle - 1, middle + 1):
            canvas.centre(row, f"── {pip} ──", ink, x, width)


def _draw_gap(canvas: Canvas, region: Region, mark: Mark, caption: str) -> None:
    x, y, width, height = region
    if height == 1:
        canvas.write(x, y, f"{mark.brackets[0]}{' ' * (width - 2)}{mark.brackets[1]}", mark.ink_on_felt)
    else:
        canvas.frame(region, "╭╮╰╯╌╎" if mark == Mark.PLAIN else mark.frame, mark.ink_on_felt)
        canvas.centre(y + (height - 1) // 2, caption, mark.ink_on_felt, x + 1, width - 2)


def draw_back(canvas: Canvas, region: Region) -> None:
    canvas.frame(region, ROUND, "weave on back", "▒")


def draw_buried(canvas: Canvas, x: int, height: int, card: Card, paper: str) -> int:
    """The edge of a card that sticks out from under another. Returns the column after it."""
    ink, trim = suit_ink(card, paper), f"edge on {paper}"
    if height == 1:
        return canvas.write(x, 0, f" {index(card.rank)}", ink)
    for y in range(height):
        canvas.write(x, y, "──╮" if y == 0 else "──╯" if y == height - 1 else "  │", trim)
    canvas.write(x, 1, f"{index(card.rank):>2}", ink)
    if height > 3:
        canvas.write(x + 1, 2, PIPS[card.suit], ink)
    return x + 3


def buried_width(card: Card, height: int) -> int:
    return 3 if height > 1 else 1 + len(index(card.rank))
