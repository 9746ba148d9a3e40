"""One member's visit: their profile, and all that they can do with the others."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from spite_tui.play.client import Client, FinishedGame
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat
from spite_tui.play.series import ChatLine
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.profile.answers import Opening, Refused, Resume
from spite_tui.profile.background import Changes
from spite_tui.profile.daily_result import DailyResult
from spite_tui.profile.profile import Profile
from spite_tui.server.club.dealing import TITLE, DealingRules
from spite_tui.server.club.limits import ClubLimits
from spite_tui.server.club.lobby import Entry, Lobby
from spite_tui.server.club.member_settings import MemberSettings
from spite_tui.server.club.open_tables import ClubTable, OpenTables
from spite_tui.server.club.storage import ClubStorage
from spite_tui.server.club.workers import Workers
from spite_tui.server.invitations import new_series_id
from spite_tui.storage.club.members import Member, MemberNotice
from spite_tui.storage.club.shared_games import Terms
from spite_tui.storage.club.standings import Standing, standings
from spite_tui.storage.club.tables import Place
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings
from spite_tui.storage.summary import Summary
from spite_tui.words.cards import counted

_GAMES_TO_WATCH = 20


class Premises(Struct, frozen=True, kw_only=True):
    """What all members share."""

    storage: ClubStorage
    tables: OpenTables
    workers: Workers
    limits: ClubLimits
    present: Callable[[], list[Member]]


class News(NamedTuple):
    """What a member has missed at one table."""

    results: list[FinishedGame]
    chat: tuple[ChatLine, ...]


class Membership:
    """One member's handle on the club.

    It is the `SharedTables` of its `profile`. Any method may raise StoreError. A front end keeps
    `run` going, and hears of the others' doings by the profile's `changes`, and of their coming and
    going by `company`.
    """

    def __init__(self, premises: Premises, member: Member, usual: Settings) -> None:
        storage = premises.storage
        self.member = member
        self._premises = premises
        self._storage = storage
        self._tables = premises.tables
        self._games = SavedGames(storage.database, member.id)
        self._rules = DealingRules(storage, member, self._games, premises.limits.open_games)
        self._held: dict[ClubTable, Client | None] = {}
        self.company = Changes()
        self._due: set[Changes] = set()
        self._woken = asyncio.Event()
        self._has_left = False
        settings = MemberSettings(storage.roll, member, premises.limits.settings_bytes)
        self.profile = Profile(
            self._games,
            settings.load(usual),
            save_settings=settings.save,
            reviews_folder=storage.reviews_folder,
            clock=storage.clock,
            players=premises.workers.player,
            deal_of_day=storage.deal_of_day,
            shared=self,
        )

    async def run(self) -> None:
        """As `Profile.run`. Changes are announced from here, so a listener's fault is its own."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.profile.run())
            while True:
                await self._woken.wait()
                self._woken.clear()
                while self._due:
                    self._due.pop().announce()

    def wake(self, changes: Changes | None = None) -> None:
        """Have those announced, or else the profile's."""
        self._due.add(changes or self.profile.changes)
        self._woken.set()

    def end(self) -> None:
        """The connection is gone, so nothing that it has queued may be played."""
        self._has_left = True
        for table in list(self._held):
            self.leave(table)

    # Looking around

    def lobby(self) -> Lobby:
        places = self._places()
        games = self._games.by_id([place.game for place in places])
        now = self._storage.now()
        entries = [
            Entry(place, games[place.game], self._name_of(place.mover), now) for place in places
        ]
        entries.sort(key=lambda entry: entry.rank)
        return Lobby(entries, self._storage.roll.notices(self.member))

    def entry(self, series_id: str | None) -> Entry | None:
        """The lobby's entry for that table, if it has one now."""
        entries = self.lobby().entries
        return next((one for one in entries if one.place.series_id == series_id), None)

    def longest_waiting(self) -> int | None:
        """The game that has waited longest for the member's move."""
        return next((place.game for place in self._places() if place.is_own_turn), None)

    def any_unfinished(self) -> int | None:
        return next((place.game for place in reversed(self._places()) if place.goes_on), None)

    def is_at(self, entry: Entry) -> bool:
        return any(table.terms.series_id == entry.place.series_id for table in self._held)

    def others(self) -> list[Member]:
        """The other members, by name."""
        others = (member for member in self._storage.members.values() if member != self.member)
        return sorted(others, key=lambda member: member.name.casefold())

    def here(self) -> list[str]:
        """The names of the other members who are connected."""
        names = (member.name for member in self._premises.present() if member != self.member)
        return sorted(names, key=str.casefold)

    def member_named(self, name: str) -> Member | None:
        return self._storage.member_named(name)

    def standings(self) -> list[Standing]:
        return standings(self._storage.database)

    def daily_results(self, day: date) -> list[tuple[str, DailyResult]]:
        """Each member's result in that day's deal, the best first. They name no card."""
        tries = self._storage.tables.first_tries(self._storage.deal_of_day(day))
        results = [
            (tries[game.id].name, DailyResult(day, game._replace(deal_code=None), streak=0))
            for game in self._storage.all_games.by_id(tries).values()
            if game.outcome
        ]
        return sorted(results, key=lambda named: _best_first(named[1]))

    def news(self, entry: Entry) -> News:
        seat = entry.place.seat
        with self._tables.holding(entry.place.series_id) as table:
            return News(table.unseen_results(seat), table.series.unread_by(seat))

    # Where these two fail, the member is only told once more.

    def mark_seen(self, entry: Entry, news: News) -> None:
        seat = entry.place.seat
        with suppress(StoreError), self._tables.holding(entry.place.series_id) as table:
            for result in news.results:
                table.mark_result_seen(seat, result.deal_code)
            if news.chat:
                table.mark_chat_read(seat, news.chat[-1].number)

    def forget_notices(self, up_to: MemberNotice) -> None:
        with suppress(StoreError):
            self._storage.roll.forget_notices(self.member, up_to)

    def _places(self) -> list[Place]:
        return self._storage.tables.places(self.member.id)

    def _name_of(self, member: int | None) -> str | None:
        found = self._storage.members.get(member or 0)
        return found.name if found else None

    # Dealing

    def deal(self, record: Record, *, days: int | None) -> Opening:
        """A game whose guests are members, by name, is dealt at once. Any other is their own."""
        if not record.setup.hosted:
            return self.profile.dealer.deal(record)
        members = self._seated(record)
        if isinstance(members, Refused):
            return members
        if refused := self._rules.together(record, list(members.values())):
            return refused
        seats = tuple(
            Seat(members[at].name, guest=True) if at in members else seat
            for at, seat in enumerate(record.setup.seats)
        )
        terms = Terms(
            series_id=new_series_id(),
            members={seat: member.id for seat, member in members.items()},
            days=days,
            dealer=self.member.id,
        )
        shared = replace(
            record, setup=replace(record.setup, seats=seats), series_id=terms.series_id
        )
        return Resume(self._games.load(self._tables.deal(shared, terms)))

    def _seated(self, record: Record) -> dict[int, Member] | Refused:
        setup = record.setup
        if len(setup.at_keyboard) != 1:
            return Refused(TITLE, "You take one seat, and the other people are members.")
        members: dict[int, Member] = {}
        for at in setup.people:
            seat = setup.seats[at]
            member = self.member_named(seat.name) if seat.guest else self.member
            if member is None:
                return Refused(TITLE, f"No member is called {seat.name}.")
            if member in members.values():
                return Refused(TITLE, f"{member.name} can have only one seat.")
            members[at] = member
        return members

    def deal_next(self, table: ClubTable) -> None:
        """The next game at a table whose game is over. If it cannot be, the member is told."""
        with suppress(StoreError):
            gone = [one for one in table.terms.members.values() if one not in self._storage.members]
            cause = "One of its players has left the club." if gone else self._rules.room()
            if cause:
                self._storage.roll.tell([self.member.id], f"The next game was not dealt. {cause}")
                self.wake()
            else:
                table.terms.dealer = self.member.id
                table.deal_next_game()

    # Ending a game early. Each says what happened.

    def decline(self, game_id: int) -> str | Refused:
        title = f"Decline game {game_id}"
        place = self._place_in(game_id)
        if place is None:
            return _no_such_game(title, game_id)
        with self._tables.holding(place.series_id) as table:
            if place.dealer == self.member.id:
                return Refused(title, f"You dealt game {game_id}, so you can only resign it.")
            if not place.may_decline:
                return Refused(title, f"You have moved in game {game_id}, so you can only resign.")
            why = f"{self.member.name} declined game {game_id}, so it is void."
            if said := table.last_words(place.seat):
                why += f" They said: {said}"
            self._tables.void(table, why, by=self.member.id)
        return f"You declined game {game_id}. It is void, and costs you nothing."

    def claim(self, game_id: int) -> str | Refused:
        """Resign for the member whose turn has passed its limit."""
        title = f"Claim game {game_id}"
        place = self._place_in(game_id)
        if place is None:
            return _no_such_game(title, game_id)
        if place.days is None:
            return Refused(title, f"Game {game_id} has no limit for a turn.")
        limit = counted(place.days, "day")
        if not place.may_claim(self._storage.now()):
            return Refused(title, f"A game can be claimed once another's turn has taken {limit}.")
        assert place.mover
        with self._tables.holding(place.series_id) as table:
            if table.unsaved_because:
                # They may have moved since.
                raise StoreError(table.unsaved_because)
            seat = table.public_view.to_move
            name = table.record.setup.names[seat]
            table.resign_when_due(seat)
            table.resign_now(seat)
            why = f"{self.member.name} claimed game {game_id}, as your turn took over {limit}."
            self._storage.roll.tell([place.mover], why)
        return f"You claimed game {game_id}: {name} resigns."

    def _place_in(self, game_id: int) -> Place | None:
        return next((one for one in self._places() if one.game == game_id and one.under_way), None)

    # Watching

    def games_to_watch(self) -> list[Summary]:
        """The latest to have had a move come first."""
        ids = self._storage.tables.watchable(self.member.id, _GAMES_TO_WATCH)
        games = self._storage.all_games.by_id(ids)
        return [games[game_id] for game_id in ids]

    def watch(self, game_id: int) -> Table | Refused:
        """Its table, to be sat at and left like any other."""
        found = self._storage.tables.watchable(self.member.id, 1, game_id)
        if game_id not in found:
            return Refused("Watch", f"Game {game_id} is none that you can watch.")
        return self._hold(found[game_id])

    # As `SharedTables`

    def open(self, record: Record) -> Table:
        series_id = record.series_id
        if not (series_id and self._storage.tables.place(self.member.id, series_id)):
            raise StoreError("That game is void.")
        return self._hold(series_id)

    def _hold(self, series_id: str) -> ClubTable:
        if self._has_left:
            raise StoreError("You have left the club.")
        table = self._tables.hold(series_id, self)
        self._held.setdefault(table, None)
        return table

    def sit(self, table: Table) -> Client:
        assert isinstance(table, ClubTable)
        seat = table.seat_of(self.member.id)
        client = table.watch() if seat is None or self._has_left else table.sit(seat)
        self._held[table] = client
        return client

    def leave(self, table: Table) -> None:
        if isinstance(table, ClubTable) and table in self._held:
            if client := self._held.pop(table):
                client.leave()
            self._tables.release(table, self)

    def objection(self, record: Record) -> Refused | None:
        return self._rules.alone(record)


def _no_such_game(title: str, game_id: int) -> Refused:
    return Refused(title, f"You have no unfinished game {game_id} with another member.")


def _best_first(result: DailyResult) -> tuple[bool, int, int]:
    """A result that was helped by hints or an undo follows all that were not."""
    assert result.game and result.score
    is_helped = bool(result.game.hints or result.game.practice)
    return is_helped, -result.score.lead, result.score.turns
