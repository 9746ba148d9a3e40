"""An action as a run of moving pictures: cards in flight, a payoff card turning over, a stack swept away."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from spite_tui.rules.actions import Payoff, Side, Source
from spite_tui.rules.cards import QUEEN, Card, Pile
from spite_tui.rules.events import Discarded, Drew, Event, Played, Revealed, StackFinished
from spite_tui.rules.view import PlayerView
from spite_tui.ui.table.board import Scene
from spite_tui.ui.table.canvas import Canvas, Sprite
from spite_tui.ui.table.faces import Face, Painter
from spite_tui.ui.table.layout import SeatPlaces, TableLayout
from spite_tui.ui.table.stacks import fan


class Beat(NamedTuple):
    seconds: float
    scene: Scene  # what lies still
    sprites: Callable[[float], Sequence[Sprite]]  # from how much of the beat has passed, 0 to 1


class Stage(NamedTuple):
    layout: TableLayout
    plain: bool
    flight: float  # seconds


class Flight(NamedTuple):
    card: Card | None  # None flies face down
    start: Region
    end: Region


@lru_cache(maxsize=64)
def _picture(card: Card | None, size: Size, plain: bool) -> Canvas:
    painter = Painter(Canvas(*size), plain)
    if card is None:
        painter.back(size.region)
    elif size.width < 5:
        painter.paper(size.region, "card")
    else:
        painter.card(size.region, Face(card))
    return painter.canvas


def card_sprite(card: Card | None, region: Region, plain: bool) -> Sprite:
    return Sprite(region.offset, _picture(card, region.size, plain))


def _flying(flights: Sequence[Flight], plain: bool, passed: float) -> list[Sprite]:
    """Each sets off a little after the one before, and slows as it lands."""
    sprites = []
    for number, (card, start, end) in enumerate(flights):
        own = min(passed * (1 + 0.25 * (len(flights) - 1)) - 0.25 * number, 1)
        if own >= 0:
            way = 0.1 + 0.9 * (1 - (1 - own) ** 2)
            sprites.append(
                card_sprite(
                    card,
                    Region(*(round(a + (b - a) * way) for a, b in zip(start, end, strict=True))),
                    plain,
                )
            )
    return sprites


def _turning(card: Card, region: Region, run: int, plain: bool, passed: float) -> list[Sprite]:
    """The back narrows to its edge and the face widens from it. A run's count rises above it."""
    inset = round(region.width // 2 * (1 - abs(2 * passed - 1)))
    sprites = [
        card_sprite(card if passed > 0.5 else None, region.shrink((0, inset, 0, inset)), plain)
    ]
    if run > 1:
        label = f" {run} in a row "
        badge = Canvas(len(label), 1)
        badge.write(0, 0, label, "bold black on select")
        sprites.append(Sprite(Offset(region.x, region.y + round(2 * (1 - passed))), badge))
    return sprites


class _Storyboard:
    """Takes a scene through an action's events, one change at a time."""

    def __init__(
        self, stage: Stage, before: Scene, after: Scene, dragged_to: Region | None
    ) -> None:
        self._stage, self._after, self._dragged_to = stage, after, dragged_to
        self._before_slots = before.slots
        # Behind a curtain that is about to fall, the hand has gone already.
        same_hand = before.view.seat == after.view.seat and before.near == after.near
        self._scene = before._replace(
            marks={}, playable=(), last_move=(), slots=before.slots if same_hand else ()
        )
        self._same_hand = same_hand

    def beats(self, event: Event, run: int) -> Iterator[Beat]:
        view, layout = self._scene.view, self._stage.layout
        match event:
            case Played(seat, source, card, center):
                yield self._flight([Flight(card, self._lift(seat, source), layout.centers[center])])
                self._set_center(center, (*view.center[center], card))
            case Discarded(seat, card, side):
                sides = list(view.players[seat].sides)
                sides[side] += (card,)
                yield self._flight(
                    [Flight(card, self._lift(seat, card), self._side_top(seat, side, sides[side]))]
                )
                self._set_player(seat, self._player(seat)._replace(sides=tuple(sides)))
            case Revealed(seat, card):
                turning = partial(_turning, card, self._places(seat).payoff, run, self._stage.plain)
                yield Beat(self._stage.flight * (1.2 if run < 2 else 2), self._scene, turning)
                self._set_player(seat, self._player(seat)._replace(payoff_top=card))
            case StackFinished(center, set_aside):
                yield Beat(1.5 * self._stage.flight, self._scene, lambda _: ())
                self._set_center(center, ())
                swept = (None, None, view.center[center][-1])
                yield self._flight(
                    [Flight(card, layout.centers[center], layout.stock) for card in swept[::-1]]
                )
                self._scene = self._scene._replace(
                    view=self._scene.view._replace(stock=view.stock + QUEEN * (not set_aside))
                )
            case Drew(seat, count):
                yield self._draw(seat, count)

    def _draw(self, seat: int, count: int) -> Beat:
        places, stock = self._places(seat), self._stage.layout.stock
        held = self._player(seat).hand_size
        flights = [Flight(None, stock, self._hand_place(seat, held + at)) for at in range(count)]
        if seat == self._scene.near and self._same_hand and self._after.slots:
            new = Counter(self._after.slots) - Counter(self._scene.slots)
            slots, flights = list(self._after.slots), []
            for at, card in enumerate(slots):
                if new[card] > 0:
                    new[card] -= 1
                    slots[at] = None
                    flights.append(Flight(card, stock, places.hand[at]))
            self._scene = self._scene._replace(slots=tuple(slots))
        return self._flight(flights)

    def _lift(self, seat: int, source: Source) -> Region:
        """Take the card from where it lay, and return that place."""
        player, start = self._player(seat), self._places(seat).payoff
        if isinstance(source, Payoff):
            player = player._replace(payoff_top=None, payoff_left=player.payoff_left - 1)
        elif isinstance(source, Side):
            sides = list(player.sides)
            start = self._side_top(seat, source.index, sides[source.index])
            sides[source.index] = sides[source.index][:-1]
            player = player._replace(sides=tuple(sides))
        else:
            player = player._replace(hand_size=player.hand_size - 1)
            start = self._hand_place(seat, player.hand_size)
            if seat == self._scene.near and source in self._before_slots:
                twins = [at for at, card in enumerate(self._before_slots) if card == source]
                slot = next(
                    (at for at in twins if self._after.slots[at : at + 1] == (None,)), twins[0]
                )
                start, slots = self._hand_place(seat, slot), enumerate(self._scene.slots)
                self._scene = self._scene._replace(
                    slots=tuple(None if at == slot else card for at, card in slots)
                )
        self._set_player(seat, player)
        return self._dragged_to or start

    def _flight(self, flights: list[Flight]) -> Beat:
        seconds = self._stage.flight * (1 + 0.2 * (len(flights) - 1))
        return Beat(seconds, self._scene, partial(_flying, flights, self._stage.plain))

    def _places(self, seat: int) -> SeatPlaces:
        return self._stage.layout.seat(seat, self._scene.near)

    def _hand_place(self, seat: int, slot: int) -> Region:
        places = self._places(seat)
        return (
            places.hand[slot] if places.hand else Region(places.name.right - 9, places.name.y, 5, 2)
        )

    def _side_top(self, seat: int, side: int, stack: Pile) -> Region:
        return fan(stack, self._places(seat).sides[side], self._places(seat).payoff.size).top

    def _player(self, seat: int) -> PlayerView:
        return self._scene.view.players[seat]

    def _set_player(self, seat: int, player: PlayerView) -> None:
        players = tuple(
            player if at == seat else other for at, other in enumerate(self._scene.view.players)
        )
        self._scene = self._scene._replace(view=self._scene.view._replace(players=players))

    def _set_center(self, index: int, stack: Pile) -> None:
        center = tuple(
            stack if at == index else other for at, other in enumerate(self._scene.view.center)
        )
        self._scene = self._scene._replace(view=self._scene.view._replace(center=center))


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
