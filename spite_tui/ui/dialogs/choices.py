"""The small dialogs that are a few words and a menu."""

from collections.abc import Sequence
from typing import TypeVar

from textual import on
from textual.app import ComposeResult
from textual.geometry import Offset

from spite_tui.ui.dialogs.frame import Dialog, text
from spite_tui.ui.dialogs.menu import Item, Menu
from spite_tui.ui.input.intent import GRAVE, PAGE, QUESTION, is_within_reach

T = TypeVar("T")


class Choose(Dialog[T]):
    """A few choices. It closes with the value of the one taken."""

    BOUNDARY = QUESTION

    def __init__(self, title: str, said: str, items: Sequence[Item[T]]) -> None:
        super().__init__(title)
        self._said = said
        self.menu = Menu(items, spreads=True)

    def body(self) -> ComposeResult:
        if self._said:
            yield text(self._said, "said")
        yield self.menu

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
        if self._click is None or not self.menu.is_mounted:
            return
        frame = self.frame
        answers = self.menu.region
        if not is_within_reach(self._click, answers):
            return
        down = self._click.y + 2 - answers.y
        up = self._click.y - 1 - answers.bottom
        has_room_below = frame.region.bottom + down <= self.size.height
        # The style may be ahead of the layout, so this is not read from it.
        moved = frame.region.y - frame.virtual_region.y
        frame.styles.offset = (0, moved + (down if has_room_below else up))

    def action_close(self) -> None:
        self.finish(False)


class Notice(Choose[None]):
    def __init__(self, title: str, said: str) -> None:
        super().__init__(title, said, [Item(None, "o", "OK")])
