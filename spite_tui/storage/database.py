"""The SQLite file: its schema, and opening it without ever harming it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from spite_tui.play.store import StoreError

# Entry n takes the schema from version n to n + 1. Released entries never change.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            revision INTEGER NOT NULL,
            updated REAL NOT NULL,
            deal_code TEXT NOT NULL,
            first_name TEXT NOT NULL,
            second_name TEXT NOT NULL,
            bot TEXT,
            bot_seat INTEGER NOT NULL,
            rules TEXT NOT NULL,
            hints_allowed INTEGER NOT NULL,
            hints INTEGER NOT NULL,
            practice INTEGER NOT NULL,
            imported INTEGER NOT NULL,
            match_key TEXT,
            match_game INTEGER,
            match_target INTEGER,
            match_results TEXT,
            -- Where the actions lead, so that lists and statistics replay nothing.
            action_count INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            first_left INTEGER NOT NULL,
            second_left INTEGER NOT NULL,
            ending TEXT,
            winner INTEGER,
            points INTEGER,
            goes_on INTEGER NOT NULL,
            UNIQUE (match_key, match_game)
        )""",
        "CREATE INDEX games_by_deal ON games (deal_code)",
        "CREATE TABLE moves (game INTEGER PRIMARY KEY REFERENCES games, actions TEXT NOT NULL)",
        "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)
_PATIENCE = 1.0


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

    def damaged(self, cause: object) -> UnusableDatabaseError:
        return UnusableDatabaseError(
            f"{self.file} is damaged ({cause}) and was left as it is. "
            "Restore a backup, or move it away to start afresh."
        )

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        with self._explained(), self._open() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._explained():
            if not self.file.exists():
                return []
            try:
                return self._open().execute(query, values).fetchall()
            except sqlite3.OperationalError:
                # Even a reader creates a log file, which a full or read-only folder forbids.
                # With no log there is no writer, and the file alone is the whole truth.
                log = Path(f"{self.file}-wal")
                if log.exists() and log.stat().st_size:
                    raise
                with closing(self._connect("?immutable=1")) as frozen:
                    return frozen.execute(query, values).fetchall() if self._version(frozen) else []

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            # The next try starts afresh, in case the folder has become writable.
            self.close()
            raise StoreError(f"{self.file}: {getattr(error, 'strerror', error)}") from error
        except sqlite3.DatabaseError as error:
            self.close()
            raise self.damaged(error) from error

    def _connect(self, options: str = "") -> sqlite3.Connection:
        connection = sqlite3.connect(self.file.as_uri() + options, _PATIENCE, isolation_level=None, uri=True)
        connection.row_factory = sqlite3.Row
        return connection

    def _is_still_there(self) -> bool:
        """An open connection would go on writing to a file that has been deleted or moved."""
        return self.file.exists() and self.file.stat().st_ino == self._inode

    def _open(self) -> sqlite3.Connection:
        if not self._is_still_there():
            self.close()
        if self._connection is None:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with ExitStack() as on_failure:
                connection = on_failure.enter_context(closing(self._connect()))
                version = self._version(connection)
                if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise self.damaged("it fails SQLite's check")
                # A killed process loses nothing, and no move waits for the disk.
                connection.execute("PRAGMA journal_mode = WAL")
                connection.execute("PRAGMA synchronous = NORMAL")
                if version < len(MIGRATIONS):
                    self._migrate(connection)
                on_failure.pop_all()
            self._connection, self._inode = connection, self.file.stat().st_ino
        return self._connection

    def _version(self, connection: sqlite3.Connection) -> int:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, tables = connection.execute(query).fetchone()
        if version > len(MIGRATIONS):
            raise UnusableDatabaseError(
                f"{self.file} is from a newer version of spite and was left as it is. "
                "Upgrade spite, or set SPITE_HOME to another folder."
            )
        if version < 0 or bool(version) != bool(tables):
            raise self.damaged("it does not hold spite's tables")
        return int(version)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Asked again under the lock: another terminal may have been quicker.
            for migration in MIGRATIONS[self._version(connection) :]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
