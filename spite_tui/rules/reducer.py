"""The only code that changes a game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from spite_tui.rules.actions import Action, Center, Payoff, Resign, Side, Source
from spite_tui.rules.cards import HAND_SIZE, QUEEN, Card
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
from spite_tui.rules.legality import Refusal, refusal
from spite_tui.rules.outcome import Ending, Outcome, stock_out, won
from spite_tui.rules.state import Player, State
from spite_tui.rules.view import view

T = TypeVar("T")


class Step(NamedTuple):
    state: State
    events: tuple[Event, ...]


def reduce(state: State, seat: int, action: Action) -> Step | Refusal:
    if refused := refusal(view(state, seat), action):
        return refused
    events: list[Event] = []
    if isinstance(action, Resign):
        state = _resign(state, events)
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
    events.append(Played(seat, source, card, center, len(stack)))
    if not player.payoff:
        return _end(state, won(Ending.PAYOFF_PLAYED, seat, _payoff_left(state)), events)
    if isinstance(source, Payoff):
        events.append(Revealed(seat, player.payoff[-1], len(player.payoff)))
    if len(stack) == QUEEN:
        state = _finish_stack(state, center, events)
    return state if player.hand else _draw(state, events, refill=True)


def _discard(state: State, source: Source, side: int, events: list[Event]) -> State:
    seat = state.to_move
    player, card = _lift(state.players[seat], source)
    player = replace(player, sides=_put(player.sides, side, (*player.sides[side], card)))
    events.append(Discarded(seat, card, side))
    state = replace(
        state, players=_put(state.players, seat, player), heights_left=tuple(map(len, state.center))
    )
    return _pass_turn(state, events)


def _resign(state: State, events: list[Event]) -> State:
    seat, (next_seat, *others) = state.to_move, view(state, None).opponent_seats
    player = state.players[seat]
    events.append(Resigned(seat))
    if not others:
        state = replace(state, players=_put(state.players, seat, replace(player, resigned=True)))
        return _end(state, won(Ending.RESIGNED, next_seat, _payoff_left(state)), events)
    stock = shuffled(
        state.stock + player.hand + sum(player.sides, ()), state.deal_code, state.shuffles
    )
    players = _put(state.players, seat, Player((), player.payoff, resigned=True))
    return _pass_turn(
        replace(state, players=players, stock=stock, shuffles=state.shuffles + 1), events
    )


def _pass_turn(state: State, events: list[Event]) -> State:
    seat = (state.to_move + 1) % len(state.players)
    while state.players[seat].resigned:
        seat = (seat + 1) % len(state.players)
    return _draw(replace(state, to_move=seat, turn=state.turn + 1), events, refill=False)


def _lift(player: Player, source: Source) -> tuple[Player, Card]:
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
    waits = state.rules.recycle == "when-empty"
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


def _draw(state: State, events: list[Event], *, refill: bool) -> State:
    seat = state.to_move
    player = state.players[seat]
    count = HAND_SIZE - len(player.hand)
    if count == 0:
        return state
    if count > len(state.stock) + len(state.set_aside):
        playing = [at for at, other in enumerate(state.players) if not other.resigned]
        return _end(state, stock_out(state.rules, _payoff_left(state), playing), events)
    if count > len(state.stock):
        events.append(Restocked(len(state.set_aside)))
        # The new stock goes underneath, so the old one's last cards are drawn first.
        stock = shuffled(state.set_aside, state.deal_code, state.shuffles) + state.stock
        state = replace(state, stock=stock, set_aside=(), shuffles=state.shuffles + 1)
    events.append(Drew(seat, count, refill))
    player = replace(player, hand=tuple(sorted(player.hand + state.stock[-count:])))
    return replace(state, players=_put(state.players, seat, player), stock=state.stock[:-count])


def _payoff_left(state: State) -> list[int]:
    return [len(player.payoff) for player in state.players]


def _end(state: State, outcome: Outcome, events: list[Event]) -> State:
    events.append(Ended(outcome))
    return replace(state, outcome=outcome)


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def events_of(steps: Iterable[Step]) -> Iterator[Event]:
    return (event for step in steps for event in step.events)
