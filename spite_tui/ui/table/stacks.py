"""Drawing a payoff pile and a side stack, which look the same at every seat."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from spite_tui.rules.cards import Pile, top
from spite_tui.ui.table.canvas import Canvas
from spite_tui.ui.table.faces import Face, Mark, Painter, suit_ink
from spite_tui.words.cards import index

_NEARLY_OUT = 3


class Fold(NamedTuple):
    """The line that stands for the deepest cards of a full column."""

    seat: int
    side: int


class Buried(NamedTuple):
    text: str
    ink: str
    cards: int


class Fan(NamedTuple):
    lines: list[Buried]  # deepest first
    top: Region
    folded: bool


def fan(stack: Pile, column: Region, card: Size) -> Fan:
    """How a side stack lies in its column. The top card shrinks before any card is folded away."""
    lines = _buried_lines(stack, column.width)
    least, most = _top_card_rows(column, card)
    height = clamp(column.height - len(lines), least, most)
    room = column.height - height
    folded = len(lines) > room
    if folded:
        # The fold takes a line itself.
        first_shown = len(lines) - room + 1
        hidden = sum(line.cards for line in lines[:first_shown])
        lines = [Buried(f"+{hidden}", "blue", hidden), *lines[first_shown:]]
    return Fan(lines, Region(column.x, column.y + len(lines), column.width, height), folded)


def _buried_lines(stack: Pile, width: int) -> list[Buried]:
    """A line for each card under the top one. A run of one rank shares a line, if that fits."""
    lines = []
    for rank, run in groupby(stack[:-1], attrgetter("rank")):
        cards = list(run)
        shared = f"{index(rank)}×{len(cards)}"
        if len(cards) > 1 and len(shared) <= width:
            lines.append(Buried(shared, suit_ink(cards[-1]), len(cards)))
        else:
            lines += [Buried(index(rank), suit_ink(card), 1) for card in cards]
    return lines


def _top_card_rows(column: Region, card: Size) -> tuple[int, int]:
    """The fewest and the most rows that a column's top card takes."""
    if column.width < 5:
        return 1, 2
    if column.width < 7:
        return 2, 3
    if column.height < 8:
        return 2, card.height
    # There is room to keep its big rank.
    return 4, card.height


def draw_side_stack(
    painter: Painter, stack: Pile, lying: Fan, mark: Mark, *, playable: bool = False
) -> Region:
    """Draw a side stack as it lies, and return the region that it covers."""
    covered = lying.top.grow((len(lying.lines), 0, 0, 0))
    for y, line in enumerate(lying.lines, covered.y):
        paper = "buried" if (lying.top.y - y) % 2 else "buried2"
        text = line.text
        if covered.width > max(len(text), 4):
            text = f" {text}"
        painter.canvas.write(covered.x, y, text.ljust(covered.width), f"{line.ink} on {paper}")
    painter.card(lying.top, Face(top(stack), mark, playable))
    return covered


def draw_payoff(painter: Painter, region: Region, shown: Face, left: int, dealt: int) -> None:
    """Draw the top card, face down if it is not yet turned, and how many cards are left."""
    canvas = painter.canvas
    if left > 1:
        canvas.fill(Region(region.right, region.y, 1, region.height), "weave", "▌")
    if left and shown.card is None:
        painter.back(region)
    else:
        painter.card(region, shown)

    count = f"{left} left"
    nearly_out = left <= _NEARLY_OUT
    ink = "bold alarm" if nearly_out else "bold text"
    if not shown.playable:
        canvas.centre(region.bottom, count, ink, region.x, region.width)
        _draw_progress(canvas, region.x, region.bottom + 1, region.width, left=left, dealt=dealt)
    elif region.bottom + 1 < canvas.height:
        # The row under the card has the bar that says it can be played.
        canvas.centre(region.bottom + 1, count, ink, region.x, region.width)
    else:
        ink = "bold red" if nearly_out else "edge"
        on_the_card = f"{ink} on {shown.mark.paper}"
        canvas.write(region.x, region.bottom - 1, count.center(region.width), on_the_card)


def _draw_progress(canvas: Canvas, x: int, y: int, width: int, *, left: int, dealt: int) -> None:
    done = max(width * (dealt - left) // dealt, 0)
    canvas.write(x, y, "━" * done, "gold")
    canvas.write(x + done, y, "─" * (width - done), "faint")
