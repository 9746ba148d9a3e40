"""The SQLite file: opening it without ever harming it, and bringing it up to date.

It keeps SQLite's rollback journal, so at rest it is one file, and that file is a whole backup.
"""

import os
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from spite_tui.play.store import StoreError
from spite_tui.storage.journals import beside, has_log, set_aside_strays, uses_log
from spite_tui.storage.schema import MIGRATIONS

_PATIENCE = 1.0
_MOVES_MISCOUNTED = """SELECT 1 FROM games LEFT JOIN moves ON game = id
    WHERE action_count IS NOT (actions != '') + length(actions) - length(replace(actions, char(10), ''))"""


class UnusableDatabaseError(StoreError):
    """Damaged, or from a newer version. It is never written to."""


class Database:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._connection: sqlite3.Connection | None = None
        self._inode = 0

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when it ends."""
        with self._explained(), self._open() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._explained():
            if not self.file.exists():
                return []
            try:
                connection = self._open()
            except (OSError, sqlite3.OperationalError) as error:
                if _is_busy(error) and not uses_log(self.file):
                    raise
                return self._rows_of_a_copy(query, values)
            return connection.execute(query, values).fetchall()

    def _rows_of_a_copy(self, query: str, values: tuple[object, ...]) -> list[sqlite3.Row]:
        """Read a file that needs migrating or recovering, but cannot be written."""
        from shutil import copyfile
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder:
            copy = copyfile(self.file, Path(folder, self.file.name))
            for suffix in ("wal", "journal"):
                with suppress(FileNotFoundError):
                    copyfile(beside(self.file, suffix), beside(copy, suffix))
            set_aside_strays(copy)
            with closing(_connect(copy)) as connection:
                _migrate(connection, self._checked_version(connection))
                return connection.execute(query, values).fetchall()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            # A fault of ours, such as a call from another thread, is no damage to the file.
            raise
        except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
            # The next try starts afresh, in case the file has become writable.
            self.close()
            if (
                isinstance(error, OSError | sqlite3.OperationalError)
                and _code(error) != sqlite3.SQLITE_ERROR
            ):
                raise StoreError(f"{self.file}: {getattr(error, 'strerror', error)}") from error
            raise self._damaged(
                error if isinstance(error, sqlite3.Error) else "its tables are garbled"
            ) from error

    def _damaged(self, cause: object) -> UnusableDatabaseError:
        advice = "Restore a backup, or move it away to start afresh."
        if has_log(self.file):
            log = beside(self.file, "wal").name
            advice = f"If it is a backup, move {log} away, which is from a later time. Otherwise move both away."
        return UnusableDatabaseError(
            f"{self.file} is damaged ({cause}) and was left as it is. {advice}"
        )

    def _open(self) -> sqlite3.Connection:
        set_aside_strays(self.file)
        there = self.file.exists()
        # An open connection would go on writing to a file that has been deleted or moved.
        if not there or self.file.stat().st_ino != self._inode:
            self.close()
        if self._connection is None:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if there and uses_log(self.file):
                self._take_in_log()
            with ExitStack() as on_failure:
                connection = on_failure.enter_context(closing(_connect(self.file)))
                if self._checked_version(connection) < len(MIGRATIONS):
                    self._upgrade(connection)
                on_failure.pop_all()
            self._connection, self._inode = connection, self.file.stat().st_ino
        return self._connection

    def _take_in_log(self) -> None:
        """Move what release 1.0 left in its write-ahead log into the file, and stop using a log."""
        # Even reading makes a log, with the file's permissions. A read-only log would outlast a read-only file.
        self.file.open("r+b").close()
        for suffix in ("wal", "shm"):
            with suppress(FileNotFoundError):
                beside(self.file, suffix).chmod(stat.S_IMODE(self.file.stat().st_mode))
        # Closing a connection that may write would copy the log into a file that has been refused.
        with (
            closing(_connect(self.file, "?mode=ro")) as connection,
            closing(sqlite3.connect(":memory:")) as trial,
        ):
            version = self._checked_version(connection)
            connection.backup(trial)
            _migrate(trial, version)
        # SQLite does not wait for this lock by itself.
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                with closing(_connect(self.file)) as connection:
                    connection.execute("PRAGMA journal_mode = DELETE")
                return
            except sqlite3.OperationalError as error:
                if not _is_busy(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, tables = connection.execute(query).fetchone()
        if version > len(MIGRATIONS):
            raise UnusableDatabaseError(
                f"{self.file} is from a newer version of spite and was left as it is. "
                "Upgrade spite, or set SPITE_HOME to another folder."
            )
        if version < 0 or bool(version) != bool(tables):
            raise self._damaged("it does not hold spite's tables")
        # A log of release 1.0 does not say which file it is for. Laid over a backup, it leaves parts that disagree.
        check = "quick_check" if version == len(MIGRATIONS) else "integrity_check"
        if connection.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
            raise self._damaged("it fails SQLite's check")
        if version == 1 and has_log(self.file) and connection.execute(_MOVES_MISCOUNTED).fetchone():
            raise self._damaged("its games and their moves disagree")
        return int(version)

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        """Migrate in one transaction, and keep a copy of the file as it was."""
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Asked again under the lock: another terminal may have been quicker.
            version = self._checked_version(connection)
            if version == len(MIGRATIONS):
                return
            with closing(_connect(self.file)) as reader:
                before = reader.serialize() if version else b""
            _migrate(connection, version)
            if before:
                self._keep_copy(before, version)

    def _keep_copy(self, contents: bytes, version: int) -> None:
        names = (
            f"{self.file}.schema-{version}{f'.{number}' if number > 1 else ''}"
            for number in count(1)
        )
        copy = next(
            path for path in map(Path, names) if not path.exists() or path.read_bytes() == contents
        )
        part = Path(f"{self.file}.part")
        with part.open("wb") as stream:
            part.chmod(stat.S_IMODE(self.file.stat().st_mode))
            stream.write(contents)
            stream.flush()
            os.fsync(stream.fileno())
        part.replace(copy)


def _connect(file: Path, options: str = "") -> sqlite3.Connection:
    with ExitStack() as on_failure:
        connection = sqlite3.connect(
            file.as_uri() + options, timeout=_PATIENCE, isolation_level=None, uri=True
        )
        on_failure.callback(connection.close)
        connection.row_factory = sqlite3.Row
        # The error for text that is not UTF-8 would quote it, and it may be a secret deal code.
        connection.text_factory = lambda data: data.decode(errors="replace")
        # Deleting the journal is what commits, and only EXTRA waits for that to reach the disk.
        connection.execute("PRAGMA synchronous = EXTRA")
        on_failure.pop_all()
    return connection


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for migration in MIGRATIONS[version:]:
        for statement in migration:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY
