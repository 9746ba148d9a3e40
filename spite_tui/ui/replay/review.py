"""The review: a chart, each player's mistakes, and for each what was played, what was better and why."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.screen import Screen
from textual.widgets import Static

from spite_tui.coach.explain.facts import HABITS
from spite_tui.coach.review import report
from spite_tui.coach.review.findings import Review, Slip
from spite_tui.play.finished import FinishedGame
from spite_tui.ui.dialogs import Item, Menu
from spite_tui.ui.replay.chart import ChanceChart, ChartShown, MarkedTurn, Turn
from spite_tui.ui.table.canvas import Span, button, width_of
from spite_tui.ui.table.wide import SMALLEST_WIDE
from spite_tui.ui.table.widgets.bars import Ends, KeyBar, TopBar
from spite_tui.ui.table.widgets.buttons import Button, ButtonBar, Buttons
from spite_tui.ui.table.widgets.painted import Pressed
from spite_tui.ui.terminal.private import forget_rendered_lines
from spite_tui.ui.touch import is_touch_only
from spite_tui.words.names import short_name, shortened
from spite_tui.words.news import headline

# The rows of a window that has room for a larger chart, and those that bars and rules take.
_TALL = 34
_BARS = 4


class Place(NamedTuple):
    """Where the reader is in a review."""

    seat: int
    slip: Slip | None = None  # None at the overview
    by_turn: bool = False


class Leaving(NamedTuple):
    """What the review closes with: `back`, `retry` or `table`, and for the last perhaps a turn."""

    to: str
    place: Place
    turn: int | None = None


def listed_slips(review: Review, place: Place) -> list[Slip]:
    player = review.players[place.seat]
    return (
        player.slips
        if place.by_turn
        else [slip for mistake in player.mistakes for slip in mistake.slips]
    )


class ReviewScreen(Screen[Leaving]):
    DEFAULT_CSS = """
    ReviewScreen { background: $panel; color: $text; overflow: hidden hidden; }
    ReviewScreen TopBar, ReviewScreen KeyBar { height: 1; }
    ReviewScreen > Horizontal { height: 1fr; border-top: solid $faint; }
    ReviewScreen Menu, ReviewScreen Menu:focus { width: 28; height: 100%; max-height: 100%; }
    ReviewScreen VerticalScroll { padding: 0 1; max-width: 100; scrollbar-size-vertical: 1; }
    ReviewScreen.tall VerticalScroll { padding: 1 3; }
    ReviewScreen.tall Menu, ReviewScreen.tall Menu:focus { padding-top: 1; }
    ReviewScreen ButtonBar { height: 3; }
    ReviewScreen.narrow > Horizontal { layout: vertical; }
    ReviewScreen.narrow Menu, ReviewScreen.narrow Menu:focus {
        width: 100%;
        height: 7;
        border-bottom: solid $faint;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,v,V", "do('back')"),
        Binding("enter,space", "do('table')", priority=True),
        Binding("t,T", "do('retry')"),
        Binding("o,O", "do('order')"),
        Binding("right,f,F", "do('next player')"),
        Binding("left", "do('previous player')"),
        Binding("n,N", "do('next')"),
    ]
    AUTO_FOCUS = "Menu"

    def __init__(self, game: FinishedGame, review: Review, place: Place) -> None:
        super().__init__()
        self._game, self._review, self._place = game, review, place
        self._top, self._players, self._chart, self._keys = (
            TopBar(),
            KeyBar(),
            ChanceChart(),
            KeyBar(),
        )
        self._buttons = ButtonBar()
        self._menu: Menu[str] = Menu([])
        self._detail = Static()
        self._slips: list[Slip] = []

    def compose(self) -> ComposeResult:
        yield from (self._top, self._players)
        if self._review.first_chances:
            yield self._chart
        yield Horizontal(self._menu, VerticalScroll(self._detail, can_focus=False))
        yield self._keys
        yield self._buttons

    def on_mount(self) -> None:
        self._go_to(self._place)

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
        return 11 if self.has_class("tall") else 7

    def _lay_out(self) -> None:
        for bar in (self._top, self._players, self._keys, self._buttons):
            bar.lay(bar.region)
        # It may be hidden just now, and so have no region.
        self._chart.lay(Region(0, self._players.region.bottom, self.size.width, self._chart_rows))
        self._draw()

    def on_unmount(self) -> None:
        forget_rendered_lines(self)

    # Moving about

    def _go_to(self, place: Place) -> None:
        self._place, self._slips = place, listed_slips(self._review, place)
        items = [Item("overview", "", "Overview")]
        for slip, before in zip(self._slips, [None, *self._slips], strict=False):
            turn = "and" if before and before.turn == slip.turn else slip.turn
            items.append(Item(str(slip.at), "", f"{turn:>3} {slip.cost:4.1f} {slip.theme}"))
        self._menu.show(items, str(place.slip.at) if place.slip else None)
        self._draw()

    def on_option_list_option_highlighted(self) -> None:
        at = self._menu.highlighted
        self._place = self._place._replace(slip=self._slips[at - 1] if at else None)
        self._draw()

    def on_key(self, event: events.Key) -> None:
        if event.key.startswith("alt+"):
            # Esc with another key close behind it arrives like this.
            self.action_do("back")

    def on_pressed(self, message: Pressed) -> None:
        thing = message.thing
        if isinstance(thing, Turn):
            slip = next((slip for slip in self._slips if slip.turn == thing.number), None)
            self._go_to(self._place._replace(slip=slip or self._place.slip))
            if not isinstance(thing, MarkedTurn):
                self._leave("table", None if slip else thing.number)
        elif isinstance(thing, int):
            self._go_to(self._place._replace(seat=thing, slip=None))
        elif isinstance(thing, str):
            self.action_do(thing)

    def action_do(self, command: str) -> None:
        place = self._place
        if command.endswith("player"):
            seat = (place.seat + (1 if command == "next player" else -1)) % len(
                self._review.players
            )
            self._go_to(place._replace(seat=seat, slip=None))
        elif command == "order":
            self._go_to(place._replace(by_turn=not place.by_turn))
        elif command in ("next", "previous"):
            self._menu.action_cursor_down() if command == "next" else self._menu.action_cursor_up()
        elif command in ("back", "table") or self._slips:
            self._leave(command)

    def _leave(self, to: str, turn: int | None = None) -> None:
        if self.is_active:
            self.dismiss(Leaving(to, self._place, turn))

    # Drawing

    def _draw(self) -> None:
        (seat, slip, by_turn), setup = self._place, self._game.setup
        width, player = self.app.size.width, self._review.players[seat]
        said = shortened(headline(self._game.outcome, setup.voice(None)), min(width - 10, 40))
        back = () if self._buttons.display else (Span("[Back]", "gold", "back"),)
        self._top.shown = Ends((Span("Review  ", "bold text"), Span(said, "soft")), back)
        longest_name = min((width - 2) // len(setup.names) - 2, 16)
        tabs = [
            Span(
                f"{'►' if at == seat else ' '}{short_name(setup.names[at], longest_name)} ",
                "bold black on select" if at == seat else "text",
                at,
            )
            for at in setup.order
        ]
        room = width - 2 - width_of(tabs)
        if self._review.first_chances and len(report.CHART_TITLE) <= room:
            tabs.append(Span(report.CHART_TITLE.rjust(room), "soft"))
        self._players.shown = tuple(tabs)
        costs = tuple((mistake.slips[0].turn, mistake.cost) for mistake in player.mistakes)
        self._chart.shown = ChartShown(
            tuple(self._review.chances(seat) or ()), costs, slip.turn if slip else None
        )
        self._show_detail(_told(slip) if slip else self._overview())
        self._buttons.shown = self._button_row()
        self._keys.shown = (
            *(Span("↑ ", "bold gold", "previous"), Span("↓  ", "bold gold", "next")),
            *(
                button("t", "try it again" if slip else "try them again", "retry")
                if self._slips
                else ()
            ),
            *button("Enter", "on the table" if slip else "replay", "table"),
            *button("f", "player", "next player"),
            *button("o", "by cost" if by_turn else "by turn", "order"),
            *button("Esc", "back", "back"),
        )

    def _button_row(self) -> Buttons:
        buttons = [Button("▲", "previous", "↑"), Button("▼", "next", "↓")]
        if self._slips:
            buttons.append(Button("Try", "retry", "t"))
        return (
            *buttons,
            Button("Table", "table", "Enter"),
            Button("Player", "next player", "f"),
            Button("Sort", "order", "o"),
            Button("Back", "back", "Esc"),
        )

    def _overview(self) -> list[Content]:
        setup, players = self._game.setup, self._review.players
        totals = [
            Content.assemble((f"{setup.names[seat]}\n", "bold $gold"), report.totals(players[seat]))
            for seat in setup.order
        ]
        themes = Counter(slip.theme for slip in self._slips if slip.theme in HABITS)
        advice = "Each mistake is listed with its turn and cost. "
        if is_touch_only(self.app):
            advice += "Tap one for the answer, or Try to find them."
        else:
            advice += "Go down for the answers, or press t to find them."
        return [
            Content("\n").join([*totals, Content.styled(report.units(self._review), "$soft")]),
            *(
                Content(f"Commonest: {HABITS[theme]}.")
                for theme, count in themes.most_common(1)
                if count > 1
            ),
            *[Content(advice).highlight_regex(r"\bt\b", style="bold $gold")] * bool(self._slips),
        ]

    def _show_detail(self, parts: Sequence[Content]) -> None:
        """Where room is short the blank lines go, and then the chart, so that nothing is cut."""
        room = self.query_one(VerticalScroll).content_size
        airy, close = Content("\n\n").join(parts), Content("\n").join(parts)
        padding = self.query_one(VerticalScroll).styles.padding.height
        rows = (
            self.app.size.height
            - _BARS
            - padding
            - (self._chart_rows if self._review.first_chances else 0)
        )
        if self._buttons.display:
            rows -= self._buttons.outer_size.height - 1
        if self.has_class("narrow"):
            rows -= self._menu.outer_size.height
        fits_airy, fits = (
            content.get_height({}, max(room.width, 1)) <= rows for content in (airy, close)
        )
        self._detail.update(airy if fits_airy else close)
        self._chart.display = fits or not room


def _told(slip: Slip) -> list[Content]:
    best, *others = slip.best
    played = (
        (f"Played in turn {slip.turn}: ", "bold $alarm"),
        slip.played.text,
        (f" {slip.played.price}", "$alarm"),
    )
    next_best = [
        Content.assemble(("Or: ", "bold $soft"), (f"{other.text} {other.price}", "$soft"))
        for other in others
    ]
    return [
        Content.assemble(*played),
        Content.assemble(("Better: ", "bold $good"), best.text),
        Content.assemble(("Why: ", "bold $gold"), slip.why),
        *[Content("\n").join(next_best)] * bool(others),
    ]
