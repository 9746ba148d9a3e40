"""The start menu. It lists what the app gives it, and the app hears what is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Center
from textual.message import Message
from textual.screen import Screen

from spite_tui.ui.dialogs import BACKDROP, Item, Menu
from spite_tui.ui.intent import PAGE
from spite_tui.ui.menus.title import Title
from spite_tui.ui.terminal.private import forget_rendered_lines

_AIM = "Empty your payoff pile first, and keep them from emptying theirs."


class StartScreen(Screen[None]):
    BOUNDARY = PAGE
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

    def __init__(self, items: Sequence[Item[str]], *, plain: bool) -> None:
        super().__init__()
        self._title, self._menu = Title(), Menu(items)
        self._title.shown, self._title.plain = _AIM, plain
        self._covered = False

    def compose(self) -> ComposeResult:
        yield from (self._title, Center(self._menu))

    def show(self, items: Sequence[Item[str]], *, plain: bool) -> None:
        self._title.plain = plain
        if items != self._menu.items:
            self._menu.replace_items(items)

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.post_message(self.Chosen(message.value))

    def on_unmount(self) -> None:
        forget_rendered_lines(self)

    def on_screen_suspend(self) -> None:
        self._covered = True

    def on_screen_resume(self) -> None:
        if self._covered:
            self.post_message(self.Uncovered())
