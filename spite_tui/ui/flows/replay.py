"""Looking back at a finished game: its replay, its review, and a mistake tried again."""

from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from spite_tui.coach.review.findings import Misplay, Review
from spite_tui.coach.review.stored import stored_review
from spite_tui.play.background import Errand, ErrandRefusedError, on_request
from spite_tui.play.client import Client, FinishedGame, Update
from spite_tui.ui.dialogs.choices import NavigationMenu
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.surroundings import Items, Surroundings
from spite_tui.ui.flows.table import TableFlows
from spite_tui.ui.replay.mistake_list import Bookmark, listed_mistakes
from spite_tui.ui.replay.review import Exit, ReviewScreen
from spite_tui.ui.replay.reviewing import ReviewingDialog
from spite_tui.ui.replay.screen import ReplayScreen
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.table.board_screen import DialogKind
from spite_tui.ui.table.screen import TableScreen
from spite_tui.ui.workers import Flow

if TYPE_CHECKING:
    from spite_tui.coach.review.retry import Retry


class ReplayFlows:
    """The replay lies under the other screens.

    With `review_first` the player came for the review, so leaving that closes the replay too.
    """

    def __init__(
        self,
        app: SeatApp,
        game: FinishedGame,
        reviews_folder: Path | None,
        *,
        review_first: bool,
        can_play_on: bool,
    ) -> None:
        self._app = app
        self._game = game
        self._reviews_folder = reviews_folder
        self._review_first = review_first
        self._bookmark = Bookmark(_own_seat(app, game))
        self.replay = ReplayScreen(
            game,
            app.settings,
            self._bookmark.seat,
            self.open,
            review_first=review_first,
            can_play_on=can_play_on,
        )

    async def open(self, kind: DialogKind) -> None:
        if not self.replay.is_active:
            return
        if kind is DialogKind.REVIEW:
            await self._review_from_replay()
        elif kind is DialogKind.RETRY:
            await self._retry_from_replay()
        elif kind is DialogKind.MENU:
            await self._more()
        else:
            await self._app.push_screen_wait(self.replay.page(kind))

    async def _more(self) -> None:
        items = [
            Item("home", "s", "Start"),
            Item("end", "e", "End"),
            Item("flip", "f", "Flip the table"),
            Item("log", "l", "Move log"),
        ]
        if self.replay.can_play_on:
            items.append(Item("play", "p", "Play on from here", "as practice"))
        if action := await self._app.push_screen_wait(NavigationMenu("Replay", "", items)):
            await self.replay.run_action(action)

    # The review

    async def _review_from_replay(self) -> None:
        if misplay := self.replay.misplay:
            self._bookmark = self._bookmark._replace(seat=misplay.seat, misplay=misplay)
        await self._show_review()

    async def _retry_from_replay(self) -> None:
        if self.replay.misplay and self.replay.review:
            await self._try_again(self.replay.review, self.replay.misplay)
            await self._show_review()

    async def _show_review(self) -> None:
        """Until the player goes to the table or leaves. A mistake tried again leads back here."""
        while review := await self._review():
            leaving = await self._app.push_screen_wait(
                ReviewScreen(self._game, review, self._bookmark)
            )
            self._bookmark = leaving.bookmark
            misplay = leaving.bookmark.misplay
            if leaving.to is Exit.RETRY:
                await self._try_again(review, misplay or self._listed(review)[0])
            elif leaving.to is Exit.TABLE and misplay and leaving.turn is None:
                self.replay.show_misplay(misplay)
                return
            elif leaving.to is Exit.TABLE:
                self.replay.show_turn(leaving.turn or 1, self._bookmark.seat)
                return
            else:
                break
        if self._review_first:
            self.replay.dismiss(None)
        else:
            self.replay.draw()

    async def _review(self) -> Review | None:
        """None if the player would not wait for it."""
        review = self.replay.review
        if review is None and self._reviews_folder:
            review = stored_review(self._game, self._reviews_folder)
        if review is None:
            dialog = ReviewingDialog(self._game, self._reviews_folder)
            review = await self._app.push_screen_wait(dialog)
        self.replay.review = review
        return review

    def _listed(self, review: Review) -> list[Misplay]:
        return [mistake.worst for mistake in listed_mistakes(review, self._bookmark)]

    # A mistake tried again

    async def _try_again(self, review: Review, first: Misplay) -> None:
        """That mistake, and any others that the player goes on to."""
        misplay: Misplay | None = first
        while misplay:
            self._bookmark = self._bookmark._replace(seat=misplay.seat, misplay=misplay)
            self.replay.show_turn(misplay.turn, misplay.seat)
            try:
                client = await _retry_seat(self._game, misplay)
            except ErrandRefusedError as refusal:
                await self._app.tell("Try it again", str(refusal))
                return
            retry = _RetryTable(self._app, client, misplay, self._listed(review))
            await self._app.push_screen_wait(retry.table)
            misplay = retry.next_misplay


class _RetryTable:
    """A table at one mistake. Once it has closed, `next_misplay` is the one to try next, if any."""

    def __init__(
        self, app: SeatApp, client: Client, misplay: Misplay, misplays: list[Misplay]
    ) -> None:
        self._misplay = misplay
        self._following = None
        if misplay in misplays[:-1]:
            self._following = misplays[misplays.index(misplay) + 1]
        self.next_misplay: Misplay | None = None
        surroundings = Surroundings(self._menu_items, self._result_items)
        flows_for = partial(TableFlows, app, surroundings=surroundings)
        self.table = TableScreen(client, app.settings, app.gate, flows_for)

    def _menu_items(self, update: Update) -> Items:
        return [self._back_item(update), *self._onward_items()]

    def _result_items(self, update: Update) -> Items:
        again: Item[Flow] = Item(partial(self._go_to, self._misplay), "t", "Try it again")
        if _is_solved(update):
            return [*self._onward_items(), self._back_item(update), again]
        return [again, self._back_item(update), *self._onward_items()]

    def _back_item(self, update: Update) -> Item[Flow]:
        label = "Back to the review" if _is_solved(update) else "Show the answer"
        return Item(partial(self._go_to, None), "v", label)

    def _onward_items(self) -> Items:
        if following := self._following:
            onward = partial(self._go_to, following)
            return [Item(onward, "n", "Next mistake", f"turn {following.turn}")]
        return []

    async def _go_to(self, misplay: Misplay | None) -> None:
        self.next_misplay = misplay
        self.table.dismiss(None)


def _is_solved(update: Update) -> bool:
    return bool(update.brief and update.brief.solved)


def _own_seat(app: SeatApp, game: FinishedGame) -> int:
    table = app.table_screen
    if table and table.update.view.seat is not None:
        return table.update.view.seat
    return next(iter(game.setup.at_keyboard), game.setup.order[0])


async def _retry_seat(game: FinishedGame, misplay: Misplay) -> Client:
    """Raises ErrandRefusedError."""
    retry = await on_request(Errand.RETRY, partial(_set_up_retry, game, misplay))
    return retry.sit()


def _set_up_retry(game: FinishedGame, misplay: Misplay, cancel: Event) -> "Retry":
    # The evaluator takes a moment to import.
    from spite_tui.coach.review.retry import Retry

    return Retry(game, misplay, cancel)
