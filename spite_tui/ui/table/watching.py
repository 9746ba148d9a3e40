"""The table as one seat watches it: updates in, at a pace that can be followed, and scenes out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from time import monotonic
from typing import Any, Protocol

from rich.cells import cell_len
from textual.geometry import Offset, Region
from textual.timer import Timer

from spite_tui.play.client import Client, Obstacle, Problem, explain
from spite_tui.play.series import ChatLine
from spite_tui.play.updates import Cause, Update
from spite_tui.rules.actions import Move
from spite_tui.storage.settings import SPEEDS, Settings
from spite_tui.ui import intent
from spite_tui.ui.table import captions, controls, pointer
from spite_tui.ui.table.board import Board, Scene
from spite_tui.ui.table.board_screen import BoardScreen, DialogKind
from spite_tui.ui.table.company import chat_line
from spite_tui.ui.table.finale import Verdict, finale
from spite_tui.ui.table.marks import selection_marks
from spite_tui.ui.table.motion import Beat, storyboard
from spite_tui.ui.table.pacing import Pacer
from spite_tui.ui.table.prompts import complaint, prompt, whole_stack
from spite_tui.ui.table.selection import Selection
from spite_tui.ui.table.stacks import Fold
from spite_tui.ui.table.widgets.bars import Remark
from spite_tui.ui.workers import StartFlow, in_worker
from spite_tui.words.news import CHOSEN_DEAL

_REMARKS = {
    Cause.UNDONE: Remark("Taken back."),
    Cause.REDONE: Remark("Redone."),
    Cause.MOVED_ELSEWHERE: Remark(Obstacle.MOVED_ELSEWHERE.value, "bold alarm"),
}


class Flows(Protocol):
    """What opens over a table."""

    async def open(self, kind: DialogKind) -> None: ...

    def hear(self, earlier: Update, newest: Update) -> None:
        """News of a hosted table, as it comes and whatever is in front."""


class WatchingScreen(BoardScreen[None]):
    """It shows the selection, but only TableScreen changes it."""

    def __init__(
        self,
        client: Client,
        settings: Settings,
        gate: intent.Gate,
        flows_for: Callable[[Any], Flows],
    ) -> None:
        self._flows_for = flows_for
        self.client, self._gate = client, gate
        self.update = update = client.take_updates()[-1]
        super().__init__(Board(update.setup, needs_notes=update.brief is not None), settings)
        self.selection = Selection(update.view, always_confirm=settings.confirm_discards).following(
            update.view
        )
        self._before_escape = self.selection
        self._near = _near(update, next(iter(update.setup.people), 0))
        self._pacer, self._pointer = Pacer(), pointer.Pointer()
        self._pending: dict[str, Timer] = {}
        self._by_mouse = False
        self._bell_is_due = False
        self.result_is_due = update.over
        self._dragged_to: Region | None = None
        self._made: Move | None = None
        self._remark = Remark(CHOSEN_DEAL, "bold gold") if update.deal_chosen else None
        self.newest = update  # which may not be on show yet
        self._chat = _chat_remark(update.unread, update)
        self._ignored: str | None = None  # why the last press did not count
        self._click_before_curtain: Offset | None = None
        self._hint_text = ""
        self._peek: Fold | None = None
        self._retell()

    def on_mount(self) -> None:
        self._cross_surprise()
        self._pacer.due = monotonic() + SPEEDS[self.settings.speed].after_discard
        in_worker(self, self._follow)

    @cached_property
    def _flows(self) -> Flows:
        """Made at first use, since dialogs would delay the first frame."""
        return self._flows_for(self)

    def open_dialog(self, kind: DialogKind) -> None:
        self.post_message(StartFlow(partial(self._flows.open, kind)))

    def on_unmount(self) -> None:
        self.client.leave()

    def on_screen_resume(self) -> None:
        self._pacer.due = max(self._pacer.due, monotonic() + SPEEDS[self.settings.speed].per_card)
        self.offer_results()

    def on_screen_suspend(self) -> None:
        self._let_go()

    def on_resize(self) -> None:
        self._let_go()
        self._retell()
        self._catch_up()
        self.draw()

    def restyle(self, settings: Settings) -> None:
        self.settings, self.selection = (
            settings,
            replace(self.selection, always_confirm=settings.confirm_discards),
        )
        self._retell()
        super().restyle(settings)

    # Drawing

    def scene(self) -> Scene:
        update, selection = self.update, self.selection
        return Scene(
            view=update.view,
            near=self._near,
            slots=selection.hand.slots,
            marks=selection_marks(selection, cursor=not self._by_mouse) if update.may_move else {},
            last_move=update.events,
            playable=[
                origin
                for origin in selection.origins
                if update.may_move and selection.centers(origin)
            ],
            keys=self.settings.keys,
            curtain=update.curtain_for is not None,
            last_click=self._click_before_curtain,
            present=update.present if update.setup.hosted else None,
        )

    def _retell(self) -> None:
        """Work out the text that changes only with the update or the window."""
        self._news = captions.latest_news(self.update, self.settings.keys)
        self._notes = captions.notes(self.update, self.board.layout.notes.size, self.settings.keys)

    def draw_text(self) -> None:
        board = self.board
        board.notes.shown = self._notes
        board.top_bar.shown = captions.top_bar(
            self.update, self._near, board.layout, touch=board.touch
        )
        if board.layout.buttons:
            board.buttons.shown = controls.buttons(self.update, self.selection, self.settings.keys)
        else:
            board.key_bar.shown = controls.key_bar(self.update, self.selection, self.settings.keys)
        ignored = Remark(self._ignored, "alarm") if self._ignored else None
        board.message.shown = tuple(filter(None, (ignored, *self._messages())))

    def _messages(self) -> tuple[Remark | None, ...]:
        selection, keys, update = self.selection, self.settings.keys, self.update
        if self._peek:
            return (Remark(whole_stack(update.view, update.voice, *self._peek)),)
        # A hint or an exercise's instruction stays up while its card is being moved.
        standing = (
            Remark(self._hint_text, "bold gold")
            if selection.hint
            else self._news
            if update.brief
            else None
        )
        if refused := update.may_move and complaint(selection, keys, by_mouse=self._by_mouse):
            return Remark(refused, "bold alarm"), standing
        asked = prompt(selection, keys, by_mouse=self._by_mouse)
        if asked and (selection.question or not standing):
            return Remark(
                asked, "bold gold" if selection.question else "text"
            ), standing or self._chat
        if self._remark:
            return self._remark, standing or self._chat
        return (
            (standing,) if standing else (self._chat, self._news) if self._chat else (self._news,)
        )

    def _say(self, problem: Problem) -> None:
        self._remark, self.selection = (
            Remark(explain(problem), "bold alarm"),
            self.selection.put_back(),
        )
        self.draw()

    # Updates

    async def _follow(self) -> None:
        while True:
            await self.client.wait()
            self._catch_up()

    def _catch_up(self) -> None:
        self._pacer.add(updates := self.client.take_updates())
        watched = self.is_active and self.fits
        for newest in updates:
            earlier = self.newest
            self.newest = newest
            self._bell_is_due |= newest.rings_after(earlier)
            if newest.setup.hosted:
                self._flows.hear(earlier, newest)
        while update := self._pacer.next(self.update, monotonic(), watched=watched):
            self._show(update)
        if self._pacer.behind and watched:
            self._after("pace", self._pacer.due - monotonic(), self._catch_up)
        elif self._bell_is_due:
            # Behind a dialog the moves wait to be shown, but the bell does not.
            self._bell_is_due = False
            self.app.bell()

    def _show(self, update: Update) -> None:
        earlier, before = self.update, self.scene()
        self.update, self._near = update, _near(update, self._near)
        self._retell()
        if update.cause == Cause.CHAT:
            self._chat = _chat_remark(update.chat, update)
        if (update.revision, update.view) == (earlier.revision, earlier.view):
            self.draw()
            return
        made, dragged_to, self._made = self._made, self._dragged_to, None
        self._let_go()
        self._ignored = None
        self.selection = self._before_escape = self.selection.following(update.view, made)
        self._remark, self._peek = _REMARKS.get(update.cause), None
        self._chat = None if made else self._chat
        self.result_is_due = update.over and not (earlier.over and update.cause != Cause.OPENED)
        self._mark_boundary(earlier, update)
        beats = self._beats_for(before, dragged_to)
        pace = SPEEDS[self.settings.speed]
        wait = pace.after_discard if update.cause == Cause.OPENED else pace.per_card
        self._pacer.due = monotonic() + max(wait, sum(beat.seconds for beat in beats) + wait / 3)
        self.start_motion(beats)
        if not beats:
            self.motion_ended()

    def _mark_boundary(self, earlier: Update, update: Update) -> None:
        turn_came = update.may_move and update.cause == Cause.MOVED and not earlier.may_move
        unforeseen = (
            update.cause in (Cause.OPENED, Cause.MOVED_ELSEWHERE) or update.curtain_for is not None
        )
        if turn_came or unforeseen or update.over:
            self._cross_surprise()
        elif update.may_move != earlier.may_move:
            self._gate.cross(intent.QUESTION)
        elif self.selection.hint:
            self._gate.cross(intent.STEP)

    def _cross_surprise(self) -> None:
        self._gate.cross(intent.SURPRISE if self.update.curtain_for is None else intent.CURTAIN)
        self._click_before_curtain = self._gate.last_click

    def keep_clear_of(self, click: Offset | None) -> None:
        self._click_before_curtain = click
        if self.update.curtain_for is not None and self.is_mounted:
            self.draw()

    def _beats_for(self, before: Scene, dragged_to: Region | None) -> list[Beat]:
        update, stage = self.update, self.stage
        if not (stage and update.cause == Cause.MOVED and self.is_active) or self._pacer.skipping:
            return []
        beats = storyboard(
            stage, before, self.scene(), update.events, captions.payoff_run(update), dragged_to
        )
        return (
            [*beats, finale(stage, self.scene(), Verdict.of(update))]
            if update.view.outcome
            else beats
        )

    def motion_ended(self) -> None:
        missed = self.newest.missed_results and not self._pacer.behind
        if (self.result_is_due or missed) and self.is_active and not self.in_motion:
            self.open_dialog(DialogKind.DUE_RESULTS)

    def offer_results(self) -> None:
        """Catch up with the table, and bring up any result that the player has yet to see."""
        self._catch_up()
        self.motion_ended()

    def note_chat_read(self) -> None:
        """For when the player acts. They have then read a lone line that is on show in full."""
        unread = self.update.unread
        message = self.board.message
        remark = _chat_remark(unread, self.update)
        on_top = len(unread) == 1 and (message.shown or ())[:1] == (remark,)
        if remark and on_top and cell_len(remark.text) < message.place.width - 2:
            self.client.mark_chat_read(unread[0].number)

    def _after(self, name: str, seconds: float, then: Callable[[], None]) -> None:
        if timer := self._pending.pop(name, None):
            timer.stop()
        self._pending[name] = self.set_timer(max(seconds, 0.001), then)

    def _let_go(self) -> None:
        self._pointer.forget()
        self._drop_dragged_card()

    def _drop_dragged_card(self) -> None:
        if self._dragged_to:
            self._dragged_to = None
            self.board.show_sprites(())


def _chat_remark(lines: Sequence[ChatLine], update: Update) -> Remark | None:
    """The last of those lines."""
    if not lines:
        return None
    return Remark(chat_line(lines[-1], update), "sky")


def _near(update: Update, earlier: int) -> int:
    """The seat at the foot of the table: whoever is looking, or is about to."""
    return next(
        seat for seat in (update.view.seat, update.curtain_for, earlier) if seat is not None
    )
