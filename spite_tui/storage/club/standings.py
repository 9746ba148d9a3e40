"""The standings. Each counted game is added as it is saved, so reading them replays nothing."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import TYPE_CHECKING, NamedTuple

from spite_tui.play.record import Record
from spite_tui.rules.view import View
from spite_tui.storage.database import Database

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

_FIRST, _BEATEN, _RESIGNED = range(3)


class Standing(NamedTuple):
    name: str
    rating: float  # the skill that the games so far all but prove: mu less three sigmas
    won: int
    drawn: int
    lost: int

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


def standings(database: Database) -> list[Standing]:
    """Every member, the best first, and last those who have no counted game."""
    model = _model()
    query = "SELECT name, mu, sigma, won, drawn, lost FROM members WHERE code IS NOT NULL"
    found = [
        Standing(name, round(model.rating(mu, sigma).ordinal(), 1), *results)
        for name, mu, sigma, *results in database.rows(query)
    ]
    return sorted(found, key=lambda one: (not one.games, -one.rating, one.name.casefold()))


def counts(record: Record) -> bool:
    """It is settled by the deal, so that no hint taken later can undo a loss."""
    return not (record.setup.hints_allowed or record.deal_chosen or record.practice)


def add_result(connection: Connection, members: Mapping[int, int], public_view: View) -> None:
    """`members` are by seat. Bots are left out, and the members ranked among themselves.

    A game with no outcome has been made void, and counts only for those who had resigned.
    """
    model = _model()
    places = [_place(seat, public_view) for seat in members]
    query = "SELECT mu, sigma FROM members WHERE id = ?"
    before = [
        [model.rating(*connection.execute(query, (member,)).fetchone())]
        for member in members.values()
    ]
    after = model.rate(before, ranks=list(map(float, places)))
    for member, place, (rating,) in zip(members.values(), places, after, strict=True):
        if place != _FIRST:
            result = "lost"
        elif public_view.outcome is None:
            continue
        else:
            result = "drawn" if public_view.outcome.winner is None else "won"
        connection.execute(
            f"UPDATE members SET mu = ?, sigma = ?, {result} = {result} + 1 WHERE id = ?",
            (rating.mu, rating.sigma, member),
        )


def _place(seat: int, public_view: View) -> int:
    if public_view.players[seat].resigned:
        return _RESIGNED
    if public_view.outcome and public_view.outcome.winner not in (seat, None):
        return _BEATEN
    return _FIRST


def _model() -> "PlackettLuce":
    # Only a club's results and standings need it.
    from openskill.models import PlackettLuce

    return PlackettLuce()
