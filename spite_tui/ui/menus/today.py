"""Today's deal, once it has been played."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from spite_tui.storage.daily import PAR_LEVEL, Today
from spite_tui.ui.dialogs import Choose, Item, Menu
from spite_tui.ui.menus.form import MENU_STYLES
from spite_tui.words.cards import counted

_COPY = Item("copy", "c", "Copy that line", "it names no card")


class TodayDialog(Choose[str]):
    """Its result is `review`, `replay` or `again`."""

    CSS_PATH = MENU_STYLES

    def __init__(self, today: Today) -> None:
        items = [
            _COPY,
            Item("review", "v", "Review", "mistakes and luck, with the reasons"),
            Item("replay", "r", "Replay", "move by move, every hand open"),
            Item("again", "a", "Same deal again", "as practice: your result stands"),
        ]
        super().__init__(f"Today's deal, {today.day}", "", items)
        self._facts, self._line, self._menu = (
            Static(classes="said"),
            Static(classes="share"),
            Menu(items),
        )
        self.today = today

    def body(self) -> ComposeResult:
        yield from (self._facts, self._line, self._menu)

    def on_mount(self) -> None:
        self.show(self.today)

    def show(self, today: Today) -> None:
        self.today, par = today, f"{PAR_LEVEL.capitalize()}, in your seat,"
        facts = {
            "You": f"{today.score} {today.terms}",
            "Par": f"{par} {today.par or 'is playing it now…'}",
            "Streak": f"{counted(today.streak, 'day')}; the next deal comes at midnight UTC",
        }
        lines = (
            Content.assemble((f"{label:8}", "bold $gold"), fact) for label, fact in facts.items()
        )
        self._facts.update(Content("\n").join(lines))
        self._line.update(Content(today.line_to_share))

    def choose(self, value: str) -> None:
        if value != _COPY.value:
            self.finish(value)
        else:
            self.app.copy_to_clipboard(self.today.line_to_share)
            self._menu.show(
                [_COPY._replace(detail="copied, if your terminal allows it"), *self._items[1:]]
            )
