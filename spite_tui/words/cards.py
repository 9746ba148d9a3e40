"""Cards as they are printed and as they are spoken."""

from collections.abc import Sequence

from spite_tui.rules.cards import ACE, JACK, JOKER, KING, QUEEN, Card

PIPS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠", JOKER.suit: "★"}
_COURT = {ACE: "Ace", JACK: "Jack", QUEEN: "Queen", KING: "King"}


def spoken(rank: int) -> str:
    return _COURT.get(rank, str(rank))


def index(rank: int) -> str:
    """What a card shows in its corner."""
    return _COURT[rank][0] if rank in _COURT else str(rank)


def face(card: Card) -> str:
    return index(card.rank) + PIPS[card.suit]


def a_rank(rank: int) -> str:
    return f"{'an' if rank in (ACE, 8) else 'a'} {spoken(rank)}"


def named(card: Card) -> str:
    """A card without its suit, which never matters."""
    return "joker" if card == JOKER else spoken(card.rank)


def a_card(card: Card) -> str:
    return "a joker" if card == JOKER else a_rank(card.rank)


def nth(index: int) -> str:
    """A stack's place, counted from the left."""
    return ("1st", "2nd", "3rd", "4th", "5th")[index]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)
