"""A grid of cells to draw on, which remembers what can be clicked."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Offset, Region

from spite_tui.ui.drawing.palette import style
from spite_tui.ui.drawing.spans import Span
from spite_tui.words.names import printable, shortened

Cell = tuple[str, str]  # text, ink
_BLANK: Cell = " ", "text"
_TEXT = itemgetter(0)
_INK = itemgetter(1)


def can_be_cut(row: Iterable[Cell]) -> bool:
    """Whether each cell stands alone. Text with wide or combining characters is in one piece."""
    return all(map(_TEXT, row))


@lru_cache(maxsize=1024)
def _cells(text: str, ink: str, room: int) -> tuple[Cell, ...]:
    if not text.isprintable():
        text = printable(text)
    text = shortened(text, room)
    width = cell_len(text)
    pieces: Sequence[str] = text
    if width != len(text):
        # Wide and combining characters do not go one to a cell, so the first cell takes all.
        pieces = [text, *[""] * width][:width]
    return tuple((piece, ink) for piece in pieces)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.rows: list[list[Cell]] = [[_BLANK] * width for _ in range(height)]
        self._clickable: list[tuple[Region, object]] = []

    def write(self, x: int, y: int, text: str, ink: str = "text") -> int:
        """Write text, none of it parsed as markup, and return the column after it."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return x
        cells = _cells(text, ink, self.width - x)
        self.rows[y][x : x + len(cells)] = cells
        return x + len(cells)

    def centre(
        self, y: int, text: str, ink: str = "text", x: int = 0, width: int | None = None
    ) -> None:
        room = self.width if width is None else width
        text = shortened(text, room)
        self.write(x + (room - cell_len(text)) // 2, y, text, ink)

    def spans(self, x: int, y: int, spans: Iterable[Span]) -> int:
        for text, ink, click in spans:
            end = self.write(x, y, text, ink)
            if click is not None:
                self.clickable(Region(x, y, end - x, 1), click)
            x = end
        return x

    def fill(self, region: Region, ink: str, character: str = " ") -> None:
        for y in region.line_range:
            self.write(region.x, y, character * region.width, ink)

    def outline(self, region: Region, ink: str) -> None:
        """Draw a blank box with round corners."""
        inner = region.width - 2
        self.write(region.x, region.y, f"╭{'─' * inner}╮", ink)
        for y in region.line_range[1:-1]:
            self.write(region.x, y, f"│{' ' * inner}│", ink)
        self.write(region.x, region.bottom - 1, f"╰{'─' * inner}╯", ink)

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        """Copy as much of a picture as fits."""
        for at, row in enumerate(picture.rows, y):
            if 0 <= at < self.height and 0 <= x < self.width:
                self.rows[at][x : x + picture.width] = row[: self.width - x]

    def clickable(self, region: Region, thing: object) -> None:
        self._clickable.append((region, thing))

    def at(self, x: int, y: int) -> object:
        """The topmost thing that can be clicked there, if any."""
        for region, thing in reversed(self._clickable):
            if region.contains(x, y):
                return thing
        return None

    def overlay(self, y: int, sprites: Sequence["Sprite"], ground: str) -> list[Cell]:
        """A row with sprites laid over it, each at its offset in this canvas."""
        row = self.rows[y]
        sprites = [sprite for sprite in sprites if 0 <= y - sprite.offset.y < sprite.picture.height]
        if not sprites or not can_be_cut(row):
            return row
        row = list(row)
        for offset, picture in sprites:
            for x, cell in enumerate(picture.rows[y - offset.y], offset.x):
                if cell != _BLANK and 0 <= x < self.width:
                    row[x] = _laid_on(cell, row[x], ground)
        return row


def _laid_on(cell: Cell, below: Cell, ground: str) -> Cell:
    """A cell whose ink names no ground takes that of the cell below it."""
    text, ink = cell
    if " on " in ink:
        return cell
    _, _, ground_below = _INK(below).partition(" on ")
    return text, f"{ink} on {ground_below or ground}"


class Sprite(NamedTuple):
    """A picture above the table. Its blank cells let the table show through."""

    offset: Offset
    picture: Canvas

    @property
    def region(self) -> Region:
        return Region(*self.offset, self.picture.width, self.picture.height)


def as_segments(cells: list[Cell], palette: str, ground: str) -> list[Segment]:
    return [
        Segment("".join(map(_TEXT, run)), style(palette, ink, ground))
        for ink, run in groupby(cells, _INK)
    ]
