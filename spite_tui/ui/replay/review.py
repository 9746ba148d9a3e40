"""The review: a chart, each player's mistakes, and for each what was better and why."""

from collections.abc import Sequence
from enum import Enum
from typing import ClassVar, NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.screen import Screen
from textual.widgets import Static

from spite_tui.coach.review import report
from spite_tui.coach.review.findings import Review
from spite_tui.play.client import FinishedGame
from spite_tui.ui.drawing.painted import Pressed
from spite_tui.ui.drawing.spans import Span, Spans, key_label, width_of
from spite_tui.ui.replay.chart import ChanceChart, ChartColumn, ChartMark, ChartShown
from spite_tui.ui.replay.mistake_list import Bookmark, MistakeList, listed_mistakes
from spite_tui.ui.replay.review_text import explanation, overview
from spite_tui.ui.table.wide import SMALLEST_WIDE
from spite_tui.ui.table.widgets.bars import Ends, KeyBar, TopBar
from spite_tui.ui.table.widgets.buttons import Button, ButtonBar, Buttons
from spite_tui.ui.terminal.private import forget_rendered_lines
from spite_tui.ui.touch import is_touch_only
from spite_tui.words.names import fair_width, short_name, shortened
from spite_tui.words.news import headline

# The rows of a window that has room for a larger chart.
_TALL = 34
_CHART_ROWS = 7
# What a tall window keeps for all but the chart.
_ROWS_BESIDE_TALL_CHART = 23
_MOST_CHART_ROWS = 21


class Exit(Enum):
    BACK = "back"
    RETRY = "retry"
    TABLE = "table"


class Departure(NamedTuple):
    """What the review closes with."""

    to: Exit
    bookmark: Bookmark
    turn: int | None = None  # to show on the table, in place of the bookmark's mistake


class _Tab(NamedTuple):
    """What a click on a player's name means."""

    seat: int


class ReviewScreen(Screen[Departure]):
    DEFAULT_CSS = """
    ReviewScreen { background: $panel; color: $text; overflow: hidden hidden; }
    ReviewScreen TopBar, ReviewScreen KeyBar { height: 1; }
    ReviewScreen ButtonBar { height: 3; }
    ReviewScreen > Horizontal { height: 1fr; border-top: solid $faint; align-horizontal: center; }
    ReviewScreen MistakeList, ReviewScreen MistakeList:focus {
        width: 30;
        height: 100%;
        max-height: 100%;
    }
    ReviewScreen VerticalScroll { padding: 0 1; max-width: 100; scrollbar-size-vertical: 1; }
    ReviewScreen.tall VerticalScroll { padding: 1 3; }
    ReviewScreen.tall MistakeList, ReviewScreen.tall MistakeList:focus { padding-top: 1; }
    ReviewScreen.narrow > Horizontal { layout: vertical; }
    ReviewScreen.narrow MistakeList, ReviewScreen.narrow MistakeList:focus {
        width: 100%;
        height: 8;
        border-bottom: solid $faint;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,v,V", "leave('back')"),
        Binding("enter,space", "leave('table')", priority=True),
        Binding("t,T", "leave('retry')"),
        Binding("a,A", "toggle_all"),
        Binding("o,O", "reorder"),
        Binding("right,f,F", "change_player(1)"),
        Binding("left", "change_player(-1)"),
    ]
    AUTO_FOCUS = "MistakeList"

    def __init__(self, game: FinishedGame, review: Review, bookmark: Bookmark) -> None:
        super().__init__()
        self._game = game
        self._review = review
        self._bookmark = bookmark
        self._top = TopBar()
        self._players = KeyBar()
        self._chart = ChanceChart()
        self._list = MistakeList(review)
        self._detail = Static()
        self._pane = VerticalScroll(self._detail, can_focus=False)
        self._keys = KeyBar()
        self._buttons = ButtonBar()

    def compose(self) -> ComposeResult:
        self._chart.display = self._review.first_chances is not None
        yield self._top
        yield self._players
        yield self._chart
        yield Horizontal(self._list, self._pane)
        yield self._keys
        yield self._buttons

    def on_mount(self) -> None:
        shown = listed_mistakes(self._review, self._bookmark)
        shows_all = len(shown) > len(self._review.players[self._bookmark.seat].key_mistakes)
        self._go_to(self._bookmark._replace(shows_all=shows_all))

    def on_resize(self, event: events.Resize) -> None:
        is_narrow = event.size.width < SMALLEST_WIDE.width
        self.set_class(is_narrow, "narrow")
        self.set_class(event.size.height >= _TALL and not is_narrow, "tall")
        self._buttons.display = is_narrow or is_touch_only(self.app)
        self._keys.display = not self._buttons.display
        self._chart.styles.height = self._chart_rows
        self.call_after_refresh(self._lay_out)

    @property
    def _chart_rows(self) -> int:
        if self.has_class("tall"):
            rows = min(self.app.size.height - _ROWS_BESIDE_TALL_CHART, _MOST_CHART_ROWS)
            # An odd number has a middle row, for 50%.
            return rows - 1 + rows % 2
        return _CHART_ROWS

    def _lay_out(self) -> None:
        for bar in (self._top, self._players, self._keys, self._buttons):
            bar.lay(bar.region)
        # It may be hidden just now, and so have no region.
        self._chart.lay(Region(0, self._players.region.bottom, self.size.width, self._chart_rows))
        self._draw()

    def on_unmount(self) -> None:
        forget_rendered_lines(self)

    # Moving about

    def _go_to(self, bookmark: Bookmark) -> None:
        self._bookmark = bookmark
        self._list.show(bookmark)
        self._draw()

    @on(MistakeList.OptionHighlighted)
    def _follow_cursor(self) -> None:
        mistake = self._list.mistake
        self._bookmark = self._bookmark._replace(misplay=mistake.worst if mistake else None)
        self._draw()

    def on_key(self, event: events.Key) -> None:
        # Esc with another key close behind it arrives like this.
        if event.key.startswith("alt+"):
            self._leave(Exit.BACK)

    async def on_pressed(self, message: Pressed) -> None:
        match message.thing:
            case ChartMark(turn):
                self._choose_turn(turn)
            case ChartColumn(turn):
                is_mistake = self._choose_turn(turn)
                self._leave(Exit.TABLE, None if is_mistake else turn)
            case _Tab(seat):
                self._go_to(self._bookmark._replace(seat=seat, misplay=None))
            case str(action):
                await self.run_action(action)

    def _choose_turn(self, turn: int) -> bool:
        """Go to that turn's mistake, if one is listed."""
        for mistake in listed_mistakes(self._review, self._bookmark):
            if mistake.worst.turn == turn:
                self._go_to(self._bookmark._replace(misplay=mistake.worst))
                return True
        return False

    def action_previous(self) -> None:
        self._list.action_cursor_up()

    def action_next(self) -> None:
        self._list.action_cursor_down()

    def action_change_player(self, step: int) -> None:
        seat = (self._bookmark.seat + step) % len(self._review.players)
        self._go_to(self._bookmark._replace(seat=seat, misplay=None))

    def action_reorder(self) -> None:
        self._go_to(self._bookmark._replace(by_turn=not self._bookmark.by_turn))

    def action_toggle_all(self) -> None:
        bookmark = self._bookmark._replace(shows_all=not self._bookmark.shows_all)
        is_key = self._list.mistake in self._review.players[bookmark.seat].key_mistakes
        self._go_to(bookmark if is_key else bookmark._replace(misplay=None))

    def action_leave(self, to: str) -> None:
        if Exit(to) is not Exit.RETRY or listed_mistakes(self._review, self._bookmark):
            self._leave(Exit(to))

    def _leave(self, to: Exit, turn: int | None = None) -> None:
        if self.is_active:
            self.dismiss(Departure(to, self._bookmark, turn))

    # Drawing

    def _draw(self) -> None:
        mistake = self._list.mistake
        mistakes = listed_mistakes(self._review, self._bookmark)
        key = self._review.players[self._bookmark.seat].key_mistakes
        self._top.shown = self._title()
        self._players.shown = self._tabs()
        self._chart.shown = ChartShown(
            chances=tuple(self._review.chances(self._bookmark.seat) or ()),
            key_turns=tuple(each.worst.turn for each in key),
            other_turns=tuple(each.worst.turn for each in mistakes if each not in key),
            turn=mistake.worst.turn if mistake else None,
        )
        if mistake:
            self._show_detail(explanation(self._review, mistake))
        else:
            touch = is_touch_only(self.app)
            self._show_detail(overview(self._review, self._game.setup, self._bookmark, touch=touch))
        self._buttons.shown = self._button_row()
        self._keys.shown = self._key_row()

    def _title(self) -> Ends:
        room = self.app.size.width - len(" Review    [Back] ")
        said = shortened(headline(self._game.outcome, self._game.setup.voice(None)), room)
        left = (Span("Review  ", "bold text"), Span(said, "soft"))
        if self._buttons.display:
            return Ends(left)
        return Ends(left, (Span("[Back]", "gold", "leave('back')"),))

    def _tabs(self) -> Spans:
        setup = self._game.setup
        width = self.app.size.width - 2
        longest_name = fair_width(setup.names, width - 2 * len(setup.names))
        tabs = []
        for seat in setup.order:
            name = short_name(setup.names[seat], longest_name)
            if seat == self._bookmark.seat:
                tabs.append(Span(f"►{name} ", "bold black on select", _Tab(seat)))
            else:
                tabs.append(Span(f" {name} ", "text", _Tab(seat)))
        room = width - width_of(tabs)
        if self._review.first_chances and len(report.CHART_TITLE) <= room:
            tabs.append(Span(report.CHART_TITLE.rjust(room), "soft"))
        return tuple(tabs)

    def _key_row(self) -> Spans:
        bookmark = self._bookmark
        player = self._review.players[bookmark.seat]
        keys = [Span("↑ ", "bold gold", "previous"), Span("↓  ", "bold gold", "next")]
        if player.mistakes:
            keys += key_label("t", "try again", "leave('retry')")
        keys += key_label("Enter", "on the table", "leave('table')")
        if player.other_mistakes:
            label = "fewer" if bookmark.shows_all else f"all {len(player.mistakes)}"
            keys += key_label("a", label, "toggle_all")
        keys += key_label("f", "player", "change_player(1)")
        keys += key_label("o", "by cost" if bookmark.by_turn else "by turn", "reorder")
        return (*keys, *key_label("Esc", "back", "leave('back')"))

    def _button_row(self) -> Buttons:
        player = self._review.players[self._bookmark.seat]
        buttons = [Button("▲", "previous", "↑"), Button("▼", "next", "↓")]
        if player.mistakes:
            buttons.append(Button("Try", "leave('retry')", "t"))
        buttons.append(Button("Table", "leave('table')", "Enter"))
        if player.other_mistakes:
            buttons.append(
                Button("Fewer" if self._bookmark.shows_all else "All", "toggle_all", "a")
            )
        buttons.append(Button("Player", "change_player(1)", "f"))
        return (*buttons, Button("Back", "leave('back')", "Esc"))

    def _show_detail(self, parts: Sequence[Content]) -> None:
        """Where room is short the blank lines go, and then the chart, so that nothing is cut."""
        width = max(self._pane.content_size.width, 1)
        rows = self._rows_beside_chart()
        airy = Content("\n\n").join(parts)
        close = Content("\n").join(parts)
        self._detail.update(airy if airy.get_height({}, width) <= rows else close)
        is_laid_out = bool(self._pane.content_size)
        if is_laid_out and self._review.first_chances is not None:
            self._chart.display = close.get_height({}, width) <= rows

    def _rows_beside_chart(self) -> int:
        """Those left for the detail while the chart shows."""
        bars = (self._top, self._players, self._keys, self._buttons)
        taken = sum(bar.outer_size.height for bar in bars if bar.display)
        # One is the rule above the list.
        taken += 1 + self._pane.styles.padding.height
        if self._review.first_chances is not None:
            taken += self._chart_rows
        if self.has_class("narrow"):
            taken += self._list.outer_size.height
        return self.app.size.height - taken
