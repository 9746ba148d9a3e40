"""A guest's app: one seat, and nothing of the host's."""

from dataclasses import replace
from functools import partial

from spite_tui.play.client import Client
from spite_tui.server.terminal import Terminal
from spite_tui.storage.settings import Settings
from spite_tui.ui.dialogs import Item
from spite_tui.ui.flows.seat import look_back, sit_down
from spite_tui.ui.flows.surroundings import Surroundings
from spite_tui.ui.guest.remote_app import RemoteApp, lacks_unicode
from spite_tui.ui.workers import Flow


class GuestApp(RemoteApp):
    IS_GUEST = True

    def __init__(self, terminal: Terminal, client: Client, settings: Settings) -> None:
        super().__init__(terminal, settings)
        self._client = client

    def on_mount(self) -> None:
        sit_down(self, self._client, self._surroundings)

    def _surroundings(self) -> Surroundings:
        leave: list[Item[Flow]] = [Item(self.action_quit, "q", "Leave the table")]
        return Surroundings(lambda _: leave, lambda _: leave, partial(look_back, self))


class GuestScreens:
    """Runs an app for each visit. A guest's settings last from one to the next, unsaved."""

    def __init__(self, speed: str | None = None) -> None:
        self._usual = Settings(speed=speed) if speed else Settings()
        self._settings: dict[int, Settings] = {}

    async def __call__(self, terminal: Terminal, client: Client, seat: int) -> None:
        settings = replace(self._usual, ascii_cards=lacks_unicode(terminal.environment))
        settings = self._settings.get(seat, settings)
        app = GuestApp(terminal, client, settings)
        await app.attend()
        if app.settings is not settings:
            self._settings[seat] = app.settings
