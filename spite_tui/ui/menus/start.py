"""The start menu. Each of its items carries the flow that it starts."""

from collections.abc import Sequence

from textual import on
from textual.app import ComposeResult
from textual.containers import Center
from textual.screen import Screen

from spite_tui.ui.dialogs import BACKDROP, Item, Menu
from spite_tui.ui.intent import PAGE
from spite_tui.ui.menus.title import Title
from spite_tui.ui.terminal.private import forget_rendered_lines
from spite_tui.ui.workers import Flow, StartFlow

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

    def __init__(self, items: Sequence[Item[Flow]], *, ascii_only: bool) -> None:
        super().__init__()
        self._title = Title()
        self._title.shown = _AIM
        self._title.plain = ascii_only
        self._menu = Menu(items)

    def compose(self) -> ComposeResult:
        yield self._title
        yield Center(self._menu)

    def show(self, items: Sequence[Item[Flow]], *, ascii_only: bool) -> None:
        self._title.plain = ascii_only
        self._menu.replace_items(items)

    @on(Menu.Chosen)
    def _start_flow(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.post_message(StartFlow(message.value))

    def on_unmount(self) -> None:
        forget_rendered_lines(self)
