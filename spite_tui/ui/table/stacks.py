"""Drawing a payoff pile and a side stack, which look the same at every seat."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from textual.geometry import Region, Size, clamp

from spite_tui.rules.cards import Pile
from spite_tui.ui.drawing.canvas import Canvas
from spite_tui.ui.drawing.faces import BIG_RANK, Face, Painter, suit_ink
from spite_tui.words.cards import corner

NEARLY_OUT = 3
_CROPPED_ROWS = BIG_RANK.height - 1


class Fold(NamedTuple):
    """The line that stands for the deepest cards of a full column."""

    seat: int
    side: int


class Buried(NamedTuple):
    """A card under the top one, a run of one rank, or the fold."""

    text: str
    ink: str
    cards: int


class Fan(Struct, frozen=True):
    lines: list[list[Buried]]  # deepest first, both down the column and along a line
    top: Region
    folded: bool


@lru_cache(maxsize=64)
def fan(stack: Pile, column: Region, card: Size) -> Fan:
    """How a side stack lies in its column.

    Buried cards that lack a line each share lines, and those that still lack room are folded
    away. The top card gives up its index if a fold would take the one line above it, or if the
    column is narrow as well as short.
    """
    if column.height == 1:
        return Fan([], column, folded=len(stack) > 1)
    buried = _buried(stack, column.width)
    room = column.height - BIG_RANK.height
    holds_all = len(_in_lines(buried, room, column.width)) <= room
    is_narrow = column.width == BIG_RANK.width
    if room < 2 and (not holds_all or (buried and is_narrow)):
        room = column.height - _CROPPED_ROWS
    lines = _in_lines(buried, room, column.width)
    hidden = 0
    while len(lines) > room:
        hidden += buried.pop(0).cards
        lines = _in_lines([Buried(f"+{hidden}", "blue", hidden), *buried], room, column.width)
    # Where it can, it leaves the last row to its shadow.
    tallest = max(min(card.height, column.width - 1), BIG_RANK.height)
    height = clamp(column.height - 1 - len(lines), column.height - room, tallest)
    return Fan(lines, Region(column.x, column.y + len(lines), column.width, height), hidden > 0)


def _buried(stack: Pile, width: int) -> list[Buried]:
    """The cards under the top one. A run of one rank is told once, if that fits."""
    buried = []
    for name, run in groupby(stack[:-1], corner):
        cards = list(run)
        shared = f"{name}×{len(cards)}"
        if len(cards) > 1 and len(shared) <= width:
            buried.append(Buried(shared, suit_ink(cards[-1]), len(cards)))
        else:
            buried += [Buried(name, suit_ink(card), 1) for card in cards]
    return buried


def _in_lines(buried: list[Buried], room: int, width: int) -> list[list[Buried]]:
    """A line for each, but the deepest share lines for as long as there are more than `room`."""
    excess = len(buried) - room
    lines: list[list[Buried]] = []
    for one in buried:
        if lines and excess > 0 and _length([*lines[-1], one]) <= width:
            lines[-1].append(one)
            excess -= 1
        else:
            lines.append([one])
    return lines


def _length(line: list[Buried]) -> int:
    return len(" ".join(one.text for one in line))


def draw_side_stack(painter: Painter, lying: Fan, shown: Face) -> Region:
    """Draw a side stack as it lies, and return the region that it covers."""
    canvas = painter.canvas
    covered = lying.top.grow((len(lying.lines), 0, 0, 0))
    for y, line in enumerate(lying.lines, covered.y):
        paper = "buried" if (lying.top.y - y) % 2 else "buried2"
        canvas.write(covered.x, y, " " * covered.width, f"black on {paper}")
        x = covered.x + 1 if covered.width > max(_length(line), 4) else covered.x
        for one in line:
            x = 1 + canvas.write(x, y, one.text, f"{one.ink} on {paper}")
    painter.card(lying.top, shown._replace(cropped=lying.top.height == _CROPPED_ROWS))
    if shown.playable and lying.top.bottom == canvas.height:
        painter.underline(lying.top, "good")
    return covered


def draw_side_in_brief(painter: Painter, stack: Pile, line: Region, shown: Face) -> None:
    """Draw a side stack in one line: its top card, and how many lie under it."""
    if len(stack) > 1:
        fold = f"+{len(stack) - 1}"
        line, edge = line.split_vertical(-len(fold))
        painter.canvas.write(edge.x, edge.y, fold, "blue on buried2")
    painter.card(line, shown)


def draw_payoff_top(painter: Painter, region: Region, shown: Face, left: int) -> None:
    """Draw the top card, face down if it is not yet turned, and the edge of those under it."""
    if left > 1:
        painter.canvas.fill(Region(region.right, region.y, 1, region.height), "weave", "▌")
    if left and shown.card is None:
        painter.back(region)
    else:
        painter.card(region, shown)


def draw_payoff(painter: Painter, region: Region, shown: Face, left: int, dealt: int) -> None:
    """Draw a payoff pile, and how many cards are left in it."""
    canvas = painter.canvas
    draw_payoff_top(painter, region, shown, left)
    count = f"{left} left"
    nearly_out = left <= NEARLY_OUT
    ink = "bold alarm" if nearly_out else "bold text"
    if not shown.playable:
        # It may be wider than a small card.
        x = region.x + (region.width - len(count)) // 2
        canvas.write(max(x, 0), region.bottom, count, ink)
        _draw_progress(canvas, region.x, region.bottom + 1, region.width, left=left, dealt=dealt)
    elif region.bottom + 1 < canvas.height:
        # The row under the card has the bar that says it can be played.
        canvas.centre(region.bottom + 1, count, ink, x=region.x, width=region.width)
    else:
        ink = "bold red" if nearly_out else "edge"
        on_the_card = f"{ink} on {shown.mark.paper}"
        canvas.write(region.x, region.bottom - 1, count.center(region.width), on_the_card)


def _draw_progress(canvas: Canvas, x: int, y: int, width: int, *, left: int, dealt: int) -> None:
    done = max(width * (dealt - left) // dealt, 0)
    canvas.write(x, y, "━" * done, "gold")
    canvas.write(x + done, y, "─" * (width - done), "faint")
