"""Text around the cards: the top bar, the notes beside the center, the message and the key bar."""

from typing import NamedTuple

from spite_tui.ui.canvas import Canvas, Span, width_of, wrapped
from spite_tui.ui.widgets.painted import Painted
from spite_tui.words.names import shortened

Line = tuple[Span, ...]


class TopShown(NamedTuple):
    left: Line
    right: Line


class TopBar(Painted[TopShown]):
    GROUND = "rail"

    def paint(self, canvas: Canvas, shown: TopShown) -> None:
        title = Span("Spite & Malice   ", "bold gold")
        fits = width_of((title, *shown.left, *shown.right)) + 4 <= canvas.width
        x = canvas.spans(1, 0, (title, *shown.left) if fits else shown.left)
        canvas.spans(max(canvas.width - 1 - width_of(shown.right), x + 1), 0, shown.right)


class Well(Painted[None]):
    """The darker band of felt under the center."""

    GROUND = "well"


class NotesShown(NamedTuple):
    title: str
    lines: tuple[Line, ...]
    click: str | None = None


class Notes(Painted[NotesShown]):
    GROUND = "well"

    def paint(self, canvas: Canvas, shown: NotesShown) -> None:
        x = canvas.write(0, 0, shown.title, "bold soft")
        canvas.write(x + 1, 0, "─" * (canvas.width - x - 1), "faint")
        for y, line in enumerate(shown.lines[1 - canvas.height :], 1):
            canvas.spans(0, y, line)
        canvas.clickable(self.place.reset_offset, shown.click)


class Message(NamedTuple):
    text: str
    ink: str = "text"


class MessageLine(Painted[Message]):
    GROUND = "rail"

    def paint(self, canvas: Canvas, shown: Message) -> None:
        first, *rest = wrapped(shown.text, canvas.width - 2)
        canvas.write(1, 0, first, shown.ink)
        canvas.write(1, 1, shortened(" ".join(rest), canvas.width - 2), shown.ink)


class KeyBar(Painted[Line]):
    GROUND = "rail"

    def paint(self, canvas: Canvas, shown: Line) -> None:
        canvas.spans(1, 0, shown)
