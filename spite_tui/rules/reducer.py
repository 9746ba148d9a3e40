"""The only code that changes a game."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from spite_tui.rules.actions import Action, Center, Payoff, Resign, Side, Source
from spite_tui.rules.cards import HAND_SIZE, Card
from spite_tui.rules.deal import shuffled
from spite_tui.rules.events import (
    Discarded,
    Drew,
    Ended,
    Event,
    Played,
    Resigned,
    Restocked,
    Revealed,
    StackFinished,
)
from spite_tui.rules.legality import Refusal, Why, refusal
from spite_tui.rules.outcome import Ending, Outcome, stock_out, won
from spite_tui.rules.state import PlayerState, State
from spite_tui.rules.view import view

T = TypeVar("T")


class Step(NamedTuple):
    state: State
    events: tuple[Event, ...]

    @property
    def actor(self) -> int | None:
        """The seat whose action led to this step. The deal has none."""
        match self.events:
            case (Played(seat) | Discarded(seat) | Resigned(seat), *_):
                return seat
        return None


def reduce(state: State, seat: int, action: Action) -> Step | Refusal:
    if seat not in range(len(state.players)):
        return Refusal(Why.NOT_YOUR_SEAT)
    if refused := refusal(view(state, seat), action):
        return refused
    events: list[Event] = []
    if isinstance(action, Resign):
        state = _resign(state, seat, events)
    elif isinstance(action.target, Center):
        state = _play(state, action.source, action.target.index, events)
    else:
        state = _discard(state, action.source, action.target.index, events)
    return Step(state, tuple(events))


def _play(state: State, source: Source, center: int, events: list[Event]) -> State:
    seat = state.to_move
    player, card = _lift(state.players[seat], source)
    stack = (*state.center[center], card)
    state = replace(
        state, players=_put(state.players, seat, player), center=_put(state.center, center, stack)
    )
    is_wild = state.rules.is_wild(card)
    events.append(Played(seat, source, card, center, as_rank=len(stack), wild=is_wild))
    if not player.payoff:
        return _win(state, Ending.PAYOFF_PLAYED, seat, events)
    if isinstance(source, Payoff):
        events.append(Revealed(seat, player.payoff[-1], len(player.payoff)))
    if len(stack) == state.rules.stack_height:
        state = _finish_stack(state, center, events)
    if player.hand:
        return state
    return _draw(state, seat, events, refill=True)


def _discard(state: State, source: Source, side: int, events: list[Event]) -> State:
    seat = state.to_move
    player, card = _lift(state.players[seat], source)
    player = replace(player, sides=_put(player.sides, side, (*player.sides[side], card)))
    events.append(Discarded(seat, card, side))
    state = replace(
        state, players=_put(state.players, seat, player), heights_left=tuple(map(len, state.center))
    )
    state = _pass_turn(state)
    drawer = seat if state.rules.draws_after_discard else state.to_move
    return _draw(state, drawer, events, refill=False)


def _resign(state: State, seat: int, events: list[Event]) -> State:
    player = state.players[seat]
    out_of_turn = seat != state.to_move
    events.append(Resigned(seat, out_of_turn))
    state = replace(state, players=_put(state.players, seat, replace(player, resigned=True)))
    if len(state.playing) == 1:
        return _win(state, Ending.RESIGNED, state.playing[0], events)
    returned = player.hand + sum(player.sides, ())
    state = replace(
        state,
        players=_put(state.players, seat, PlayerState((), player.payoff, resigned=True)),
        stock=shuffled(state.stock + returned, state.deal_code, state.shuffles),
        shuffles=state.shuffles + 1,
    )
    if out_of_turn:
        return state
    state = _pass_turn(state)
    return _draw(state, state.to_move, events, refill=False)


def _pass_turn(state: State) -> State:
    seat = (state.to_move + 1) % len(state.players)
    while state.players[seat].resigned:
        seat = (seat + 1) % len(state.players)
    return replace(state, to_move=seat, turn=state.turn + 1)


def _lift(player: PlayerState, source: Source) -> tuple[PlayerState, Card]:
    match source:
        case Payoff():
            return replace(player, payoff=player.payoff[:-1]), player.payoff[-1]
        case Side(index):
            stack = player.sides[index]
            return replace(player, sides=_put(player.sides, index, stack[:-1])), stack[-1]
        case _:
            at = player.hand.index(source)
            return replace(player, hand=player.hand[:at] + player.hand[at + 1 :]), source


def _finish_stack(state: State, center: int, events: list[Event]) -> State:
    waits = state.rules.sets_stacks_aside
    events.append(StackFinished(center, waits))
    state = replace(
        state,
        center=_put(state.center, center, ()),
        set_aside=state.set_aside + state.center[center],
    )
    if waits:
        return state
    stock = shuffled(state.stock + state.set_aside, state.deal_code, state.shuffles)
    return replace(state, stock=stock, set_aside=(), shuffles=state.shuffles + 1)


def _draw(state: State, seat: int, events: list[Event], *, refill: bool) -> State:
    player = state.players[seat]
    count = HAND_SIZE - len(player.hand)
    if count == 0:
        return state
    if count > len(state.stock) + len(state.set_aside):
        return _end(state, stock_out(state.rules, _payoff_left(state), state.playing), events)
    if count > len(state.stock):
        events.append(Restocked(len(state.set_aside)))
        # The new stock goes underneath, so the old one's last cards are drawn first.
        stock = shuffled(state.set_aside, state.deal_code, state.shuffles) + state.stock
        state = replace(state, stock=stock, set_aside=(), shuffles=state.shuffles + 1)
    events.append(Drew(seat, count, refill))
    player = replace(player, hand=state.rules.in_order(player.hand + state.stock[-count:]))
    return replace(state, players=_put(state.players, seat, player), stock=state.stock[:-count])


def _payoff_left(state: State) -> list[int]:
    return [len(player.payoff) for player in state.players]


def _win(state: State, ending: Ending, winner: int, events: list[Event]) -> State:
    return _end(state, won(state.rules, ending, winner, _payoff_left(state)), events)


def _end(state: State, outcome: Outcome, events: list[Event]) -> State:
    events.append(Ended(outcome))
    return replace(state, outcome=outcome)


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def events_of(steps: Iterable[Step]) -> Iterator[Event]:
    return (event for step in steps for event in step.events)
