"""Which actions a view allows, and why the others are refused."""

from enum import Enum, auto
from typing import NamedTuple

from spite_tui.rules.actions import Action, Center, Move, Payoff, Resign, Side, Source
from spite_tui.rules.cards import ACE, KING, Card, fits, needed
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
    KING_CANNOT_START = auto()
    ACE_MUST_BE_PLAYED = auto()


class Refusal(NamedTuple):
    why: Why
    card: Card | None = None
    need: int | None = None


def sources(view: View) -> list[Source]:
    return [Payoff(), *SIDES, *dict.fromkeys(view.hand)]


def centers_for(view: View, card: Card | None) -> list[Center]:
    if card is None:
        return []
    king_starts = view.rules.king_starts
    return [
        Center(i)
        for i, stack in enumerate(view.center)
        if fits(card.rank, needed(stack), king_starts)
    ]


def legal_moves(view: View) -> list[Move]:
    """Every play, then every discard."""
    if not view.may_move:
        return []
    moves = [
        Move(source, center)
        for source in sources(view)
        for center in centers_for(view, view.card_at(source))
    ]
    if not _ace_is_forced(view):
        moves += [Move(card, side) for card in dict.fromkeys(view.hand) for side in SIDES]
    return moves


def legal_actions(view: View) -> list[Action]:
    return [*legal_moves(view), Resign()] if view.may_move else []


def refusal(view: View, action: Action) -> Refusal | None:
    if not view.may_move:
        return Refusal(Why.GAME_OVER if view.outcome else Why.NOT_YOUR_TURN)
    if isinstance(action, Resign):
        return None
    source, target = action.source, action.target
    if not (_exists(view, source) and _exists(view, target)):
        return Refusal(Why.NO_SUCH_STACK)
    card = view.card_at(source)
    if card is None:
        return (
            Refusal(Why.NOT_IN_HAND, source)
            if isinstance(source, Card)
            else Refusal(Why.EMPTY_SIDE_STACK)
        )
    return (
        _refuse_play(view, card, target)
        if isinstance(target, Center)
        else _refuse_discard(view, source)
    )


def _exists(view: View, place: Source | Center) -> bool:
    if isinstance(place, Center):
        return 0 <= place.index < len(view.center)
    return not isinstance(place, Side) or place in SIDES


def _refuse_play(view: View, card: Card, target: Center) -> Refusal | None:
    takers = centers_for(view, card)
    if target in takers:
        return None
    if card.rank == KING:
        return Refusal(Why.KING_CANNOT_START, card)
    if takers:
        return Refusal(Why.WRONG_STACK, card, needed(view.center[target.index]))
    return Refusal(Why.NO_STACK_NEEDS_IT, card)


def _refuse_discard(view: View, source: Source) -> Refusal | None:
    if isinstance(source, Payoff):
        return Refusal(Why.PAYOFF_TO_SIDE)
    if isinstance(source, Side):
        return Refusal(Why.SIDE_TO_SIDE)
    return Refusal(Why.ACE_MUST_BE_PLAYED) if _ace_is_forced(view) else None


def _ace_is_forced(view: View) -> bool:
    if not view.rules.forced_aces or all(view.center):
        return False
    return any(card is not None and card.rank == ACE for card in map(view.card_at, sources(view)))
