"""The app at this machine: its start menu, and where each choice there or at the table leads.

Each menu is imported as it opens, for a quick start.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from spite_tui.play.record import Record, daily_code
from spite_tui.play.seats import Setup
from spite_tui.play.store import StoreError
from spite_tui.rules.house_rules import STANDARD
from spite_tui.storage.settings import Settings
from spite_tui.storage.summary import Summary
from spite_tui.ui.coached_app import CoachedApp
from spite_tui.ui.workers import in_worker

if TYPE_CHECKING:
    from spite_tui.storage.daily import Today
    from spite_tui.ui.dialogs import Item
    from spite_tui.ui.menus.start import StartScreen
    from spite_tui.ui.table.board_screen import Wants

LESSON_DONE = "lesson-done"
_WATCH_SAVING = 0.5


class SpiteApp(CoachedApp):
    _start: "StartScreen | None" = None
    # The deal whose par was last asked for.
    _par_for: str | None = None

    def _start_items(self) -> list["Item[str]"]:
        """To add one, list it here and give its id a place in `chosen`."""
        from spite_tui.storage.daily import Today
        from spite_tui.ui.dialogs import Item
        from spite_tui.ui.menus.start_items import continue_item, today_item

        latest, today, newcomer, history = None, None, False, "resume, replay and review your games"
        try:
            latest, today = self._latest(), Today.read(self.games)
            newcomer = not (self.unsaved or self.games.any_played() or self.games.note(LESSON_DONE))
        except StoreError:
            history = "saved games cannot be read: open it to see why"
        lesson = Item(
            "lesson", "l", "Lesson", f"{'new here? ' * newcomer}learn to play in three minutes"
        )
        items = [
            lesson if newcomer else continue_item(self.unsaved, latest),
            Item("new", "n", "New game", "two to four seats, people and bots"),
            today_item(today, self.settings.bot),
            Item("host", "f", "Play a friend elsewhere"),
            Item("puzzles", "p", "Puzzles", "from easy to hard, and your own mistakes"),
            None if newcomer else lesson,
            Item("history", "h", "History", history),
            Item("statistics", "s", "Statistics", "your rating and results"),
            Item("settings", "o", "Settings"),
            Item("help", "?", "Rules and keys"),
            Item("quit", "q", "Quit"),
        ]
        if today and today.score and not today.par:
            self.call_after_refresh(in_worker, self, partial(self._find_par, today))
        return list(filter(None, items))

    def chosen(self, item: str) -> None:
        ways: dict[str, Callable[[], object]] = {
            "continue": self._continue,
            "new": self._open_new_game,
            "host": self.open_new_hosted_game,
            "today": self._open_today,
            "lesson": self._open_lesson,
            "history": self.open_history,
            "puzzles": self.open_puzzles,
            "statistics": self.open_statistics,
            "settings": self.open_settings,
            "help": self._open_help,
            "quit": self.exit,
            # At the table
            "main-menu": self.open_menu,
            "invitations": self.open_invitations,
            "again": partial(self._deal_again, other_seat=False),
            "other-seat": partial(self._deal_again, other_seat=True),
            "next-puzzle": self.next_puzzle,
            "same-puzzle": partial(self.next_puzzle, same=True),
            "skip-puzzle": self.skip_puzzle,
            "beginner": lambda: self.play(Record(Setup.against("beginner", self.settings.name))),
        }
        with self.telling_failure():
            ways[item]()

    # The start menu

    def open_menu(self) -> None:
        from spite_tui.ui.menus.start import StartScreen

        self.leave_table()
        self._start = StartScreen(self._start_items(), plain=self.settings.ascii_cards)
        self.go(self._start)
        self._watch_saving(self._start, len(self.unsaved))
        self.assess_when_idle()

    def on_start_screen_chosen(self, message: "StartScreen.Chosen") -> None:
        self.chosen(message.item)

    def on_start_screen_uncovered(self) -> None:
        self._refresh_start()

    def _refresh_start(self) -> None:
        if self._start and self._start in self.screen_stack:
            self._start.show(self._start_items(), plain=self.settings.ascii_cards)

    def _watch_saving(self, start: "StartScreen", unsaved: int) -> None:
        if len(self.unsaved) != unsaved:
            self._refresh_start()
        if self.unsaved and start in self.screen_stack:
            self.set_timer(_WATCH_SAVING, partial(self._watch_saving, start, len(self.unsaved)))

    def games_changed(self) -> None:
        super().games_changed()
        self._refresh_start()

    def change_settings(self, changes: Mapping[str, Any]) -> Settings:
        try:
            return super().change_settings(changes)
        finally:
            self._refresh_start()

    def _latest(self) -> Summary | None:
        """The game for Continue."""
        waiting = self.games.resumable(len(self._playing_out) + 1)
        return next((game for game in waiting if game.id not in self._playing_out), None)

    def _continue(self) -> None:
        if self.unsaved and self.unsaved[-1].record.setup.hosted:
            self.open_hosted(self.unsaved[-1].record)
        elif self.unsaved:
            self.sit_at(self.unsaved[-1])
        elif latest := self._latest():
            self.open_stored(self.games.load(latest.id))
        else:
            self._refresh_start()

    def _open_new_game(self) -> None:
        self.start_flow(partial(self.choose_new_game, self.play, hosting=False))

    def _open_lesson(self) -> None:
        from spite_tui.coach.course.lesson import Lesson

        self.practise(Lesson.setup, Lesson())

    def _open_help(self) -> None:
        from spite_tui.ui.table.reference import HelpDialog

        self.push_screen(HelpDialog(STANDARD, 2, self.settings.keys))

    # Today's deal

    def _open_today(self) -> None:
        from spite_tui.storage.daily import Today
        from spite_tui.ui.menus.today import TodayDialog

        fresh = Record(Setup.against(self.settings.bot, self.settings.name), daily_code())
        if unsaved := [
            table for table in self.unsaved if table.record.deal_code == fresh.deal_code
        ]:
            self.sit_at(unsaved[0])
            return
        today, known = Today(fresh.deal_code, None, 0), False
        # Where nothing can be read it is dealt all the same, and the table says that it is not saved.
        with suppress(StoreError):
            today, known = Today.read(self.games), self.games.is_known(fresh.deal_code)
        if (game := today.game) and today.score:
            self.push_screen(
                TodayDialog(today), lambda deed: self.do_with(game, deed) if deed else None
            )
            in_worker(self, partial(self._find_par, today))
        elif game:
            self.open_stored(self.games.load(game.id))
        elif known and (under_way := self.games.under_way(fresh.deal_code)):
            self.open_stored(under_way[0])
        elif known:
            said = "Its cards have been shown here already, so it would be a practice game."
            self.confirm(
                "Today's deal", said, "Leave it", "Deal it as practice", partial(self.deal, fresh)
            )
        else:
            self.play(fresh)

    async def _find_par(self, today: "Today") -> None:
        from spite_tui.play.other_process import in_other_process
        from spite_tui.storage.daily import play_for_par

        if today.par or not today.game or self._par_for == today.deal_code:
            return
        self._par_for = today.deal_code
        if par := await in_other_process(partial(play_for_par, today.deal_code, today.game.setup)):
            self._show_par(today._replace(par=par))
        self._par_for = None

    def _show_par(self, today: "Today") -> None:
        from spite_tui.ui.menus.today import TodayDialog

        if today.keep_par(self.games):
            self._refresh_start()
        if isinstance(self.screen, TodayDialog) and self.screen.today.deal_code == today.deal_code:
            self.screen.show(today)

    # At the table

    @property
    def _in_lesson(self) -> bool:
        from spite_tui.coach.course.lesson import Lesson

        return isinstance(self.exercise, Lesson)

    def menu_items(self) -> list["Item[str]"]:
        from spite_tui.ui.dialogs import Item

        main_menu = Item("main-menu", "m", "Main menu", "closes the table" * bool(self.hosted))
        return [*self.hosting_items(), *self.puzzle_items(), main_menu]

    def result_items(self) -> list["Item[str]"]:
        from spite_tui.ui.dialogs import Item

        if self.exercise or self.hosted or not self.table:
            return [
                *[Item("beginner", "b", "Play the beginner bot")] * self._in_lesson,
                *self.menu_items(),
            ]
        record = self.table.record
        items = [
            Item("again", "a", "Same deal again", "as practice"),
            Item(
                "other-seat",
                "o",
                f"From the {'other' if len(record.setup.seats) == 2 else 'next'} seat",
                "as practice",
            ),
        ]
        if (
            record.deal_code == daily_code()
            and record.setup.solo is not None
            and not self.table.unsaved_because
        ):
            items.append(Item("today", "t", "Today's deal", "par, your streak, a line to share"))
        return [*items, *self.menu_items()]

    def on_wants(self, message: "Wants") -> None:
        """Textual calls SeatApp's handler too."""
        if message.what == "result" and self._in_lesson:
            with suppress(StoreError):
                self.games.keep_note(LESSON_DONE, "yes")

    def _deal_again(self, *, other_seat: bool) -> None:
        if self.table:
            self.deal(self.table.record.again(other_seat=other_seat))
