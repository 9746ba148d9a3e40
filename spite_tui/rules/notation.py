"""Cards and actions as text: `7h center2`, `payoff center1`, `Qd side4`, `resign`.

`resign` is the mover's. Out of turn it names the seat, as in `resign seat3`.
"""

import re

from spite_tui.rules.actions import Action, Center, Move, Payoff, Resign, Side, Source, Target
from spite_tui.rules.cards import JOKER, PACK, RANK_LETTERS, Card

_CARDS = {str(card).casefold(): card for card in (*PACK, JOKER)} | {"joker": JOKER}
_SEAT = re.compile(r"seat([1-9])")
_STACK = re.compile(r"(center|side)([1-9])")


class NotationError(ValueError):
    """Text that is no card or action at all, as opposed to an illegal move."""


def parse_card(text: str) -> Card:
    try:
        return _CARDS[text.casefold().replace("10", "t")]
    except KeyError:
        advice = f"write a rank of {RANK_LETTERS} and a suit of cdhs, or {JOKER} for a joker"
        raise NotationError(f"{text!r} is not a card: {advice}") from None


def parse_action(text: str) -> Action:
    match text.casefold().split():
        case ["resign"]:
            return Resign()
        case ["resign", word] if seat := _SEAT.fullmatch(word):
            return Resign(int(seat[1]) - 1)
        case [source, target] if (stack := _parse_stack(target)) is not None:
            return Move(_parse_source(source), stack)
    raise NotationError(f"{text.strip()!r} is not an action such as '7h center2' or 'Qd side4'")


def format_action(action: Action) -> str:
    if isinstance(action, Resign):
        return "resign" if action.seat is None else f"resign seat{action.seat + 1}"
    return f"{_format_place(action.source)} {_format_place(action.target)}"


def _parse_stack(text: str) -> Target | None:
    found = _STACK.fullmatch(text)
    if found is None:
        return None
    index = int(found[2]) - 1
    return Center(index) if found[1] == "center" else Side(index)


def _parse_source(text: str) -> Source:
    if text == "payoff":
        return Payoff()
    stack = _parse_stack(text)
    return stack if isinstance(stack, Side) else parse_card(text)


def _format_place(place: Source | Target) -> str:
    match place:
        case Payoff():
            return "payoff"
        case Side(index):
            return f"side{index + 1}"
        case Center(index):
            return f"center{index + 1}"
        case _:
            return str(place)
