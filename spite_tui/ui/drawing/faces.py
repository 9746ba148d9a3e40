"""Drawing one card at any size. Each mark has a shape of its own, so none depends on colour."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from textual.geometry import Offset, Region, Size

from spite_tui.rules.cards import JOKER, RANK_LETTERS, Card
from spite_tui.ui.drawing.canvas import Canvas
from spite_tui.ui.drawing.figures import Font, figure, pixels_high
from spite_tui.words.cards import PIPS, face, index

# The smallest card that shows its rank in large type, under its index.
BIG_RANK = Size(4, 4)
# Each font, with the smallest card that holds its 10.
_FONTS: dict[Font, Size] = {
    "large": Size(11, 7),
    "medium": Size(9, 6),
    "small": Size(6, 4),
    "narrow": BIG_RANK,
}
_ASCII_FONTS: dict[Font, Size] = {"solid": Size(8, 6), "strokes": Size(5, 4)}


class Look(NamedTuple):
    edges: str = "  "  # left and right
    badge: str = ""  # in the top right corner
    paper: str = "card"
    ink: str = "blue"  # on the card
    ink_on_felt: str = "soft"


class Mark(Look, Enum):
    PLAIN = Look()
    CURSOR = Look("▌▐", paper="glow", ink="amber", ink_on_felt="gold")
    LIFTED = Look("▌▐", "▲", "chill", ink_on_felt="sky")
    TARGET = Look("╏╏", ink_on_felt="sky")
    AIMED = Look("▌▐", "▼", "chill", ink_on_felt="sky")
    HINTED = Look("►◄", paper="glow", ink="green", ink_on_felt="gold")
    LAST_MOVED = Look(badge="●", ink="green", ink_on_felt="gold")


class Face(NamedTuple):
    card: Card | None
    mark: Mark = Mark.PLAIN
    playable: bool = False
    wild: bool = False
    stands_for: int | None = None  # a wild card's rank on the center
    cropped: bool = False  # it has the rows for its big rank, and none for its index


def suit_ink(card: Card) -> str:
    if card == JOKER:
        return "blue"
    return "red" if card.suit in "dh" else "black"


class Painter(Struct, frozen=True):
    """Draws cards on a canvas: in half blocks, or with nothing outside ASCII."""

    canvas: Canvas
    ascii_only: bool

    def card(self, region: Region, shown: Face, caption: str = "") -> None:
        """Draw the card, or the hollow where one would lie with `caption` in it.

        The row below shows whether it can be played.
        """
        picture = card_picture(region.size, shown, caption, self.ascii_only)
        self.canvas.paste(region.x, region.y, picture)
        if shown.playable:
            self.canvas.write(region.x, region.bottom, "▀" * region.width, "good")
        elif shown.card:
            self._shadow(region)

    def face(self, region: Region, shown: Face, caption: str) -> None:
        card = shown.card
        mark = shown.mark
        if card is None:
            self._hollow(region, mark, caption)
            return
        ink = f"bold {suit_ink(card)} on {mark.paper}"
        mark_ink = f"bold {mark.ink} on {mark.paper}"
        last_row = region.bottom - 1
        self.paper(region, mark.paper)
        self._edges(region, region.line_range, mark, mark_ink)
        if shown.cropped and not self.ascii_only:
            self._figure(region.grow((1, 0, 0, 0)), shown)
            self.canvas.write(region.x, region.y, mark.badge, mark_ink)
            return
        margin = 1 if region.width > 4 else 0
        self.canvas.write(region.x + margin, region.y, face(card), ink)
        self._figure(region, shown)
        if region.height > 5 and not self.ascii_only:
            self.canvas.write(region.right - 2, last_row, PIPS[card.suit], ink)
        if shown.wild and self._has_row_for_label(region.size):
            said = f"as {index(shown.stands_for)}" if shown.stands_for else "wild"
            self.canvas.write(region.x + 1, last_row, said, f"blue on {mark.paper}")
        if mark.badge and region.width > len(face(card)):
            margin = 1 if region.width > 5 else 0
            self.canvas.write(region.right - 1 - margin, region.y, mark.badge, mark_ink)

    def back(self, region: Region) -> None:
        self.paper(region, "back")
        weave = "/" if self.ascii_only else "▚"
        self.canvas.fill(region.shrink((1, 1, 1, 1)), "weave on back", weave)
        if region.width > 2:
            middle = region.y + (region.height - 1) // 2
            self.canvas.write(region.x + region.width // 2, middle, "&", "bold trim on back")

    def paper(self, region: Region, colour: str) -> None:
        self.canvas.fill(region, f"black on {colour}")
        self._shadow(region)

    def underline(self, card: Region, colour: str) -> None:
        """Colour the lower half of a card's last row, wherever that half is bare paper."""
        y = card.bottom - 1
        for x in card.column_range:
            text, ink = self.canvas.rows[y][x]
            front, _, paper = ink.partition(" on ")
            if text == " " and self.ascii_only:
                self.canvas.write(x, y, "=", f"{paper} on {colour}")
            elif text == " ":
                self.canvas.write(x, y, "▀", f"{paper} on {colour}")
            elif text == "▀":
                self.canvas.write(x, y, "▀", f"{front} on {colour}")

    def big_type(self, at: Offset, rows: Sequence[str], colour: str, paper: str) -> None:
        """Draw a figure's rows, leaving the paper as it is between the strokes."""
        ink = f"{colour} on {paper}"
        if self.ascii_only:
            ink = f"bold {ink}"
        for y, row in enumerate(rows, at.y):
            for x, cell in enumerate(row, at.x):
                if cell == "█":
                    # Its own colour behind it hides the seams that some terminals leave.
                    self.canvas.write(x, y, cell, f"{colour} on {colour}")
                elif cell != " ":
                    self.canvas.write(x, y, cell, ink)

    def _shadow(self, region: Region) -> None:
        if not self.ascii_only:
            self.canvas.write(region.x + 1, region.bottom, "▔" * (region.width - 1), "shadow")

    def _font(self, card: Size) -> Font | None:
        fonts = _ASCII_FONTS if self.ascii_only else _FONTS
        for font, least in fonts.items():
            if card.width >= least.width and card.height >= least.height:
                return font
        return None

    def _has_row_for_label(self, card: Size) -> bool:
        if self._font(card) == "solid":
            return card.height > _ASCII_FONTS["solid"].height
        return card.height > BIG_RANK.height

    def _figure(self, region: Region, shown: Face) -> None:
        """Draw a big rank in the middle of the card, but clear of the index, if there is room."""
        font = self._font(region.size)
        if font is None or shown.card is None:
            return
        pixels_above = max((2 * region.height - pixels_high(font) + 1) // 2, 2)
        # The badge of a cropped card takes its first column.
        is_centred = region.width == BIG_RANK.width and not (shown.cropped and shown.mark.badge)
        name = _figure_name(shown.card, shown.stands_for)
        rows = figure(name, font, lowered=pixels_above % 2 == 1, shifted=is_centred)
        corner = Offset((region.width - len(rows[0]) + 1) // 2, pixels_above // 2)
        colour = "blue" if shown.stands_for else suit_ink(shown.card)
        self.big_type(region.offset + corner, rows, colour, shown.mark.paper)

    def _edges(self, region: Region, rows: range, mark: Mark, ink: str) -> None:
        if mark.edges.isspace():
            return
        if mark == Mark.HINTED:
            middle = len(rows) // 2
            rows = rows[middle : middle + 1]
        for y in rows:
            self.canvas.write(region.x, y, mark.edges[0], ink)
            self.canvas.write(region.right - 1, y, mark.edges[1], ink)

    def _hollow(self, region: Region, mark: Mark, caption: str) -> None:
        x, y, width, height = region
        ink = "faint" if mark == Mark.PLAIN else f"bold {mark.ink_on_felt}"
        if height < 2:
            self.canvas.centre(y, "·", ink, x=x, width=width)
            return
        self.canvas.outline(region, ink)
        self._edges(region, region.line_range[1:-1] or region.line_range, mark, ink)
        middle = y + (height - 1) // 2
        if mark.badge:
            self.canvas.centre(middle, mark.badge, ink, x=x, width=width)
        else:
            self.canvas.centre(middle, caption, "soft", x=x, width=width)


def _figure_name(card: Card, stands_for: int | None) -> str:
    if card == JOKER and not stands_for:
        return "*"
    return RANK_LETTERS[(stands_for or card.rank) - 1]


@lru_cache(maxsize=128)
def card_picture(size: Size, shown: Face, caption: str, ascii_only: bool) -> Canvas:
    """A card on a canvas of its own, which is shared and so must not be drawn on."""
    painter = Painter(Canvas(*size), ascii_only)
    painter.face(size.region, shown, caption)
    return painter.canvas


@lru_cache(maxsize=16)
def back_picture(size: Size, ascii_only: bool) -> Canvas:
    painter = Painter(Canvas(*size), ascii_only)
    painter.back(size.region)
    return painter.canvas
