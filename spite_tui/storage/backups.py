"""Backing a file of games up and restoring it, by SQLite's backup call, while others use it."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from spite_tui.files import replacing
from spite_tui.play.store import StoreError
from spite_tui.storage.club.restoring import is_club, keep_revocations, keep_whereabouts
from spite_tui.storage.connections import (
    NewerSchemaError,
    check_thoroughly,
    connect,
    is_damage,
    migrate,
    schema_version,
    working_copy,
)
from spite_tui.storage.database import Database, UnusableDatabaseError
from spite_tui.storage.journals import DATABASE_MAGIC, SUFFIXES, beside

# Seconds to wait for a gap between other terminals' moves.
_PATIENCE = 10.0
_KEPT_LABEL = "before-restore"
# In the header of an SQLite file.
_PAGE_SIZE = slice(16, 18)
_SMALLEST_PAGE = 512


def back_up(database_file: Path, file: Path) -> int:
    """Write a new file that only its owner can read, and return how many games it holds."""
    if os.path.lexists(file):
        raise StoreError(f"{file} exists, and was left as it is. Choose a new name.")
    if file.resolve() in (beside(database_file, suffix) for suffix in SUFFIXES):
        raise StoreError(f"{file} is a name that SQLite uses. Choose another.")
    if not file.parent.is_dir():
        raise StoreError(f"{file} cannot be written: there is no folder {file.parent}.")
    with Database(database_file, patience=_PATIENCE).reading() as live, connect(":memory:") as copy:
        with live:
            # Take the lock first: the backup call would wait for it without end.
            live.execute("BEGIN")
            games = _count_games(live)
            live.backup(copy)
        check_thoroughly(copy)
        contents = copy.serialize()
    try:
        with replacing(file, must_be_new=True) as stream:
            stream.write(contents)
    except OSError as error:
        raise StoreError(f"{file} cannot be written: {error.strerror}.") from error
    return games


class Backup(Struct, frozen=True):
    """A checked copy of a backup, brought up to this version's schema."""

    file: Path
    connection: sqlite3.Connection

    @property
    def games(self) -> int:
        return _count_games(self.connection)

    def restore(self, database_file: Path) -> Path | None:
        """Put it in that file's place. Returns where the file as it was is kept, if there was one.

        A table that is open goes on, and its next move saves its game whole in the restored file.
        A club's removals and replacements are never taken back.
        """
        if os.path.realpath(self.file) == os.path.realpath(database_file):
            raise _refusal(self.file, "is the file in use, not a backup.")
        database = Database(database_file, patience=_PATIENCE)
        try:
            return self._replace_contents(database)
        except UnusableDatabaseError:
            return self._replace_file(database)

    def _replace_contents(self, database: Database) -> Path | None:
        """Under one lock, so that no move falls between the copy that is kept and the backup."""
        kept = None
        existed = os.path.lexists(database.file)
        with database.writing() as live:
            # The backup call must be made outside a transaction. In this mode the lock stays.
            live.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT")
            if existed:
                kept = database.keep_copy(live.serialize(), _KEPT_LABEL)
                self._take_over_from(live)
            self.connection.backup(live)
        return kept

    def _replace_file(self, database: Database) -> Path:
        """SQLite cannot be trusted with this file, and no table is writing to it."""
        try:
            contents = database.file.read_bytes()
            kept = database.keep_copy(contents, _KEPT_LABEL)
            with suppress(sqlite3.Error), connect(":memory:") as remains:
                remains.deserialize(contents)
                self._take_over_from(remains)
            with replacing(database.file) as stream:
                stream.write(self.connection.serialize())
                for suffix in SUFFIXES:
                    with suppress(FileNotFoundError):
                        beside(database.file, suffix).replace(beside(kept, suffix))
        except OSError as error:
            raise StoreError(f"{database.file} cannot be replaced: {error.strerror}.") from error
        return kept

    def _take_over_from(self, live: sqlite3.Connection) -> None:
        if is_club(self.connection):
            keep_revocations(live, self.connection)
            keep_whereabouts(live, self.connection)


@contextmanager
def open_backup(file: Path, *, of_club: bool = False) -> Iterator[Backup]:
    """Raises StoreError unless the file is that kind of backup, of any release. It is only read."""
    with ExitStack() as stack:
        try:
            _check_header(file)
            connection = _checked_copy(file, stack)
        except (OSError, sqlite3.Error) as error:
            raise _refusal(file, _fault(error)) from error
        if is_club(connection) and not of_club:
            raise _refusal(file, "is a club's backup. Add --club to restore it.")
        if of_club and not is_club(connection):
            raise _refusal(file, "is a player's backup, not a club's. Leave --club out.")
        yield Backup(file, connection)


def _check_header(file: Path) -> None:
    """Before anything is copied, since the wrong file may be of any size."""
    header = b""
    try:
        status = file.stat()
        if stat.S_ISREG(status.st_mode):
            with file.open("rb") as stream:
                header = stream.read(_PAGE_SIZE.stop)
    except OSError as error:
        raise _refusal(file, f"cannot be read: {error.strerror}.") from error
    if header.startswith(b"format = "):
        raise _refusal(file, "is one game's record, not a backup. `spite import` takes it.")
    if not header.startswith(DATABASE_MAGIC):
        raise sqlite3.DatabaseError("it is not an SQLite file")
    # SQLite takes the missing end of a last page for zeros.
    if status.st_size % max(int.from_bytes(header[_PAGE_SIZE]), _SMALLEST_PAGE):
        raise sqlite3.DatabaseError("it is cut short")


def _checked_copy(file: Path, stack: ExitStack) -> sqlite3.Connection:
    try:
        copy = stack.enter_context(working_copy(file))
    except sqlite3.Error as error:
        if isinstance(error, NewerSchemaError) or not is_damage(error):
            raise
        # The log that lies beside it may be another file's.
        copy = stack.enter_context(working_copy(file, journals=()))
    if not schema_version(copy):
        raise sqlite3.DatabaseError("it holds no tables")
    migrate(copy)
    return copy


def _fault(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, NewerSchemaError):
        return "is from a newer version of spite. Upgrade spite to restore it."
    if is_damage(error):
        return f"is not a whole backup of spite's games ({error})."
    return f"cannot be checked in the temporary folder: {getattr(error, 'strerror', error)}."


def _refusal(file: Path, fault: str) -> StoreError:
    return StoreError(f"{file} {fault} Nothing was changed.")


def _count_games(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])
