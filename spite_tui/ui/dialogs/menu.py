"""A list of items with letter keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import OptionList

from spite_tui.ui.dialogs.facts import hanging
from spite_tui.ui.touch import is_touch_only
from spite_tui.ui.window import LARGE, ROOMY, holds

T = TypeVar("T")
_ROWS_FOR_A_FINGER = 3
# What items that lie apart must leave for a title and a frame.
_ROWS_AROUND = 16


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
    takes three rows, or two where three would make anything scroll. If it `spreads`, its items lie
    apart in a large window.
    """

    DEFAULT_CSS = """
    Menu > .option-list--separator { color: $well; }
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

    def __init__(self, items: Sequence[Item[T]], *, spreads: bool = False) -> None:
        super().__init__()
        self._spreads = spreads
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
        lines: list[Content | None] = []
        for at, item in enumerate(items):
            if at and self._is_spread:
                lines.append(None)
            lines.append(self._line(item, chosen=at == cursor))
        self.set_options(lines)
        self.highlighted = cursor

    @property
    def _is_spread(self) -> bool:
        rows_needed = 2 * len(self.items) + _ROWS_AROUND
        has_room = holds(self._window, LARGE) and rows_needed <= self._window.height
        return self._spreads and has_room and not self._touch_rows

    def on_mount(self) -> None:
        self._fit()

    def on_resize(self) -> None:
        self._fit()
        if self._touch_rows == _ROWS_FOR_A_FINGER:
            self.call_after_refresh(self._tighten)

    def _fit(self) -> None:
        before = (self._window, self._width)
        was_spread = self._is_spread
        if self._window != self.app.size:
            self._window = self.app.size
            self._touch_rows = _ROWS_FOR_A_FINGER if is_touch_only(self.app) else 0
        # One column is kept for a scroll bar, so that its coming changes nothing.
        self._width = max(self.size.width - 1, 0)
        if self._is_spread != was_spread:
            self._list(self.items, cursor=self.highlighted or 0)
        elif before != (self._window, self._width):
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
            gap = 4 if self._width > ROOMY else 2
            column = max(cell_len(other.label) for other in self.items) + gap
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
