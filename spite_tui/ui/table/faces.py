"""Drawing one card at any size. Each mark has a shape of its own, so none depends on colour."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from spite_tui.rules.cards import JOKER, KING, RANK_LETTERS, Card
from spite_tui.ui.table.canvas import Canvas
from spite_tui.ui.table.figures import Font, figure, pixels_high
from spite_tui.words.cards import PIPS, face, index

# Each font, with the smallest card that holds its 10.
_FONTS: tuple[tuple[Font, Size], ...] = (
    ("large", Size(11, 7)),
    ("medium", Size(9, 6)),
    ("small", Size(7, 4)),
)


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
    stands_for: int | None = None  # a King's rank on the center


def suit_ink(card: Card) -> str:
    return "blue" if card == JOKER else "red" if card.suit in "dh" else "black"


class Painter(NamedTuple):
    """Draws cards on a canvas: in half blocks, or with nothing outside ASCII if `plain`."""

    canvas: Canvas
    plain: bool

    def card(self, region: Region, shown: Face, caption: str = "") -> None:
        """The card, or the hollow where one would lie with `caption` in it. The row below shows if it can be played."""
        self.canvas.paste(region.x, region.y, _picture(region.size, shown, caption, self.plain))
        if shown.playable:
            self.canvas.write(region.x, region.bottom, "▀" * region.width, "good")
        elif shown.card:
            self._shadow(region)

    def face(self, region: Region, shown: Face, caption: str) -> None:
        card, mark, _, stands_for = shown
        if card is None:
            self._hollow(region, mark, caption)
            return
        x, y, width, height = region
        self.paper(region, mark.paper)
        ink = f"bold {suit_ink(card)} on {mark.paper}"
        font = self._font(region)
        self._edges(region, region.line_range, mark, f"bold {mark.ink} on {mark.paper}")
        self.canvas.write(x + (width > 4), y, face(card), ink)
        if font:
            name = (
                RANK_LETTERS[stands_for - 1]
                if stands_for
                else "*"
                if card == JOKER
                else str(card)[0]
            )
            self._figure(region, name, font, "blue" if stands_for else suit_ink(card), mark.paper)
        if height > 5:
            self.canvas.write(x + width - 2, y + height - 1, PIPS[card.suit], ink)
        if card.rank == KING and height > 4:
            said = f"as {index(stands_for)}" if stands_for else "wild"
            self.canvas.write(x + 1, y + height - 1, said, f"blue on {mark.paper}")
        if mark.badge and width > len(face(card)):
            self.canvas.write(
                x + width - 1 - (width > 5), y, mark.badge, f"bold {mark.ink} on {mark.paper}"
            )

    def back(self, region: Region) -> None:
        self.paper(region, "back")
        inside = (
            region.shrink((1, 1, 1, 1))
            if region.height > 2
            else Region(region.x + 1, region.y, 0, 0)
        )
        self.canvas.fill(inside, "weave on back", "/" if self.plain else "▚")
        if region.width > 2:
            x, y = region.x + region.width // 2, region.y + (region.height - 1) // 2
            self.canvas.write(x, y, "&", "bold trim on back")

    def paper(self, region: Region, colour: str) -> None:
        self.canvas.fill(region, f"black on {colour}")
        self._shadow(region)

    def _shadow(self, region: Region) -> None:
        if not self.plain:
            self.canvas.write(region.x + 1, region.bottom, "▔" * (region.width - 1), "shadow")

    def _font(self, region: Region) -> Font | None:
        fonts = (("ascii", Size(7, 4)),) if self.plain else _FONTS
        return next(
            (font for font, least in fonts if region.reset_offset.contains_region(least.region)),
            None,
        )

    def _figure(self, region: Region, name: str, font: Font, colour: str, paper: str) -> None:
        # Centered on the card, but clear of the index.
        top, lowered = divmod(max((2 * region.height - pixels_high(font) + 1) // 2, 2), 2)
        rows = figure(name, font, lowered=bool(lowered))
        left = region.x + (region.width - len(rows[0]) + 1) // 2
        for y, row in enumerate(rows, region.y + top):
            for x, cell in enumerate(row, left):
                # Its own colour behind a full block hides the seams that some terminals leave round it.
                if cell == "█":
                    self.canvas.write(x, y, cell, f"{colour} on {colour}")
                elif cell != " ":
                    self.canvas.write(x, y, cell, f"{'bold ' * self.plain}{colour} on {paper}")

    def _edges(self, region: Region, rows: range, mark: Mark, ink: str) -> None:
        if mark == Mark.HINTED:
            rows = rows[len(rows) // 2 :][:1]
        for y in rows if mark.edges.strip() else ():
            self.canvas.write(region.x, y, mark.edges[0], ink)
            self.canvas.write(region.right - 1, y, mark.edges[1], ink)

    def _hollow(self, region: Region, mark: Mark, caption: str) -> None:
        x, y, width, height = region
        ink = "faint" if mark == Mark.PLAIN else f"bold {mark.ink_on_felt}"
        if height < 2:
            self.canvas.centre(y, "·", ink, x, width)
            return
        self.canvas.write(x, y, f"╭{'─' * (width - 2)}╮", ink)
        for row in range(y + 1, y + height - 1):
            self.canvas.write(x, row, f"│{' ' * (width - 2)}│", ink)
        self.canvas.write(x, y + height - 1, f"╰{'─' * (width - 2)}╯", ink)
        self._edges(region, region.line_range[1:-1] or region.line_range, mark, ink)
        self.canvas.centre(
            y + (height - 1) // 2, mark.badge or caption, ink if mark.badge else "soft", x, width
        )


@lru_cache(maxsize=128)
def _picture(size: Size, shown: Face, caption: str, plain: bool) -> Canvas:
    painter = Painter(Canvas(*size), plain)
    painter.face(size.region, shown, caption)
    return painter.canvas
