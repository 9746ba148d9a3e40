"""A guest's app: one seat, in the guest's own colours, and never further ahead than their link can carry."""

import asyncio
import gc
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from io import StringIO
from typing import cast

from rich.console import Console
from textual.driver import Driver
from textual.filter import LineFilter, Monochrome

from spite_tui.play.client import Client
from spite_tui.server.link import Link
from spite_tui.storage.settings import Settings
from spite_tui.ui.dialogs import Item
from spite_tui.ui.flows.seat import look_back, sit_down
from spite_tui.ui.flows.surroundings import Surroundings
from spite_tui.ui.guest.colours import styles_for
from spite_tui.ui.guest.driver import LinkDriver
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.terminal.colours import colour_depth
from spite_tui.ui.terminal.private import failure_of, leave_standard_streams
from spite_tui.ui.workers import Flow, in_worker

_MONOCHROME = Monochrome()
# Seconds for which keys are kept off a screen that the guest's ssh has not yet said it has.
_LONGEST_LAG = 60.0


class GuestApp(SeatApp):
    IS_GUEST = True

    def __init__(self, link: Link, client: Client, settings: Settings) -> None:
        environment = link.environment
        self._link, self._client = link, client
        driver = cast("type[Driver]", partial(LinkDriver, link))
        super().__init__(settings, depth=colour_depth(environment), driver=driver)
        self.no_color = "NO_COLOR" in environment
        self.console = Console(
            color_system=self._depth,
            file=StringIO(),
            force_terminal=True,
            legacy_windows=False,
            no_color=False,
        )
        # A traceback shows local variables, and so this guest's hand.
        self.error_console = Console(quiet=True)
        leave_standard_streams(self)
        self.gate.lag = _LONGEST_LAG
        self._held = self._frame_dropped = False
        self._receipt_for = 0

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own monochrome filter follows the host's environment.
        usual = [
            line_filter
            for line_filter in super().get_line_filters()
            if not isinstance(line_filter, Monochrome)
        ]
        return [*usual, *[_MONOCHROME] * self.no_color, styles_for(self._depth)]

    def on_mount(self) -> None:
        sit_down(self, self._client, self._surroundings)
        in_worker(self, self._go_with_the_link)

    def _surroundings(self) -> Surroundings:
        leave: list[Item[Flow]] = [Item(self.action_quit, "q", "Leave the table")]
        return Surroundings(lambda _: leave, lambda _: leave, partial(look_back, self))

    async def _go_with_the_link(self) -> None:
        await self._link.ended.wait()
        self.exit()

    def frame_written(self) -> None:
        if self._held:
            self._frame_dropped = True
            return
        if self.gate.unshown not in (0, self._receipt_for):
            self._receipt_for = self.gate.unshown
            self._link.when_received(partial(self._frame_received, self._receipt_for))
        if self._link.behind:
            self._held = True
            in_worker(self, self._hold_frames)

    def _frame_received(self, surprises: int) -> None:
        if surprises == self.gate.unshown:
            self._receipt_for = 0
            self.gate.shown()

    async def _hold_frames(self) -> None:
        """Paint nothing until the guest has caught up, and then only how the screen stands by then."""
        with self.batch_update():
            await self._link.caught_up()
        self._held = False
        if self._frame_dropped:
            self._frame_dropped = False
            self.screen.refresh()
        self.screen.check_idle()


class GuestScreens:
    """Runs an app for each visit. A guest's settings last from one to the next, and are written nowhere."""

    def __init__(self, speed: str | None = None) -> None:
        self._usual = Settings(speed=speed) if speed else Settings()
        self._settings: dict[int, Settings] = {}

    async def __call__(self, link: Link, client: Client, seat: int) -> None:
        settings = self._settings.get(seat) or replace(
            self._usual, ascii_cards=_lacks_unicode(link.environment)
        )
        app = GuestApp(link, client, settings)
        await app.run_async(size=link.window)
        if app.settings is not settings:
            self._settings[seat] = app.settings
        # An app is a heap of cycles. Left to pile up, they would scatter the memory of a table that is held for days.
        asyncio.get_running_loop().call_later(0.1, gc.collect)
        if failure := failure_of(app):
            raise failure


def _lacks_unicode(environment: Mapping[str, str]) -> bool:
    """Most terminals are UTF-8, so only a locale that was sent says otherwise."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "UTF-8")
    return "utf8" not in locale.lower().replace("-", "")
