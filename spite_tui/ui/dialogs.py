"""The frame of every dialog, a list with letter keys, and the small dialogs made of them.

Text goes to widgets as `Content`, never as `str`, which Textual would read as markup.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.cells import cell_len, set_cell_size
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Offset, Size
from textual.message import Message
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import OptionList, Static

from spite_tui.ui.facts import hanging
from spite_tui.ui.intent import GRAVE, PAGE, QUESTION, Stray, is_within_reach
from spite_tui.ui.terminal.private import forget_rendered_lines
from spite_tui.ui.touch import is_touch_only

T = TypeVar("T")
# The class of a screen that gives way to bare felt under a dialog.
BACKDROP = "backdrop"
STYLES: list[str | PurePath] = [Path(__file__).with_suffix(".tcss")]
# The cells between the end of a frame's footer and its corner.
_FOOTER_INSET = 3
_REMARK_SECONDS = 2.0
# A window with fewer columns than this is narrow, as an upright phone is.
ROOMY = 70
# One with fewer rows than this is short, as a phone on its side is.
_TALL = 30
_ROWS_FOR_A_FINGER = 3


def text(words: str, classes: str = "") -> Static:
    return Static(Content(words), classes=classes)


class Dialog(ModalScreen[T | None]):
    """A frame around `body`. Esc, or a click outside the frame, closes it with None."""

    CSS_PATH = STYLES
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]
    BOUNDARY = PAGE
    FOOTER = "Esc back"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (ROOMY, "roomy")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "short"), (_TALL, "tall")]  # noqa: RUF012

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._remark_timer: Timer | None = None

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self.set_class(self._stands_alone(), "alone")
        # The breakpoints come into effect only after the first layout.
        self.add_class("narrow" if self.app.size.width < ROOMY else "roomy")
        self.add_class("short" if self.app.size.height < _TALL else "tall")
        with VerticalScroll(id="frame", can_focus=False) as frame:
            frame.border_title = Content(self._title)
            frame.border_subtitle = self._footer
            yield from self.body()
            if is_touch_only(self.app):
                yield Static(
                    Content(self._escape_words.removeprefix("Esc ").capitalize()), id="back"
                )

    @property
    def _footer(self) -> Content:
        """The keys, as many as fit. A finger has a button in their place."""
        if is_touch_only(self.app):
            return Content()
        if cell_len(self.FOOTER) + 2 * _FOOTER_INSET > self.app.size.width:
            return Content(self._escape_words)
        return Content(self.FOOTER)

    def _stands_alone(self) -> bool:
        """Whether it lies on bare felt. A further step of such a dialog takes its place."""
        stack = self.app.screen_stack
        if self not in stack:
            return False
        below = stack[stack.index(self) - 1]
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
        for frame in self.query("#frame"):
            frame.border_subtitle = footer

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
        frame = self.query_one("#frame")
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


class Item(NamedTuple, Generic[T]):
    """A line of a menu. `value` is what choosing it yields: an action, or anything else."""

    value: T
    key: str
    label: str
    detail: str = ""


class PanelList(OptionList):
    """A list drawn flat on its panel, with lines that never wrap."""

    DEFAULT_CSS = """
    PanelList, PanelList:focus {
        padding: 0;
        color: $text;
        background: $panel;
        background-tint: transparent;
        border: none;
        scrollbar-size-vertical: 1;
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }
    """


class Menu(PanelList, Generic[T]):
    """A list in which each item has a letter key. `j`, `k` and Tab move.

    In a narrow window an item's detail goes under its label. For a finger an item has no key, and
    takes three rows, or two where three would make anything scroll.
    """

    DEFAULT_CSS = """
    .touch Menu, .touch Menu:focus {
        text-overflow: clip;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j,tab", "cursor_down"),
        Binding("k,shift+tab", "cursor_up"),
        Binding("space", "select"),
    ]

    @dataclass
    class Chosen(Message):
        """An item was chosen, and this is its value."""

        value: Any

    def __init__(self, items: Sequence[Item[T]]) -> None:
        super().__init__()
        self._window = Size()  # which the items were last fitted to
        self._width = 0  # for an item's text, once that is known
        self._touch_rows = 0
        self.show(items)

    def show(self, items: Sequence[Item[T]], highlight: T | None = None) -> None:
        """List these items, with the cursor on the one whose value is `highlight`, or the first."""
        matches = (at for at, item in enumerate(items) if item.value == highlight)
        self._list(items, cursor=0 if highlight is None else next(matches, 0))

    def replace_items(self, items: Sequence[Item[T]]) -> None:
        """List these items, and leave the cursor on the label that it is on."""
        label = None if self.highlighted is None else self.items[self.highlighted].label
        matches = (at for at, item in enumerate(items) if item.label == label)
        self._list(items, cursor=next(matches, 0))

    def _list(self, items: Sequence[Item[T]], *, cursor: int) -> None:
        self.items = items
        self.set_options(self._line(item, chosen=at == cursor) for at, item in enumerate(items))
        self.highlighted = cursor

    def on_mount(self) -> None:
        self._fit()

    def on_resize(self) -> None:
        self._fit()
        if self._touch_rows == _ROWS_FOR_A_FINGER:
            self.call_after_refresh(self._tighten)

    def _fit(self) -> None:
        before = (self._window, self._width)
        if self._window != self.app.size:
            self._window = self.app.size
            self._touch_rows = _ROWS_FOR_A_FINGER if is_touch_only(self.app) else 0
        # One column is kept for a scroll bar, so that its coming changes nothing.
        self._width = max(self.size.width - 1, 0)
        if before != (self._window, self._width):
            self._redraw()

    def _tighten(self) -> None:
        around = [node for node in self.ancestors_with_self if isinstance(node, Widget)]
        if any(widget.max_scroll_y for widget in around):
            self._touch_rows = _ROWS_FOR_A_FINGER - 1
            self._redraw()

    def _line(self, item: Item[T], *, chosen: bool) -> Content:
        start = Content.assemble("  ", (f"{item.key:1}  ", "bold $gold"))
        if self._touch_rows:
            start = Content(" ")
        elif chosen:
            start = Content(f"► {item.key:1}  ")
        detail = Content.styled(item.detail, "not bold" if chosen else "$soft")
        if 0 < self._window.width < ROOMY:
            lines = hanging(start, Content.styled(item.label, "bold"), self._width)
            if item.detail:
                lines += hanging(Content(" " * start.cell_length), detail, self._width)
        elif item.detail:
            column = max(cell_len(other.label) for other in self.items) + 2
            lines = hanging(start + set_cell_size(item.label, column), detail, self._width)
        else:
            lines = [start + item.label]
        return Content("\n").join(self._for_a_finger(lines, chosen=chosen))

    def _for_a_finger(self, lines: list[Content], *, chosen: bool) -> list[Content]:
        """An item's lines, filled out to a finger's height. A rule parts it from the next."""
        if len(lines) < self._touch_rows:
            rule = Content.styled("▁" * self._window.width, "$faint")
            lines = [*lines, Content() if chosen else rule]
        if len(lines) < self._touch_rows:
            lines = [Content(), *lines]
        return lines

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        self._redraw()

    def _redraw(self) -> None:
        for at, item in enumerate(self.items[: self.option_count]):
            self.replace_option_prompt_at_index(at, self._line(item, chosen=at == self.highlighted))

    def action_select(self) -> None:
        if self.highlighted is not None:
            self.post_message(self.Chosen(self.items[self.highlighted].value))

    def on_key(self, event: events.Key) -> None:
        self.choose_by_key(event)

    def choose_by_key(self, event: events.Key) -> None:
        for at, item in enumerate(self.items):
            if item.key not in ("", "j", "k") and item.key == (event.character or "").lower():
                event.stop()
                self.highlighted = at
                self.action_select()


class Choose(Dialog[T]):
    """A few choices. It closes with the value of the one taken."""

    BOUNDARY = QUESTION

    def __init__(self, title: str, said: str, items: Sequence[Item[T]]) -> None:
        super().__init__(title)
        self._said = said
        self._items = items

    def body(self) -> ComposeResult:
        if self._said:
            yield text(self._said, "said")
        yield Menu(self._items)

    @on(Menu.Chosen)
    def _take_choice(self, message: Menu.Chosen) -> None:
        message.stop()
        self.choose(message.value)

    def choose(self, value: T) -> None:
        """Close with it. A subclass overrides this for an item that leaves the dialog open."""
        self.finish(value)


class NavigationMenu(Choose[T]):
    """Choices that only lead elsewhere, so the key that opened them may come again at once."""

    BOUNDARY = PAGE


class Confirm(Choose[bool]):
    """A question whose first answer is the safe one. It closes with True only on a yes.

    It is `grave` if that yes cannot be taken back. Then the press that brought it up does nothing
    here, and the answers lie clear of the last click.
    """

    def __init__(self, title: str, said: str, no: str, yes: str, *, grave: bool = False) -> None:
        super().__init__(title, said, [Item(False, "n", no), Item(True, "y", yes)])
        self.BOUNDARY = GRAVE if grave else QUESTION
        self._click: Offset | None = None

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self._dodge(), immediate=True)

    def keep_clear_of(self, click: Offset | None) -> None:
        if self.BOUNDARY == GRAVE:
            self._click = click
            self._dodge()

    def _dodge(self) -> None:
        """Move the frame down, or else up, until its answers are out of the click's reach."""
        if self._click is None or not self.query(Menu):
            return
        frame = self.query_one("#frame")
        answers = self.query_one(Menu).region
        if not is_within_reach(self._click, answers):
            return
        down = self._click.y + 2 - answers.y
        up = self._click.y - 1 - answers.bottom
        has_room_below = frame.region.bottom + down <= self.size.height
        # Counted from the middle, since the style may be ahead of the layout.
        moved = frame.region.y - (self.size.height - frame.region.height) // 2
        frame.styles.offset = (0, moved + (down if has_room_below else up))

    def action_close(self) -> None:
        self.finish(False)


class Notice(Choose[None]):
    def __init__(self, title: str, said: str) -> None:
        super().__init__(title, said, [Item(None, "o", "OK")])
