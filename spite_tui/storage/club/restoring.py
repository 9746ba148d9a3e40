"""What sets a club's backup apart, and what a restore does not take back."""

from sqlite3 import Connection

from spite_tui.storage.club import notes
from spite_tui.storage.club.members import change_code, new_edition


def is_club(connection: Connection) -> bool:
    query = "SELECT 1 FROM members UNION ALL SELECT 1 FROM notes WHERE key = ?"
    return bool(connection.execute(query, (notes.SECRET,)).fetchone())


def keep_revocations(live: Connection, backup: Connection) -> None:
    """Make in the backup every removal and replacement that the live file knows of.

    They go by the codes themselves, so neither a wrong clock nor another club's file misleads.
    """
    known = live.execute("SELECT code, successor FROM revoked").fetchall()
    backup.executemany("INSERT OR IGNORE INTO revoked VALUES (?, ?)", known)
    query = "SELECT id, successor FROM members JOIN revoked USING (code)"
    while outdated := backup.execute(query).fetchall():
        for member, successor in outdated:
            change_code(backup, member, successor)
    new_edition(backup)


def keep_whereabouts(live: Connection, backup: Connection) -> None:
    """Keep the key and the ports that members now use, unless the backup is another club's."""
    query = "SELECT value FROM notes WHERE key = ?"
    key = backup.execute(query, (notes.KEY,)).fetchone()
    if key is None or key == live.execute(query, (notes.KEY,)).fetchone():
        for name in (notes.KEY, notes.SECRET, notes.ADDRESS):
            for (value,) in live.execute(query, (name,)):
                backup.execute("REPLACE INTO notes VALUES (?, ?)", (name, value))
