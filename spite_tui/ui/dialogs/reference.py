"""A page to read."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from spite_tui.ui.dialogs.frame import Dialog


class Reference(Dialog[None]):
    """A page that scrolls. The key that opened it closes it too."""

    DEFAULT_CLASSES = "wide"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_by(1)"),
        Binding("k", "scroll_by(-1)"),
        Binding("enter,space", "close"),
    ]
    FOOTER = "↑ ↓ scroll  Esc back"
    rows_wanted = 30

    def __init__(self, title: str, closing_key: str) -> None:
        super().__init__(title)
        self._closing_key = closing_key

    def on_mount(self) -> None:
        self.frame.can_focus = True
        self.set_focus(self.frame)

    def action_scroll_by(self, lines: int) -> None:
        self.frame.scroll_relative(y=lines, animate=False)

    def on_key(self, event: events.Key) -> None:
        if (event.character or "").lower() == self._closing_key:
            event.stop()
            self.action_close()
