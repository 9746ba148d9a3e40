"""A hosted game's guests: seating them, and looking after them from another terminal."""

from collections.abc import Sequence

from spite_tui.play.record import Record
from spite_tui.play.seats import GUEST, Seat
from spite_tui.server import HostError
from spite_tui.server.addresses import Where
from spite_tui.server.invitations import Invitation, Invitations
from spite_tui.server.requests import DealRequest, ResignRequest, send_request
from spite_tui.words.cards import listed


def people_to_host(host: str | None, guests: Sequence[str], *, has_bots: bool) -> list[Seat]:
    """The host, if they play, and the guests. With none named, as many as make a game."""
    invited = [Seat(name, guest=True) for name in guests]
    if host is not None:
        return [Seat(host), *(invited or [GUEST])]
    if has_bots:
        return invited or [GUEST]
    return invited or [GUEST, GUEST]


class Guests:
    """The guests of a saved game, whether or not its table is open.

    Each method may raise HostError.
    """

    def __init__(self, record: Record) -> None:
        self._setup = record.setup
        self._kept = Invitations.load(record)
        if not (record.series_id and self._kept.codes):
            raise HostError(
                f"Game {record.id} has no invitations. `spite host` deals a game that has."
            )
        self._series_id = record.series_id

    def invitations(self) -> list[Invitation]:
        return [self._invitation(seat) for seat in sorted(self._kept.codes)]

    def replace_invitation(self, name: str) -> Invitation:
        """An open table takes up the new code, and sends away whoever used the old one."""
        seat = self._seat_named(name)
        self._kept = self._kept.replacing(seat)
        self._kept.save(self._series_id)
        return self._invitation(seat)

    def resign(self, name: str) -> str:
        return send_request(self._series_id, ResignRequest(self._seat_named(name)))

    def deal_next_game(self) -> str:
        return send_request(self._series_id, DealRequest())

    def _invitation(self, seat: int) -> Invitation:
        likeliest = Where.of(self._kept.addresses).destinations[0]
        return self._kept.of_seat(seat, self._setup, likeliest)

    def _seat_named(self, name: str) -> int:
        names = {seat: self._setup.names[seat] for seat in sorted(self._kept.codes)}
        for seat, guest in names.items():
            if guest.casefold() == name.strip().casefold():
                return seat
        raise HostError(
            f"No guest is called {name}. This table has {listed(list(names.values()))}."
        )
