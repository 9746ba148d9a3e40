"""Connecting to a file of games, checking what it holds, and migrating it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import Literal

from spite_tui.storage.journals import SUFFIXES, beside, has_log, set_aside_strays
from spite_tui.storage.schema import MIGRATIONS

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
        # Deleting the journal is what commits, and only EXTRA waits for that to reach the disk.
        connection.execute("PRAGMA synchronous = EXTRA")
        # On macOS a plain fsync stops at the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        yield connection


@contextmanager
def working_copy(
    file: Path, *, with_journals: bool = True, may_be_empty: bool = True
) -> Iterator[sqlite3.Connection]:
    """A checked and migrated copy, for reading a file that cannot or must not be written."""
    with TemporaryDirectory() as folder:
        copy = copyfile(file, Path(folder, "copy"))
        if with_journals:
            for suffix in SUFFIXES:
                with suppress(FileNotFoundError):
                    copyfile(beside(file, suffix), beside(copy, suffix))
            set_aside_strays(copy)
        had_log = has_log(copy)
        with connect(copy) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
            version = checked_version(connection)
            if not (version or may_be_empty):
                raise sqlite3.DatabaseError("it holds no tables")
            # A log of release 1.0 does not say which file it is for. Laid over another file, it
            # leaves parts that disagree.
            if version == 1 and had_log and connection.execute(_MOVES_MISCOUNTED).fetchone():
                raise sqlite3.DatabaseError("its games and their moves disagree")
            migrate(connection, version)
            yield connection


def is_current(connection: sqlite3.Connection) -> bool:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    return bool(version == len(MIGRATIONS))


def checked_version(connection: sqlite3.Connection) -> int:
    """The schema's version, which is 0 for an empty file. Raises sqlite3.DatabaseError."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise NewerSchemaError
    found = _columns(connection)
    with connect(":memory:") as model:
        migrate(model, 0, to=version)
        expected = _columns(model)
    if version < 0 or not found >= expected or (found and not expected):
        raise sqlite3.DatabaseError("it does not hold spite's tables")
    check_pages(connection, "integrity_check")
    return int(version)


def check_pages(
    connection: sqlite3.Connection, check: Literal["quick_check", "integrity_check"]
) -> None:
    if connection.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's check")


def migrate(connection: sqlite3.Connection, version: int, *, to: int = len(MIGRATIONS)) -> None:
    for migration in MIGRATIONS[version:to]:
        for statement in migration:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {to}")


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = """SELECT tables.name, columns.name
               FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"""
    return {(table, column) for table, column in connection.execute(query)}


def is_busy(error: Exception) -> bool:
    return _result_code(error) == sqlite3.SQLITE_BUSY


def is_damage(error: Exception) -> bool:
    """Whether the file's contents are at fault, and not the disk, a permission or a lock."""
    if isinstance(error, sqlite3.OperationalError):
        # As for a table or a column that is missing.
        return _result_code(error) == sqlite3.SQLITE_ERROR
    return not isinstance(error, OSError)


def damage_in_words(error: Exception) -> str:
    # SQLite's own message may quote bytes that are not text.
    return "its tables are garbled" if isinstance(error, UnicodeDecodeError) else str(error)


def _result_code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
