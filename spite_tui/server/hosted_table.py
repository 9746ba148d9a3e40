"""A table that guests can reach, and what its host can do about them."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from msgspec import structs
from msgspec.structs import replace

from spite_tui.play.client import Client
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.server import HostError
from spite_tui.server.addresses import Destination
from spite_tui.server.attendance import Attendance
from spite_tui.server.by_lines import seat_by_lines
from spite_tui.server.codes import holder_of
from spite_tui.server.farewell import CLOSED
from spite_tui.server.host_key import HostKeyFile
from spite_tui.server.invitations import Invitation, Invitations, OtherTables, new_series_id
from spite_tui.server.limits import Limits
from spite_tui.server.listener import Listener
from spite_tui.server.options import ListenOptions
from spite_tui.server.private_files import private_file
from spite_tui.server.requests import (
    DealRequest,
    IsOpenRequest,
    Request,
    ResignRequest,
    answer_requests,
)
from spite_tui.server.terminal import Terminal

# Shows a seat's table in the guest's terminal, until they quit or the terminal ends.
ShowSeat = Callable[[Terminal, Client, int], Coroutine[Any, Any, None]]

_SECONDS_BETWEEN_LOOKS = 0.25
_MOVED = "Another of your tables is open on this one's port, so send the guests these anew."
LINKS_ARE_OFF = "This table's links work only when it is opened to browsers, and now it is not."


class HostedTable:
    """A table, its invitations and the server that leads to it.

    It listens from the moment it is made, or raises HostError and deals nothing. Someone else runs
    `table`. With `headless`, the host's own seat is invited too. `speed` is the pace at which
    guests' screens start.
    """

    _full_screen: ShowSeat

    def __init__(
        self,
        record: Record,
        open_table: Callable[[Record], Table],
        options: ListenOptions | None = None,
        *,
        headless: bool = False,
        speed: str | None = None,
        limits: Limits | None = None,
    ) -> None:
        setup = record.setup
        self.speed = speed
        self._limits = limits or Limits()
        self._seats = [seat for seat in setup.people if headless or setup.seats[seat].guest]
        self._series_id = record.series_id or new_series_id()
        self._attendance = Attendance(self._seat_of, self._attend)
        self._closed = asyncio.Event()
        # All of a player's tables share it, so that ssh never warns of a changed one.
        self._key = HostKeyFile(private_file("host-key"))
        self._stored = Invitations.load(record)
        self.listener = Listener(
            self._key, options or ListenOptions(), self._stored, OtherTables(self._series_id)
        )
        kept = self._stored.for_seats(self._seats).leading_to(self.listener.directions)
        self._kept = structs.replace(kept, finished=False)
        self._unsaved_because: str | None = None
        try:
            # Before a new game is saved, so that no saved game is without its invitations.
            self._save()
            if self._unsaved_because and record.series_id is None:
                raise HostError(self._unsaved_because)
            self.table = open_table(replace(record, series_id=self._series_id))
        except BaseException:
            self.listener.close()
            raise

    def invitations(self, to: Destination | None = None) -> list[Invitation]:
        """Leading to that destination, or to the likeliest."""
        to = to or self.listener.where.destinations[0]
        invitations = [
            self._kept.of_seat(seat, self.table.record.setup, to) for seat in self._seats
        ]
        if self.listener.serves_web:
            return invitations
        return [invitation._replace(link=None) for invitation in invitations]

    @property
    def warnings(self) -> list[str]:
        """What the host should know before sending the invitations."""
        said = []
        if self.listener.has_moved:
            said.append(_MOVED)
        if self._kept.web_port and not self.listener.serves_web:
            said.append(LINKS_ARE_OFF)
        if self._unsaved_because and self._kept != self._stored:
            said.append(f"These invitations may not last. {self._unsaved_because}")
        return said

    @property
    def absent(self) -> list[int]:
        return [seat for seat in self._seats if seat not in self._attendance.terminals]

    # What the host can do. Each says what happened, or raises HostError.

    def replace_invitation(self, seat: int) -> str:
        """Make a new code, and send away whoever came in with the old one."""
        self._reload()
        self._kept.replacing(seat).save(self._series_id)
        self._reload()
        self._attendance.send_away_revoked()
        name = self.table.record.setup.names[seat]
        return f"Send {name} the new invitation. The old one no longer works."

    def resign(self, seat: int) -> str:
        """Resign an absent guest's seat, when its turn comes."""
        name = self.table.record.setup.names[seat]
        view = self.table.public_view
        if view.outcome:
            raise HostError("The game is over.")
        if view.players[seat].resigned:
            raise HostError(f"{name} has resigned already.")
        if seat not in self.absent:
            raise HostError(f"{name} is at the table, and only an absent seat can be resigned.")
        self.table.resign_when_due(seat)
        if view.to_move == seat:
            return f"{name} resigns."
        return f"{name} resigns when their turn comes, unless they come back first."

    def deal_next_game(self) -> str:
        """Go on, whoever has asked."""
        if not self.table.deal_next_game():
            raise HostError("This game is not over, so the next cannot be dealt yet.")
        return "The next game is dealt."

    def _handle_request(self, request: Request) -> str:
        match request:
            case ResignRequest(seat):
                return self._handle_resign_request(seat)
            case DealRequest():
                return self.deal_next_game()
            case IsOpenRequest():
                return "The table is open."

    def _handle_resign_request(self, seat: int) -> str:
        if seat not in self.table.record.setup.people:
            raise HostError("Nobody has that seat.")
        return self.resign(seat)

    # Serving

    async def serve(self, full_screen: ShowSeat) -> None:
        """Let guests in until `close`, and then see them out."""
        self._full_screen = full_screen
        try:
            async with self.listener.serving(self._attendance, self._limits, CLOSED):
                while not self._closed.is_set():
                    self._look_after()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._closed.wait(), _SECONDS_BETWEEN_LOOKS)
                self._free_ports_if_finished()
        finally:
            await self._attendance.all_gone()

    def close(self) -> None:
        self._closed.set()

    def _look_after(self) -> None:
        self._reload()
        if self._unsaved_because:
            self._save()
        self._attendance.send_away_revoked()
        answer_requests(self._series_id, self._handle_request)
        view = self.table.public_view
        for seat, terminal in self._attendance.terminals.items():
            terminal.show_turn(is_own=seat == view.to_move and not view.outcome)

    async def _attend(self, terminal: Terminal, seat: int) -> None:
        client = self.table.sit(seat)
        # Not when the front end has closed, or what it has queued could still be played.
        terminal.when_ended(client.leave)
        if terminal.window:
            await self._full_screen(terminal, client, seat)
        else:
            await seat_by_lines(terminal, client)

    def _seat_of(self, code: str) -> int | None:
        self._reload()
        return holder_of(code, {seat: self._kept.codes[seat] for seat in self._seats})

    # The invitations' file

    def _reload(self) -> None:
        """Take up a code that was replaced. If the file is lost or damaged, the codes stand."""
        with suppress(HostError):
            self._stored = Invitations.load(self.table.record)
            self._kept = structs.replace(self._kept, codes=self._kept.codes | self._stored.codes)

    def _save(self) -> None:
        try:
            self._key.save()
            self._kept.save(self._series_id)
        except HostError as error:
            self._unsaved_because = str(error)
        else:
            self._unsaved_because = None

    def _free_ports_if_finished(self) -> None:
        outcome = self.table.public_view.outcome
        if outcome and not self.table.record.match_goes_on(outcome):
            self._reload()
            self._kept = structs.replace(self._kept, finished=True)
            self._save()
