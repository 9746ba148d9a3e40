"""The app at the far end of a link. It has colours of its own, and nothing of the host's."""

from collections.abc import Callable, Sequence
from functools import partial
from io import StringIO
from typing import cast

from msgspec.structs import replace
from rich.console import Console
from textual.driver import Driver
from textual.filter import LineFilter, Monochrome

from spite_tui.play.client import Client
from spite_tui.server.terminal import Terminal, lacks_unicode
from spite_tui.server.web.terminal import PageTerminal
from spite_tui.storage.settings import Settings
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.seat import look_back, sit_down
from spite_tui.ui.flows.surroundings import Surroundings
from spite_tui.ui.guest.colours import styles_for
from spite_tui.ui.guest.driver import RemoteDriver
from spite_tui.ui.guest.pacing import FramePacer
from spite_tui.ui.guest.page import PageControls
from spite_tui.ui.guest.sweeper import Sweeper
from spite_tui.ui.remote import mark_remote
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.terminal.colours import colour_depth
from spite_tui.ui.terminal.private import failure_of, leave_standard_streams
from spite_tui.ui.workers import Flow, in_worker

_MONOCHROME = Monochrome()
_SWEEPER = Sweeper()


class GuestApp(SeatApp):
    """`opening` puts up its first screen. It closes when its terminal ends."""

    IS_GUEST = True

    def __init__(
        self, terminal: Terminal, settings: Settings, opening: Callable[["GuestApp"], object]
    ) -> None:
        self._opening = opening
        self.terminal = terminal
        depth = colour_depth(terminal.environment)
        driver = cast("type[Driver]", partial(RemoteDriver, terminal))
        super().__init__(settings, depth=depth, driver=driver)
        self.no_color = "NO_COLOR" in terminal.environment
        self.console = Console(
            color_system=depth,
            file=StringIO(),
            force_terminal=True,
            legacy_windows=False,
            no_color=False,
        )
        # A traceback shows local variables, and so this guest's hand.
        self.error_console = Console(quiet=True)
        leave_standard_streams(self)
        mark_remote(self)
        self.pacer = FramePacer(self, terminal)
        self._page = PageControls(self, terminal) if isinstance(terminal, PageTerminal) else None

    async def attend(self) -> None:
        """Run until the player quits or the terminal ends. Raises what made the app fail."""
        with _SWEEPER.visit():
            await self.run_async(size=self.terminal.window)
        if failure := failure_of(self):
            raise failure

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own monochrome filter follows the host's environment.
        filters = [one for one in super().get_line_filters() if not isinstance(one, Monochrome)]
        if self.no_color:
            filters.append(_MONOCHROME)
        return [*filters, styles_for(self._depth)]

    def on_mount(self) -> None:
        self._opening(self)
        in_worker(self, self._exit_on_hangup)

    async def _exit_on_hangup(self) -> None:
        await self.terminal.ended()
        self.exit()

    def when_reached(self, then: Callable[[], object]) -> None:
        self.terminal.when_received(then)

    def frame_written(self) -> None:
        self.pacer.frame_written()
        if self._page:
            self._page.update()


class GuestScreens:
    """Shows a seat on each visit. A guest's settings last from one to the next, unsaved."""

    def __init__(self, speed: str | None = None) -> None:
        self._usual = Settings(speed=speed) if speed else Settings()
        self._settings: dict[int, Settings] = {}

    async def __call__(self, terminal: Terminal, client: Client, seat: int) -> None:
        settings = replace(self._usual, ascii_cards=lacks_unicode(terminal.environment))
        settings = self._settings.get(seat, settings)
        app = GuestApp(terminal, settings, partial(_take_seat, client))
        await app.attend()
        if app.settings is not settings:
            self._settings[seat] = app.settings


def _take_seat(client: Client, app: GuestApp) -> None:
    def surroundings() -> Surroundings:
        leave: list[Item[Flow]] = [Item(app.action_quit, "q", "Leave the table")]
        return Surroundings(lambda _: leave, lambda _: leave, partial(look_back, app))

    sit_down(app, client, surroundings)
