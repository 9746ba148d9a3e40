"""Every saved game, latest first, above what can be done with the one under the cursor."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from itertools import cycle, islice
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.coordinate import Coordinate
from textual.widgets import DataTable, Static

from spite_tui.rules.presets import NO_PRESET, Presets
from spite_tui.storage.summary import Summary
from spite_tui.ui.dialogs.frame import Dialog
from spite_tui.ui.dialogs.menu import Item, Menu
from spite_tui.ui.menus.styles import MENU_STYLES
from spite_tui.ui.touch import is_touch_only
from spite_tui.ui.window import ROOMY
from spite_tui.ui.workers import Flow, StartFlow
from spite_tui.words.cards import counted
from spite_tui.words.deal_codes import shown_code
from spite_tui.words.names import shortened

# DataTable measures every row that it is given, so a long history goes to it a page at a time.
GAMES_A_PAGE = 100
_ROWS_AROUND_LIST = 12
# It is wider only for what would be cut.
_USUAL_WIDTH = 124
# In a narrow window a game's facts lie above its menu, in this many more rows.
_ROWS_OF_FACTS = 6
_ROWS_FOR_A_FINGER = 2
_HEADINGS = (" ", "No", "When", "Players", "Standing", "Notes")
_NARROW_HEADINGS = (" ", "Players", "Standing")
# Where room is short these give way first, down to the width beside each.
_GIVE_WAY = {"Players": 10, "Notes": 5}


class Listing(NamedTuple):
    games: Sequence[Summary]  # all, or the latest pages
    total: int
    todays: Collection[int]  # the games of today's deal
    playing_out: Collection[int]  # those given up, which the bots have yet to finish
    presets: Presets  # which give the games' rules their names


class _Games(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "cursor_down"),
        Binding("k", "cursor_up"),
        Binding("space", "select_cursor"),
        Binding("home,ctrl+home", "screen.go_to(0)"),
        Binding("end,ctrl+end", "screen.go_to(-1)"),
    ]


class _Deeds(Menu[Flow]):
    """It shows a cursor only while it has the keys."""

    def on_focus(self) -> None:
        self.highlighted = self.highlighted or 0

    def on_blur(self) -> None:
        self.highlighted = None


class HistoryDialog(Dialog[None]):
    """One game or more. It stays open under whatever an item of `items_for` leads to."""

    CSS_PATH = MENU_STYLES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,shift+tab", "app.focus_next", priority=True),
        Binding("escape", "back"),
    ]
    FOOTER = "↑ ↓ choose  Tab what to do  Esc back"

    def __init__(
        self,
        listing: Listing,
        items_for: Callable[[Summary], Sequence[Item[Flow]]],
        whole_listing: Callable[[], Listing | None],
    ) -> None:
        super().__init__("History")
        self._listing = listing
        self._items_for = items_for
        self._whole_listing = whole_listing
        self._table = _Games(cursor_type="row")
        self._menu = _Deeds([])
        self._facts = Static(classes="rest")
        self._at = 0
        self._page = range(0)
        self._marked: int | None = None
        self._drawn_for = 0

    @property
    def _games(self) -> Sequence[Summary]:
        return self._listing.games

    def body(self) -> ComposeResult:
        yield self._table
        yield Horizontal(self._menu, self._facts, id="deeds")

    def on_mount(self) -> None:
        self._draw(self._listing)

    def on_resize(self) -> None:
        if self._drawn_for != self._width:
            self._draw(self._listing)

    def show(self, listing: Listing) -> None:
        """List these games, with the cursor on the same one as before if that is still there."""
        if not listing.games:
            self.finish(None)
        elif listing != self._listing and self.is_mounted:
            self._draw(listing)

    def _draw(self, listing: Listing) -> None:
        games = listing.games
        before = self._games[self._at].id
        self._listing = listing
        self._page = range(0)
        self._drawn_for = self._width
        self.frame.border_title = Content(f"History: {counted(listing.total, 'game')}")
        height = min(max(len(games), 6), 32) + _ROWS_AROUND_LIST
        if self._width < ROOMY:
            height += _ROWS_OF_FACTS
        self.frame.styles.height = "100%" if is_touch_only(self.app) else height
        self.rows_wanted = height
        self.fit_window()
        self.set_focus(self._table)
        last = min(self._at, len(games) - 1)
        self.action_go_to(next((at for at, game in enumerate(games) if game.id == before), last))

    def action_back(self) -> None:
        """From a game's deeds, Esc goes back to the list."""
        if self.focused is self._menu:
            self.set_focus(self._table)
        else:
            self.action_close()

    def action_go_to(self, at: int) -> None:
        if at % len(self._games) >= len(self._games) - GAMES_A_PAGE:
            self._read_the_rest()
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
        self._menu.show(self._items_for(game))
        self._menu.can_focus = bool(self._menu.items)
        self._menu.highlighted = None
        self._facts.update(self._describe(game))

    def _read_the_rest(self) -> None:
        if len(self._games) < self._listing.total:
            whole = self._whole_listing()
            if whole and whole.games:
                self._listing = whole
                self._page = range(0)

    @property
    def _width(self) -> int:
        return self.app.size.width

    @property
    def _first_row(self) -> int:
        """The place in the whole list that the table's first row stands for."""
        return max(self._page.start - 1, 0)

    def _fill(self) -> None:
        """The cursor's page, between rows that lead to the pages before and after it."""
        table = self._table
        start = self._at - self._at % GAMES_A_PAGE
        self._page = range(start, min(start + GAMES_A_PAGE, len(self._games)))
        self._marked = None
        games = [(game, self._cells(game)) for game in self._games[start : self._page.stop]]
        rows = [row for _, row in games]
        if start > 0:
            rows.insert(0, {"Players": "Later games…"})
        if self._page.stop < len(self._games):
            rows.append({"Players": "Earlier games…"})
        headings = _NARROW_HEADINGS if self._width < ROOMY else _HEADINGS
        # Each column has two cells of padding, and the frame and scroll bar take five.
        margins = 2 * len(headings) + 5
        needs = _widths_needed(headings, rows)
        frame_width = min(max(sum(needs.values()) + margins, _USUAL_WIDTH), self._width)
        self.frame.styles.width = frame_width
        widths = _widths_within(needs, frame_width - margins)
        for game, row in games:
            row["Players"] = game.setup.title_within(widths["Players"])
        table.clear(columns=True)
        for heading, width in widths.items():
            table.add_column(Text(heading), width=width)
        height = _ROWS_FOR_A_FINGER if is_touch_only(self.app) else 1
        for row in rows:
            cells = (Text(shortened(row.get(name, ""), width)) for name, width in widths.items())
            table.add_row(*cells, height=height)

    def _cells(self, game: Summary) -> dict[str, str]:
        when = game.when if self._width > 100 else f"{date.fromisoformat(game.when[:10]):%b %d}"
        return {
            "No": f"{game.id:>2}",
            "When": when,
            "Players": game.setup.title,
            "Standing": self._standing(game),
            "Notes": self._remarks(game),
        }

    def _standing(self, game: Summary) -> str:
        if game.id in self._listing.playing_out:
            return "given up; the bots play on…"
        return game.standing

    def _remarks(self, game: Summary) -> str:
        daily = "today's deal" if game.id in self._listing.todays else "daily deal"
        return game.remarks.replace("daily", daily)

    def _describe(self, game: Summary) -> Content:
        if not game.readable:
            return Content(
                f"Game {game.id} is from a newer version of spite, or damaged. It is kept as it is."
            )
        preset = self._listing.presets.name_of(game.setup.rules, len(game.setup.seats))
        facts = [
            f"Rules: {preset or NO_PRESET}",
            ", ".join(filter(None, (game.when, self._remarks(game)))),
            game.deal_code and f"Deal code: {shortened(shown_code(game.deal_code), 80)}",
        ]
        heading = f"{game.setup.title}: {self._standing(game)}\n"
        if self._width < ROOMY:
            heading = f"{game.id}. {heading}"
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

    @on(Menu.Chosen)
    def _start_flow(self, message: Menu.Chosen) -> None:
        if not self._menu.has_focus:
            self._menu.highlighted = None
        if self.is_active:
            self.post_message(StartFlow(message.value))


def _widths_needed(headings: Sequence[str], rows: Sequence[dict[str, str]]) -> dict[str, int]:
    return {
        heading: max(cell_len(heading), *(cell_len(row.get(heading, "")) for row in rows))
        for heading in headings
    }


def _widths_within(needs: dict[str, int], room: int) -> dict[str, int]:
    """A width for each column that fills the room. The standing is the last to be cut."""
    widths = dict(needs)
    while sum(widths.values()) > max(room, len(widths)):
        giving = [name for name, least in _GIVE_WAY.items() if widths.get(name, 0) > least]
        widths[max(giving or widths, key=widths.__getitem__)] -= 1
    wordy = [heading for heading in ("Players", "Standing", "Notes") if heading in widths]
    for heading in islice(cycle(wordy), max(room - sum(widths.values()), 0)):
        widths[heading] += 1
    return widths
