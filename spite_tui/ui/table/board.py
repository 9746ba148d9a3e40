"""The table's widgets as a set, and the value that each is given, in play and in a replay."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from textual.geometry import Offset, Region, Size

from spite_tui.play.seats import Setup
from spite_tui.rules.actions import Center, Payoff
from spite_tui.rules.cards import Card, Pile, needed, top
from spite_tui.rules.events import Discarded, Event, Played
from spite_tui.rules.legality import SIDES
from spite_tui.rules.view import View
from spite_tui.ui.drawing.canvas import Sprite
from spite_tui.ui.drawing.faces import Face, Mark
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.drawing.spans import Span
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.layout import table_layout
from spite_tui.ui.table.selection import Spot
from spite_tui.ui.table.wide import SMALLEST_WIDE
from spite_tui.ui.table.widgets.bars import Felt, KeyBar, MessageLines, Notes, TopBar
from spite_tui.ui.table.widgets.buttons import ButtonBar
from spite_tui.ui.table.widgets.center import CenterShown, CenterStack, Stock, StockShown
from spite_tui.ui.table.widgets.curtain import Curtain
from spite_tui.ui.table.widgets.far import FarSeat, FarShown
from spite_tui.ui.table.widgets.name_line import Label, NameLine, NameShown, Sitter
from spite_tui.ui.table.widgets.near import (
    Hand,
    HandShown,
    PayoffPile,
    PayoffShown,
    SideShown,
    SideStack,
)
from spite_tui.words.commands import SIDE_COMMANDS, Keys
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
    last_click: Offset | None = None  # before the curtain came up
    present: Collection[int] | None = None  # None where nobody can be away


def last_move_marks(events: Iterable[Event], seat: int) -> dict[Spot, Mark]:
    """Where the latest card went, and the seat's pile that it came from."""
    for event in events:
        if isinstance(event, Played):
            marks: dict[Spot, Mark] = {Center(event.center): Mark.LAST_MOVED}
            if event.seat == seat and not isinstance(event.source, Card):
                marks[event.source] = Mark.LAST_MOVED
            return marks
        if isinstance(event, Discarded) and event.seat == seat:
            return {SIDES[event.side]: Mark.LAST_MOVED}
    return {}


class Board:
    def __init__(self, setup: Setup, *, needs_notes: bool = False) -> None:
        self._setup = setup
        self._needs_notes = needs_notes
        self.touch = False
        self.layout = table_layout(SMALLEST_WIDE, len(setup.seats), setup.rules.center_stacks)
        self._felt = Felt()
        self.top_bar = TopBar()
        self._far = [FarSeat() for _ in self.layout.far]
        self.stock = Stock()
        self.centers = [CenterStack() for _ in self.layout.centers]
        self.notes = Notes()
        self.name = NameLine()
        self.payoff = PayoffPile()
        self.sides = [SideStack() for _ in SIDES]
        self.hand = Hand()
        self.message = MessageLines()
        self.key_bar = KeyBar()
        self.buttons = ButtonBar()
        self.widgets = list(self.places(SMALLEST_WIDE))

    def places(self, size: Size) -> dict[Painted[Any], Region]:
        """Every widget with its region, from back to front."""
        seats = len(self._setup.seats)
        layout = table_layout(
            size, seats, len(self.centers), needs_notes=self._needs_notes, touch=self.touch
        )
        self.layout = layout
        near = layout.near
        places: dict[Painted[Any], Region] = {self._felt: size.region}
        places[self.top_bar] = layout.top_bar
        for far, seat in zip(self._far, layout.far, strict=True):
            places[far] = seat.area
        places[self.stock] = layout.stock.area
        for center, pile in zip(self.centers, layout.centers, strict=True):
            places[center] = pile.area
        places[self.notes] = layout.notes
        places[self.name] = near.name
        # A row above the piles holds their keys. The payoff pile has its edge and its count too.
        rows_below = near.sides[0].bottom - near.payoff.bottom
        places[self.payoff] = near.payoff.grow((1, 2, rows_below, 0))
        for side, column in zip(self.sides, near.sides, strict=True):
            places[side] = column.grow((1, 0, 0, 0))
        # A hand card is lifted into the row above, and has its bar in the row below.
        places[self.hand] = Region.from_union(near.hand).grow((1, 0, 1, 0))
        places[self.message] = layout.message
        places[self.key_bar] = layout.key_bar
        places[self.buttons] = layout.buttons
        return places

    def show_sprites(self, sprites: Sequence[Sprite]) -> None:
        for widget in self.widgets:
            widget.show_sprites(sprites)

    def show(self, scene: Scene) -> None:
        marks = last_move_marks(scene.last_move, scene.near) | dict(scene.marks)
        scene = scene._replace(marks=marks)
        self._felt.shown = self.layout
        self._show_far(scene)
        self._show_center(scene)
        self._show_name(scene)
        self._show_near(scene)

    def _sitter(self, scene: Scene, seat: int) -> Sitter:
        bot = self._setup.seats[seat].bot is not None
        here = None
        if scene.present is not None and not bot:
            here = seat in scene.present
        to_move = scene.view.to_move == seat and not scene.view.outcome
        return Sitter(self._setup.names[seat], to_move=to_move, bot=bot, here=here)

    def _show_far(self, scene: Scene) -> None:
        view = scene.view
        for after_near, widget in enumerate(self._far, 1):
            seat = (scene.near + after_near) % len(view.players)
            widget.shown = FarShown(
                places=self.layout.seat(seat, scene.near),
                seat=seat,
                sitter=self._sitter(scene, seat),
                player=view.players[seat],
                rules=view.rules,
                marks=last_move_marks(scene.last_move, seat),
                open_hand=scene.open_hands[seat] if scene.open_hands else (),
                center=Region.from_union([pile.card for pile in self.layout.centers]),
                has_neighbours=len(self._far) > 1 and not self.layout.upright,
            )

    def _show_center(self, scene: Scene) -> None:
        view = scene.view
        for index, (widget, stack) in enumerate(zip(self.centers, view.center, strict=True)):
            center = Center(index)
            face = _face(scene, center, top(stack))
            widget.shown = CenterShown(
                card=self.layout.centers[index].card,
                center=center,
                top=face._replace(stands_for=len(stack)) if face.wild else face,
                needs=needed(stack) if len(stack) < view.rules.stack_height else None,
            )
        self.stock.shown = StockShown(
            card=self.layout.stock.card,
            cards=view.stock,
            set_aside=view.set_aside if view.rules.sets_stacks_aside else None,
            low=view.stock + view.set_aside <= LOW_STOCK,
        )

    def _show_name(self, scene: Scene) -> None:
        places = self.layout.near
        sitter = self._sitter(scene, scene.near)
        sides = Span(" side stacks ", "soft")
        if any(scene.marks.get(side) in (Mark.TARGET, Mark.AIMED) for side in SIDES):
            sides = Span(" ends your turn ", "bold sky")
        elif scene.view.players[scene.near].resigned:
            # Here, since a long name takes the place of the hand's label.
            sides = Span(" resigned ", "alarm")
        hand = Span(" hand ", "soft")
        middle_of_hand = places.hand[2].x + places.hand[2].width // 2
        self.name.shown = NameShown(
            sitter=sitter,
            sides=Label(sides, places.sides[1].right),
            hand=None if self.layout.upright else Label(hand, middle_of_hand),
        )

    def _show_near(self, scene: Scene) -> None:
        places = self.layout.near
        player = scene.view.players[scene.near]
        keys = scene.keys.of if scene.keys and not self.touch else {}
        self.payoff.shown = PayoffShown(
            size=places.payoff.size,
            top=_face(scene, Payoff(), player.payoff_top),
            left=player.payoff_left,
            dealt=scene.view.rules.payoff_size,
            key=keys.get("payoff", ""),
        )
        for side, command, widget in zip(SIDES, SIDE_COMMANDS, self.sides, strict=True):
            widget.shown = SideShown(
                card=places.payoff.size,
                seat=scene.near,
                side=side,
                stack=player.sides[side.index],
                top=_face(scene, side, top(player.sides[side.index])),
                key=keys.get(command, ""),
            )
        faces = tuple(_face(scene, Slot(at), held) for at, held in enumerate(scene.slots))
        curtain = None
        if scene.curtain and scene.keys:
            curtain = Curtain(
                name=self._setup.names[scene.near],
                key="" if self.touch else scene.keys.curtain,
                last_click=scene.last_click,
                tall_button=bool(self.layout.buttons),
            )
        self.hand.shown = HandShown(places.hand, faces, curtain)


def _face(scene: Scene, spot: Spot, card: Card | None) -> Face:
    mark = scene.marks.get(spot, Mark.PLAIN)
    return Face(card, mark, playable=spot in scene.playable, wild=scene.view.rules.is_wild(card))
