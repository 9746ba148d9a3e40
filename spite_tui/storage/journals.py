"""The files that SQLite leaves beside a database when it is killed, and whether they belong to it.

SQLite replays them into whatever file has the database's name, which would ruin a backup that was
copied back. The offsets are those of SQLite's file format.
"""

import struct
from contextlib import suppress
from pathlib import Path

SUFFIXES = ("wal", "journal")
DATABASE_MAGIC = b"SQLite format 3\0"
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_WRITE_VERSION = slice(18, 19)
_CHANGE_COUNTER = slice(24, 28)


def beside(file: Path, suffix: str) -> Path:
    # SQLite follows links before it names them.
    return Path(f"{file.resolve()}-{suffix}")


def uses_log(file: Path) -> bool:
    """Whether it is in write-ahead mode, as release 1.0 left it."""
    header = _header(file)
    return header.startswith(DATABASE_MAGIC) and header[_WRITE_VERSION] == b"\2"


def has_log(file: Path) -> bool:
    """Whether a write-ahead log with something in it lies beside the file."""
    with suppress(FileNotFoundError):
        return beside(file, "wal").stat().st_size > 0
    return False


def set_aside_strays(file: Path) -> None:
    """Rename a journal or a log that was written for another file of this name."""
    journal = beside(file, "journal")
    log = beside(file, "wal")
    # They vanish whenever another terminal finishes with them.
    with suppress(FileNotFoundError):
        if log.exists() and not uses_log(file):
            log.replace(f"{log}.stray")
            beside(file, "shm").unlink()
    with suppress(FileNotFoundError):
        if journal.exists() and _is_stray(journal, file):
            journal.replace(f"{journal}.stray")


def _is_stray(journal: Path, file: Path) -> bool:
    """A journal undoes one change, so its database has counted as many changes, or one more."""
    header = _header(file)
    before = _changes_before(journal.read_bytes())
    if before is None or header != _header(file):
        return False
    return int.from_bytes(header[_CHANGE_COUNTER]) - before not in (0, 1)


def _changes_before(journal: bytes) -> int | None:
    """The change counter in the journal's copy of the first page, if it has that."""
    if not journal.startswith(_JOURNAL_MAGIC) or len(journal) < 28:
        return None
    records, _, pages, sector_size, page_size = struct.unpack_from(">5I", journal, 8)
    if not pages:
        return 0
    for start in range(sector_size, len(journal) - page_size, page_size + 8)[:records]:
        if int.from_bytes(journal[start : start + 4]) == 1:
            return int.from_bytes(journal[start + 4 : start + 104][_CHANGE_COUNTER])
    return None


def _header(file: Path) -> bytes:
    with suppress(FileNotFoundError), file.open("rb") as stream:
        return stream.read(100)
    return b""
