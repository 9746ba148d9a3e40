"""The start menu. It lists what the app gives it, and the app hears what is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Center
from textual.message import Message
from textual.widgets import OptionList

from spite_tui.ui.dialogs import BACKDROP, Item, Menu, Page
from spite_tui.ui.menus.title import Title

_AIM = "Empty your payoff pile first, and keep them from emptying theirs."


class StartScreen(Page[None]):
    DEFAULT_CLASSES = BACKDROP
    DEFAULT_CSS = """
    StartScreen { align: center middle; overflow: hidden hidden; }
    StartScreen Menu, StartScreen Menu:focus {
        width: 74;
        max-width: 100%;
        max-height: 100vh;
        padding: 0 1;
        border: round $faint;
    }
    """

    @dataclass
    class Chosen(Message):
        item: str

    class Uncovered(Message):
        """A dialog over it has closed, so its items may be out of date."""

    def __init__(self, items: Sequence[Item], *, plain: bool) -> None:
        super().__init__()
        self._title, self._menu = Title(), Menu(items)
        self._title.shown, self._title.plain = _AIM, plain
        self._covered = False

    def compose(self) -> ComposeResult:
        yield from (self._title, Center(self._menu))

    def show(self, items: Sequence[Item], *, plain: bool) -> None:
        self._title.plain = plain
        if items != self._menu.items:
            under_cursor = self._menu.highlighted_option
            self._menu.show(items, under_cursor.id if under_cursor else None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and event.option_id:
            self.post_message(self.Chosen(event.option_id))

    def on_screen_suspend(self) -> None:
        self._covered = True

    def on_screen_resume(self) -> None:
        if self._covered:
            self.post_message(self.Uncovered())
