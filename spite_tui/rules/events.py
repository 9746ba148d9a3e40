"""What happened. Every event is public: a draw tells how many cards, never which."""

from typing import NamedTuple

from spite_tui.rules.actions import Source
from spite_tui.rules.cards import Card
from spite_tui.rules.outcome import Outcome


class Started(NamedTuple):
    seat: int
    high: Card
    low: Card


class Played(NamedTuple):
    seat: int
    source: Source
    card: Card
    center: int
    as_rank: int


class Discarded(NamedTuple):
    seat: int
    card: Card
    side: int


class Revealed(NamedTuple):
    seat: int
    card: Card
    left: int


class StackFinished(NamedTuple):
    center: int
    set_aside: bool


class Restocked(NamedTuple):
    cards: int


class Drew(NamedTuple):
    seat: int
    cards: int
    refill: bool


class Ended(NamedTuple):
    outcome: Outcome


Event = Started | Played | Discarded | Revealed | StackFinished | Restocked | Drew | Ended


def reveals_to(seat: int, event: Event) -> bool:
    """Whether this showed the seat a card that it did not know."""
    return isinstance(event, Revealed) or (isinstance(event, Drew) and event.seat == seat)
