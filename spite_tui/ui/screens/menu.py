"""The start menu."""

from functools import partial
from typing import Any

from textual.geometry import Region, Size

from spite_tui.play.record import Record, Setup, daily_code
from spite_tui.play.store import StoreError
from spite_tui.rules.house_rules import STANDARD
from spite_tui.storage.summary import Summary
from spite_tui.ui.canvas import Span, button
from spite_tui.ui.screens.history import HistoryScreen, StatisticsScreen
from spite_tui.ui.screens.lesson import LESSON_DONE, LessonScreen
from spite_tui.ui.screens.new_game import NewGameScreen
from spite_tui.ui.screens.reference import HelpScreen
from spite_tui.ui.screens.settings import SettingsScreen
from spite_tui.ui.screens.sheets import BLANK, SheetPage, paragraph
from spite_tui.ui.widgets.banner import HEIGHT, Banner
from spite_tui.ui.widgets.bars import Line
from spite_tui.ui.widgets.sheet import Item, Row

_LISTED = 4


class MenuScreen(SheetPage):
    DEFAULT_CLASSES = ""
    WIDTH = 76

    def __init__(self) -> None:
        super().__init__()
        self._banner = Banner()
        self._banner.show("Empty your payoff pile first, and keep them from emptying theirs.")

    def places(self, size: Size) -> dict[Any, Region]:
        sheet = self.place_sheet(Region(0, HEIGHT, size.width, size.height - HEIGHT))
        gap = min(sheet.y - HEIGHT, 1)
        return {self._banner: Region(0, sheet.y - HEIGHT - gap, size.width, HEIGHT), self._sheet: sheet}

    def on_screen_resume(self) -> None:
        self.reload()

    def rows(self, width: int) -> list[Row]:
        app = self.spite
        try:
            waiting = app.games.resumable(_LISTED + 1)
            newcomer = not (app.unsaved or app.games.any_played() or app.games.note(LESSON_DONE))
            rows = self._waiting(waiting)
        except StoreError as error:
            newcomer, rows = False, [*paragraph(f"Saved games cannot be read: {error}", width, "alarm"), BLANK]
        lesson = Item("Lesson", "learn to play in three minutes", lambda: app.go(LessonScreen()))
        playing = [
            Item("New game", "against a bot or a friend", lambda: app.push_screen(NewGameScreen())),
            Item("Today's deal", f"the same cards for everyone, against {app.settings.bot}", self._daily),
        ]
        return [
            *(
                Item("Continue", f"NOT SAVED: {game.record.setup.title}", partial(app.sit_at, game))
                for game in reversed(app.unsaved)
            ),
            *rows,
            *([lesson._replace(detail=f"new here? {lesson.detail}"), *playing] if newcomer else [*playing, lesson]),
            Item("History", "resume, replay and review games", lambda: app.push_screen(HistoryScreen())),
            Item("Statistics", pick=lambda: app.push_screen(StatisticsScreen())),
            Item("Settings", pick=lambda: app.push_screen(SettingsScreen())),
            Item("Rules and keys", pick=lambda: app.push_screen(HelpScreen(STANDARD))),
            Item("Quit", pick=app.exit),
        ]

    def _waiting(self, games: list[Summary]) -> list[Row]:
        rows: list[Row] = [
            Item(
                "  or" if at else "Continue",
                ", ".join(
                    filter(None, (game.setup.title, "next game" if game.outcome else game.standing, game.remarks))
                ),
                partial(self._resume, game.id),
            )
            for at, game in enumerate(games[:_LISTED])
        ]
        more = (Span("  History lists more unfinished games.", "soft"),)
        return [*rows, more if len(games) > _LISTED else BLANK] if rows else []

    def _resume(self, game_id: int) -> None:
        self.spite.play(self.spite.games.load(game_id))

    def _daily(self) -> None:
        settings = self.spite.settings
        fresh = Record(Setup.against(settings.bot, settings.name), daily_code())
        self.spite.play(next(iter(self.spite.games.under_way(fresh.deal_code)), fresh))

    def footer(self) -> Line:
        return (Span("↑ ↓", "bold gold"), Span(" choose  "), *button("Enter", "open", "enter"))

    async def command(self, name: str) -> None:
        if name == "help":
            self.app.push_screen(HelpScreen(STANDARD))
        elif name != "escape":
            await super().command(name)
