"""Connecting to a file of games, checking what it holds, and migrating it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import Literal

from spite_tui.storage.journals import SUFFIXES, beside, has_log, set_aside_strays
from spite_tui.storage.schema import MIGRATIONS

LATEST_VERSION = len(MIGRATIONS)
_MOVES_MISCOUNTED = """
    SELECT 1 FROM games LEFT JOIN moves ON game = id
    WHERE action_count IS NOT
        (actions != '') + length(actions) - length(replace(actions, char(10), ''))"""


class NewerSchemaError(sqlite3.DatabaseError):
    """The file is from a later version of spite."""


@contextmanager
def connect(file: Path | str, patience: float = 0.0) -> Iterator[sqlite3.Connection]:
    """A connection that waits `patience` seconds for another's lock."""
    # By its path: SQLite refuses the URI of a file on a Windows network share.
    with closing(sqlite3.connect(file, timeout=patience, isolation_level=None)) as connection:
        connection.row_factory = sqlite3.Row
        # The error for text that is not UTF-8 would quote it, and it may be a secret deal code.
        connection.text_factory = lambda data: data.decode(errors="replace")
        try:
            # Deleting the journal commits, and only EXTRA waits for that to reach the disk. On
            # macOS a plain fsync stops at the drive's cache.
            connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
            yield connection
        except UnicodeDecodeError as error:
            # SQLite's own message quoted bytes that are not text.
            raise sqlite3.DatabaseError("its tables are garbled") from error


@contextmanager
def working_copy(file: Path, journals: Iterable[str] = SUFFIXES) -> Iterator[sqlite3.Connection]:
    """A checked copy, for reading a file that cannot or must not be written."""
    with TemporaryDirectory() as folder:
        copy = copyfile(file, Path(folder, "copy"))
        for suffix in journals:
            with suppress(FileNotFoundError):
                copyfile(beside(file, suffix), beside(copy, suffix))
        set_aside_strays(copy)
        with connect(copy) as connection:
            check_thoroughly(connection)
            # A log of release 1.0 does not say which file it is for. Laid over another file, it
            # leaves parts that disagree.
            logged = has_log(copy) and schema_version(connection) == 1
            if logged and connection.execute(_MOVES_MISCOUNTED).fetchone():
                raise sqlite3.DatabaseError("its games and their moves disagree")
            connection.execute("PRAGMA journal_mode = DELETE")
            yield connection


def schema_version(connection: sqlite3.Connection) -> int:
    """It is 0 for an empty file."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def check_thoroughly(connection: sqlite3.Connection) -> None:
    """Raise sqlite3.DatabaseError unless the file is sound, and has its own version's tables."""
    version = schema_version(connection)
    if version > LATEST_VERSION:
        raise NewerSchemaError
    with connect(":memory:") as model:
        migrate(model, to=version)
        expected = _columns(model)
    found = _columns(connection)
    if version < 0 or not found >= expected or (found and not expected):
        raise sqlite3.DatabaseError("it does not hold spite's tables")
    check_pages(connection, "integrity_check")


def check_pages(
    connection: sqlite3.Connection, check: Literal["quick_check", "integrity_check"]
) -> None:
    if connection.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's check")


def migrate(connection: sqlite3.Connection, *, to: int = LATEST_VERSION) -> None:
    for statement in chain(*MIGRATIONS[schema_version(connection) : to]):
        connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {to}")


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = """SELECT tables.name, columns.name
               FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"""
    return {(table, column) for table, column in connection.execute(query)}


def is_damage(error: OSError | sqlite3.Error) -> bool:
    """Whether the file's contents are at fault, and not the disk, a permission or a lock."""
    if isinstance(error, OSError | sqlite3.OperationalError):
        # As for a table or a column that is missing.
        return getattr(error, "sqlite_errorname", None) == "SQLITE_ERROR"
    return True
