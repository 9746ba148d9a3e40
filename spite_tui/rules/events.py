"""What happened. Every event is public: a draw tells how many cards, never which."""

from msgspec import Struct

from spite_tui.rules.actions import Source
from spite_tui.rules.cards import Card
from spite_tui.rules.outcome import Outcome


class Started(Struct, frozen=True):
    seat: int
    high: Card
    # The best of the other payoff tops. A given position need not have one that is lower.
    low: Card | None


class Played(Struct, frozen=True):
    seat: int
    source: Source
    card: Card
    center: int
    as_rank: int
    wild: bool


class Discarded(Struct, frozen=True):
    seat: int
    card: Card
    side: int


class Revealed(Struct, frozen=True):
    seat: int
    card: Card
    left: int


class StackFinished(Struct, frozen=True):
    center: int
    set_aside: bool


class Restocked(Struct, frozen=True):
    cards: int


class Drew(Struct, frozen=True):
    seat: int
    cards: int
    refill: bool  # of a hand that was played out, in the middle of a turn


class Resigned(Struct, frozen=True):
    seat: int
    out_of_turn: bool = False


class Ended(Struct, frozen=True):
    outcome: Outcome


Event = (
    Started | Played | Discarded | Revealed | StackFinished | Restocked | Drew | Resigned | Ended
)


def reveals_to(seat: int, event: Event) -> bool:
    """Whether this showed the seat a card that it did not know."""
    return isinstance(event, Revealed) or (isinstance(event, Drew) and event.seat == seat)
