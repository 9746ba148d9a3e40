"""The review's chart: the chance of winning by turn, with a mark under each mistake."""

from typing import NamedTuple

from textual.geometry import Region

from spite_tui.coach.review.chart import Chart, scale
from spite_tui.coach.review.report import MARK
from spite_tui.ui.table.faces import Painter
from spite_tui.ui.table.widgets.painted import Painted

# A mistake this dear, in payoff cards, is marked in the colour of alarm.
DEAR = 1.0


class Turn(NamedTuple):
    """What a click on a column means."""

    number: int


class MarkedTurn(Turn):
    """And on the mark under it."""


class ChartShown(NamedTuple):
    chances: tuple[float, ...]
    costs: tuple[tuple[int, float], ...]  # of each turn that was a mistake
    turn: int | None  # the one to point out


class ChanceChart(Painted[ChartShown]):
    GROUND = "panel"

    def paint(self, painter: Painter, shown: ChartShown) -> None:
        canvas, rows = painter.canvas, painter.canvas.height - 2
        labels = [*scale(rows), "", "turn "]
        left = 1 + len(labels[0])
        if rows < 1 or canvas.width < 2 * left:
            return
        chart = Chart(shown.chances, canvas.width - left - 1)
        for y, label in enumerate(labels):
            canvas.write(1, y, label, "soft")
        bars = chart.rows(rows)
        for column in range(chart.width):
            turns = chart.turns_at(column)
            ink = (
                "gold"
                if shown.turn in turns
                else "good"
                if shown.chances[turns[-1] - 1] >= 0.5
                else "faint"
            )
            for y, bar in enumerate(bars):
                canvas.write(left + column, y, bar[column], f"{ink} on well")
            canvas.clickable(Region(left + column, 0, 1, canvas.height), Turn(turns[-1]))
        canvas.write(left, rows + 1, chart.axis(), "soft")
        # Where marks fall together, the one pointed out wins, and then the dearest.
        for turn, cost in sorted(
            shown.costs, key=lambda mistake: (mistake[0] == shown.turn, mistake[1])
        ):
            ink = (
                "bold black on select"
                if turn == shown.turn
                else "alarm"
                if cost >= DEAR
                else "soft"
            )
            x = canvas.write(left + chart.column_of(turn), rows, MARK, ink) - 1
            canvas.clickable(Region(x, 0, 1, rows), Turn(turn))
            canvas.clickable(Region(x, rows, 1, 1), MarkedTurn(turn))
