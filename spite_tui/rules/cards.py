"""Cards, and what a center stack takes."""

from typing import NamedTuple

ACE = 1
JACK = 11
QUEEN = 12
KING = 13
RANK_LETTERS = "A23456789TJQK"
SUITS = "cdhs"
HAND_SIZE = 5


class Card(NamedTuple):
    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit


# Bottom card first.
Pile = tuple[Card, ...]

PACK: Pile = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
# Written as a King with a suit of its own. Only the rules can say which cards are wild.
JOKER = Card(KING, "j")


def top(pile: Pile) -> Card | None:
    return pile[-1] if pile else None


def needed(center_stack: Pile) -> int:
    return len(center_stack) + 1
