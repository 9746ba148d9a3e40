"""The table as one seat watches it: updates in, at a pace that can be followed, and scenes out."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from time import monotonic
from typing import Any, Protocol

from msgspec.structs import replace
from rich.cells import cell_len
from textual.geometry import Offset, Region
from textual.timer import Timer

from spite_tui.play.client import Cause, Client, Obstacle, Update
from spite_tui.play.series import ChatLine
from spite_tui.rules.actions import Move
from spite_tui.rules.cards import Card
from spite_tui.storage.settings import Settings
from spite_tui.ui.input import intent
from spite_tui.ui.table import captions, controls
from spite_tui.ui.table.board import Board, Scene
from spite_tui.ui.table.board_screen import BoardScreen, DialogKind
from spite_tui.ui.table.company import chat_line
from spite_tui.ui.table.finale import Finale, finale_beat
from spite_tui.ui.table.marks import selection_marks
from spite_tui.ui.table.messages import Messages
from spite_tui.ui.table.motion import Beat, card_sprite, storyboard
from spite_tui.ui.table.pacing import Pacer
from spite_tui.ui.table.pointer import Pointer
from spite_tui.ui.table.prompts import Device
from spite_tui.ui.table.selection import Selection
from spite_tui.ui.table.widgets.bars import Remark
from spite_tui.ui.workers import StartFlow, in_worker
from spite_tui.words.names import Voice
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
    """It shows the selection, the pointer's drag and the messages. TableScreen changes them."""

    def __init__(
        self,
        client: Client,
        settings: Settings,
        gate: intent.Gate,
        flows_for: Callable[[Any], Flows],
    ) -> None:
        update = client.take_updates()[-1]
        super().__init__(Board(update.setup, needs_notes=update.brief is not None), settings)
        self.client = client
        self.gate = gate
        self.update = update  # the one on show
        self.newest = update  # which may not be on show yet
        self.near = _near(update, next(iter(update.setup.people), 0))
        self.result_is_due = update.over
        unheld = Selection(update.view, always_confirm=settings.confirm_discards)
        self.selection = unheld.following(update.view)
        self.pacer = Pacer()
        self.pointer = Pointer()
        self.by_mouse = False
        self.messages = Messages()
        self.messages.chat = self._chat_remark(update.unread)
        if update.deal_chosen:
            self.messages.remark = Remark(CHOSEN_DEAL, "bold gold")
        self._flows_for = flows_for
        self._pace_timer: Timer | None = None
        self._bell_is_due = False
        self._dragged_to: Region | None = None
        self._click_before_curtain: Offset | None = None
        self._retell()

    def on_mount(self) -> None:
        self._cross_surprise()
        self.pacer.due = monotonic() + self.pace.after_discard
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
        self.pacer.due = max(self.pacer.due, monotonic() + self.pace.per_card)
        self.offer_results()

    def on_screen_suspend(self) -> None:
        self.let_go()

    def on_resize(self) -> None:
        self.let_go()
        self._retell()
        self.catch_up()
        self.draw()

    def restyle(self, settings: Settings) -> None:
        self.settings = settings
        self.selection = replace(self.selection, always_confirm=settings.confirm_discards)
        self._retell()
        super().restyle(settings)

    # Drawing

    @property
    def device(self) -> Device:
        if self.board.touch:
            return Device.FINGER
        return Device.MOUSE if self.by_mouse else Device.KEYS

    @property
    def _voice(self) -> Voice:
        return self.update.voice.with_names_cut(self.board.layout.longest_name)

    def _chat_remark(self, lines: Sequence[ChatLine]) -> Remark | None:
        """The last of those lines."""
        if not lines:
            return None
        return Remark(chat_line(lines[-1], self._voice), "sky")

    def scene(self) -> Scene:
        update = self.update
        selection = self.selection
        scene = Scene(
            view=update.view,
            near=self.near,
            slots=selection.hand.slots,
            last_move=update.events,
            keys=None if update.spectating else self.settings.keys,
            curtain=update.curtain_for is not None,
            last_click=self._click_before_curtain,
            present=update.present if update.setup.hosted else None,
        )
        if not update.may_move:
            return scene
        return scene._replace(
            marks=selection_marks(selection, cursor=self.device == Device.KEYS),
            playable=[origin for origin in selection.origins if selection.centers(origin)],
        )

    def _retell(self) -> None:
        """Work out the text that changes only with the update or the window."""
        board = self.board
        keys = self.settings.keys
        self.messages.news = captions.latest_news(self.update, self._voice, keys, touch=board.touch)
        self._notes = captions.notes(self.update, board.layout.notes.size, keys, touch=board.touch)

    def draw_text(self) -> None:
        board = self.board
        board.notes.shown = self._notes
        board.top_bar.shown = captions.top_bar(
            self.update, self.near, board.layout, touch=board.touch
        )
        if board.layout.buttons:
            board.buttons.shown = controls.buttons(self.update, self.selection, self.settings.keys)
        else:
            board.key_bar.shown = controls.key_bar(self.update, self.selection, self.settings.keys)
        board.message.shown = self.messages.lines(
            self.update, self.selection, self.settings.keys, self.device
        )

    # Updates

    async def _follow(self) -> None:
        while True:
            await self.client.wait()
            self.catch_up()

    def catch_up(self, made: Move | None = None) -> None:
        """Show the updates that are due. `made` is a move of the player's that the table took."""
        self._receive(self.client.take_updates())
        watched = self.is_active and self.fits
        while update := self.pacer.next(self.update, monotonic(), watched=watched):
            if (update.revision, update.view) == (self.update.revision, self.update.view):
                self._take(update)
                self.draw()
            else:
                self._show_change(update, made)
                made = None
        if self.pacer.behind and watched:
            if self._pace_timer:
                self._pace_timer.stop()
            wait = max(self.pacer.due - monotonic(), 0.001)
            self._pace_timer = self.set_timer(wait, self.catch_up)
        elif self._bell_is_due:
            # Behind a dialog the moves wait to be shown, but the bell does not.
            self._bell_is_due = False
            self.app.bell()

    def _receive(self, updates: Sequence[Update]) -> None:
        self.pacer.add(updates)
        for newest in updates:
            earlier = self.newest
            self.newest = newest
            self._bell_is_due |= newest.rings_after(earlier)
            if newest.setup.hosted:
                self._flows.hear(earlier, newest)

    def _take(self, update: Update) -> None:
        self.update = update
        self.near = _near(update, self.near)
        self._retell()
        if update.cause == Cause.CHAT:
            self.messages.chat = self._chat_remark(update.chat)

    def _show_change(self, update: Update, made: Move | None) -> None:
        earlier = self.update
        before = self.scene()
        dragged_to = self._dragged_to
        self._take(update)
        self.let_go()
        self.selection = self.selection.following(update.view, made)
        self.messages.remark = _REMARKS.get(update.cause)
        self.messages.clear_passing()
        if made:
            self.messages.chat = None
        self.result_is_due = update.over and (update.cause == Cause.OPENED or not earlier.over)
        self._mark_boundary(earlier, update)
        beats = self._beats_for(before, dragged_to)
        wait = self.pace.after_discard if update.cause == Cause.OPENED else self.pace.per_card
        self.pacer.due = monotonic() + max(wait, sum(beat.seconds for beat in beats) + wait / 3)
        self.start_motion(beats)
        if not beats:
            self.motion_ended()

    def _mark_boundary(self, earlier: Update, update: Update) -> None:
        turn_came = update.may_move and update.cause == Cause.MOVED and not earlier.may_move
        unforeseen = update.cause in (Cause.OPENED, Cause.MOVED_ELSEWHERE)
        if turn_came or unforeseen or update.over or update.curtain_for is not None:
            self._cross_surprise()
        elif update.may_move != earlier.may_move:
            self.gate.cross(intent.QUESTION)
        elif self.selection.hint:
            self.gate.cross(intent.STEP)

    def _cross_surprise(self) -> None:
        self.gate.cross(intent.SURPRISE if self.update.curtain_for is None else intent.CURTAIN)
        self._click_before_curtain = self.gate.last_click

    def keep_clear_of(self, click: Offset | None) -> None:
        self._click_before_curtain = click
        if self.update.curtain_for is not None and self.is_mounted:
            self.draw()

    def _beats_for(self, before: Scene, dragged_to: Region | None) -> list[Beat]:
        update = self.update
        stage = self.stage
        if not (stage and update.cause == Cause.MOVED and self.is_active) or self.pacer.skipping:
            return []
        after = self.scene()
        payoff_run = captions.payoff_run(update)
        beats = storyboard(
            stage, before, after, update.events, run=payoff_run, dragged_to=dragged_to
        )
        if update.view.outcome:
            return [*beats, finale_beat(stage, after, Finale.of(update))]
        return beats

    def motion_ended(self) -> None:
        missed = self.newest.missed_results and not self.pacer.behind
        if (self.result_is_due or missed) and self.is_active and not self.in_motion:
            self.open_dialog(DialogKind.DUE_RESULTS)

    def offer_results(self) -> None:
        """Catch up with the table, and bring up any result that the player has yet to see."""
        self.catch_up()
        self.motion_ended()

    def note_chat_read(self) -> None:
        """For when the player acts. They have then read a lone line that is on show in full."""
        unread = self.update.unread
        message = self.board.message
        remark = self._chat_remark(unread)
        on_top = len(unread) == 1 and (message.shown or ())[:1] == (remark,)
        if remark and on_top and cell_len(remark.text) < message.place.width - 2:
            self.client.mark_chat_read(unread[0].number)

    # A card that is dragged

    @property
    def is_dragging(self) -> bool:
        return self._dragged_to is not None

    def show_dragged_card(self, card: Card | None, at: Offset) -> None:
        size = self.board.layout.card
        corner = at - Offset(size.width // 2, size.height // 2)
        self._dragged_to = Region(*corner, *size)
        self.board.show_sprites([card_sprite(card, self._dragged_to, self.settings.ascii_cards)])

    def let_go(self) -> None:
        self.pointer.forget()
        self.drop_dragged_card()

    def drop_dragged_card(self) -> None:
        if self._dragged_to:
            self._dragged_to = None
            self.board.show_sprites(())


def _near(update: Update, earlier: int) -> int:
    """The seat at the foot of the table: whoever is looking, or is about to."""
    return next(
        seat for seat in (update.view.seat, update.curtain_for, earlier) if seat is not None
    )
