"""Who may enter a table: a code for each seat, in a private file with its directions."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from msgspec.structs import asdict, replace

from spite_tui.play.record import Record
from spite_tui.play.seats import Setup
from spite_tui.server import HostError
from spite_tui.server.addresses import Address, Destination, Where
from spite_tui.server.codes import Code, new_code
from spite_tui.server.directions import Directions
from spite_tui.server.private_files import private_file, private_folder, read_private, write_private
from spite_tui.server.requests import IsOpenRequest, send_request


class Invitation(NamedTuple):
    seat: int
    name: str
    code: str
    command: str
    link: str | None

    def as_json(self) -> dict[str, str]:
        fields = {"name": self.name, "code": self.code, "command": self.command}
        if self.link:
            fields["link"] = self.link
        return fields


class Invitations(Directions, frozen=True, kw_only=True):
    """The invitations of one series: a game and its rematches."""

    codes: dict[int, Code]  # by seat
    finished: bool = False  # the table closed with nothing left to play, so its ports are free

    def __repr__(self) -> str:
        return f"Invitations(seats={list(self.codes)}, port={self.port})"

    @classmethod
    def load(cls, record: Record) -> "Invitations":
        """They are empty for a new series, and if none were kept, as after a move of machine."""
        if record.series_id is None:
            return cls(codes={})
        file = _file_of(record.series_id)
        data = read_private(file)
        if data is None:
            return cls(codes={})
        try:
            kept = msgspec.json.decode(data, type=cls)
            kept.check_fit(record.setup)
        except ValueError as error:
            raise HostError(
                f"{file} is damaged. Remove it, and the guests get new invitations."
            ) from error
        return kept

    def check_fit(self, setup: Setup) -> None:
        """Raise ValueError unless every guest has a code of their own, and no bot has one."""
        guests = {seat for seat in setup.people if setup.seats[seat].guest}
        if not guests <= set(self.codes) <= set(setup.people):
            raise ValueError("the seats are not this table's")
        if len(set(self.codes.values())) < len(self.codes) or self.port is None:
            raise ValueError("a code stands twice, or the port is missing")

    def save(self, series_id: str) -> None:
        write_private(_file_of(series_id), msgspec.json.encode(self))

    def leading_to(self, directions: Directions) -> Self:
        fields = asdict(directions)
        return replace(self, **{name: fields[name] for name in Directions.__struct_fields__})

    def for_seats(self, seats: Iterable[int]) -> Self:
        """With a new code for each of those seats that has none."""
        return replace(self, codes={seat: new_code() for seat in seats} | self.codes)

    def replacing(self, seat: int) -> Self:
        return replace(self, codes=self.codes | {seat: new_code()})

    def of_seat(self, seat: int, setup: Setup, to: Destination) -> Invitation:
        code = self.codes[seat]
        return Invitation(
            seat=seat,
            name=setup.names[seat],
            code=code,
            command=self.command(code, to),
            link=self.link(code, to),
        )


def new_series_id() -> str:
    return secrets.token_hex(8)


def _file_of(series_id: str) -> Path:
    return private_file(f"{series_id}.json")


class OtherTables:
    """The `Neighbours` of one series: this player's other hosted games."""

    def __init__(self, series_id: str) -> None:
        self._own_file = _file_of(series_id)

    def reserved_ports(self) -> dict[int, float]:
        return {
            port: last_used
            for last_used, _, kept in sorted(self._all())
            for port in (kept.port, kept.web_port)
            if port and not kept.finished
        }

    def is_held(self, port: int) -> bool:
        """Only the last to open on that port can be open there still."""
        for _, series_id, kept in sorted(self._all(), reverse=True):
            if port in (kept.port, kept.web_port):
                try:
                    send_request(series_id, IsOpenRequest())
                except HostError:
                    return False
                return True
        return False

    def _all(self) -> Iterator[tuple[float, str, Invitations]]:
        with suppress(OSError):
            for file in private_folder().glob("*.json"):
                if file != self._own_file:
                    with suppress(OSError, ValueError):
                        kept = msgspec.json.decode(file.read_bytes(), type=Invitations)
                        yield file.stat().st_mtime, file.stem, kept


def question_before_listening(record: Record, bind: Sequence[Address] = ()) -> str:
    """What a host is told before they agree to open a saved game again."""
    where = Where.of(bind, Invitations.load(record).addresses)
    return (
        f"{record.setup.title} is a hosted game, so it listens for its guests. {where.describe()}"
    )
