"""The frame of every dialog."""

from pathlib import Path, PurePath
from typing import ClassVar, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widgets import Static

from spite_tui.ui.drawing.title import Title, title_rows
from spite_tui.ui.input.intent import PAGE, Stray
from spite_tui.ui.terminal.private import forget_rendered_lines, resize_screens_below
from spite_tui.ui.touch import is_touch_only
from spite_tui.ui.window import LARGE, ROOMY, TALL, holds

T = TypeVar("T")
# The class of a screen that gives way to bare felt under a dialog.
BACKDROP = "backdrop"
STYLES: list[str | PurePath] = [Path(__file__).with_name("dialogs.tcss")]
# The cells between the end of a frame's footer and its corner.
_FOOTER_INSET = 3
_REMARK_SECONDS = 2.0
# The least width at which the game's name stands over a dialog.
_TITLE_WIDTH = 100
_ROWS_WHEN_LARGE = 30


def text(words: str, classes: str = "") -> Static:
    return Static(Content(words), classes=classes)


class Dialog(ModalScreen[T | None]):
    """A frame around `body`. Esc, or a click outside the frame, closes it with None.

    On bare felt it stands under the game's name, if that leaves it `rows_wanted`.
    """

    CSS_PATH = STYLES
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]
    BOUNDARY = PAGE
    FOOTER = "Esc back"
    rows_wanted = 22

    def __init__(self, title: str) -> None:
        super().__init__()
        self.frame = VerticalScroll(id="frame", can_focus=False)
        self.frame.border_title = Content(title)
        self._game_name: Title | None = None
        self._remark_timer: Timer | None = None

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        if self.stands_alone():
            self.add_class("alone")
            self._game_name = Title()
            yield self._game_name
        self.fit_window()
        self._show_footer(self._footer)
        with self.frame:
            yield from self.body()
            if is_touch_only(self.app):
                way_back = self._escape_words.removeprefix("Esc ").capitalize()
                yield Static(Content(way_back), id="back")

    def on_resize(self) -> None:
        resize_screens_below(self.app)
        self.fit_window()

    def fit_window(self) -> None:
        """Set the classes of its size. Textual's breakpoints would miss the first layout."""
        window = self.app.size
        is_large = holds(window, LARGE)
        self.set_class(window.width < ROOMY, "narrow")
        self.set_class(window.width >= ROOMY, "roomy")
        self.set_class(window.height < TALL, "short")
        self.set_class(is_large, "large")
        if self._game_name is None:
            return
        rows = max(self.rows_wanted, _ROWS_WHEN_LARGE) if is_large else self.rows_wanted
        spare_rows = window.height - title_rows(window) - rows
        self.set_class(window.width >= _TITLE_WIDTH and spare_rows > 0, "titled")
        self._game_name.styles.margin = (max(spare_rows + 1, 0) // 2, 0, 0, 0)

    @property
    def _footer(self) -> Content:
        """The keys, as many as fit. A finger has a button in their place."""
        if is_touch_only(self.app):
            return Content()
        if cell_len(self.FOOTER) + 2 * _FOOTER_INSET > self.app.size.width:
            return Content(self._escape_words)
        return Content(self.FOOTER)

    def stands_alone(self) -> bool:
        """Whether it lies on bare felt. A further step of such a dialog takes its place."""
        stack = self.app.screen_stack
        # From Python 3.12 on, Textual composes a screen before it puts it on the stack.
        below = stack[stack.index(self) - 1] if self in stack else stack[-1]
        return below.has_class("alone" if self.has_class("step") else BACKDROP)

    def on_unmount(self) -> None:
        forget_rendered_lines(self)

    def stray_input(self, event: events.InputEvent, why: Stray) -> None:  # noqa: ARG002
        """Say for a moment, before the footer's last words, why a press did not count."""
        if self._remark_timer:
            self._remark_timer.stop()
        remark = Content.styled(why.value, "$alarm")
        if not is_touch_only(self.app):
            remark += f"  {self._escape_words}"
        self._show_footer(remark)
        self._remark_timer = self.set_timer(
            _REMARK_SECONDS, lambda: self._show_footer(self._footer)
        )

    def _show_footer(self, footer: Content) -> None:
        self.frame.border_subtitle = footer

    @property
    def _escape_words(self) -> str:
        """The end of the footer, which says what Esc does."""
        return self.FOOTER[self.FOOTER.index("Esc") :]

    def on_click(self, event: events.Click) -> None:
        if event.widget is self or self._is_on_escape(event):
            self.action_close()

    def _is_on_escape(self, event: events.Click) -> bool:
        if is_touch_only(self.app):
            return event.widget is not None and event.widget.id == "back"
        frame = self.frame
        return (
            event.widget is frame
            and event.screen_y == frame.region.bottom - 1
            and event.screen_x >= frame.region.right - _FOOTER_INSET - len(self._escape_words)
        )

    def on_key(self, event: events.Key) -> None:
        # Esc with another key close behind it arrives like this.
        if event.key.startswith("alt+"):
            self.action_close()

    def action_close(self) -> None:
        self.finish(None)

    def finish(self, result: T | None) -> None:
        """Close with a result, once: a second dismissal would close the screen below."""
        if self.is_active:
            self.dismiss(result)
