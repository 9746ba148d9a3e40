"""The wait for a review, which is made in the background. Closing the dialog cancels it."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.coach.review.findings import Review
from spite_tui.coach.review.stored import review_of
from spite_tui.play.finished import FinishedGame
from spite_tui.play.thinking import in_background
from spite_tui.ui.dialogs import Dialog, text
from spite_tui.ui.workers import in_worker

_BAR = 54


class ReviewingDialog(Dialog[Review]):
    FOOTER = "Esc cancel"

    def __init__(self, game: FinishedGame, folder: Path | None) -> None:
        super().__init__("Review")
        self._game, self._folder, self._bar = game, folder, Static()
        self._actions_done = 0

    def body(self) -> ComposeResult:
        yield from (text("The coach is going through the game.", "said"), self._bar)

    def on_mount(self) -> None:
        self._draw()
        self.set_interval(0.2, self._draw)
        in_worker(self, self._work)

    async def _work(self) -> None:
        self.finish(
            await in_background(partial(review_of, self._game, self._folder, progress=self._note))
        )

    def _note(self, actions_done: int) -> None:
        self._actions_done = actions_done

    def _draw(self) -> None:
        full = _BAR * self._actions_done // len(self._game.actions)
        self._bar.update(Content.assemble(("█" * full, "$gold"), ("░" * (_BAR - full), "$faint")))
