"""The app of `spite watch`: one game between bots, and the pages that open over it."""

from textual.driver import Driver

from spite_tui.play.exhibition import Exhibition
from spite_tui.storage.settings import Settings
from spite_tui.ui.flows.seat import look_back
from spite_tui.ui.replay.exhibition import ExhibitionScreen
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.table.board_screen import DialogKind
from spite_tui.ui.terminal.colours import Depth


class ExhibitionApp(SeatApp):
    """It has no profile, so it can save nothing."""

    def __init__(
        self,
        exhibition: Exhibition,
        settings: Settings,
        *,
        depth: Depth = "truecolor",
        driver: type[Driver] | None = None,
    ) -> None:
        super().__init__(settings, depth=depth, driver=driver)
        self._exhibition = exhibition

    def on_mount(self) -> None:
        self._table = ExhibitionScreen(self._exhibition, self.settings, self._open)
        self.push_screen(self._table)

    async def _open(self, kind: DialogKind) -> None:
        exhibition = self._exhibition
        if kind in (DialogKind.REPLAY, DialogKind.REVIEW):
            if game := exhibition.finished_game():
                await look_back(self, game, review=kind is DialogKind.REVIEW)
            return
        was_playing = not exhibition.paused
        exhibition.pause()
        await self.push_screen_wait(self._table.page(kind))
        if was_playing and not exhibition.failure:
            exhibition.play()
