"""The kinds of fact that can be true of one plan and false of another, as the table shows."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    """Beside each, what the two plans' figures are."""

    WINS = auto()
    ENDS_GAME = auto()  # the mover's share of it
    TAKES_DRAW = auto()
    PAYOFF = auto()
    CAN_WAIT = auto()
    AMBUSH = auto()
    REFILL = auto()
    WILDS = auto()  # spent
    CARDS_SPENT = auto()
    FINISHES_STACK = auto()  # cards left to draw
    # About an opponent
    OPENS = auto()
    ODDS = auto()
    THEIR_SHORTFALL = auto()  # cards that their face-up ones lack
    THEIR_DISTANCE = auto()  # cards from the nearest stack
    FREES_THEIR_SIDES = auto()  # side cards that they can play
    # About the mover's own cards
    YOUR_SHORTFALL = auto()
    YOUR_DISTANCE = auto()
    DRAWS = auto()  # cards drawn for the next turn
    THINS_HAND = auto()  # places free in it
    FOLLOW_UP = auto()  # cards that could be played next, with no wild card from the hand
    GIVES_UP = auto()
    RANKS = auto()  # different ones in reach
    PAIR = auto()  # copies in hand
    EMPTY_SIDES = auto()
    SIDE_CARDS = auto()  # played
    # About the discard
    DISCARDS_WILD = auto()
    DISCARDS_NEEDED = auto()
    DISCARDS_SOONER = auto()  # cards until a stack takes the discard
    SPLITS_HAND = auto()
    BURIES = auto()
    BURIES_NEEDED = auto()
    BURIES_SOONER = auto()  # cards until a stack takes the covered one
    BURIES_RUN = auto()  # its length
    BURIES_MORE = auto()  # cards under the discard
    OUT_OF_ORDER = auto()
    IN_ORDER = auto()


class Fact(NamedTuple):
    size: float  # roughly, in payoff cards; it only puts facts in order
    kind: Kind
    better: float = 0
    worse: float = 0
    rank: int = 0
    opponent: int = 0  # counted from the next to move
    by_discard: bool = False  # the discards make the difference, and not the plays
