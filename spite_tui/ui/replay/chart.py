"""The review's chart: the chance of winning by turn, with a mark under each mistake."""

from typing import NamedTuple

from textual.geometry import Region

from spite_tui.coach.review.chart import Chart, scale
from spite_tui.coach.review.report import MARK
from spite_tui.ui.drawing.canvas import Canvas
from spite_tui.ui.drawing.faces import Painter
from spite_tui.ui.drawing.painted import Painted

# The column where the bars begin, after the scale.
_LEFT = 6
# Under the bars lie the marks and the axis.
_ROWS_BELOW = 2


class ChartColumn(NamedTuple):
    """What a click on a bar means."""

    turn: int


class ChartMark(NamedTuple):
    """What a click on the mark under a bar means."""

    turn: int


class ChartShown(NamedTuple):
    chances: tuple[float, ...]
    key_turns: tuple[int, ...]
    other_turns: tuple[int, ...]  # of the further mistakes that are listed
    turn: int | None  # the one to point out


class ChanceChart(Painted[ChartShown]):
    GROUND = "panel"

    def paint(self, painter: Painter, shown: ChartShown) -> None:
        canvas = painter.canvas
        rows = canvas.height - _ROWS_BELOW
        if rows < 1 or canvas.width < 2 * _LEFT or not shown.chances:
            return
        chart = Chart(shown.chances, canvas.width - _LEFT - 1)
        for y, label in enumerate([*scale(rows), "", "turn"]):
            canvas.write(1, y, label, "soft")
        _draw_bars(canvas, chart, shown.turn)
        canvas.write(_LEFT, rows + 1, chart.axis(), "soft")
        # Where marks fall together, the last one drawn is seen.
        for turn in shown.other_turns:
            _draw_mark(canvas, chart, turn, "soft")
        for turn in shown.key_turns:
            _draw_mark(canvas, chart, turn, "alarm")
        if shown.turn:
            _draw_mark(canvas, chart, shown.turn, "bold black on select")


def _draw_bars(canvas: Canvas, chart: Chart, pointed_out: int | None) -> None:
    rows = chart.rows(canvas.height - _ROWS_BELOW)
    for column in range(chart.width):
        turns = chart.turns_at(column)
        ink = "good" if chart.share_at(column) >= 0.5 else "faint"
        if pointed_out in turns:
            ink = "gold"
        for y, row in enumerate(rows):
            canvas.write(_LEFT + column, y, row[column], f"{ink} on well")
        canvas.clickable(Region(_LEFT + column, 0, 1, canvas.height), ChartColumn(turns[-1]))


def _draw_mark(canvas: Canvas, chart: Chart, turn: int, ink: str) -> None:
    x = _LEFT + chart.column_of(turn)
    y = canvas.height - _ROWS_BELOW
    canvas.write(x, y, MARK, ink)
    canvas.clickable(Region(x, 0, 1, y), ChartColumn(turn))
    canvas.clickable(Region(x, y, 1, 1), ChartMark(turn))
