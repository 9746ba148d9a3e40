"""The SQLite file: using it without ever harming it, and bringing it up to date.

Each transaction has a connection of its own, so it works on whatever file has the name by then,
and on no page remembered from another. With the rollback journal, the file at rest is all there is.
"""

import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import RLock

from spite_tui.files import make_private_folder, replacing
from spite_tui.play.store import StoreError
from spite_tui.storage.connections import (
    LATEST_VERSION,
    NewerSchemaError,
    check_pages,
    check_thoroughly,
    connect,
    is_damage,
    migrate,
    schema_version,
    working_copy,
)
from spite_tui.storage.journals import beside, has_log, set_aside_strays, uses_log

# Closing a file drops every POSIX lock that the process has on it, whichever thread took them.
_ONE_THREAD = RLock()


class DatabaseFileError(StoreError):
    """The file cannot be used, and the message names it."""


class UnusableDatabaseError(DatabaseFileError):
    """Damaged, or from a newer version. It is never written to."""


class Database:
    """One file of games, which is checked and migrated as it is opened.

    Any method may raise StoreError, as when another's lock outlasts `patience` seconds.
    """

    def __init__(self, file: Path, *, patience: float = 1.0) -> None:
        self.file = file
        self._patience = patience
        # Checking reads the whole file, so it is done at first, and again once damage was met.
        self._checked = False

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when it ends."""
        with _ONE_THREAD, self._explained(), self._open() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A file that needs migrating or recovering, but cannot be written, is read in a copy."""
        with _ONE_THREAD, self._explained(), ExitStack() as stack:
            try:
                connection = stack.enter_context(self._open())
            except (OSError, sqlite3.OperationalError) as error:
                if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                    raise
                connection = stack.enter_context(working_copy(self.file))
                migrate(connection)
            yield connection

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._explained():
            if not self.file.exists():
                return []
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def keep_copy(self, contents: bytes, label: str) -> Path:
        """Keep them beside the file, under its name and that label, and over no earlier copy."""
        copy = Path(f"{self.file}.{label}")
        numbers = count(2)
        while copy.exists() and copy.read_bytes() != contents:
            copy = Path(f"{self.file}.{label}.{next(numbers)}")
        with replacing(copy) as stream:
            stream.write(contents)
        return copy

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            # A fault of ours is no damage to the file.
            raise
        except (OSError, sqlite3.Error) as error:
            if not is_damage(error):
                cause = getattr(error, "strerror", error)
                raise DatabaseFileError(f"{self.file}: {cause}") from error
            self._checked = False
            raise UnusableDatabaseError(f"{self.file} {self._diagnosis(error)}") from error

    def _diagnosis(self, error: Exception) -> str:
        if isinstance(error, NewerSchemaError):
            return (
                "is from a newer version of spite and was left as it is. "
                "Upgrade spite, or set SPITE_HOME to another folder."
            )
        advice = "Use `spite restore` with a backup, or move it away to start afresh."
        if has_log(self.file):
            log = beside(self.file, "wal").name
            advice = f"If it is a backup, move {log} away, which is from a later time. {advice}"
        return f"is damaged ({error}) and was left as it is. {advice}"

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        make_private_folder(self.file.parent)
        set_aside_strays(self.file)
        if from_release_1 := uses_log(self.file):
            self._check_log()
        with connect(self.file, self._patience) as connection:
            if from_release_1:
                # Refused while another terminal has the file open. A later transaction does it.
                with suppress(sqlite3.OperationalError):
                    connection.execute("PRAGMA journal_mode = DELETE")
            if schema_version(connection) != LATEST_VERSION:
                self._upgrade(connection)
            elif not self._checked:
                check_pages(connection, "quick_check")
            self._checked = True
            yield connection

    def _check_log(self) -> None:
        """Make sure that SQLite can safely move release 1.0's write-ahead log into the file."""
        # Even reading makes a log, with the file's permissions, and a read-only one stops saving.
        self.file.open("r+b").close()
        for suffix in ("wal", "shm"):
            with suppress(FileNotFoundError):
                beside(self.file, suffix).chmod(stat.S_IMODE(self.file.stat().st_mode))
        # In a copy, since closing a connection moves the log even into a file that was refused.
        with working_copy(self.file):
            pass

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        """Migrate in one transaction, and keep a copy of the file as it was."""
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Asked again under the lock: another terminal may have been quicker.
            version = schema_version(connection)
            check_thoroughly(connection)
            before = connection.serialize()
            migrate(connection)
            if 0 < version < LATEST_VERSION:
                self.keep_copy(before, f"schema-{version}")
