"""The wait for a review, which is made in the background. Closing the dialog cancels it."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import ProgressBar

from spite_tui.coach.review.findings import Review
from spite_tui.coach.review.stored import review_of
from spite_tui.play.background import Errand, ErrandRefusedError, on_request
from spite_tui.play.client import FinishedGame
from spite_tui.ui.dialogs.frame import Dialog, text
from spite_tui.ui.workers import in_worker

_REDRAW_SECONDS = 0.2


class ReviewingDialog(Dialog[Review]):
    DEFAULT_CSS = """
    ReviewingDialog ProgressBar, ReviewingDialog Bar { width: 100%; }
    ReviewingDialog Bar > .bar--bar, ReviewingDialog Bar > .bar--complete {
        color: $gold;
        background: $faint;
    }
    """
    FOOTER = "Esc cancel"

    def __init__(self, game: FinishedGame, folder: Path | None) -> None:
        super().__init__("Review")
        self._game = game
        self._folder = folder
        self._bar = ProgressBar(len(game.actions), show_percentage=False, show_eta=False)
        self._actions_done = 0
        self._said = text("The coach is going through the game.", "said")

    def body(self) -> ComposeResult:
        yield self._said
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(_REDRAW_SECONDS, lambda: self._bar.update(progress=self._actions_done))
        in_worker(self, self._work)

    async def _work(self) -> None:
        work = partial(review_of, self._game, self._folder)
        try:
            self.finish(await on_request(Errand.REVIEW, work, self._note))
        except ErrandRefusedError as refusal:
            self._said.update(Content(str(refusal)))
            self._bar.display = False

    def _note(self, actions_done: int) -> None:
        """Called from the review's thread, which must not touch a widget."""
        self._actions_done = actions_done
