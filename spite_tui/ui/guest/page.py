"""What an app tells a browser's page beyond its picture: how to take a swipe, and when to type."""

from textual.widgets import Input

from spite_tui.server.web.messages import Controls, TextField
from spite_tui.server.web.terminal import PageTerminal
from spite_tui.ui.dialogs.frame import Dialog
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.table.screen import TableScreen
from spite_tui.ui.touch import mark_touch_only


class PageControls:
    def __init__(self, app: SeatApp, terminal: PageTerminal) -> None:
        self._app = app
        self._terminal = terminal
        app.gate.focusing_click_counts = True
        terminal.on_typed = self._typed
        if terminal.touch_only:
            mark_touch_only(app)
            # The page sends a turn of the wheel for each row that a finger moves.
            app.scroll_sensitivity_y = 1

    def update(self) -> None:
        scrolls = not isinstance(self._app.screen, TableScreen)
        self._terminal.show_controls(Controls(swipe_scrolls=scrolls, field=self._field()))

    def _field(self) -> TextField | None:
        line = self._app.focused
        if not (self._terminal.touch_only and isinstance(line, Input)):
            return None
        title = line.query_ancestor(Dialog).frame.border_title
        return TextField(
            region=line.region,
            label=title or "",
            placeholder=line.placeholder,
            value=line.value,
            longest=line.max_length or 0,
        )

    def _typed(self, text: str) -> None:
        self._app.call_later(self._submit, text)

    async def _submit(self, text: str) -> None:
        """Text goes only into a field. It is never keys, so it cannot become a move."""
        line = self._app.focused
        if isinstance(line, Input):
            line.value = " ".join(text.split())[: line.max_length or None]
            await line.action_submit()
