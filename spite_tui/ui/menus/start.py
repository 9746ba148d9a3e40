"""The start menu. Each of its items carries the flow that it starts."""

from collections.abc import Sequence

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Center
from textual.screen import Screen
from textual.widgets import Static

from spite_tui.ui.dialogs.frame import BACKDROP
from spite_tui.ui.dialogs.menu import Item, Menu
from spite_tui.ui.drawing.title import Title
from spite_tui.ui.input.intent import PAGE
from spite_tui.ui.terminal.private import forget_rendered_lines, skip_discarded_frames
from spite_tui.ui.workers import Flow, StartFlow


class Heading(Static):
    """Words in the place of the game's name."""

    rows = 3


class StartScreen(Screen[None]):
    BOUNDARY = PAGE
    DEFAULT_CLASSES = BACKDROP
    DEFAULT_CSS = """
    StartScreen { align: center middle; overflow: hidden hidden; }
    StartScreen Menu, StartScreen Menu:focus {
        width: 100;
        max-width: 100%;
        max-height: 100vh;
        padding: 0 1;
        border: round $faint;
    }
    """

    def __init__(self, items: Sequence[Item[Flow]], heading: Heading | None = None) -> None:
        super().__init__()
        self._title = heading or Title()
        self._menu = Menu(items, spreads=True)
        self._has_been_shown = False
        skip_discarded_frames(self)

    def compose(self) -> ComposeResult:
        yield self._title
        yield Center(self._menu)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Textual would apply the style sheets again to a screen that it has only just styled."""
        if not self._has_been_shown:
            self._has_been_shown = True
            event.refresh_styles = False

    def on_resize(self) -> None:
        self._menu.styles.max_height = self.size.height - self._title.rows

    def show(self, items: Sequence[Item[Flow]]) -> None:
        self._menu.replace_items(items)

    @on(Menu.Chosen)
    def _start_flow(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.post_message(StartFlow(message.value))

    def on_unmount(self) -> None:
        forget_rendered_lines(self)
