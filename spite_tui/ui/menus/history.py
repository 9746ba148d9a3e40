"""Every saved game, latest first, above what can be done with the one under the cursor."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.coordinate import Coordinate
from textual.widgets import DataTable, Static

from spite_tui.storage.summary import Summary
from spite_tui.ui.dialogs import Dialog, Item, Menu
from spite_tui.ui.menus.form import MENU_STYLES
from spite_tui.words.cards import counted
from spite_tui.words.names import printable, shortened
from spite_tui.words.rulebook import house_rules

# DataTable measures every row that it is given, so a long history goes to it a page at a time.
PAGE = 100
_HEADINGS = (" ", "No", "When", "Players", "Standing", "Notes")


def deeds(game: Summary, *, waiting: bool) -> list[Item[str]]:
    """What can be done with a game. It is `waiting` if its match has a next game to be dealt."""
    if not game.readable:
        return []
    remove = [Item("remove", "x", "Remove")] * game.removable
    if game.outcome is None:
        counts = game.setup.solo is not None and not (game.practice or game.imported or game.hosted)
        return [
            Item("resume", "r", "Resume"),
            *([Item("give-up", "g", "Give up")] if counts else remove),
        ]
    return [
        *[Item("resume", "n", "Go on with the match")] * waiting,
        Item("review", "v", "Review"),
        Item("replay", "r", "Replay"),
        Item("again", "a", "Same deal again"),
        Item(
            "other-seat",
            "o",
            "From the other seat" if len(game.setup.seats) == 2 else "From the next seat",
        ),
        *[Item("resume", "s", "Score sheet")] * bool(game.match and not (game.hosted or waiting)),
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


class _Deeds(Menu[str]):
    """It shows a cursor only while it has the keys."""

    def on_focus(self) -> None:
        self.highlighted = self.highlighted or 0

    def on_blur(self) -> None:
        self.highlighted = None


class HistoryDialog(Dialog[None]):
    """One game or more. `do` is given a game and the id of one of its deeds. `todays` are the games of today's deal."""

    CSS_PATH = MENU_STYLES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,shift+tab", "app.focus_next", priority=True),
        Binding("escape", "back"),
    ]
    FOOTER = "↑ ↓ choose  Tab what to do  Esc back"

    def __init__(
        self,
        games: Sequence[Summary],
        todays: Collection[int],
        playing_out: Collection[int],
        do: Callable[[Summary, str], object],
        goes_on: Callable[[Summary], bool],
    ) -> None:
        super().__init__("History")
        self._games, self._todays, self._do, self._goes_on = games, todays, do, goes_on
        self._table, self._menu, self._facts = (
            _Games(cursor_type="row"),
            _Deeds([]),
            Static(classes="rest"),
        )
        self._playing_out = playing_out
        self._at, self._page = 0, range(0)
        self._marked: int | None = None
        self._drawn_for = 0

    def body(self) -> ComposeResult:
        yield from (self._table, Horizontal(self._menu, self._facts, id="deeds"))

    def on_mount(self) -> None:
        self.show(self._games, self._playing_out)

    def on_resize(self) -> None:
        if self._drawn_for != self._width:
            self.show(self._games, self._playing_out)

    def show(self, games: Sequence[Summary], playing_out: Collection[int]) -> None:
        """List these games, with the cursor on the same one as before if that is still there.

        `playing_out` are those given up, which the bots have yet to finish.
        """
        if not games:
            self.finish(None)
            return
        before = self._games[self._at].id
        self._games, self._playing_out, self._page, self._drawn_for = (
            games,
            playing_out,
            range(0),
            self._width,
        )
        frame = self.query_one("#frame")
        frame.border_title = Content(f"History: {counted(len(games), 'game')}")
        frame.styles.height = min(max(len(games), 6), 32) + 11
        self.set_focus(self._table)
        last = min(self._at, len(games) - 1)
        self.action_go_to(next((at for at, game in enumerate(games) if game.id == before), last))

    def action_back(self) -> None:
        """From a game's deeds, Esc goes back to the list."""
        self.set_focus(self._table) if self.focused is self._menu else self.action_close()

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
        self._menu.show(
            [] if game.id in self._playing_out else deeds(game, waiting=self._goes_on(game))
        )
        self._menu.can_focus, self._menu.highlighted = bool(self._menu.items), None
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
        rows = [["", "", "", "Later games…", "", ""]] * (start > 0)
        rows += map(self._cells, self._games[start : self._page.stop])
        rows += [["", "", "", "Earlier games…", "", ""]] * (self._page.stop < len(self._games))
        # Each column has two cells of padding, and the frame and scroll bar take five.
        widths = _fitted([_HEADINGS, *rows], self._width - 2 * len(_HEADINGS) - 5)
        table.clear(columns=True)
        for label, width in zip(_HEADINGS, widths, strict=True):
            table.add_column(Text(label), width=width)
        table.add_rows(
            [Text(shortened(cell, width)) for cell, width in zip(row, widths, strict=True)]
            for row in rows
        )

    def _cells(self, game: Summary) -> list[str]:
        when = game.when if self._width > 100 else f"{date.fromisoformat(game.when[:10]):%b %d}"
        return [
            "",
            f"{game.id:>2}",
            when,
            game.setup.title,
            self._standing(game),
            self._remarks(game),
        ]

    def _standing(self, game: Summary) -> str:
        return "given up; the bots play on…" if game.id in self._playing_out else game.standing

    def _remarks(self, game: Summary) -> str:
        return game.remarks.replace(
            "daily", "today's deal" if game.id in self._todays else "daily deal"
        )

    def _describe(self, game: Summary) -> Content:
        if not game.readable:
            return Content(
                f"Game {game.id} is from a newer version of spite, or damaged. It is kept as it is."
            )
        facts = [
            ", ".join(filter(None, (game.when, self._remarks(game)))),
            game.deal_code and f"Deal code: {shortened(printable(game.deal_code), 80)}",
            ", ".join(house_rules(game.setup.rules, len(game.setup.seats))),
        ]
        heading = f"{game.setup.title}: {self._standing(game)}\n"
        return Content.assemble((heading, "bold"), ("\n".join(filter(None, facts)), "$soft"))

    def on_data_table_row_highlighted(self) -> None:
        # The cursor as it is now: turning a page has moved it since the message was sent.
        if (at := self._first_row + self._table.cursor_row) != self._at:
            self.action_go_to(at)

    def on_data_table_row_selected(self) -> None:
        self.focus_next()

    def on_key(self, event: events.Key) -> None:
        if self.focused is self._table:
            self._menu.choose_by_key(event)

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if not self._menu.has_focus:
            self._menu.highlighted = None
        if self.is_active:
            self._do(self._games[self._at], message.value)


def _fitted(rows: Sequence[Sequence[str]], room: int) -> list[int]:
    """A width for each column that fills the room. Where that is short, the widest give way."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    while sum(widths) > max(room, len(widths)):
        widths[widths.index(max(widths))] -= 1
    spare = max(room - sum(widths), 0)
    return [
        *widths[:3],
        widths[3] + spare // 3,
        widths[4] + spare // 3,
        widths[5] + spare - spare // 3 * 2,
    ]
