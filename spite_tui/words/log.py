"""The log of a game: a sentence for each turn."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import KING, QUEEN
from spite_tui.rules.events import Discarded, Drew, Event, Played, Resigned
from spite_tui.words.cards import a_card, listed, named, nth, spoken


class Turn(NamedTuple):
    seat: int
    events: list[Event]

    @property
    def payoff_cards(self) -> int:
        return sum(
            isinstance(event, Played) and isinstance(event.source, Payoff) for event in self.events
        )


def turns(log: Iterable[Event]) -> list[Turn]:
    """Each turn in which something has been done."""
    found: list[Turn] = []
    waiting: list[Event] = []
    for event in log:
        if isinstance(event, Played | Discarded | Resigned) and (
            not found or found[-1].seat != event.seat
        ):
            found.append(Turn(event.seat, waiting))
            waiting = []
        (found[-1].events if found else waiting).append(event)
    return found


def deeds(turn: Turn) -> str:
    """What its player did, as a sentence without its subject."""
    told = [
        e
        for e in turn.events
        if isinstance(e, Played | Discarded | Resigned) or (isinstance(e, Drew) and e.refill)
    ]
    clauses: list[str] = []
    verb = "played "
    for center, run in groupby(
        told, lambda event: event.center if isinstance(event, Played) else None
    ):
        if center is None:
            clauses += map(_clause, run)
            verb = "played "
        else:
            plays = [play for play in run if isinstance(play, Played)]
            finishing = ", finishing it" if plays[-1].as_rank == QUEEN else ""
            clauses.append(
                f"{verb}{listed(list(map(_card, plays)))} on the {nth(center)} stack{finishing}"
            )
            verb = ""
    return "; ".join(clauses) + "."


def _card(play: Played) -> str:
    place = (
        "payoff "
        if isinstance(play.source, Payoff)
        else "side "
        if isinstance(play.source, Side)
        else ""
    )
    return (
        place + named(play.card) + (f" as {spoken(play.as_rank)}" if play.card.rank == KING else "")
    )


def _clause(event: Event) -> str:
    if isinstance(event, Discarded):
        return f"discarded {a_card(event.card)} on the {nth(event.side)} side stack"
    return "resigned" if isinstance(event, Resigned) else "drew five"
