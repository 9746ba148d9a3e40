"""Every saved game, latest first, above what can be done with the one under the cursor."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.coordinate import Coordinate
from textual.widgets import DataTable, OptionList, Static

from spite_tui.storage.summary import Summary
from spite_tui.ui.dialogs import Dialog, Item, Menu, text
from spite_tui.ui.menus.form import MENU_STYLES
from spite_tui.words.cards import counted
from spite_tui.words.names import printable, shortened
from spite_tui.words.rulebook import house_rules

# DataTable measures every row that it is given, so a long history goes to it a page at a time.
PAGE = 100


def deeds(game: Summary) -> list[Item]:
    """What can be done with a game."""
    if not game.readable:
        return []
    remove = [Item("remove", "x", "Remove")] * game.removable
    if game.outcome is None:
        counts = game.setup.solo is not None and not (game.practice or game.imported)
        return [Item("resume", "r", "Resume"), *([Item("give-up", "g", "Give up")] if counts else remove)]
    return [
        Item("review", "v", "Review"),
        Item("replay", "r", "Replay"),
        Item("again", "a", "Same deal again"),
        Item("other-seat", "o", "From the other seat" if len(game.setup.seats) == 2 else "From the next seat"),
        *[Item("resume", "s", "Score sheet")] * bool(game.match and not game.hosted),
        *remove,
    ]


class _Games(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "cursor_down"),
        Binding("k", "cursor_up"),
        Binding("space", "select_cursor"),
        Binding("home,ctrl+home", "screen.go_to(0)"),
        Binding("end,ctrl+end", "screen.go_to(-1)"),
    ]


class HistoryDialog(Dialog[None]):
    """`do` is given a game and the id of one of its deeds. `todays` are the ids of the games of today's deal."""

    CSS_PATH = MENU_STYLES
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab,shift+tab", "app.focus_next", priority=True)]
    FOOTER = "↑ ↓ choose  Tab what to do  Esc back"

    def __init__(self, games: Sequence[Summary], todays: Collection[int], do: Callable[[Summary, str], object]) -> None:
        super().__init__("History")
        self._games, self._todays, self._do = games, todays, do
        self._table, self._menu, self._facts = _Games(cursor_type="row"), Menu([]), Static(classes="rest")
        self._empty = text("No games yet.")
        self._at, self._page = 0, range(0)
        self._marked: int | None = None
        self._drawn_for = 0

    def body(self) -> ComposeResult:
        yield from (self._empty, self._table, Horizontal(self._menu, self._facts, id="deeds"))

    def on_mount(self) -> None:
        self.show(self._games)

    def on_resize(self) -> None:
        if self._drawn_for != self._width:
            self.show(self._games)

    def show(self, games: Sequence[Summary]) -> None:
        """List these games, with the cursor on the same one as before if that is still there."""
        before = self._games[self._at].id if self._games else None
        self._games, self._page, self._drawn_for = games, range(0), self._width
        self.set_class(not games, "empty")
        self.query_one("#frame").border_title = Content(
            f"History: {counted(len(games), 'game')}" if games else "History"
        )
        if games:
            self.set_focus(self._table)
            self.action_go_to(
                next((at for at, game in enumerate(games) if game.id == before), min(self._at, len(games) - 1))
            )

    def action_go_to(self, at: int) -> None:
        self._at = at % len(self._games)
        if self._at not in self._page:
            self._fill()
        row = self._at - self._first_row
        for marked, mark in ((self._marked, ""), (row, "►")):
            if marked is not None:
                self._table.update_cell_at(Coordinate(marked, 0), Text(mark))
        self._marked = row
        self._table.move_cursor(row=row)
        game = self._games[self._at]
        self._menu.show(deeds(game))
        self._menu.can_focus = game.readable
        self._facts.update(self._describe(game))

    @property
    def _width(self) -> int:
        return min(self.app.size.width, 124)

    @property
    def _first_row(self) -> int:
        """The place in the whole list that the table's first row stands for."""
        return max(self._page.start - 1, 0)

    def _fill(self) -> None:
        """The cursor's page, between rows that lead to the pages before and after it."""
        start, table = self._at // PAGE * PAGE, self._table
        self._page, self._marked = range(start, min(start + PAGE, len(self._games))), None
        number, when = len(str(max(game.id for game in self._games))), 16 if self._width > 100 else 5
        rest = max(self._width - 19 - max(number, 2) - when, 30)
        widths = [1, max(number, 2), when, rest * 35 // 100, rest * 40 // 100, rest * 25 // 100]
        table.clear(columns=True)
        for label, width in zip(("", "No", "When", "Players", "Standing", "Notes"), widths, strict=True):
            table.add_column(Text(label), width=width)
        rows = [["", "", "", "Later games…", "", ""]] * (start > 0)
        for game in self._games[start : self._page.stop]:
            time = game.when if when > 5 else game.when[5:10]
            rows.append(["", f"{game.id:>{widths[1]}}", time, game.setup.title, game.standing, self._remarks(game)])
        rows += [["", "", "", "Earlier games…", "", ""]] * (self._page.stop < len(self._games))
        table.add_rows([Text(shortened(cell, width)) for cell, width in zip(row, widths, strict=True)] for row in rows)

    def _remarks(self, game: Summary) -> str:
        return game.remarks.replace("daily", "today's deal" if game.id in self._todays else "daily deal")

    def _describe(self, game: Summary) -> Content:
        if not game.readable:
            return Content(f"Game {game.id} is from a newer version of spite, or damaged. It is kept as it is.")
        facts = [
            ", ".join(filter(None, (game.when, self._remarks(game)))),
            game.deal_code and f"Deal code: {shortened(printable(game.deal_code), 80)}",
            ", ".join(house_rules(game.setup.rules, len(game.setup.seats))),
        ]
        heading = f"{game.setup.title}: {game.standing}\n"
        return Content.assemble((heading, "bold"), ("\n".join(filter(None, facts)), "$soft"))

    def on_data_table_row_highlighted(self) -> None:
        # The cursor as it is now: turning a page has moved it since the message was sent.
        if self._games and (at := self._first_row + self._table.cursor_row) != self._at:
            self.action_go_to(at)

    def on_data_table_row_selected(self) -> None:
        self.focus_next()

    def on_key(self, event: events.Key) -> None:
        if self.focused is self._table and self._games:
            self._menu.choose_by_key(event)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and event.option_id:
            self._do(self._games[self._at], event.option_id)
