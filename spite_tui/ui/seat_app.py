"""The app for one place at a table, a guest's included: its theme, and which screen follows which in a game."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.color import Color
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen
from textual.worker import Worker

from spite_tui.play.finished import FinishedGame
from spite_tui.storage.settings import Settings
from spite_tui.ui.intent import HOLDS_INPUT, Gate
from spite_tui.ui.ordered_input import OrderedInput
from spite_tui.ui.palette import PALETTES, palette_for, textual_theme
from spite_tui.ui.terminal.colours import Depth
from spite_tui.ui.terminal.private import keep_locals_out_of_crashes
from spite_tui.ui.workers import in_worker
from spite_tui.words.glyphs import as_ascii

if TYPE_CHECKING:
    from spite_tui.play.client import Client
    from spite_tui.ui.dialogs import Item
    from spite_tui.ui.replay.visit import Visit
    from spite_tui.ui.table.board_screen import Wants
    from spite_tui.ui.table.screen import TableScreen

T = TypeVar("T")


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:  # noqa: ARG002
        return [Segment(as_ascii(text), style, control) for text, style, control in segments]


_ASCII = AsciiFilter()


class SeatApp(App[None]):
    """It knows a Client and nothing else of the table. Screens are imported as they open, for a quick start."""

    TITLE = "Spite & Malice"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    # Whether the settings dialog offers only what concerns this terminal.
    IS_GUEST = False
    _visit: "Visit | None" = None

    def __init__(
        self, settings: Settings, *, depth: Depth = "truecolor", driver: type[Driver] | None = None
    ) -> None:
        self.settings, self._depth = settings, depth
        super().__init__(driver_class=driver)
        self.ordered_input = OrderedInput(self, dispatch=super().on_event)
        keep_locals_out_of_crashes(self)
        self.animation_level = "none"
        for palette in PALETTES:
            self.register_theme(textual_theme(palette))
        self.set_reactive(SeatApp.theme, self._palette)
        self.stylesheet.set_variables(self.get_css_variables())

    # Input

    @property
    def gate(self) -> Gate:
        return self.ordered_input.gate

    async def on_event(self, event: events.Event) -> None:
        await self.ordered_input.handle(event)

    def on_unmount(self) -> None:
        self.ordered_input.close()

    def post_display_hook(self) -> None:
        self.ordered_input.notice_screen()
        self.frame_written()

    def frame_written(self) -> None:
        """At this machine, a frame that is written has been seen."""
        self.gate.shown()

    def start_flow(self, flow: Callable[[], Awaitable[object]]) -> Worker[None]:
        """Run a coroutine that awaits screens. Input waits for it, except while it awaits one."""

        async def run() -> None:
            await flow()

        return in_worker(self, run, HOLDS_INPUT)

    async def push_screen_wait(  # type: ignore[override]
        self, screen: Screen[T], *, mode: str | None = None
    ) -> T:
        return await self.ordered_input.result_of(screen, mode)

    # Looks

    @property
    def _palette(self) -> str:
        return palette_for(self.settings.theme, self._depth)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*([_ASCII] if self.settings.ascii_cards else []), *super().get_line_filters()]

    def change_settings(self, changes: Mapping[str, Any]) -> Settings:
        """Put the changes into effect. Raises ValueError, naming what is wrong."""
        self.settings = self.settings.changed(changes)
        self.theme = self._palette
        self.refresh_css(animate=False)
        if table := self.table_screen:
            table.restyle(self.settings)
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()
        return self.settings

    @property
    def table_screen(self) -> "TableScreen | None":
        from spite_tui.ui.table.screen import TableScreen

        return next(
            (screen for screen in self.screen_stack if isinstance(screen, TableScreen)), None
        )

    def go(self, screen: Screen[Any]) -> None:
        """Leave every open screen for a new one."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def sit(self, client: "Client") -> None:
        from spite_tui.ui.table.screen import TableScreen

        self.go(TableScreen(client, self.settings, self.gate))

    # What a subclass adds

    def menu_items(self) -> list["Item[str]"]:
        """More items for the menu at the table, before Quit."""
        return []

    def result_items(self) -> list["Item[str]"]:
        """More items for the end of a game or an exercise, after Review and Replay."""
        return []

    def chosen(self, item: str) -> None:
        """One of those items was chosen."""

    def play_on(self, game: FinishedGame, actions: int) -> None:
        """A replay asks for a practice game from that point. Only called if `can_play_on`."""

    @property
    def can_play_on(self) -> bool:
        return False

    @property
    def reviews_folder(self) -> Path | None:
        """Where reviews are stored, if anywhere."""
        return None

    # From screen to screen

    def on_wants(self, message: "Wants") -> None:
        if self._visit and self._visit.replay in self.screen_stack and message.what != "front":
            self._visit.open(message.what)
        elif table := self.table_screen:
            self._open(table, message.what)

    def _open(self, table: "TableScreen", what: str | None) -> None:
        from spite_tui.ui.table.over_table import ask_to_resign, ask_to_take_back, dialog_for

        if what == "front":
            table.pop_until_active()
        elif what == "settings":
            self.open_settings()
        elif what == "result":
            self._open_result(table)
        elif what in ("replay", "review") and (game := table.client.finished_game()):
            self.open_replay(
                game, review=what == "review", afterwards=partial(self._open_result, table)
            )
        elif what == "next":
            table.client.next_game()
        elif what == "quit":
            self.exit()
        elif what in ("resign", "practice"):
            self.start_flow(partial(ask_to_resign if what == "resign" else ask_to_take_back, table))
        elif what and (dialog := dialog_for(what, table, self.menu_items)):
            self.push_screen(dialog, partial(self._open, table) if what == "menu" else None)
        elif what not in (None, "back"):
            self.chosen(str(what))

    def _open_result(self, table: "TableScreen") -> None:
        from spite_tui.ui.table.result import ResultDialog

        if table.is_active and table.update.over:
            dialog = ResultDialog(
                table.update,
                self.result_items(),
                self.settings.keys,
                plain=self.settings.ascii_cards,
            )
            self.push_screen(dialog, partial(self._open, table))

    def open_settings(self) -> None:
        from spite_tui.ui.menus.settings import SettingsDialog

        self.push_screen(SettingsDialog(self.settings, self.change_settings, guest=self.IS_GUEST))

    def open_replay(
        self,
        game: FinishedGame,
        *,
        review: bool = False,
        afterwards: Callable[[], object] = lambda: None,
    ) -> None:
        from spite_tui.ui.replay.screen import ReplayScreen
        from spite_tui.ui.replay.visit import Visit

        def closed(play_on_from: int | None) -> None:
            self._visit = None
            afterwards() if play_on_from is None else self.play_on(game, play_on_from)

        own_seat = self.table_screen.update.view.seat if self.table_screen else None
        seat = game.setup.order[0] if own_seat is None else own_seat
        replay = ReplayScreen(game, self.settings, seat, can_play_on=self.can_play_on)
        self._visit = Visit(self, replay, self.gate, seat, self.reviews_folder)
        self.push_screen(replay, closed)
        if review:
            self._visit.open_review(as_home=True)
