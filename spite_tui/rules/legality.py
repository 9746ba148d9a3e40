"""Which actions a view allows, and why the others are refused."""

from enum import Enum, auto
from typing import NamedTuple

from spite_tui.rules.actions import Action, Center, Move, Payoff, Resign, Side, Source
from spite_tui.rules.cards import Card, needed
from spite_tui.rules.state import SIDE_STACKS
from spite_tui.rules.view import View

SIDES = tuple(Side(index) for index in range(SIDE_STACKS))


class Why(Enum):
    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    NO_SUCH_STACK = auto()
    NOT_IN_HAND = auto()
    EMPTY_SIDE_STACK = auto()
    PAYOFF_TO_SIDE = auto()
    SIDE_TO_SIDE = auto()
    WRONG_STACK = auto()
    NO_STACK_NEEDS_IT = auto()
    WILD_CANNOT_START = auto()
    MUST_BE_PLAYED = auto()
    NOT_YOUR_SEAT = auto()
    ALREADY_RESIGNED = auto()


class Refusal(NamedTuple):
    why: Why
    card: Card | None = None
    need: int | None = None


def sources(view: View) -> list[Source]:
    return [Payoff(), *SIDES, *dict.fromkeys(view.hand)]


def centers_for(view: View, card: Card | None) -> list[Center]:
    if card is None:
        return []
    fits = view.rules.fits
    return [Center(index) for index, stack in enumerate(view.center) if fits(card, needed(stack))]


def forced_card(view: View) -> Card | None:
    """A card that the mover has to play before discarding, the lowest first."""
    for rank in view.rules.forced_ranks:
        for card in map(view.card_at, sources(view)):
            if card and card.rank == rank and centers_for(view, card):
                return card
    return None


def legal_moves(view: View) -> list[Move]:
    """Every play, then every discard."""
    if not view.may_move:
        return []
    moves = [
        Move(source, center)
        for source in sources(view)
        for center in centers_for(view, view.card_at(source))
    ]
    if forced_card(view) is None:
        moves += [Move(card, side) for card in dict.fromkeys(view.hand) for side in SIDES]
    return moves


def resignation(view: View) -> Resign:
    """How the view's seat resigns just now. It is named only where it is not the mover."""
    return Resign() if view.may_move else Resign(view.seat)


def refusal(view: View, action: Action) -> Refusal | None:
    if view.outcome:
        return Refusal(Why.GAME_OVER)
    if isinstance(action, Resign) and action.seat is not None:
        return _refuse_resignation(view, action.seat)
    if not view.may_move:
        return Refusal(Why.NOT_YOUR_TURN)
    if isinstance(action, Resign):
        return None
    return _refuse_move(view, action)


def _refuse_resignation(view: View, seat: int) -> Refusal | None:
    if seat != view.seat:
        return Refusal(Why.NOT_YOUR_SEAT)
    if view.players[seat].resigned:
        return Refusal(Why.ALREADY_RESIGNED)
    return None


def _refuse_move(view: View, move: Move) -> Refusal | None:
    if not (_exists(view, move.source) and _exists(view, move.target)):
        return Refusal(Why.NO_SUCH_STACK)
    card = view.card_at(move.source)
    if card is None:
        if isinstance(move.source, Card):
            return Refusal(Why.NOT_IN_HAND, move.source)
        return Refusal(Why.EMPTY_SIDE_STACK)
    if isinstance(move.target, Center):
        return _refuse_play(view, card, move.target)
    return _refuse_discard(view, move.source)


def _exists(view: View, place: Source | Center) -> bool:
    if isinstance(place, Center):
        return 0 <= place.index < len(view.center)
    return not isinstance(place, Side) or place in SIDES


def _refuse_play(view: View, card: Card, target: Center) -> Refusal | None:
    takers = centers_for(view, card)
    if target in takers:
        return None
    if view.rules.is_wild(card):
        return Refusal(Why.WILD_CANNOT_START, card)
    if takers:
        return Refusal(Why.WRONG_STACK, card, needed(view.center[target.index]))
    return Refusal(Why.NO_STACK_NEEDS_IT, card)


def _refuse_discard(view: View, source: Source) -> Refusal | None:
    if isinstance(source, Payoff):
        return Refusal(Why.PAYOFF_TO_SIDE)
    if isinstance(source, Side):
        return Refusal(Why.SIDE_TO_SIDE)
    if card := forced_card(view):
        return Refusal(Why.MUST_BE_PLAYED, card)
    return None
