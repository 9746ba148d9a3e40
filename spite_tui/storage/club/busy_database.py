"""A database that is used many times a second, and so keeps its connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from spite_tui.storage.database import Database


class _Kept(NamedTuple):
    connection: sqlite3.Connection
    closer: ExitStack
    stamp: tuple[int, ...] | None  # of the file, as that connection left it


class BusyDatabase(Database):
    """A database with one lasting connection.

    For one thread. To connect and read the schema takes ten times as long as most queries. It still
    meets the file as it is: it connects anew after any failure, and once anything else has changed,
    moved or replaced the file.
    """

    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self._kept: _Kept | None = None

    def close(self) -> None:
        if self._kept:
            self._kept.closer.close()
            self._kept = None

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        if self._kept and self._kept.stamp != _stamp(self.file):
            self.close()
        # While it is in use it is not kept, so that a query within a transaction gets another.
        kept = self._kept
        self._kept = None
        with kept.closer if kept else ExitStack() as closer:
            connection = kept.connection if kept else closer.enter_context(super()._open())
            yield connection
            self.close()
            self._kept = _Kept(connection, closer.pop_all(), _stamp(self.file))


def _stamp(file: Path) -> tuple[int, ...] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns
