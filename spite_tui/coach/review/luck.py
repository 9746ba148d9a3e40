"""Luck: how much better the cards that came were than others that could have come."""

from collections import Counter
from random import Random
from statistics import fmean

from msgspec.structs import replace

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.decoded.survey import Survey
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.play.client import FinishedGame
from spite_tui.rules.cards import Card, Pile
from spite_tui.rules.events import Discarded, Event, Played, Revealed
from spite_tui.rules.state import PlayerState, State
from spite_tui.rules.view import view

_SAMPLES = 3


def luck_by_seat(game: FinishedGame) -> list[float]:
    """In payoff cards, over the dealt hand, each draw and each payoff card turned up."""
    random = Random(game.deal_code)
    totals = [0.0 for _ in game.setup.seats]
    # By seat, the cards in hand that its last decision knew of.
    kept: dict[int, Pile] = {}
    turned_up = False
    for decision in decisions(game.steps):
        state = game.steps[decision.at].state
        totals[decision.seat] += luck(state, kept.get(decision.seat, ()), turned_up, random)
        kept[decision.seat] = _without(decision.view.hand, _from_hand(decision.events))
        turned_up = any(isinstance(event, Revealed) for event in decision.events)
    return totals


def luck(state: State, kept: Pile, turned_up: bool, random: Random) -> float:
    """Of the mover's payoff card if that was just `turned_up`, or else of the cards not `kept`."""
    if turned_up:
        others = [_with_other_payoff_card(state, random) for _ in range(_SAMPLES)]
    else:
        others = [_with_other_draw(state, kept, random) for _ in range(_SAMPLES)]
    return _value(state) - fmean(map(_value, others))


def _value(state: State) -> float:
    # The real cards and the samples get the same short search, so what it misses cancels out.
    return Survey(Layout.of(view(state, state.to_move)), glance=True).best_value


def _with_other_payoff_card(state: State, random: Random) -> State:
    mover = state.players[state.to_move]
    buried = [card for player in state.players for card in player.payoff[:-1]]
    card = random.choice([mover.payoff[-1], *buried])
    return _with_mover(state, replace(mover, payoff=(*mover.payoff[:-1], card)))


def _with_other_draw(state: State, kept: Pile, random: Random) -> State:
    mover = state.players[state.to_move]
    drawn = _without(mover.hand, kept)
    others = random.sample([*state.stock, *drawn], len(drawn))
    return _with_mover(state, replace(mover, hand=(*kept, *others)))


def _with_mover(state: State, mover: PlayerState) -> State:
    """Only the mover's view of it is used, so the cards swapped out need not be put anywhere."""
    players = list(state.players)
    players[state.to_move] = mover
    return replace(state, players=tuple(players))


def _from_hand(events: tuple[Event, ...]) -> Pile:
    cards = []
    for event in events:
        match event:
            case Played(source=Card()) | Discarded():
                cards.append(event.card)
    return tuple(cards)


def _without(cards: Pile, gone: Pile) -> Pile:
    return tuple((Counter(cards) - Counter(gone)).elements())
