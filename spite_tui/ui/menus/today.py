"""A day's deal, once it has been played."""

from collections.abc import Sequence
from datetime import date

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.profile.daily_result import NO_PAR, PAR_LEVEL, DailyResult
from spite_tui.ui.dialogs.choices import Choose
from spite_tui.ui.dialogs.facts import Facts
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.menus.styles import MENU_STYLES
from spite_tui.ui.workers import Flow
from spite_tui.words.cards import counted


def daily_label(day: date, *, today: date) -> str:
    return "Today's deal" if day == today else "The day's deal"


class TodayDialog(Choose[Flow]):
    """Its first item copies the line to share, and leaves it open. `items` follow."""

    CSS_PATH = MENU_STYLES

    def __init__(self, result: DailyResult, items: Sequence[Item[Flow]], *, today: date) -> None:
        super().__init__(f"{daily_label(result.day, today=today)}, {result.day}", "", items)
        self._result = result
        self._today = today
        self._facts = Facts({}, classes="said")
        self._line = Static(classes="share")
        self._items = items
        self.menu.show(self._with_copy("it names no card"))

    def _with_copy(self, detail: str) -> list[Item[Flow]]:
        return [Item(self._copy, "c", "Copy that line", detail), *self._items]

    def body(self) -> ComposeResult:
        yield self._facts
        yield self._line
        yield self.menu

    def on_mount(self) -> None:
        self.show(self._result, today=self._today)

    def show(self, result: DailyResult, *, today: date) -> None:
        self._result = result
        streak = counted(result.streak, "day")
        if result.day == today:
            streak += "; the next deal comes at midnight"
        par = NO_PAR
        if result.par or result.awaits_par:
            par = f"{PAR_LEVEL.capitalize()}, in your seat, {result.par or 'is playing it now…'}"
        facts = {
            "You": f"{result.score} {result.terms}",
            "Par": par,
            "Streak": streak,
        }
        self._facts.show({label: Content(fact) for label, fact in facts.items()})
        self._line.update(Content(result.line_to_share))

    def choose(self, value: Flow) -> None:
        if value == self._copy:
            self.call_next(value)
        else:
            self.finish(value)

    async def _copy(self) -> None:
        self.app.copy_to_clipboard(self._result.line_to_share)
        self.menu.show(self._with_copy("copied, if your terminal allows it"))
