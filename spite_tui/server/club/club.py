"""An open club: it lets members in, and keeps house for their tables."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from spite_tui.play.background import THINKER
from spite_tui.play.store import StoreError
from spite_tui.profile.clock import Clock, local_time
from spite_tui.server import HostError
from spite_tui.server.attendance import Attendance
from spite_tui.server.club.limits import ClubLimits
from spite_tui.server.club.line_menu import visit_by_lines
from spite_tui.server.club.membership import Membership, Premises
from spite_tui.server.club.notifier import Notifier
from spite_tui.server.club.open_tables import ClubTable, OpenTables
from spite_tui.server.club.organiser import Organiser
from spite_tui.server.club.storage import ClubStorage
from spite_tui.server.club.workers import Workers
from spite_tui.server.codes import holder_of
from spite_tui.server.farewell import Farewell, FarewellKind
from spite_tui.server.host_key import HostKey
from spite_tui.server.limits import Limits
from spite_tui.server.listener import Listener
from spite_tui.server.options import ListenOptions
from spite_tui.server.private_files import keep_failure
from spite_tui.server.terminal import Terminal, lacks_unicode
from spite_tui.storage.club.contacts import Contacts
from spite_tui.storage.club.members import Member
from spite_tui.storage.club.notes import KEY
from spite_tui.storage.club.tables import NewTurn
from spite_tui.storage.settings import Settings

# Shows a member the club in their terminal, until they quit or the terminal ends.
ShowClub = Callable[[Terminal, Membership], Coroutine[Any, Any, None]]

SECONDS_BETWEEN_LOOKS = 0.25
_CLOSED = Farewell(FarewellKind.CLOSED, "The club has closed for now. Your games are safe.")
_LEFT = Farewell(FarewellKind.LEFT, "You have left the club. Your games wait for you.")
_REMOVED = Farewell(FarewellKind.NOT_INVITED, "The organiser has removed you from the club.")
_REPLACED = Farewell(
    FarewellKind.NOT_INVITED, "The organiser has replaced your invitation. Ask for the new one."
)
_UNREADABLE = Farewell(FarewellKind.CUT_OFF, "The club cannot read its saved games just now.")


class Club:
    """The server of a club.

    It listens from the moment it is made, or raises HostError or StoreError. `on_turn` is called at
    most once for each turn that is an absent member's, across restarts too. It must not wait, and
    by default sends the member a message. `complain` is given what only the organiser may know,
    such as a full disk.
    """

    def __init__(
        self,
        file: Path,
        options: ListenOptions,
        full_screen: ShowClub,
        *,
        clock: Clock = local_time,
        limits: ClubLimits | None = None,
        on_turn: Callable[[NewTurn], object] | None = None,
        complain: Callable[[str], object] = lambda _: None,
    ) -> None:
        limits = limits or ClubLimits()
        self.organiser = Organiser(file, limits=limits)
        self.storage = ClubStorage(file, self.organiser.secret(), clock, complain)
        self.workers = Workers(limits, self.storage.now)
        self.tables = OpenTables(
            self.storage, self.workers.player, deal_next=self._deal_next, wake=self._wake
        )
        self.attendance = Attendance(self._member_with, self._attend)
        self.visits: dict[int, Membership] = {}  # by member
        self._premises = Premises(
            storage=self.storage,
            tables=self.tables,
            workers=self.workers,
            limits=limits,
            present=lambda: [visit.member for visit in self.visits.values()],
        )
        self._full_screen = full_screen
        self._notifier = Notifier(Contacts(self.storage.database), self.storage.now, complain)
        self._on_turn = on_turn or self._notifier.tell
        self._closed = asyncio.Event()
        self._roll_enforced: str | None = None
        self._lingering: set[asyncio.Task[None]] = set()
        self.storage.read_roll()
        self.listener = Listener(self._host_key(), options, self.organiser.directions)
        try:
            directions = self.listener.directions
            self.organiser.keep_directions(directions, serves_web=self.listener.serves_web)
        except StoreError:
            self.listener.close()
            raise

    def _host_key(self) -> HostKey:
        kept = self.organiser.kept(KEY, or_else=HostKey().export().decode())
        try:
            return HostKey(kept.encode())
        except ValueError as error:
            raise HostError("The club's key is damaged. Restore a backup of the club.") from error

    async def serve(self) -> None:
        """Let members in until `close`, and then see them out."""
        try:
            async with self.listener.serving(self.attendance, Limits(), _CLOSED):
                self._at_each(self.storage.tables.left_to_bots, lambda _: None)
                while not self._closed.is_set():
                    self._keep_house()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._closed.wait(), SECONDS_BETWEEN_LOOKS)
        finally:
            await self.attendance.all_gone()
            for task in self._lingering:
                task.cancel()
            await self.tables.close_all()
            await self.workers.close()
            await self._notifier.close()
            self.storage.database.close()

    def close(self) -> None:
        self._closed.set()

    # A visit

    def _member_with(self, code: str) -> Member | None:
        # If the file cannot be read, the invitations stand as they were.
        with suppress(StoreError):
            self.storage.read_roll()
        return holder_of(code, self.storage.codes)

    async def _attend(self, terminal: Terminal, member: Member) -> None:
        THINKER.set(self.workers.thinker(member.id))
        usual = Settings(ascii_cards=lacks_unicode(terminal.environment))
        try:
            visit = Membership(self._premises, member, usual)
        except StoreError:
            terminal.end(_UNREADABLE)
            return
        self.visits[member.id] = visit
        terminal.when_ended(partial(self._end_visit, visit))
        self._announce_company()
        try:
            with suppress(StoreError):
                _show_turn(terminal, visit)
            with visit.profile.changes.listening(partial(_show_turn, terminal, visit)):
                if terminal.window:
                    await self._full_screen(terminal, visit)
                else:
                    await visit_by_lines(terminal, visit)
        finally:
            # Whoever lost their link may not have seen that their turn had come.
            if self._closed.is_set() or not terminal.has_ended:
                self._take_turns(member)
            self._end_visit(visit)
            self._save_what_is_left(visit)
        terminal.end(_LEFT)

    def _end_visit(self, visit: Membership) -> None:
        visit.end()
        if self.visits.get(visit.member.id) is visit:
            del self.visits[visit.member.id]
            self._announce_company()

    def _save_what_is_left(self, visit: Membership) -> None:
        """A member's own game that could not be saved outlasts their visit, until it can be."""

        async def keep_trying() -> None:
            while visit.profile.tables.unsaved:
                with suppress(StoreError):
                    visit.profile.tables.save_all()
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

        if visit.profile.tables.unsaved:
            task = asyncio.create_task(keep_trying())
            self._lingering.add(task)
            task.add_done_callback(self._lingering.discard)

    def _wake(self, members: Iterable[int]) -> None:
        for member in members:
            if visit := self.visits.get(member):
                visit.wake()

    def _announce_company(self) -> None:
        for visit in self.visits.values():
            visit.wake(visit.company)

    def _deal_next(self, table: ClubTable, member: int) -> None:
        if visit := self.visits.get(member):
            visit.deal_next(table)

    # Housekeeping

    def _keep_house(self) -> None:
        with suppress(StoreError):
            edition = self.storage.read_roll()
            if edition != self._roll_enforced and self._enforce_roll():
                self._roll_enforced = edition
            self._at_each(partial(self.storage.tables.lapsed, self.storage.now()), self._lapse)
            self._tell_the_absent()

    def _enforce_roll(self) -> bool:
        """Returns whether all of it could be done."""
        for member, terminal in self.attendance.terminals.items():
            if member not in self.storage.codes:
                terminal.end(_REMOVED)
        self.attendance.send_away_revoked(_REPLACED)
        return self._at_each(self.storage.tables.with_removed_members, self._end_without_removed)

    def _at_each(self, which: Callable[[], list[str]], deed: Callable[[ClubTable], None]) -> bool:
        """Returns whether it was done at all of those tables. One that fails stops no other."""
        try:
            all_series = which()
        except StoreError:
            return False
        done = True
        for series_id in all_series:
            try:
                with self.tables.holding(series_id) as table:
                    deed(table)
            except StoreError:
                done = False
            except Exception as failure:
                keep_failure(failure)
        return done

    def _lapse(self, table: ClubTable) -> None:
        # Moves that could not be saved may have ended the turn.
        if not table.unsaved_because:
            title = f"Game {table.record.id}, {table.record.setup.title},"
            self.tables.void(table, f"{title} has lapsed, as not everyone had moved in time.")

    def _end_without_removed(self, table: ClubTable) -> None:
        record = table.record
        if table.public_view.outcome:
            table.store.end_match(record)
            self._wake(table.terms.members.values())
        else:
            title = f"Game {record.id}, {record.setup.title},"
            self.tables.void(table, f"{title} is void, as one of its players has left the club.")

    def _tell_the_absent(self) -> None:
        for mover in self.storage.tables.movers_to_tell() - self.visits.keys():
            member = self.storage.members.get(mover)
            if member and member not in self.attendance.terminals:
                for turn in self._take_turns(member):
                    self._on_turn(turn)

    def _take_turns(self, member: Member) -> list[NewTurn]:
        with suppress(StoreError):
            if member.id in self.storage.tables.movers_to_tell():
                return self.storage.tables.take_untold(member)
        return []


def _show_turn(terminal: Terminal, visit: Membership) -> None:
    terminal.show_turn(is_own=visit.longest_waiting() is not None)
