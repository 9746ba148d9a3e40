"""The table's widgets as a set, and what each of them is shown. Play, replay and the lesson share it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region, Size

from spite_tui.play.record import Setup
from spite_tui.rules.actions import Center, Payoff
from spite_tui.rules.cards import Card, Pile
from spite_tui.rules.events import Discarded, Event, Played
from spite_tui.rules.legality import SIDES
from spite_tui.rules.view import View
from spite_tui.ui.canvas import Span, width_of
from spite_tui.ui.hand import Slot
from spite_tui.ui.layout import SMALLEST, table_layout
from spite_tui.ui.selection import Question, Selection, Spot
from spite_tui.ui.widgets.bars import KeyBar, Line, Message, MessageLine, Notes, TopBar, Well
from spite_tui.ui.widgets.faces import Face, Mark
from spite_tui.ui.widgets.hands import Hand, HandShown, NameLine, NameShown
from spite_tui.ui.widgets.painted import Painted
from spite_tui.ui.widgets.piles import (
    CenterShown,
    CenterStack,
    PayoffPile,
    PayoffShown,
    SideShown,
    SideStack,
    Stock,
    StockShown,
)
from spite_tui.words.commands import SIDE_COMMANDS, Keys
from spite_tui.words.names import shortened
from spite_tui.words.news import LOW_STOCK, PAYOFF, log

Marks = Mapping[Spot, Mark]


class Scene(NamedTuple):
    view: View
    setup: Setup
    near: int
    slots: tuple[Card | None, ...]
    marks: Marks  # on the near player's cards and the center
    far_marks: Marks
    playable: Collection[Spot] = ()
    keys: Keys | None = None  # None where no card can be moved
    far_hand: Pile = ()  # a finished game's only
    curtain: bool = False
    hinted: Spot | None = None


def selection_marks(selection: Selection) -> Marks:
    if selection.hint:
        return {selection.cursor: Mark.POINTED_OUT, selection.hint.target: Mark.POINTED_OUT}
    if selection.lifted is None:
        return {selection.cursor: Mark.CURSOR}
    sure = selection.question == Question.ARE_YOU_SURE
    marks: dict[Spot, Mark] = {target: Mark.TARGET for target in selection.targets if not sure}
    return marks | {selection.lifted: Mark.LIFTED} | ({selection.target: Mark.AIMED} if selection.target else {})


def move_marks(events: Iterable[Event]) -> Marks:
    """Where the card of a move came from and went to. Any slot stands for the hand."""
    for event in events:
        if isinstance(event, Played):
            source = Slot(-1) if isinstance(event.source, Card) else event.source
            return dict.fromkeys((source, Center(event.center)), Mark.POINTED_OUT)
        if isinstance(event, Discarded):
            return dict.fromkeys((Slot(-1), SIDES[event.side]), Mark.POINTED_OUT)
    return {}


def log_lines(turns: Iterable[tuple[int, list[str]]], setup: Setup, width: int) -> list[Line]:
    names = [shortened(name, width // 4) for name in setup.names]
    indent = max(map(cell_len, names)) + 2
    lines: list[list[Span]] = []
    for seat, moves in turns:
        lines.append([Span(set_cell_size(names[seat], indent), "sky" if seat else "good")])
        for at, move in enumerate(moves, 1):
            span = Span(move if at == len(moves) else f"{move}, ", "bold gold" if move.startswith(PAYOFF) else "soft")
            if width_of(lines[-1]) + len(span.text) > width:
                lines.append([Span(" " * indent)])
            lines[-1].append(span)
    return list(map(tuple, lines))


class _Seat:
    def __init__(self) -> None:
        self.name, self.payoff, self.sides = NameLine(), PayoffPile(), [SideStack() for _ in SIDES]


class Board:
    def __init__(self, stacks: int) -> None:
        self.layout = table_layout(SMALLEST, stacks)
        self.top_bar, self.notes, self._message, self.key_bar = TopBar(), Notes(), MessageLine(), KeyBar()
        self._far, self._near, self._hand = _Seat(), _Seat(), Hand()
        self._well, self._stock, self._centers = Well(), Stock(), [CenterStack() for _ in range(stacks)]

    def places(self, size: Size) -> dict[Painted[Any], Region]:
        layout = self.layout = table_layout(size, len(self._centers))
        places: dict[Painted[Any], Region] = {
            self._well: layout.well,
            self.top_bar: layout.top_bar,
            self._stock: layout.stock,
            self.notes: layout.notes,
            self._hand: layout.hand,
            self._message: layout.message.grow((self._message_rows - 1, 0, 0, 0)),
            self.key_bar: layout.key_bar,
        }
        places.update(zip(self._centers, layout.centers, strict=True))
        for seat, at in ((self._far, layout.far), (self._near, layout.near)):
            places.update(zip((seat.name, seat.payoff, *seat.sides), (at.name, at.payoff, *at.sides), strict=True))
        return places

    @property
    def _message_rows(self) -> int:
        shown = self._message.shown
        return 1 + bool(shown and cell_len(shown.text) > self.layout.message.width - 2)

    def say(self, message: Message) -> None:
        """A long message grows upwards. At 80x24 it then covers the hand's bottom edge, and no more."""
        self._message.show(message)
        if self._message_rows != self._message.place.height:
            self._message.refresh(layout=True)

    def last_moves(self, events: Iterable[Event], setup: Setup) -> tuple[Line, ...]:
        _, _, width, height = self.layout.notes
        return tuple(log_lines(list(log(events))[-height:], setup, width))

    def show(self, scene: Scene) -> None:
        view, card = scene.view, self.layout.scale.card
        self._show_seat(self._near, scene.near, scene)
        far = scene._replace(marks=scene.far_marks, playable=(), keys=None, hinted=None)
        self._show_seat(self._far, 1 - scene.near, far)
        faces = tuple(_face(scene, Slot(at), held) for at, held in enumerate(scene.slots))
        self._hand.show(HandShown(self.layout.scale, faces, scene.setup.names[scene.near] if scene.curtain else None))
        for index, (widget, stack) in enumerate(zip(self._centers, view.center, strict=True)):
            mark = scene.marks.get(Center(index)) or scene.far_marks.get(Center(index), Mark.PLAIN)
            widget.show(CenterShown(card, Center(index), stack, mark))
        aside = view.set_aside if view.rules.recycle == "when-empty" else None
        self._stock.show(StockShown(card, view.stock, aside, view.stock + view.set_aside <= LOW_STOCK))

    def _show_seat(self, widgets: _Seat, seat: int, scene: Scene) -> None:
        view, setup, scale = scene.view, scene.setup, self.layout.scale
        keys = scene.keys.of if scene.keys else {}
        player, far = view.players[seat], seat != scene.near
        ends_turn = any(scene.marks.get(side) in (Mark.TARGET, Mark.AIMED) for side in SIDES)
        widgets.name.show(
            NameShown(
                name=setup.names[seat],
                detail=setup.bot if setup.bot and seat == setup.bot_seat else "",
                to_move=view.to_move == seat and view.outcome is None,
                hand_size=player.hand_size if far else None,
                open_hand=scene.far_hand,
                hand_marked=Slot(-1) in scene.marks,
                note="A side stack ends your turn" if ends_turn else "",
            )
        )
        top = _face(scene, Payoff(), player.payoff_top)
        key = keys.get("payoff")
        widgets.payoff.show(PayoffShown(scale.card, top, player.payoff_left, view.rules.payoff_size, key))
        for side, command, widget, stack in zip(SIDES, SIDE_COMMANDS, widgets.sides, player.sides, strict=True):
            _, mark, playable = _face(scene, side, None)
            note = "ends turn" if mark in (Mark.TARGET, Mark.AIMED) or side == scene.hinted else ""
            widget.show(SideShown(scale.side_card, side, stack, mark, playable, keys.get(command), note))


def _face(scene: Scene, spot: Spot, card: Card | None) -> Face:
    playable = spot in scene.playable
    return Face(card, scene.marks.get(spot, Mark.PLAYABLE if playable else Mark.PLAIN), playable)
