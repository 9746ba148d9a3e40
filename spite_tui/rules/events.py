"""What happened. Every event is public: a draw tells how many cards, never which."""

from dataclasses import dataclass

from spite_tui.rules.actions import Source
from spite_tui.rules.cards import Card
from spite_tui.rules.outcome import Outcome


@dataclass(frozen=True, slots=True)
class Started:
    seat: int
    high: Card
    # The best of the other payoff tops. A given position need not have one that is lower.
    low: Card | None


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    source: Source
    card: Card
    center: int
    as_rank: int
    wild: bool


@dataclass(frozen=True, slots=True)
class Discarded:
    seat: int
    card: Card
    side: int


@dataclass(frozen=True, slots=True)
class Revealed:
    seat: int
    card: Card
    left: int


@dataclass(frozen=True, slots=True)
class StackFinished:
    center: int
    set_aside: bool


@dataclass(frozen=True, slots=True)
class Restocked:
    cards: int


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    cards: int
    refill: bool  # of a hand that was played out, in the middle of a turn


@dataclass(frozen=True, slots=True)
class Resigned:
    seat: int
    out_of_turn: bool = False


@dataclass(frozen=True, slots=True)
class Ended:
    outcome: Outcome


Event = (
    Started | Played | Discarded | Revealed | StackFinished | Restocked | Drew | Resigned | Ended
)


def reveals_to(seat: int, event: Event) -> bool:
    """Whether this showed the seat a card that it did not know."""
    return isinstance(event, Revealed) or (isinstance(event, Drew) and event.seat == seat)
