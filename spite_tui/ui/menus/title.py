"""The game's name, dealt as a row of cards."""

from typing import NamedTuple

from textual.geometry import Region, Size
from textual.strip import Strip

from spite_tui.ui.table.faces import Painter
from spite_tui.ui.table.figures import big_words
from spite_tui.ui.table.widgets.painted import Painted
from spite_tui.words.cards import PIPS

_NAME = "SPITE&MALICE"


class _Cut(NamedTuple):
    """A size of card, and the smallest window that has room for it."""

    window: Size
    card: Size
    doubled: bool = False


_CUTS = (
    _Cut(Size(140, 34), Size(10, 8), doubled=True),
    _Cut(Size(100, 26), Size(7, 5)),
    _Cut(Size(76, 22), Size(5, 5)),
)


class Title(Painted[str]):
    """`shown` is the line under the cards. A small window gets the name in one line."""

    DEFAULT_CSS = "Title { height: auto; }"
    plain = False

    @property
    def _cut(self) -> _Cut | None:
        return next(
            (cut for cut in _CUTS if self.app.size.region.contains_region(cut.window.region)), None
        )

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:  # noqa: ARG002
        return self._cut.card.height + 4 if self._cut else 1

    def render_lines(self, crop: Region) -> list[Strip]:
        self.lay(self.size.region, ascii_only=self.plain)
        return super().render_lines(crop)

    def paint(self, painter: Painter, shown: str) -> None:
        canvas, cut = painter.canvas, self._cut
        if cut is None:
            canvas.centre(0, "Spite & Malice", "bold gold")
            return
        figures = [
            (letter,)
            if painter.ascii_only or letter == "&"
            else big_words(letter, doubled=cut.doubled)
            for letter in _NAME
        ]
        widths = [max(cut.card.width, len(rows[0]) + 2) for rows in figures]
        x = (canvas.width - sum(widths) - len(widths) + 1) // 2
        for at, (rows, width) in enumerate(zip(figures, widths, strict=True)):
            region = Region(x, at % 2, width, cut.card.height)
            painter.back(region) if rows == ("&",) else _letter_card(
                painter, region, rows, "shcd"[at % 4]
            )
            x += width + 1
        canvas.centre(cut.card.height + 2, shown, "soft")


def _letter_card(painter: Painter, region: Region, rows: tuple[str, ...], suit: str) -> None:
    canvas, colour = painter.canvas, "red" if suit in "dh" else "black"
    painter.paper(region, "card")
    inset = region.width > 5
    # In ASCII a suit is a letter, which would muddle the name.
    if not painter.ascii_only:
        canvas.write(region.x + inset, region.y, PIPS[suit], f"{colour} on card")
        canvas.write(region.right - 1 - inset, region.bottom - 1, PIPS[suit], f"{colour} on card")
    left, top = (
        region.x + (region.width - len(rows[0])) // 2,
        region.y + (region.height - len(rows) + 1) // 2,
    )
    for y, row in enumerate(rows, top):
        for x, cell in enumerate(row, left):
            canvas.write(
                x,
                y,
                cell,
                f"{colour} on {colour}"
                if cell == "█"
                else f"{'bold ' * painter.ascii_only}{colour} on card",
            )
