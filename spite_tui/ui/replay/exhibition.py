"""A game between bots as it is played, with every hand open."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from spite_tui.play.exhibition import Exhibition
from spite_tui.rules.reducer import Step
from spite_tui.storage.settings import Settings
from spite_tui.ui.drawing.spans import Span, Spans, key_label
from spite_tui.ui.replay.controls import letter_bindings
from spite_tui.ui.replay.open_hands import OpenDialog, OpenHandsScreen
from spite_tui.ui.table.board import Scene
from spite_tui.ui.table.board_screen import DialogKind
from spite_tui.ui.table.motion import storyboard
from spite_tui.ui.table.widgets.bars import Ends, Remark
from spite_tui.ui.table.widgets.buttons import Button, Buttons
from spite_tui.ui.workers import in_worker
from spite_tui.words.commands import EXHIBITION_COMMANDS, EXHIBITION_GUIDE
from spite_tui.words.names import printable
from spite_tui.words.news import exhibition_ending

# A turn's last card stays on show for as long as this many others.
_CARDS_BETWEEN_TURNS = 2


class ExhibitionScreen(OpenHandsScreen[None]):
    """A window that is too small pauses the game."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,p,P", "pause"),
        Binding("right,enter,full_stop", "step"),
        Binding("down", "turn"),
        *letter_bindings(EXHIBITION_COMMANDS),
    ]

    GUIDE = EXHIBITION_GUIDE

    def __init__(self, exhibition: Exhibition, settings: Settings, open_dialog: OpenDialog) -> None:
        super().__init__(exhibition.record.setup, settings, open_dialog)
        self._exhibition = exhibition
        self._steps_shown = 1

    def on_mount(self) -> None:
        self.call_after_refresh(in_worker, self, partial(self._exhibition.run, self._show_news))

    def _show_news(self) -> float:
        steps = self._exhibition.steps
        pace = self.pace
        if len(steps) == self._steps_shown:
            self.draw()
            return pace.after_discard
        self._steps_shown = len(steps)
        self.end_motion()
        beats = []
        if self.stage:
            before = self.scene_of(steps[-2])
            beats = list(storyboard(self.stage, before, self.scene(), steps[-1].events))
        self.start_motion(beats)
        seconds = max(pace.per_card, sum(beat.seconds for beat in beats) + pace.per_card / 3)
        if steps[-1].state.turn > steps[-2].state.turn:
            seconds += _CARDS_BETWEEN_TURNS * pace.per_card
        return seconds

    # Drawing

    def steps_so_far(self) -> Sequence[Step]:
        return self._exhibition.steps

    def scene(self) -> Scene:
        return self.scene_of(self._exhibition.steps[-1])

    def draw_text(self) -> None:
        board = self.board
        board.notes.shown = self.latest_turns()
        board.top_bar.shown = self._top_bar()
        board.message.shown = (self._message(),)
        board.buttons.shown = self._buttons()
        board.key_bar.shown = self._key_bar()

    def _top_bar(self) -> Ends:
        exhibition = self._exhibition
        title = Span("Watching  ", "bold text")
        if exhibition.paused and not exhibition.over:
            title = Span("Paused  ", "bold gold")
        return Ends((title, Span(f"Turn {exhibition.state.turn}", "soft")))

    def _message(self) -> Remark:
        exhibition = self._exhibition
        if exhibition.failure:
            return Remark(printable(exhibition.failure), "bold alarm")
        if not exhibition.over:
            return self.latest_news()
        voice = self.voice.with_names_cut(self.board.layout.longest_name)
        ending = exhibition_ending(exhibition.state.outcome, voice, exhibition.state.deal_code)
        return Remark(ending, "bold gold")

    def _buttons(self) -> Buttons:
        last = (Button("Flip", "flip", "f"), Button("Quit", "quit", "q"))
        if self._exhibition.state.outcome:
            return (Button("Replay", "replay", "r"), Button("Review", "review", "v"), *last)
        if self._exhibition.over:
            return last
        # A button has no room for a long name.
        key = "p" if self.board.layout.buttons else "Space"
        pause = Button("Pause", "pause", key)
        if self._exhibition.paused:
            pause = Button("Play", "pause", key, urgent=True)
        return (pause, Button("Step", "step", "→"), Button("Turn", "turn", "↓"), *last)

    def _key_bar(self) -> Spans:
        keys: list[Span] = []
        for each in (*self._buttons(), Button("Help", "help", "?")):
            keys += key_label(each.key, each.label.lower(), each.command)
        return tuple(keys)

    # Input

    def on_mouse_scroll_down(self) -> None:
        self.action_step()

    def on_resize(self) -> None:
        if not self.fits:
            self._exhibition.pause()

    def action_pause(self) -> None:
        if self._exhibition.paused:
            self._exhibition.play()
        else:
            self._exhibition.pause()
        self.draw()

    def action_step(self) -> None:
        self._exhibition.step()
        self.draw()

    def action_turn(self) -> None:
        self._exhibition.step_turn()
        self.draw()

    async def action_quit(self) -> None:
        await self.app.action_quit()

    def action_replay(self) -> None:
        self.open_dialog(DialogKind.REPLAY)
