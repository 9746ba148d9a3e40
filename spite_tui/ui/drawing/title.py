"""The game's name, dealt as a row of cards."""

from msgspec import Struct
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from spite_tui.ui.drawing.ascii_filter import ASCII_FILTER
from spite_tui.ui.drawing.faces import Painter
from spite_tui.ui.drawing.figures import big_words
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.window import holds
from spite_tui.words.cards import PIPS

_AIM = "Empty your payoff pile first, and keep them from emptying theirs."
_SUITS = "shcd"


class _Cut(Struct, frozen=True):
    """A way to deal the name, and the smallest window that has room for it."""

    window: Size
    card: Size
    doubled: bool = False
    rows: tuple[str, ...] = ("SPITE&MALICE",)

    @property
    def in_one_row(self) -> bool:
        """Then every other card lies lower, and the aim of the game is said under them."""
        return len(self.rows) == 1

    @property
    def height(self) -> int:
        if self.in_one_row:
            return self.card.height + 4
        return len(self.rows) * (self.card.height + 1)


_CUTS = (
    _Cut(Size(140, 34), Size(10, 8), doubled=True),
    _Cut(Size(100, 26), Size(7, 5)),
    _Cut(Size(76, 22), Size(5, 5)),
    _Cut(Size(40, 40), Size(5, 5), rows=("SPITE&", "MALICE")),
    _Cut(Size(40, 36), Size(5, 4), rows=("SPITE&", "MALICE")),
)


def _cut_for(window: Size) -> _Cut | None:
    return next((cut for cut in _CUTS if holds(window, cut.window)), None)


def title_rows(window: Size) -> int:
    cut = _cut_for(window)
    return cut.height if cut else 1


class Title(Painted[str]):
    """`shown` is the line under the cards. A small window gets the name in one line."""

    DEFAULT_CSS = "Title { height: auto; }"

    def on_mount(self) -> None:
        self.shown = _AIM

    @property
    def rows(self) -> int:
        return title_rows(self.app.size)

    def get_content_height(
        self,
        container: Size,  # noqa: ARG002
        viewport: Size,  # noqa: ARG002
        width: int,  # noqa: ARG002
    ) -> int:
        return self.rows

    def render_lines(self, crop: Region) -> list[Strip]:
        self.lay(self.size.region, ascii_only=ASCII_FILTER in self.get_line_filters())
        return super().render_lines(crop)

    def paint(self, painter: Painter, shown: str) -> None:
        cut = _cut_for(self.app.size)
        if cut is None:
            painter.canvas.centre(0, "Spite & Malice", "bold gold")
            return
        for number, letters in enumerate(cut.rows):
            _deal(painter, cut, letters, y=number * (cut.card.height + 1))
        if cut.in_one_row:
            painter.canvas.centre(cut.card.height + 2, shown, "soft")


def _deal(painter: Painter, cut: _Cut, letters: str, *, y: int) -> None:
    figures = [_figure(letter, cut, ascii_only=painter.ascii_only) for letter in letters]
    widths = [max(cut.card.width, len(rows[0]) + 2) for rows in figures]
    x = (painter.canvas.width - sum(widths) - len(widths) + 1) // 2
    for at, (letter, rows, width) in enumerate(zip(letters, figures, widths, strict=True)):
        lowered = at % 2 if cut.in_one_row else 0
        region = Region(x, y + lowered, width, cut.card.height)
        if letter == "&":
            painter.back(region)
        else:
            _letter_card(painter, region, rows, _SUITS[at % len(_SUITS)])
        x += width + 1


def _figure(letter: str, cut: _Cut, *, ascii_only: bool) -> tuple[str, ...]:
    if ascii_only or letter == "&":
        return (letter,)
    return big_words(letter, doubled=cut.doubled)


def _letter_card(painter: Painter, region: Region, rows: tuple[str, ...], suit: str) -> None:
    colour = "red" if suit in "dh" else "black"
    painter.paper(region, "card")
    # In ASCII a suit is a letter, which would muddle the name.
    if not painter.ascii_only:
        inset = 1 if region.width > 5 else 0
        ink = f"{colour} on card"
        painter.canvas.write(region.x + inset, region.y, PIPS[suit], ink)
        if region.height > 4:
            painter.canvas.write(region.right - 1 - inset, region.bottom - 1, PIPS[suit], ink)
    corner = Offset((region.width - len(rows[0])) // 2, (region.height - len(rows) + 1) // 2)
    painter.big_type(region.offset + corner, rows, colour, "card")
