"""Where absent members are told of their turns. An address may hold a password."""

from typing import NamedTuple

from spite_tui.storage.club.members import Member
from spite_tui.storage.database import Database


class Contact(NamedTuple):
    url: str
    fault: str | None  # why the latest message failed, if it did


class Contacts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, member: Member) -> Contact | None:
        query = "SELECT url, fault FROM contacts WHERE member = ?"
        return next((Contact(*row) for row in self._database.rows(query, member.id)), None)

    def by_member(self) -> dict[int, Contact]:
        found = self._database.rows("SELECT member, url, fault FROM contacts")
        return {member: Contact(url, fault) for member, url, fault in found}

    def keep(self, member: Member, url: str) -> None:
        with self._database.writing() as connection:
            connection.execute("REPLACE INTO contacts VALUES (?, ?, NULL)", (member.id, url))

    def forget(self, member: Member) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM contacts WHERE member = ?", (member.id,))

    def note_outcome(self, member: Member, url: str, fault: str | None) -> None:
        """It is dropped if the member has another address by now."""
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE contacts SET fault = ?1 WHERE member = ?2 AND url = ?3 AND fault IS NOT ?1",
                (fault, member.id, url),
            )
