"""The start menu of a profile, and where each of its items leads.

The other menus are imported as they open, so that this one comes up quickly.
"""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from spite_tui.profile.daily_result import DailyResult
from spite_tui.rules.house_rules import STANDARD
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.seating import Seating
from spite_tui.ui.flows.settings import open_settings
from spite_tui.ui.flows.surroundings import Items
from spite_tui.ui.menus.start import StartScreen
from spite_tui.ui.menus.start_items import continue_detail, today_detail
from spite_tui.ui.touch import help_title
from spite_tui.ui.workers import Flow

if TYPE_CHECKING:
    from spite_tui.ui.flows.exercises import ExerciseFlows
    from spite_tui.ui.flows.games import GameFlows

_FOR_A_NEWCOMER = "new here? learn to play in three minutes"


class Menus:
    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self.app = seating.app
        self._profile = seating.profile
        self._start: StartScreen | None = None
        self._profile.changes.subscribe(self._refresh)

    @cached_property
    def games(self) -> "GameFlows":
        from spite_tui.ui.flows.games import GameFlows

        return GameFlows(self._seating, self.main_menu)

    @cached_property
    def exercises(self) -> "ExerciseFlows":
        from spite_tui.ui.flows.exercises import ExerciseFlows

        return ExerciseFlows(self._seating, self.games)

    async def main_menu(self) -> None:
        self.show()

    def show(self) -> None:
        """Leave the table, if there is one, for the start menu."""
        self._seating.leave()
        self._start = self.start_screen(self._listed())
        self.app.go(self._start)
        self._start.call_after_refresh(self._use_idle_time)

    def start_screen(self, items: Items) -> StartScreen:
        return StartScreen(items)

    def _use_idle_time(self) -> None:
        if self._seating.table is None:
            self._profile.rating.assess_when_idle()
            if today := self._profile.overview().today:
                self._profile.daily.find_par(today)

    def _refresh(self) -> None:
        if self._start and self._start in self.app.screen_stack:
            self._start.show(self._listed())

    def _listed(self) -> Items:
        items = self.items()
        return [item._replace(value=partial(self._then_refresh, item.value)) for item in items]

    def items(self) -> Items:
        overview = self._profile.overview()
        today = today_detail(overview.today, self._profile.settings.bot)
        history = "resume, replay and review your games"
        if not overview.readable:
            history = "saved games cannot be read: open it to see why"

        items: list[Item[Flow]] = []
        if overview.newcomer:
            items.append(Item(self._first_lesson, "l", "Lesson", _FOR_A_NEWCOMER))
        elif detail := continue_detail(overview):
            items.append(Item(self._continue, "c", "Continue", detail))
        items.append(Item(self._new_game, "n", "New game", "two to four seats, people and bots"))
        items.append(Item(self._today, "t", "Today's deal", today))
        if self._seating.hosting:
            items.append(
                Item(self._new_hosted_game, "f", "Play a friend elsewhere", "by a link, or by ssh")
            )
        items.append(Item(self.puzzles, "p", "Puzzles", "from easy to hard, and your own mistakes"))
        if not overview.newcomer:
            items.append(Item(self._lessons, "l", "Lesson", "how to play, and how to play well"))
        items += [
            Item(self._history, "h", "History", history),
            Item(self._statistics, "s", "Statistics", "your rating and results"),
            Item(partial(open_settings, self.app), "o", "Settings"),
            Item(self._help, "?", help_title(self.app)),
            Item(self.app.action_quit, "q", "Quit"),
        ]
        return items

    async def _then_refresh(self, flow: Flow) -> None:
        """Another terminal may have played meanwhile, and it announces nothing."""
        await flow()
        self._refresh()

    async def _continue(self) -> None:
        await self.games.follow(self._profile.dealer.resume_latest())

    async def _new_game(self, *, hosting: bool = False) -> None:
        from spite_tui.ui.menus.draft import Draft
        from spite_tui.ui.menus.new_game import NewGameDialog

        # If the player thinks better of the deal, the dialog comes back as they left it.
        draft = Draft(self._profile.preferences, hosting=hosting)
        while record := await self.app.push_screen_wait(NewGameDialog(draft)):
            if await self.games.follow(self._profile.dealer.deal(record)):
                return

    async def _new_hosted_game(self) -> None:
        await self._new_game(hosting=True)

    async def _today(self) -> None:
        answer = self._profile.daily.open()
        if isinstance(answer, DailyResult):
            await self.games.show_daily(answer.deal_code)
        else:
            await self.games.follow(answer)

    async def puzzles(self) -> None:
        await self.exercises.choose_puzzles()

    async def _first_lesson(self) -> None:
        await self.exercises.open_lesson()

    async def _lessons(self) -> None:
        await self.exercises.course.choose_lesson()

    async def _history(self) -> None:
        from spite_tui.ui.flows.history import HistoryFlows

        await HistoryFlows(self._seating, self.games).open()

    async def _statistics(self) -> None:
        from spite_tui.ui.menus.statistics import StatisticsDialog

        rating = self._profile.rating
        rating.assess()
        dialog = StatisticsDialog(self._profile.statistics(), rating.progress, rating.waiting)

        def refresh() -> None:
            rating.assess()
            dialog.show_progress(rating.progress, rating.waiting)

        with self._profile.changes.listening(refresh):
            await self.app.push_screen_wait(dialog)

    async def _help(self) -> None:
        from spite_tui.ui.table.pages import HelpDialog

        await self.app.push_screen_wait(HelpDialog(STANDARD, 2, self.app.settings.keys))
