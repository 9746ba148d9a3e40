"""Cards as they are printed and as they are spoken."""

from collections.abc import Sequence

from spite_tui.rules.cards import ACE, JACK, JOKER, KING, QUEEN, Card

PIPS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠", JOKER.suit: "★"}
_COURT = {ACE: "Ace", JACK: "Jack", QUEEN: "Queen", KING: "King"}
# What `Rules.rank_of` gives a joker where a King is an ordinary card.
_ABOVE_KING = KING + 1


def spoken(rank: int) -> str:
    if rank == _ABOVE_KING:
        return "joker"
    return _COURT.get(rank, str(rank))


def index(rank: int) -> str:
    """What a card of that rank shows in its corner."""
    if rank == _ABOVE_KING:
        return PIPS[JOKER.suit]
    return _COURT[rank][0] if rank in _COURT else str(rank)


def corner(card: Card) -> str:
    """A card by its index alone."""
    return PIPS[card.suit] if card == JOKER else index(card.rank)


def face(card: Card) -> str:
    """A joker is marked W, for wild. A K would make it a King, which it need not be like."""
    return ("W" if card == JOKER else index(card.rank)) + PIPS[card.suit]


def a_rank(rank: int) -> str:
    article = "an" if rank in (ACE, 8) else "a"
    return f"{article} {spoken(rank)}"


def named(card: Card) -> str:
    """A card without its suit, which never matters."""
    return "joker" if card == JOKER else spoken(card.rank)


def a_card(card: Card) -> str:
    return "a joker" if card == JOKER else a_rank(card.rank)


def nth(index: int) -> str:
    """A stack's place, counted from the left."""
    return ("1st", "2nd", "3rd", "4th", "5th")[index]


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def how_many_left(cards: int) -> str:
    """Said after naming the top card of a payoff pile."""
    return "the last one" if cards == 1 else f"with {cards} left"


def listed(items: Sequence[str], joint: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joint} {items[-1]}"
