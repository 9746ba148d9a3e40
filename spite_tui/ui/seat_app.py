"""The base app, a guest's included: its input, its flows and its theme."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events, on
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen
from textual.worker import Worker

from spite_tui import SpiteError
from spite_tui.storage.settings import Settings
from spite_tui.ui.drawing.ascii_filter import ASCII_FILTER
from spite_tui.ui.drawing.palette import PALETTES, palette_for, textual_theme
from spite_tui.ui.input.intent import HOLDS_INPUT, Gate
from spite_tui.ui.input.ordered_input import OrderedInput
from spite_tui.ui.terminal.colours import Depth
from spite_tui.ui.terminal.private import keep_locals_out_of_crashes, leave_out_tooltips
from spite_tui.ui.workers import Flow, StartFlow, in_worker
from spite_tui.words.names import printable

if TYPE_CHECKING:
    from spite_tui.ui.table.screen import TableScreen

T = TypeVar("T")


class _Floor(Screen[None]):
    """Lies empty under every other screen."""

    def update_node_styles(self, animate: bool = True) -> None:
        """Do nothing as it resumes, since nothing on it is ever seen."""


class SeatApp(App[None], inherit_css=False):
    """It has no feature of its own: the apps on it own objects that have."""

    # The rest of Textual's is for features that are not used, and would be parsed at every start.
    DEFAULT_CSS = """
    SeatApp { background: $background; color: $foreground; }
    *:disabled:can-focus { opacity: 0.7; }
    """
    TITLE = "Spite & Malice"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    # Whether the settings dialog offers only what concerns this terminal.
    IS_GUEST = False
    # Whether it offers the level of bot to a guest too, who is then a club's member.
    PLAYS_BOTS = False

    def __init__(
        self, settings: Settings, *, depth: Depth = "truecolor", driver: type[Driver] | None = None
    ) -> None:
        self.settings = settings
        self._depth = depth
        self._has_own_theme = False
        super().__init__(driver_class=driver)
        self.ordered_input = OrderedInput(self, dispatch=super().on_event)
        keep_locals_out_of_crashes(self)
        leave_out_tooltips(self)
        self.animation_level = "none"
        for palette in PALETTES:
            self.register_theme(textual_theme(palette))
        self.set_reactive(SeatApp.theme, self._palette)
        self._has_own_theme = True
        self.stylesheet.set_variables(self.get_css_variables())

    def get_css_variables(self) -> dict[str, str]:
        """Textual first asks for those of its own theme, which take a while and are never used."""
        if self._has_own_theme:
            return super().get_css_variables()
        return {}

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

    def when_reached(self, then: Callable[[], object]) -> None:
        """Call back once the player's terminal is known to be there, as this machine's is."""
        then()

    # Flows

    def start_flow(self, flow: Flow) -> Worker[None]:
        """Input waits for a flow, except while it awaits a screen.

        A file or an address that cannot be used ends it with a notice.
        """

        async def run() -> None:
            try:
                await flow()
            except SpiteError as error:
                await self.tell("That could not be done", str(error))

        return in_worker(self, run, HOLDS_INPUT)

    @on(StartFlow)
    def _start_flow(self, message: StartFlow) -> None:
        self.start_flow(message.flow)

    async def tell(self, title: str, said: str) -> None:
        # Dialogs would delay a table's first frame.
        from spite_tui.ui.dialogs.choices import Notice

        await self.push_screen_wait(Notice(title, printable(said)))

    async def push_screen_wait(  # type: ignore[override]
        self, screen: Screen[T], *, mode: str | None = None
    ) -> T:
        return await self.ordered_input.result_of(screen, mode)

    # Looks

    @property
    def _palette(self) -> str:
        return palette_for(self.settings.theme, self._depth)

    def get_line_filters(self) -> Sequence[LineFilter]:
        if self.settings.ascii_cards:
            return [ASCII_FILTER, *super().get_line_filters()]
        return super().get_line_filters()

    def change_settings(self, changes: Mapping[str, Any]) -> Settings:
        """Put the changes into effect. Raises ValueError, naming what is wrong."""
        self.use_settings(self.settings.changed(changes))
        return self.settings

    def use_settings(self, settings: Settings) -> None:
        if settings == self.settings:
            return
        self.settings = settings
        self.theme = self._palette
        self.refresh_css(animate=False)
        for table in self._tables:
            table.restyle(settings)
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()

    # Screens

    def get_default_screen(self) -> Screen[None]:
        return _Floor()

    @property
    def _tables(self) -> list["TableScreen"]:
        # The start menu opens sooner without the table.
        from spite_tui.ui.table.screen import TableScreen

        return [screen for screen in self.screen_stack if isinstance(screen, TableScreen)]

    @property
    def table_screen(self) -> "TableScreen | None":
        """The table at which the player sits. A mistake that is tried again lies above it."""
        return next(iter(self._tables), None)

    def go(self, screen: Screen[Any]) -> None:
        """Leave every open screen for a new one."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    # Leaving

    def withdraw_request(self) -> None:
        """For a player who chooses to leave the table. A link that drops withdraws nothing."""
        if table := self.table_screen:
            table.client.withdraw_request()

    async def action_quit(self) -> None:
        self.withdraw_request()
        self.exit()
