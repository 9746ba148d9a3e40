"""The club's own folder under the home, and the lock that lets one process open it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from spite_tui.files import make_private_folder
from spite_tui.server import HostError
from spite_tui.storage.folders import database_file


class ClubIsOpenError(HostError):
    def __init__(self) -> None:
        super().__init__("The club is open already, in another process.")


def club_file() -> Path:
    """All that a club is: its members, games, key and addresses."""
    return database_file().with_name("club") / "club.db"


@contextmanager
def sole_use(file: Path) -> Iterator[None]:
    """Raises ClubIsOpenError if another process has it. The system frees a killed one's lock.

    It is SQLite's, since that works on every system.
    """
    make_private_folder(file.parent)
    lock = file.with_name("open.lock")
    try:
        connection = sqlite3.connect(lock, timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise HostError(f"{lock} cannot be opened: {error}.") from error
    with closing(connection):
        try:
            connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise ClubIsOpenError from error
            raise HostError(f"{lock} cannot be locked: {error}.") from error
        yield
