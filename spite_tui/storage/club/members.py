"""The club's members: their invitations, their settings, and what they are to be told."""

import secrets
from collections.abc import Iterable, Mapping
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec

from spite_tui.storage.club.notes import EDITION
from spite_tui.storage.database import Database


class Member(NamedTuple):
    id: int
    name: str


class MemberNotice(NamedTuple):
    id: int
    text: str


class Roll:
    """The list of members.

    A removed member keeps their row, for their games' sake, and is in none of the answers.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def codes(self) -> dict[Member, str]:
        """Every member, the earliest first, with their invitation."""
        query = "SELECT id, name, code FROM members WHERE code IS NOT NULL ORDER BY id"
        return {Member(number, name): code for number, name, code in self._database.rows(query)}

    def edition(self) -> str | None:
        """It differs whenever `codes` does, and is quicker to ask for."""
        for (edition,) in self._database.rows("SELECT value FROM notes WHERE key = ?", EDITION):
            return str(edition)
        return None

    def add(self, connection: Connection, name: str, code: str) -> Member:
        statement = "INSERT INTO members (name, code) VALUES (?, ?) RETURNING id"
        (number,) = connection.execute(statement, (name, code)).fetchone()
        new_edition(connection)
        return Member(number, name)

    def names(self, connection: Connection) -> list[str]:
        query = "SELECT name FROM members WHERE code IS NOT NULL"
        return [name for (name,) in connection.execute(query)]

    def set_code(self, member: Member, code: str | None) -> None:
        """With none, the member is removed. Nothing brings them back."""
        with self._database.writing() as connection:
            change_code(connection, member.id, code)
            new_edition(connection)

    def settings(self, member: Member) -> dict[str, Any]:
        """Those that they have changed, shaped like the settings file."""
        for (kept,) in self._database.rows("SELECT settings FROM members WHERE id = ?", member.id):
            return msgspec.json.decode(kept, type=dict[str, Any])
        return {}

    def keep_settings(self, member: Member, settings: Mapping[str, Any]) -> None:
        kept = msgspec.json.encode(settings).decode()
        with self._database.writing() as connection:
            connection.execute("UPDATE members SET settings = ? WHERE id = ?", (kept, member.id))

    def notices(self, member: Member) -> list[MemberNotice]:
        """Oldest first."""
        query = "SELECT id, text FROM notices WHERE member = ? ORDER BY id"
        return [MemberNotice(*row) for row in self._database.rows(query, member.id)]

    def tell(self, members: Iterable[int], text: str) -> None:
        with self._database.writing() as connection:
            add_notices(connection, members, text)

    def forget_notices(self, member: Member, up_to: MemberNotice) -> None:
        with self._database.writing() as connection:
            statement = "DELETE FROM notices WHERE member = ? AND id <= ?"
            connection.execute(statement, (member.id, up_to.id))


def change_code(connection: Connection, member: int, code: str | None) -> None:
    """The old one is kept as revoked, so that no restore brings it back."""
    is_member = "id = ?1 AND code IS NOT NULL"
    for statement in (
        f"INSERT OR IGNORE INTO revoked SELECT code, ?2 FROM members WHERE {is_member}",
        f"UPDATE members SET code = ?2 WHERE {is_member}",
        "DELETE FROM contacts WHERE member = ?1 AND ?2 IS NULL",
    ):
        connection.execute(statement, (member, code))


def new_edition(connection: Connection) -> None:
    """Have an open club read the roll again."""
    connection.execute("REPLACE INTO notes VALUES (?, ?)", (EDITION, secrets.token_hex(8)))


def add_notices(connection: Connection, members: Iterable[int], text: str) -> None:
    statement = "INSERT INTO notices (member, text) VALUES (?, ?)"
    connection.executemany(statement, [(member, text) for member in members])
