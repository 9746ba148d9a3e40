"""An action as moving pictures: cards in flight, a payoff card turning, a stack swept away."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import Struct
from textual.geometry import Offset, Region

from spite_tui.rules.actions import Payoff, Side, Source
from spite_tui.rules.cards import Card, Pile
from spite_tui.rules.events import Discarded, Drew, Event, Played, Revealed, StackFinished
from spite_tui.rules.view import PlayerView, View
from spite_tui.ui.drawing.canvas import Canvas, Sprite
from spite_tui.ui.drawing.faces import Face, Painter, back_picture, card_picture
from spite_tui.ui.table.board import Scene
from spite_tui.ui.table.places import SeatPlaces, TableLayout
from spite_tui.ui.table.stacks import fan

T = TypeVar("T")
# Of several cards that fly together, each sets off this much of a flight after the one before.
_STAGGER = 0.25
# A card narrower than this is seen almost edge on, and shows no rank.
_LEGIBLE_WIDTH = 5


class Beat(Struct, frozen=True):
    seconds: float
    scene: Scene  # what lies still
    sprites: Callable[[float], Sequence[Sprite]]  # from how much of the beat has passed, 0 to 1


class Stage(Struct, frozen=True):
    layout: TableLayout
    ascii_only: bool
    flight: float  # seconds


class Flight(NamedTuple):
    card: Card | None  # None flies face down
    start: Region
    end: Region


def card_sprite(card: Card | None, region: Region, ascii_only: bool) -> Sprite:
    """A card above the table, face down if it is None."""
    if card is None:
        picture = back_picture(region.size, ascii_only)
    elif region.width < _LEGIBLE_WIDTH:
        picture = Canvas(*region.size)
        Painter(picture, ascii_only).paper(region.reset_offset, "card")
    else:
        picture = card_picture(region.size, Face(card), "", ascii_only)
    return Sprite(region.offset, picture)


def _flying(flights: Sequence[Flight], ascii_only: bool, passed: float) -> list[Sprite]:
    """Each card sets off a little after the one before, and slows as it lands."""
    flights_passed = passed * (1 + _STAGGER * (len(flights) - 1))
    sprites = []
    for number, (card, start, end) in enumerate(flights):
        flown = min(flights_passed - _STAGGER * number, 1)
        if flown >= 0:
            way = 0.1 + 0.9 * (1 - (1 - flown) ** 2)
            sprites.append(card_sprite(card, _between(start, end, way), ascii_only))
    return sprites


def _between(start: Region, end: Region, way: float) -> Region:
    pairs = zip(start, end, strict=True)
    return Region(*(round(first + (last - first) * way) for first, last in pairs))


def _turning(card: Card, region: Region, run: int, ascii_only: bool, passed: float) -> list[Sprite]:
    """The back narrows to its edge and the face widens from it. A run's count rises above it."""
    inset = round(region.width // 2 * (1 - abs(2 * passed - 1)))
    showing = card if passed > 0.5 else None
    sprites = [card_sprite(showing, region.shrink((0, inset, 0, inset)), ascii_only)]
    if run > 1:
        label = f" {run} in a row "
        badge = Canvas(len(label), 1)
        badge.write(0, 0, label, "bold black on select")
        sprites.append(Sprite(Offset(region.x, region.y + round(2 * (1 - passed))), badge))
    return sprites


def _with_item(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return tuple(item if index == at else other for index, other in enumerate(items))


class _Storyboard:
    """Takes a scene through an action's events, one change at a time."""

    def __init__(
        self, stage: Stage, before: Scene, after: Scene, dragged_to: Region | None
    ) -> None:
        self._stage = stage
        self._before = before
        self._after = after
        self._dragged_to = dragged_to
        self._same_hand = before.view.seat == after.view.seat and before.near == after.near
        self._scene = before._replace(marks={}, playable=(), last_move=())
        if not self._same_hand:
            # Behind a curtain that is about to fall, the hand has gone already.
            self._scene = self._scene._replace(slots=())

    def beats(self, event: Event, run: int) -> Iterator[Beat]:
        match event:
            case Played():
                yield self._play(event)
            case Discarded():
                yield self._discard(event)
            case Revealed():
                yield self._turn_over(event, run)
            case StackFinished():
                # The last card is seen on its stack first.
                yield Beat(1.5 * self._stage.flight, self._scene, lambda _: ())
                yield self._sweep(event)
            case Drew():
                yield self._draw(event)

    def _play(self, played: Played) -> Beat:
        start = self._lift(played.seat, played.source)
        end = self._stage.layout.centers[played.center].card
        beat = self._flight([Flight(played.card, start, end)])
        self._set_center(played.center, (*self._scene.view.center[played.center], played.card))
        return beat

    def _discard(self, discarded: Discarded) -> Beat:
        seat = discarded.seat
        stack = (*self._player(seat).sides[discarded.side], discarded.card)
        start = self._lift(seat, discarded.card)
        end = self._side_top(seat, discarded.side, stack)
        beat = self._flight([Flight(discarded.card, start, end)])
        self._set_side(seat, discarded.side, stack)
        return beat

    def _turn_over(self, revealed: Revealed, run: int) -> Beat:
        region = self._places(revealed.seat).payoff
        turning = partial(_turning, revealed.card, region, run, self._stage.ascii_only)
        # A run's count needs time to be read.
        flights = 2 if run > 1 else 1.2
        beat = Beat(flights * self._stage.flight, self._scene, turning)
        player = self._player(revealed.seat)
        self._set_player(revealed.seat, player._replace(payoff_top=revealed.card))
        return beat

    def _sweep(self, finished: StackFinished) -> Beat:
        layout = self._stage.layout
        stack = self._scene.view.center[finished.center]
        self._set_center(finished.center, ())
        start = layout.centers[finished.center].card
        swept = (stack[-1], None, None)
        beat = self._flight([Flight(card, start, layout.stock.card) for card in swept])
        if not finished.set_aside:
            view = self._scene.view
            self._set_view(view._replace(stock=view.stock + len(stack)))
        return beat

    def _draw(self, drew: Drew) -> Beat:
        stock = self._stage.layout.stock.card
        if drew.seat != self._scene.near or not (self._same_hand and self._after.slots):
            held = self._player(drew.seat).hand_size
            ends = [self._hand_place(drew.seat, held + at) for at in range(drew.cards)]
            return self._flight([Flight(None, stock, end) for end in ends])
        new = Counter(self._after.slots) - Counter(self._scene.slots)
        slots = list(self._after.slots)
        flights = []
        for at, card in enumerate(self._after.slots):
            if new[card] > 0:
                new[card] -= 1
                slots[at] = None
                flights.append(Flight(card, stock, self._hand_place(drew.seat, at)))
        self._scene = self._scene._replace(slots=tuple(slots))
        return self._flight(flights)

    def _lift(self, seat: int, source: Source) -> Region:
        """Take the card from where it lay, and return where its flight starts."""
        player = self._player(seat)
        if isinstance(source, Payoff):
            start = self._places(seat).payoff
            left = player.payoff_left - 1
            self._set_player(seat, player._replace(payoff_top=None, payoff_left=left))
        elif isinstance(source, Side):
            stack = player.sides[source.index]
            start = self._side_top(seat, source.index, stack)
            self._set_side(seat, source.index, stack[:-1])
        else:
            self._set_player(seat, player._replace(hand_size=player.hand_size - 1))
            slot = player.hand_size - 1
            if seat == self._scene.near and source in self._before.slots:
                slot = self._slot_left_by(source)
                self._scene = self._scene._replace(slots=_with_item(self._scene.slots, slot, None))
            start = self._hand_place(seat, slot)
        return self._dragged_to or start

    def _slot_left_by(self, card: Card) -> int:
        """Of twins in the near hand, the one whose place is empty afterwards."""
        for at, (before, after) in enumerate(
            zip(self._before.slots, self._after.slots, strict=False)
        ):
            if before == card and after is None:
                return at
        return self._before.slots.index(card)

    def _flight(self, flights: list[Flight]) -> Beat:
        seconds = self._stage.flight * (1 + 0.2 * (len(flights) - 1))
        return Beat(seconds, self._scene, partial(_flying, flights, self._stage.ascii_only))

    def _places(self, seat: int) -> SeatPlaces:
        return self._stage.layout.seat(seat, self._scene.near)

    def _hand_place(self, seat: int, slot: int) -> Region:
        places = self._places(seat)
        if places.hand:
            return places.hand[slot]
        # A hand that is only a count is at the end of its name line.
        return Region(places.name.right - 9, places.name.y, 5, 2)

    def _side_top(self, seat: int, side: int, stack: Pile) -> Region:
        places = self._places(seat)
        return fan(stack, places.sides[side], places.payoff.size).top

    def _player(self, seat: int) -> PlayerView:
        return self._scene.view.players[seat]

    def _set_side(self, seat: int, side: int, stack: Pile) -> None:
        player = self._player(seat)
        self._set_player(seat, player._replace(sides=_with_item(player.sides, side, stack)))

    def _set_player(self, seat: int, player: PlayerView) -> None:
        view = self._scene.view
        self._set_view(view._replace(players=_with_item(view.players, seat, player)))

    def _set_center(self, index: int, stack: Pile) -> None:
        view = self._scene.view
        self._set_view(view._replace(center=_with_item(view.center, index, stack)))

    def _set_view(self, view: View) -> None:
        self._scene = self._scene._replace(view=view)


def storyboard(
    stage: Stage,
    before: Scene,
    after: Scene,
    events: Sequence[Event],
    run: int = 0,
    dragged_to: Region | None = None,
) -> list[Beat]:
    """The beats from one scene to the next. `run` counts the turn's payoff cards so far."""
    board = _Storyboard(stage, before, after, dragged_to)
    return [beat for event in events for beat in board.beats(event, run)]
