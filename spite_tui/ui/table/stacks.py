"""Drawing a payoff pile and a side stack, which look the same at every seat."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from textual.geometry import Region, Size

from spite_tui.rules.cards import Pile, top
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
    """How a side stack lies in its column. The top card shrinks before any buried card is folded away."""
    lines: list[Buried] = []
    for rank, run in groupby(stack[:-1], attrgetter("rank")):
        *_, last = cards = list(run)
        shared = f"{index(rank)}×{len(cards)}"
        if len(cards) > 1 and len(shared) <= column.width:
            lines.append(Buried(shared, suit_ink(last), len(cards)))
        else:
            lines += [Buried(index(rank), suit_ink(one), 1) for one in cards]
    least, most = (1, 2) if column.width < 5 else (2, 3) if column.width < 7 else (2, card.height)
    if column.width >= 7 and column.height >= 8:
        # There is room to keep its big rank.
        least = 4
    height = min(max(column.height - len(lines), least), most)
    room = column.height - height
    if folded := len(lines) > room:
        hidden = sum(line.cards for line in lines[: len(lines) - room + 1])
        lines = [Buried(f"+{hidden}", "blue", hidden), *lines[len(lines) - room + 1 :]]
    return Fan(lines, Region(column.x, column.y + len(lines), column.width, height), folded)


def draw_side_stack(
    painter: Painter, stack: Pile, lying: Fan, mark: Mark, *, playable: bool = False
) -> Region:
    """Returns the region that it covers."""
    x, y, width, _ = lying.top
    first = y - len(lying.lines)
    for row, line in enumerate(lying.lines, first):
        paper = "buried" if (y - row) % 2 else "buried2"
        inset = " " * (width > 4 and len(line.text) < width)
        painter.canvas.write(x, row, f"{inset}{line.text}".ljust(width), f"{line.ink} on {paper}")
    painter.card(lying.top, Face(top(stack), mark, playable))
    return Region(x, first, width, lying.top.bottom - first)


def draw_payoff(painter: Painter, region: Region, shown: Face, left: int, dealt: int) -> None:
    """The top card, face down if it is not yet turned, with the count and progress below it where there is room."""
    canvas, (x, y, width, height) = painter.canvas, region
    if left > 1:
        canvas.fill(
            Region(x + width, y, 1, height - (region.bottom == canvas.height)), "weave", "▌"
        )
    if left and shown.card is None:
        painter.back(region)
    else:
        painter.card(region, shown)
    count, row = (
        f"{left} left",
        region.bottom + (shown.playable and region.bottom + 1 < canvas.height),
    )
    if row < canvas.height and not (shown.playable and row == region.bottom):
        canvas.centre(row, count, "bold alarm" if left <= _NEARLY_OUT else "bold text", x, width)
    elif shown.playable:
        paper = shown.mark.paper if shown.card else "card"
        canvas.write(
            x,
            y + height - 1,
            count.center(width),
            f"{'bold red' if left <= _NEARLY_OUT else 'edge'} on {paper}",
        )
    done = max(width * (dealt - left) // dealt, 0)
    if row == region.bottom:
        canvas.write(
            canvas.write(x, row + 1, "━" * done, "gold"), row + 1, "─" * (width - done), "faint"
        )
