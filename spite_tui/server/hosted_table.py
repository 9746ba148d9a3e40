"""A table that guests can reach: where it listens, who is invited, and what its host can do about them."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace

from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.server import HostError
from spite_tui.server.addresses import Address, Place, Where, listening_sockets
from spite_tui.server.door import NOT_INVITED, Door
from spite_tui.server.host_key import host_key, usual_ports
from spite_tui.server.invitations import Invitation, Invitations
from spite_tui.server.limits import Limits
from spite_tui.server.link import Link
from spite_tui.server.orders import obey
from spite_tui.server.seating import FullScreen, Seating

_LOOK_AT_FILES = 0.25
_CLOSED = "The host has closed the table.\nThe same command brings you back when it opens again."


class HostedTable:
    """It listens from the moment it is made, or raises HostError and deals nothing. Someone else runs `table`.

    `bind` and `port` default to what this game had before. With `headless`, the host's own seat is invited too.
    `speed` is the pace at which guests' screens start.
    """

    def __init__(
        self,
        record: Record,
        open_table: Callable[[Record], Table],
        *,
        bind: Sequence[Address] = (),
        port: int | None = None,
        headless: bool = False,
        speed: str | None = None,
        limits: Limits | None = None,
    ) -> None:
        setup, self.speed = record.setup, speed
        self._seats = [seat for seat in setup.people if headless or setup.seats[seat].guest]
        kept, key = Invitations.load(record.series_id), host_key()
        self.where, self.fingerprint = Where.of(bind, kept.bind), key.get_fingerprint()
        port = kept.port if port is None else port
        with ExitStack() as on_failure:
            self._sockets = listening_sockets(
                self.where.addresses, usual_ports(key) if port is None else [port]
            )
            for listening in self._sockets:
                on_failure.enter_context(listening)
            self.port: int = self._sockets[0].getsockname()[1]
            # Before the game is saved, so that no saved game is without them.
            self._kept = replace(
                kept.for_seats(self._seats), port=self.port, bind=self.where.bind
            ).save()
            self.table = open_table(replace(record, series_id=kept.series_id))
            on_failure.pop_all()
        self._door = Door(
            key, limits or Limits(), lambda code: self._seat_of(code) is not None, self._admit
        )
        self._seating: Seating | None = None
        self._closed = asyncio.Event()

    def invitations(self, place: Place | None = None) -> list[Invitation]:
        """With the command for that place, or for the likeliest."""
        return self._kept.to(self._seats, self.table.record.setup, place or self.where.places[0])

    @property
    def absent(self) -> list[int]:
        return [
            seat for seat in self._seats if not (self._seating and seat in self._seating.visits)
        ]

    def replace_invitation(self, seat: int) -> str:
        """Make a new code, send away whoever came in with the old one, and say so."""
        self._reload()
        self._kept.replacing(seat).save()
        self._reload()
        return (
            f"Send {self.table.record.setup.names[seat]} the new line. The old one no longer works."
        )

    def resign(self, seat: int) -> str:
        """Resign an absent guest's seat, and say what will happen. Raises HostError if it is not to be resigned."""
        name, view = self.table.record.setup.names[seat], self.table.public_view
        if view.outcome:
            raise HostError("The game is over.")
        if view.players[seat].resigned:
            raise HostError(f"{name} has resigned already.")
        if seat not in self.absent:
            raise HostError(f"{name} is at the table, and only an absent seat can be resigned.")
        self.table.resign(seat)
        if view.to_move == seat:
            return f"{name} resigns."
        return f"{name} resigns when their turn comes, unless they come back first."

    async def serve(self, full_screen: FullScreen) -> None:
        """Let guests in until `close`, and then see them out."""
        self._seating = Seating(self.table.sit, full_screen)
        try:
            await self._door.open(self._sockets)
            while not self._closed.is_set():
                self._reload()
                obey(self._kept.series_id, self.resign)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._closed.wait(), _LOOK_AT_FILES)
        finally:
            await self._door.close(_CLOSED)
            await self._seating.all_gone()

    def close(self) -> None:
        self._closed.set()

    def _reload(self) -> None:
        """Take up a code that was replaced, perhaps from another terminal. If the file is lost, the codes stand."""
        with suppress(HostError):
            self._kept = replace(
                self._kept,
                codes={**self._kept.codes, **Invitations.load(self._kept.series_id).codes},
            )
        for seat, visit in self._seating.visits.items() if self._seating else ():
            if self._kept.seat_of(visit.code) != seat:
                visit.link.end("The host has replaced your invitation. Ask for the new one.")

    def _seat_of(self, code: str) -> int | None:
        self._reload()
        seat = self._kept.seat_of(code)
        return seat if seat in self._seats else None

    def _admit(self, link: Link, code: str) -> None:
        # Asked again, since a code can be replaced between a login and its session.
        if self._seating and (seat := self._seat_of(code)) is not None:
            self._seating.admit(seat, link, code)
        else:
            link.end(NOT_INVITED)
