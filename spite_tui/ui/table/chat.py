"""The chat of a hosted table: all that was said, and a line to add to it."""

from collections.abc import Callable
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from spite_tui.play.client import LONGEST_CHAT, Update
from spite_tui.ui.dialogs.frame import Dialog

_NEW = Content.styled("── new ──", "bold $gold")


class ChatDialog(Dialog[str]):
    """It closes with the line to send. `mark_read` is given the number of the last line shown."""

    DEFAULT_CSS = """
    ChatDialog #said {
        height: auto;
        max-height: 50vh;
        margin-bottom: 1;
        scrollbar-size-vertical: 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll_chat(-1)", priority=True),
        Binding("down", "scroll_chat(1)", priority=True),
        Binding("pageup", "scroll_chat(-10)", priority=True),
        Binding("pagedown", "scroll_chat(10)", priority=True),
    ]
    FOOTER = "↑ ↓ scroll  Enter send  Esc back"

    def __init__(self, update: Update, mark_read: Callable[[int], object]) -> None:
        super().__init__("Chat")
        self._update = update
        self._mark_read = mark_read
        self._first_new = update.unread[0] if update.unread else None
        self._lines = Static(self._chat())
        self._scroller = VerticalScroll(self._lines, id="said", can_focus=False)

    def body(self) -> ComposeResult:
        yield self._scroller
        line = Input(max_length=LONGEST_CHAT, placeholder="Say something to the table")
        line.cursor_blink = False
        yield line

    def on_mount(self) -> None:
        self._scroller.anchor()
        self._note_reading()

    def show(self, update: Update) -> None:
        if update.chat != self._update.chat:
            self._update = update
            self._lines.update(self._chat())
            self._note_reading()

    def _note_reading(self) -> None:
        if unread := self._update.unread:
            self._mark_read(unread[-1].number)

    def _chat(self) -> Content:
        voice = self._update.voice
        lines = []
        for line in self._update.chat:
            if line == self._first_new:
                lines.append(_NEW)
            ink = "$good" if voice.is_you(line.seat) else "$sky"
            lines.append(Content.assemble((f"{voice.who(line.seat)}: ", ink), line.text))
        if not lines:
            return Content.styled("Nothing has been said yet.", "$soft")
        return Content("\n").join(lines)

    def action_scroll_chat(self, lines: int) -> None:
        self._scroller.scroll_relative(y=lines, animate=False)

    @on(Input.Submitted)
    def _send(self, event: Input.Submitted) -> None:
        self.finish(event.value)
