"""Keeps an app from getting further ahead than its terminal's link can carry."""

from functools import partial

from spite_tui.server.terminal import Terminal
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.workers import in_worker

# Seconds for which keys are kept off a screen that the far end has not yet said it has.
_LONGEST_LAG = 60.0


class FramePacer:
    def __init__(self, app: SeatApp, terminal: Terminal) -> None:
        self.is_holding = False
        self._app = app
        self._terminal = terminal
        self._frame_dropped = False
        self._receipt_for = 0
        app.gate.lag = _LONGEST_LAG

    def frame_written(self) -> None:
        if self.is_holding:
            self._frame_dropped = True
            return
        unshown = self._app.gate.unshown
        if unshown not in (0, self._receipt_for):
            self._receipt_for = unshown
            self._terminal.when_received(partial(self._frame_received, unshown))
        if self._terminal.behind:
            self.is_holding = True
            in_worker(self._app, self._hold_frames)

    def _frame_received(self, surprises: int) -> None:
        if surprises == self._app.gate.unshown:
            self._receipt_for = 0
            self._app.gate.shown()

    async def _hold_frames(self) -> None:
        """Paint nothing until the guest has caught up, and then only how the screen stands."""
        with self._app.batch_update():
            await self._terminal.caught_up()
        self.is_holding = False
        if self._frame_dropped:
            self._frame_dropped = False
            self._app.screen.refresh()
        self._app.screen.check_idle()
