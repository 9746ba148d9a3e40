"""The table's widgets as a set, and the value that each is given. Play, the lesson and the replay share it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region, Size

from spite_tui.play.seats import Setup
from spite_tui.rules.actions import Center, Payoff
from spite_tui.rules.cards import Card, Pile
from spite_tui.rules.events import Discarded, Event, Played
from spite_tui.rules.legality import SIDES
from spite_tui.rules.view import View
from spite_tui.ui.table.canvas import Span, Spans, Sprite, wrapped
from spite_tui.ui.table.faces import Face, Mark
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.layout import SMALLEST, table_layout
from spite_tui.ui.table.selection import Spot
from spite_tui.ui.table.widgets.bars import Felt, KeyBar, MessageLines, Notes, TopBar
from spite_tui.ui.table.widgets.center import CenterShown, CenterStack, Stock, StockShown
from spite_tui.ui.table.widgets.far import FarSeat, FarShown, Sitter
from spite_tui.ui.table.widgets.near import (
    Hand,
    HandShown,
    NameLine,
    NameShown,
    PayoffPile,
    PayoffShown,
    SideShown,
    SideStack,
)
from spite_tui.ui.table.widgets.painted import Painted
from spite_tui.words.commands import SIDE_COMMANDS, Keys
from spite_tui.words.log import deeds, turns
from spite_tui.words.names import Voice, short_name
from spite_tui.words.news import LOW_STOCK

Marks = Mapping[Spot, Mark]


class Scene(NamedTuple):
    view: View
    near: int
    slots: tuple[Card | None, ...]
    marks: Marks = MappingProxyType({})  # on the near player's cards and the center
    last_move: Sequence[Event] = ()
    playable: Collection[Spot] = ()
    keys: Keys | None = None  # None where no card can be moved
    open_hands: Sequence[Pile] = ()  # a finished game's only
    curtain: bool = False
    present: Collection[int] | None = None  # None where nobody can be away


def last_move_marks(events: Iterable[Event], seat: int) -> dict[Spot, Mark]:
    """Where the latest card went, and the seat's pile that it came from."""
    for event in events:
        if isinstance(event, Played):
            origin = (
                [event.source] if event.seat == seat and not isinstance(event.source, Card) else []
            )
            return dict.fromkeys((Center(event.center), *origin), Mark.LAST_MOVED)
        if isinstance(event, Discarded) and event.seat == seat:
            return {SIDES[event.side]: Mark.LAST_MOVED}
    return {}


def log_lines(log: Iterable[Event], voice: Voice, room: Size) -> list[Spans]:
    """As many of the latest turns as fit whole, or the end of the very last."""
    names = [
        short_name(voice.who(seat), max(room.width // 4, 8)) for seat in range(len(voice.names))
    ]
    lines: list[Spans] = []
    for turn in reversed(turns(log) if room.width else []):
        name, ink = names[turn.seat], "good" if voice.is_you(turn.seat) else "sky"
        indent = max(map(cell_len, names)) + 1 if room.width > 40 else 0
        first, *rest = (
            wrapped(deeds(turn), room.width - indent)
            if indent
            else wrapped(f"{name} {deeds(turn)}", room.width)
        )
        shade = "soft" if lines else "text"
        told: list[Spans] = [
            (
                Span(set_cell_size(name, indent) if indent else name, ink),
                Span(first if indent else first[len(name) :], shade),
            ),
            *((Span(" " * indent + line, shade),) for line in rest),
        ]
        if lines and len(lines) + len(told) > room.height:
            break
        lines = told + lines
    return lines


class Board:
    def __init__(self, setup: Setup, *, needs_notes: bool = False) -> None:
        self._setup, self._needs_notes = setup, needs_notes
        self.layout = table_layout(SMALLEST, len(setup.seats), setup.rules.center_stacks)
        self.top_bar, self.notes, self.message, self.key_bar = (
            TopBar(),
            Notes(),
            MessageLines(),
            KeyBar(),
        )
        self.name, self.payoff, self.sides, self.hand = (
            NameLine(),
            PayoffPile(),
            [SideStack() for _ in SIDES],
            Hand(),
        )
        self.stock, self.centers = Stock(), [CenterStack() for _ in self.layout.centers]
        self._felt, self._far = Felt(), [FarSeat() for _ in self.layout.far]
        self.widgets = list(self.places(SMALLEST))

    def places(self, size: Size) -> dict[Painted[Any], Region]:
        """Every widget with its region, from back to front."""
        layout = table_layout(
            size, len(self._setup.seats), len(self.centers), needs_notes=self._needs_notes
        )
        self.layout, near, labelled = layout, layout.near, (0, 1, 1, 1)
        depth = near.area.bottom - near.payoff.y + 1
        return {
            self._felt: layout.size.region,
            self.top_bar: layout.top_bar,
            **{widget: places.area for widget, places in zip(self._far, layout.far, strict=True)},
            self.stock: layout.stock.grow(labelled),
            **{
                widget: region.grow(labelled)
                for widget, region in zip(self.centers, layout.centers, strict=True)
            },
            self.notes: layout.notes,
            self.name: near.name,
            self.payoff: Region(near.payoff.x, near.payoff.y - 1, near.payoff.width + 2, depth),
            **{
                widget: column.grow((1, 0, 1, 0))
                for widget, column in zip(self.sides, near.sides, strict=True)
            },
            self.hand: Region.from_union(near.hand).grow((1, 0, 1, 0)),
            self.message: layout.message,
            self.key_bar: layout.key_bar,
        }

    def show_sprites(self, sprites: Sequence[Sprite]) -> None:
        for widget in self.widgets:
            widget.show_sprites(sprites)

    def show(self, scene: Scene) -> None:
        view, seats = scene.view, len(self._setup.seats)
        scene = scene._replace(
            marks=last_move_marks(scene.last_move, scene.near) | dict(scene.marks)
        )
        self._felt.shown = self.layout
        self._show_near(scene)
        for at, (far, places) in enumerate(
            zip(self._far, self.layout.far, strict=True), scene.near + 1
        ):
            seat = at % seats
            hand = scene.open_hands[seat] if scene.open_hands else ()
            marks, sitter = last_move_marks(scene.last_move, seat), self._sitter(scene, seat)
            far.shown = FarShown(
                places,
                seat,
                sitter,
                view.players[seat],
                view.rules.payoff_size,
                marks,
                hand,
                self.layout.stock.y,
            )
        for index, (widget, stack) in enumerate(zip(self.centers, view.center, strict=True)):
            widget.shown = CenterShown(
                Center(index), stack, scene.marks.get(Center(index), Mark.PLAIN)
            )
        aside = view.set_aside if view.rules.recycle == "when-empty" else None
        self.stock.shown = StockShown(view.stock, aside, view.stock + view.set_aside <= LOW_STOCK)

    def _sitter(self, scene: Scene, seat: int) -> Sitter:
        bot = self._setup.seats[seat].bot is not None
        here = None if bot or scene.present is None else seat in scene.present
        return Sitter(
            self._setup.names[seat],
            scene.view.to_move == seat and not scene.view.outcome,
            bot,
            here,
        )

    def _show_near(self, scene: Scene) -> None:
        places, player = self.layout.near, scene.view.players[scene.near]
        keys, card = scene.keys.of if scene.keys else {}, places.payoff.size
        sitter = self._sitter(scene, scene.near)
        ends_turn = any(scene.marks.get(side) in (Mark.TARGET, Mark.AIMED) for side in SIDES)
        sides = Span(" ends your turn ", "bold sky") if ends_turn else Span(" side stacks ", "soft")
        hand = Span(" resigned " if player.resigned else " hand ", "soft")
        labels = ((places.sides[1].right, sides), (places.hand[2].x + card.width // 2, hand))
        self.name.shown = NameShown(sitter.title(self.hand.place.width), sitter.to_move, labels)
        top = _face(scene, Payoff(), player.payoff_top)
        self.payoff.shown = PayoffShown(
            card, top, player.payoff_left, scene.view.rules.payoff_size, keys.get("payoff", "")
        )
        for side, command, widget, stack in zip(
            SIDES, SIDE_COMMANDS, self.sides, player.sides, strict=True
        ):
            face = _face(scene, side, None)
            widget.shown = SideShown(
                card, scene.near, side, stack, face.mark, face.playable, keys.get(command, "")
            )
        faces = tuple(_face(scene, Slot(at), held) for at, held in enumerate(scene.slots))
        self.hand.shown = HandShown(places.hand, faces, sitter.name if scene.curtain else None)


def _face(scene: Scene, spot: Spot, card: Card | None) -> Face:
    return Face(card, scene.marks.get(spot, Mark.PLAIN), spot in scene.playable)
