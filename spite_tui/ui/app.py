"""The application: settings, saved games, and which page is in front."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter

from spite_tui.play.game import Game
from spite_tui.play.record import Record
from spite_tui.play.store import MovedElsewhereError
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings, save_settings
from spite_tui.ui.gestures import Clicks
from spite_tui.ui.palette import PALETTES, palette_for
from spite_tui.ui.screens.page import Page
from spite_tui.ui.screens.table import TableScreen
from spite_tui.words.glyphs import as_ascii

QUIT_KEYS = ("ctrl+q", "ctrl+c")
RETRY_SAVING = 3.0


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:  # noqa: ARG002
        return [Segment(as_ascii(text), style, control) for text, style, control in segments]


_ASCII = AsciiFilter()


class SpiteApp(App[None]):
    TITLE = "Spite & Malice"
    CSS_PATH = "spite.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding(",".join(QUIT_KEYS), "quit", priority=True)]

    def __init__(self, games: SavedGames, settings: Settings, settings_file: Path, first: Record | None = None) -> None:
        self.games, self.settings, self._settings_file = games, settings, settings_file
        self.clicks = Clicks()
        self._first = first
        self._games_in_hand: list[Game] = []
        self._sixteen_colours = False
        super().__init__()
        if self.console.color_system in ("standard", "windows"):
            self._sixteen_colours = True
            self.stylesheet.set_variables(self.get_css_variables())

    @property
    def palette(self) -> str:
        return palette_for(self.settings.theme, sixteen_colours=self._sixteen_colours)

    @property
    def unsaved(self) -> list[Game]:
        return [game for game in self._games_in_hand if game.unsaved_because]

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | PALETTES[self.palette]

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([_ASCII] if self.settings.ascii_cards else [])]

    def on_mount(self) -> None:
        if self._first:
            self.play(self._first)
        else:
            self.open_menu()
        self.set_interval(RETRY_SAVING, self.catch_up)

    def on_unmount(self) -> None:
        for game in self.unsaved:
            with suppress(MovedElsewhereError):
                game.catch_up()

    async def on_event(self, event: events.Event) -> None:
        """Input goes straight to the page in front, so a burst of it is taken in order and none is left behind."""
        is_input = isinstance(event, events.InputEvent) and not event.is_forwarded
        quits = isinstance(event, events.Key) and event.key in QUIT_KEYS
        if is_input and not quits and self.screen_stack and isinstance(page := self.screen, Page) and page.takes(event):
            await page.receive(event)
        else:
            await super().on_event(event)

    def go(self, page: Page) -> None:
        """Leave every open page for a new one."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(page)

    def open_menu(self) -> None:
        from spite_tui.ui.screens.menu import MenuScreen

        self.go(MenuScreen())

    def play(self, record: Record) -> None:
        self.catch_up()
        # A game that could not be saved is further on than its stored record.
        ahead = (game for game in self.unsaved if record.id is not None and game.record.id == record.id)
        self.sit_at(next(ahead, None) or Game(record, self.games))

    def sit_at(self, game: Game) -> None:
        game.drop_curtain()
        self._games_in_hand = list(dict.fromkeys([*self.unsaved, game]))
        self.go(TableScreen(game))

    def catch_up(self) -> None:
        tables = {page.game: page for page in self.screen_stack if isinstance(page, TableScreen)}
        for game in self.unsaved:
            if game in tables:
                tables[game].catch_up()
            else:
                with suppress(MovedElsewhereError):
                    game.catch_up()
                if not game.unsaved_because:
                    # A menu in front lists the game as not saved.
                    self.screen.post_message(events.ScreenResume())

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        """They take effect even if they cannot be saved, which raises BadFileError."""
        self.settings = self.settings.changed(changes)
        self.refresh_css(animate=False)
        for page in self.screen_stack:
            if isinstance(page, Page):
                page.restyle()
        save_settings(self._settings_file, changes)
