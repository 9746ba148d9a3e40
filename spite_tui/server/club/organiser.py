"""What the organiser can do. It all goes through the club's file, so the club need not be open."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from spite_tui.bots.roster import LEVELS
from spite_tui.files import make_private_folder
from spite_tui.rules.presets import PRESETS
from spite_tui.server import HostError
from spite_tui.server.addresses import Where
from spite_tui.server.club.limits import ClubLimits
from spite_tui.server.codes import new_code
from spite_tui.server.directions import Directions
from spite_tui.storage.club.contacts import Contacts
from spite_tui.storage.club.members import Member, Roll
from spite_tui.storage.club.notes import ADDRESS, SECRET
from spite_tui.storage.club.standings import Standing, standings
from spite_tui.storage.database import Database
from spite_tui.storage.games import SavedGames
from spite_tui.words.names import YOU, looks_of

# Seconds to wait for a gap between an open club's moves.
_PATIENCE = 10.0
# A member of such a name could not be told from a word of `new`, or from the reader.
_TAKEN_WORDS = {*LEVELS, *PRESETS, "match", "deal", "days", "hints", "and", "with", YOU.casefold()}


class MemberInvitation(NamedTuple):
    """What a member is sent.

    It has a command once the club has been open, and a link if that was with `--web`.
    """

    name: str
    code: str
    command: str | None = None
    link: str | None = None

    def as_json(self) -> dict[str, str]:
        return {key: value for key, value in self._asdict().items() if value}


class _Address(msgspec.Struct):
    directions: Directions = Directions()
    serves_web: bool = False


class Organiser:
    """Changes who is a member, and keeps the club's key and address.

    Any method may raise HostError or StoreError.
    """

    def __init__(self, file: Path, *, limits: ClubLimits | None = None) -> None:
        self.database = Database(file, patience=_PATIENCE)
        self.notes = SavedGames(self.database)
        self.contacts = Contacts(self.database)
        self._roll = Roll(self.database)
        self._limits = limits or ClubLimits()

    def members(self) -> list[Member]:
        return list(self._roll.codes())

    def member(self, name: str) -> Member:
        for member in self.members():
            if looks_of(member.name) == looks_of(name):
                return member
        raise HostError(f"No member is called {name}. `spite club members` lists them.")

    def invite(self, name: str) -> MemberInvitation:
        """A new member's invitation, or the one that a member of that name has already."""
        looks = looks_of(name)
        if not looks or looks.isdecimal() or looks in _TAKEN_WORDS:
            raise HostError(f"A member cannot be called {name}, which the game uses as a word.")
        self._make_file()
        with self.database.writing() as connection:
            names = self._roll.names(connection)
            if looks not in map(looks_of, names):
                if len(names) >= self._limits.members:
                    raise HostError(f"A club has {self._limits.members} members at most.")
                self._roll.add(connection, name, new_code())
        return self._invitation(self.member(name))

    def replace(self, name: str) -> MemberInvitation:
        """A new invitation. An open club sends away whoever used the old one."""
        member = self.member(name)
        self._roll.set_code(member, new_code())
        return self._invitation(member)

    def remove(self, name: str) -> Member:
        """Their finished games stay. The club makes void those that they have still to play."""
        member = self.member(name)
        self._roll.set_code(member, None)
        return member

    def standings(self) -> list[Standing]:
        return standings(self.database)

    def _make_file(self) -> None:
        """SQLite would let anyone read it, should it ever leave its folder."""
        file = self.database.file
        # If it cannot be made, the first write says why.
        with suppress(OSError):
            make_private_folder(file.parent)
            file.touch(0o600, exist_ok=False)

    def _invitation(self, member: Member) -> MemberInvitation:
        code = self._roll.codes()[member]
        address = self._address()
        directions = address.directions
        if directions.port is None:
            return MemberInvitation(member.name, code)
        likeliest = Where.of(directions.addresses).destinations[0]
        link = directions.link(code, likeliest) if address.serves_web else None
        return MemberInvitation(member.name, code, directions.command(code, likeliest), link)

    # What the club remembers from one opening to the next

    @property
    def directions(self) -> Directions:
        return self._address().directions

    def keep_directions(self, directions: Directions, *, serves_web: bool) -> None:
        address = _Address(directions, serves_web)
        self.notes.keep_note(ADDRESS, msgspec.json.encode(address).decode())

    def _address(self) -> _Address:
        return msgspec.json.decode(self.notes.note(ADDRESS) or "{}", type=_Address)

    def secret(self) -> bytes:
        """What the club's daily deals follow from."""
        return bytes.fromhex(self.kept(SECRET, or_else=secrets.token_hex(32)))

    def kept(self, key: str, *, or_else: str) -> str:
        """That note, which is made the first time."""
        if kept := self.notes.note(key):
            return kept
        self._make_file()
        self.notes.keep_note(key, or_else)
        return or_else
