"""The review: worked out in the background, then a chart, totals and the mistakes."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.widgets import OptionList

from spite_tui.coach import report
from spite_tui.coach.review import Mistake, Review, review
from spite_tui.play.finished import FinishedGame
from spite_tui.play.thinking import in_background
from spite_tui.ui.dialogs import Dialog, Item, Menu, text


class ReviewDialog(Dialog[Mistake]):
    DEFAULT_CLASSES = "wide"

    def __init__(self, game: FinishedGame, made: Review | None, keep: Callable[[Review], None]) -> None:
        super().__init__("Review")
        self._game, self._review, self._keep = game, made, keep
        self._mistakes: list[Mistake] = []

    def on_mount(self) -> None:
        if self._review is None:
            self.run_worker(self._work())

    async def _work(self) -> None:
        self._review = await in_background(partial(review, self._game))
        self._keep(self._review)
        await self.recompose()
        self.focus_next()

    def body(self) -> ComposeResult:
        made, setup = self._review, self._game.setup
        if made is None:
            yield text("The coach is going through the game…")
            return
        if chances := made.chances(setup.order[0]):
            yield text(report.chart_title(setup.names[setup.order[0]]), "aside")
            yield text("\n".join(map("".join, report.scaled_chart(chances, 72))), "said")
        yield text("\n".join(f"{setup.names[seat]}: {report.totals(made, seat)}" for seat in setup.order), "said")
        self._mistakes = [mistake for seat in setup.order for mistake in made.mistakes(seat)]
        if labels := [f"{setup.names[m.seat]}, turn {m.turn}: cost {m.cost:.1f}" for m in self._mistakes]:
            yield Menu([Item(str(at), "", label) for at, label in enumerate(labels)])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self._mistakes[event.option_index])
