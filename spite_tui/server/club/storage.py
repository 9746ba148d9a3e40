"""The club's file as an open club uses it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from hashlib import blake2b
from pathlib import Path
from sqlite3 import Connection, Row

from spite_tui.play.record import daily_code
from spite_tui.play.store import StoreError
from spite_tui.profile.clock import Clock
from spite_tui.storage.club.busy_database import BusyDatabase
from spite_tui.storage.club.members import Member, Roll
from spite_tui.storage.club.tables import TableIndex
from spite_tui.storage.database import DatabaseFileError
from spite_tui.storage.games import SavedGames
from spite_tui.words.names import looks_of


class _WithheldError(StoreError):
    def __init__(self) -> None:
        super().__init__("The club's machine cannot use its saved games just now.")


class _DiscreetDatabase(BusyDatabase):
    """A database for members to use.

    Its failures name no file to a member. `complain` is given each new cause.
    """

    def __init__(self, file: Path, complain: Callable[[str], object]) -> None:
        super().__init__(file)
        self._complain = complain
        self._last_cause = ""

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._withholding(), super().writing() as connection:
            yield connection

    def rows(self, query: str, *values: object) -> list[Row]:
        with self._withholding():
            return super().rows(query, *values)

    @contextmanager
    def _withholding(self) -> Iterator[None]:
        try:
            yield
        except DatabaseFileError as error:
            if str(error) != self._last_cause:
                self._last_cause = str(error)
                self._complain(self._last_cause)
            raise _WithheldError from error


class ClubStorage:
    """The members, games and tables in a club's file.

    Any method may raise StoreError. Of all this, only the roll is held in memory.
    """

    def __init__(
        self, file: Path, secret: bytes, clock: Clock, complain: Callable[[str], object]
    ) -> None:
        self.database = _DiscreetDatabase(file, complain)
        self.roll = Roll(self.database)
        self.tables = TableIndex(self.database)
        self.all_games = SavedGames(self.database)
        self.reviews_folder = file.with_name("reviews")
        self.clock = clock
        self.codes: dict[Member, str] = {}
        self.members: dict[int, Member] = {}
        self._secret = secret
        self._edition: str | None = None
        self._by_looks: dict[str, Member] = {}

    def now(self) -> float:
        return self.clock().timestamp()

    def read_roll(self) -> str | None:
        """Take up what the organiser has changed. Returns the roll's edition."""
        edition = self.roll.edition()
        if edition != self._edition:
            self.codes = self.roll.codes()
            self.members = {member.id: member for member in self.codes}
            self._by_looks = {looks_of(member.name): member for member in self.codes}
            self._edition = edition
        return edition

    def member_named(self, name: str) -> Member | None:
        return self._by_looks.get(looks_of(name))

    def deal_of_day(self, day: date) -> str:
        public = daily_code(day)
        secret = blake2b(public.encode(), key=self._secret, digest_size=16).hexdigest()
        return f"{public} club {secret}"
