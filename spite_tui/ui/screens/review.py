"""The review: worked out in the background, then a chart, totals and the costliest turns."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from spite_tui.coach.report import COSTLIEST, NO_CHART, UNITS, chart_title, scaled_chart, totals
from spite_tui.coach.review import Mistake, Review, decisions
from spite_tui.ui.canvas import Span, button
from spite_tui.ui.screens.sheets import BLANK, SheetPage, paragraph
from spite_tui.ui.widgets.bars import Line
from spite_tui.ui.widgets.sheet import Item, Row
from spite_tui.words.names import shortened

if TYPE_CHECKING:
    from spite_tui.ui.screens.replay import ReplayScreen


class ReviewScreen(SheetPage):
    HEADING = "Review"
    WIDTH = 112

    def __init__(self, replay: "ReplayScreen") -> None:
        super().__init__()
        self._replay, self._done = replay, 0.0

    def on_mount(self) -> None:
        if self._replay.review is None:
            # Closing the page cancels its worker, between one decision and the next.
            self.in_background(self._work)

    async def _work(self) -> None:
        record, judged = self._replay.record, []
        remaining = decisions(record)
        while found := await asyncio.to_thread(next, remaining, None):
            judged.append(found)
            if (done := round(found[0].at / len(record.actions), 1)) != self._done:
                self._done = done
                self.reload()
        self._replay.review = Review.of(record, judged)
        self._replay.draw()
        self.reload()

    def rows(self, width: int) -> list[Row]:
        review, setup = self._replay.review, self._replay.record.setup
        if review is None:
            full = round(width * self._done)
            bar = Span("█" * full, "gold"), Span("░" * (width - full), "faint")
            return [(Span(f"The coach is going through the game: {self._done:.0%}"),), BLANK, bar]
        first = setup.human or 0
        rows = paragraph(NO_CHART, width, "soft")
        if chances := review.chances(first):
            rows = [(Span(chart_title(setup.names[first]), "soft"),)]
            rows += [(Span(scale, "soft"), Span(bars, "good on well")) for scale, bars in scaled_chart(chances, width)]
        for seat in (first, 1 - first):
            name = Span(shortened(setup.names[seat], 28), "bold gold")
            rows += [BLANK, (name, Span(f"  {totals(review, seat)}", "bold text"))]
            rows += [
                Item(f"Turn {worst.turn:<3} cost {worst.cost:.1f}", worst.better.text, partial(self._show, worst))
                for worst in review.mistakes(seat)[:COSTLIEST]
            ]
        invitation = " Pick a turn to see the better line." * any(isinstance(row, Item) for row in rows)
        return [*rows, BLANK, (Span(UNITS + invitation, "soft"),)]

    def footer(self) -> Line:
        return tuple(button("Esc", "back to the replay" if self._replay.review else "cancel", "escape"))

    def _show(self, mistake: Mistake) -> None:
        self.close()
        self._replay.show_mistake(mistake)
