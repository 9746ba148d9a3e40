"""The app of `spite watch`: one game between bots, and the pages that open over it."""

from textual.driver import Driver

from spite_tui.play.exhibition import Exhibition
from spite_tui.rules.reducer import events_of
from spite_tui.rules.view import view
from spite_tui.storage.settings import Settings
from spite_tui.ui.dialogs.reference import Reference
from spite_tui.ui.flows.seat import look_back
from spite_tui.ui.replay.exhibition import ExhibitionScreen
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.table.board_screen import DialogKind
from spite_tui.ui.table.pages import HelpDialog, LogDialog, StacksDialog
from spite_tui.ui.terminal.colours import Depth
from spite_tui.words.commands import EXHIBITION_GUIDE, Keys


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
        self.push_screen(ExhibitionScreen(self._exhibition, self.settings, self._open))

    async def _open(self, kind: DialogKind) -> None:
        exhibition = self._exhibition
        if kind in (DialogKind.REPLAY, DialogKind.REVIEW):
            if game := exhibition.finished_game():
                await look_back(self, game, review=kind is DialogKind.REVIEW)
            return
        was_playing = not exhibition.paused
        exhibition.pause()
        await self.push_screen_wait(self._page(kind))
        if was_playing and not exhibition.failure:
            exhibition.play()

    def _page(self, kind: DialogKind) -> Reference:
        exhibition = self._exhibition
        setup = exhibition.record.setup
        if kind is DialogKind.LOG:
            return LogDialog(events_of(exhibition.steps), setup.voice(None), Keys())
        if kind is DialogKind.STACKS:
            return StacksDialog(view(exhibition.state, None), setup.names, Keys())
        return HelpDialog(setup.rules, len(setup.seats), Keys(), EXHIBITION_GUIDE)
