"""The log of a game: a sentence for each turn."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from spite_tui.rules.actions import Payoff, Side, Source
from spite_tui.rules.events import Discarded, Drew, Event, Played, Resigned, StackFinished
from spite_tui.words.cards import a_card, listed, named, nth, spoken
from spite_tui.words.names import Voice


class Turn(NamedTuple):
    """What one seat did in a turn. To resign in another's turn is an entry with that number."""

    number: int
    seat: int
    events: list[Event]

    @property
    def payoff_cards(self) -> int:
        plays = [event for event in self.events if isinstance(event, Played)]
        return sum(isinstance(play.source, Payoff) for play in plays)


def turns(log: Iterable[Event]) -> list[Turn]:
    """Each turn in which something has been done, with the latest to be added to last."""
    found: dict[tuple[int, int], Turn] = {}
    number = 1
    before_first: list[Event] = []
    latest = before_first
    for event in log:
        if isinstance(event, Played | Discarded | Resigned):
            key = (number, event.seat)
            new = Turn(number, event.seat, [] if found else before_first)
            found[key] = found.pop(key, new)
            latest = found[key].events
        latest.append(event)
        if _ends_turn(event):
            number += 1
    return list(found.values())


def _ends_turn(event: Event) -> bool:
    if isinstance(event, Resigned):
        return not event.out_of_turn
    return isinstance(event, Discarded)


def deeds(turn: Turn, voice: Voice) -> str:
    """What its player did, as a sentence without its subject."""
    clauses: list[str] = []
    verb = "played "
    for center, group in groupby(filter(_is_told, turn.events), _center_of):
        events = list(group)
        if center is None:
            clauses += (_clause(event, voice) for event in events)
            verb = "played "
            continue
        cards = listed([_card(event) for event in events if isinstance(event, Played)])
        clause = f"{verb}{cards} on the {nth(center)} stack"
        if isinstance(events[-1], StackFinished):
            clause += ", finishing it"
        clauses.append(clause)
        verb = ""
    return "; ".join(clauses) + "."


def _is_told(event: Event) -> bool:
    if isinstance(event, Drew):
        return event.refill
    return isinstance(event, Played | StackFinished | Discarded | Resigned)


def _center_of(event: Event) -> int | None:
    return event.center if isinstance(event, Played | StackFinished) else None


def _card(play: Played) -> str:
    card = _origin(play.source) + named(play.card)
    return f"{card} as {spoken(play.as_rank)}" if play.wild else card


def _origin(source: Source) -> str:
    match source:
        case Payoff():
            return "payoff "
        case Side():
            return "side "
    return ""


def _clause(event: Event, voice: Voice) -> str:
    if isinstance(event, Discarded):
        return f"discarded {a_card(event.card)} on the {nth(event.side)} side stack"
    if isinstance(event, Resigned):
        return voice.resigned(event.seat)
    return "drew five"
