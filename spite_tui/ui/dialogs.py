"""The frame of every dialog, a list with letter keys, and the small dialogs made of them.

Text goes to widgets as `Content`, never as `str`, which Textual would read as markup.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path, PurePath
from typing import ClassVar, NamedTuple, TypeVar

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from spite_tui.ui.intent import PAGE, QUESTION
from spite_tui.ui.terminal.private import forget_rendered_lines

T = TypeVar("T")
# The class of a screen that gives way to bare felt under a dialog.
BACKDROP = "backdrop"
STYLES: list[str | PurePath] = [Path(__file__).with_suffix(".tcss")]


def text(words: str, classes: str = "") -> Static:
    return Static(Content(words), classes=classes)


class Page(Screen[T]):
    """A screen of stock widgets. The gate keeps a held key from acting on it, unless the key only moves a cursor."""

    BOUNDARY = PAGE

    def is_harmless(self, key: events.Key) -> bool:
        return key.key in ("j", "k", "shift+tab", "backspace", "delete")

    def stray_input(self, event: events.InputEvent) -> None:
        """It changes nothing here."""

    def on_unmount(self) -> None:
        forget_rendered_lines(self)


class Dialog(Page[T | None], ModalScreen[T | None]):
    """Esc, or a click outside its frame, closes it with None."""

    CSS_PATH = STYLES
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]
    FOOTER = "Esc back"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        for below in list(takewhile(lambda screen: screen is not self, self.app.screen_stack))[-1:]:
            # A further step of a dialog on bare felt takes that dialog's place.
            self.set_class(
                below.has_class("alone" if self.has_class("step") else BACKDROP), "alone"
            )
        with VerticalScroll(id="frame", can_focus=False) as frame:
            frame.border_title, frame.border_subtitle = Content(self._title), Content(self.FOOTER)
            yield from self.body()

    def on_click(self, event: events.Click) -> None:
        frame, escape = self.query_one("#frame").region, self.FOOTER[self.FOOTER.index("Esc") :]
        # The footer ends three cells from the corner.
        on_escape = event.screen_y == frame.bottom - 1 and event.screen_x >= frame.right - 3 - len(
            escape
        )
        if event.widget is self or (on_escape and event.widget is self.query_one("#frame")):
            self.action_close()

    def on_key(self, event: events.Key) -> None:
        # Esc with another key close behind it arrives like this.
        if event.key.startswith("alt+"):
            self.action_close()

    def action_close(self) -> None:
        self.finish(None)

    def finish(self, result: T | None) -> None:
        """Close with a result, once: the second half of a double click must not close the screen below."""
        if self.is_active:
            self.dismiss(result)


class Item(NamedTuple):
    id: str
    key: str
    label: str
    detail: str = ""


class Menu(OptionList):
    """A list in which each item has a letter key. `j`, `k` and Tab move."""

    DEFAULT_CSS = """
    Menu, Menu:focus {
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
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j,tab", "cursor_down"),
        Binding("k,shift+tab", "cursor_up"),
        Binding("space", "select"),
    ]

    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__()
        self.show(items)

    def show(self, items: Sequence[Item], highlight: str | None = None) -> None:
        """List these items, with the cursor on the one whose id is `highlight`, or else on the first."""
        self.items = items
        chosen = next((at for at, item in enumerate(items) if item.id == highlight), 0)
        self.set_options(
            Option(self._line(item, chosen=at == chosen), item.id) for at, item in enumerate(items)
        )
        self.highlighted = chosen

    def _line(self, item: Item, *, chosen: bool) -> Content:
        width = max((cell_len(other.label) for other in self.items if other.detail), default=0)
        return Content.assemble(
            "► " if chosen else "  ",
            (f"{item.key:1}  ", "" if chosen else "bold $gold"),
            set_cell_size(item.label, width) if item.detail else item.label,
            (f"  {item.detail}" if item.detail else "", "not bold" if chosen else "$soft"),
        )

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        for at, item in enumerate(self.items[: self.option_count]):
            self.replace_option_prompt_at_index(at, self._line(item, chosen=at == highlighted))

    def on_key(self, event: events.Key) -> None:
        self.choose_by_key(event)

    def choose_by_key(self, event: events.Key) -> None:
        for at, item in enumerate(self.items):
            if item.key not in ("", "j", "k") and item.key == (event.character or "").lower():
                event.stop()
                self.highlighted = at
                self.action_select()


class Choose(Dialog[str]):
    """A few choices. Its result is the id of the one taken."""

    BOUNDARY = QUESTION

    def __init__(self, title: str, said: str, items: Sequence[Item]) -> None:
        super().__init__(title)
        self._said, self._items = said, items

    def body(self) -> ComposeResult:
        if self._said:
            yield text(self._said, "said")
        yield Menu(self._items)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(event.option_id)


class Ways(Choose):
    """Choices that only lead elsewhere, so the key that opened them may come again at once."""

    BOUNDARY = PAGE


class Confirm(Choose):
    """A question whose first answer is the safe one. `then` is called only on a yes."""

    def __init__(
        self, title: str, said: str, no: str, yes: str, then: Callable[[], object]
    ) -> None:
        super().__init__(title, said, [Item("no", "n", no), Item("yes", "y", yes)])
        self._then = then

    def finish(self, result: str | None) -> None:
        agreed = self.is_active and result == "yes"
        super().finish(result)
        if agreed:
            self.app.call_next(self._then)


class Notice(Choose):
    def __init__(self, title: str, said: str) -> None:
        super().__init__(title, said, [Item("ok", "o", "OK")])
