"""Looking back at one finished game: which of the replay, the review and a mistake tried again follows which."""

from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from textual.app import App

from spite_tui.coach.review.findings import Review, Slip
from spite_tui.coach.review.stored import stored_review
from spite_tui.play.client import Client
from spite_tui.play.finished import FinishedGame
from spite_tui.play.thinking import in_background
from spite_tui.ui import intent
from spite_tui.ui.dialogs import Choose, Item
from spite_tui.ui.replay.review import Leaving, Place, ReviewScreen, listed_slips
from spite_tui.ui.replay.reviewing import ReviewingDialog
from spite_tui.ui.replay.screen import ReplayScreen
from spite_tui.ui.table import reference
from spite_tui.ui.table.over_table import ask_to_take_back, dialog_for
from spite_tui.ui.table.result import ResultDialog
from spite_tui.ui.table.screen import TableScreen
from spite_tui.ui.workers import in_worker
from spite_tui.words.commands import REPLAY_GUIDE, Keys


class Visit:
    """The replay lies under the other screens. `folder` is where reviews are stored, if anywhere."""

    def __init__(
        self, app: App[Any], replay: ReplayScreen, gate: intent.Gate, seat: int, folder: Path | None
    ) -> None:
        self._app, self.replay, self._gate, self._folder = app, replay, gate, folder
        self._place = Place(seat)
        self._retry: TableScreen | None = None
        # Whether the player came for the review, so that leaving it ends the visit.
        self._review_is_home = False

    def open_review(self, *, as_home: bool = False) -> None:
        self._review_is_home |= as_home
        game = self.replay.game
        if review := self.replay.review or (self._folder and stored_review(game, self._folder)):
            self._reviewed(review)
        else:
            self._app.push_screen(ReviewingDialog(game, self._folder), self._reviewed)

    def open(self, what: str) -> None:
        """What the screen in front wants."""
        replay, keys = self.replay, Keys()
        setup = replay.game.setup
        if self._retry:
            self._open_over_retry(self._retry, what)
        elif what == "review" or (what == "back" and self._review_is_home):
            self._place = (
                self._place._replace(seat=replay.slip.seat, slip=replay.slip)
                if replay.slip
                else self._place
            )
            self.open_review()
        elif what == "back":
            replay.dismiss(None)
        elif what == "retry" and replay.slip:
            self._try_again(replay.slip)
        elif what == "help":
            self._app.push_screen(
                reference.HelpDialog(setup.rules, len(setup.seats), keys, REPLAY_GUIDE)
            )
        elif what == "log":
            self._app.push_screen(reference.LogDialog(replay.log_so_far, replay.voice, keys))
        elif what == "stacks":
            self._app.push_screen(reference.StacksDialog(replay.scene().view, setup.names, keys))

    def _reviewed(self, review: Review | None) -> None:
        if review:
            self.replay.review = review
            self._app.push_screen(
                ReviewScreen(self.replay.game, review, self._place), self._left_review
            )
        elif self._review_is_home:
            self.replay.dismiss(None)

    def _left_review(self, leaving: Leaving | None) -> None:
        assert leaving
        to, self._place, turn = leaving
        slip = self._place.slip
        if to == "retry":
            self._try_again(slip or self._slips[0])
        elif to == "table" and slip and turn is None:
            self.replay.show_slip(slip)
        elif to == "table":
            self.replay.show_turn(turn or 1, self._place.seat)
        elif self._review_is_home:
            self.replay.dismiss(None)
        else:
            self.replay.draw()

    # A mistake tried again

    @property
    def _slips(self) -> list[Slip]:
        assert self.replay.review
        return listed_slips(self.replay.review, self._place)

    def _try_again(self, slip: Slip) -> None:
        self._place = self._place._replace(seat=slip.seat, slip=slip)
        self.replay.show_turn(slip.turn, slip.seat)
        in_worker(self.replay, partial(self._sit_down, slip), intent.HOLDS_INPUT)

    async def _sit_down(self, slip: Slip) -> None:
        client = await in_background(partial(_retry_seat, self.replay.game, slip))
        self._retry = TableScreen(client, self.replay.settings, self._gate)
        self._app.push_screen(self._retry)

    def _open_over_retry(self, table: TableScreen, what: str) -> None:
        slip, slips = self._place.slip, self._slips
        following = next(iter(slips[slips.index(slip) + 1 :]), None) if slip else None
        solved = bool(table.update.brief and table.update.brief.solved)
        again, answer = (
            Item("again", "t", "Try it again"),
            Item("review", "v", "Back to the review" if solved else "Show the answer"),
        )
        onward = [Item("next", "n", "Next mistake", f"turn {following.turn}")] if following else []
        chosen = partial(self._chosen_at_retry, following)
        if what == "result" and table.is_active:
            items = [*onward, answer, again] if solved else [again, answer, *onward]
            settings = table.settings
            self._app.push_screen(
                ResultDialog(table.update, items, settings.keys, plain=settings.ascii_cards), chosen
            )
        elif what == "menu":
            self._app.push_screen(
                Choose("Menu", "", [Item("back", "b", "Keep trying"), answer, *onward]), chosen
            )
        elif what == "practice":
            in_worker(table, partial(ask_to_take_back, table), intent.HOLDS_INPUT)
        elif dialog := dialog_for(what, table, list):
            self._app.push_screen(dialog)

    def _chosen_at_retry(self, following: Slip | None, item: str | None) -> None:
        if item in (None, "back") or not (self._retry and self._retry.is_active):
            return
        self._retry = None
        self._app.pop_screen()
        if slip := {"again": self._place.slip, "next": following}.get(str(item)):
            self._try_again(slip)
        else:
            self.open_review()


def _retry_seat(game: FinishedGame, slip: Slip, cancel: Event) -> Client:
    # The evaluator takes a moment to import.
    from spite_tui.coach.review.retry import Retry

    return Retry(game, slip, cancel).sit()
