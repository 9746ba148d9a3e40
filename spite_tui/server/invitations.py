"""Invitations: a secret code for each seat, kept with the port and addresses for as long as the table is."""

import json
import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from typing import NamedTuple

from spite_tui.play.seats import Setup
from spite_tui.server import HostError
from spite_tui.server.addresses import Address, Place, Where
from spite_tui.server.private_files import private_file, write_private

_CODE = re.compile(r"[0-9]{5}(-[0-9]{5}){4}")


def new_code() -> str:
    """25 digits, which is 83 bits. Digits can be read aloud in any language, and need no spelling."""
    return "-".join(f"{secrets.randbelow(10**5):05}" for _ in range(5))


class Invitation(NamedTuple):
    seat: int
    name: str
    code: str
    command: str

    def as_json(self) -> dict[str, str]:
        return {"name": self.name, "code": self.code, "command": self.command}


@dataclass(frozen=True)
class Invitations:
    """Those of one series: a game and its rematches."""

    series_id: str
    codes: Mapping[int, str] = field(default_factory=dict, repr=False)  # by seat
    port: int | None = None
    bind: tuple[Address, ...] = ()  # none for the default addresses

    @classmethod
    def load(cls, series_id: str | None) -> "Invitations":
        """They are empty for a new series, and if none were kept, as in a backup on another machine."""
        series_id = series_id or secrets.token_hex(8)
        file = private_file(f"{series_id}.json")
        try:
            kept = json.loads(file.read_bytes())
            codes, port = (
                {int(seat): code for seat, code in kept["codes"].items()},
                int(kept["port"]),
            )
            if not (all(map(_CODE.fullmatch, codes.values())) and 0 < port < 2**16):
                raise ValueError("not a code or a port")
            return cls(series_id, codes, port, tuple(map(ip_address, kept["bind"])))
        except (FileNotFoundError, NotADirectoryError):
            return cls(series_id)
        except OSError as error:
            raise HostError(f"{file} cannot be read: {error.strerror}.") from error
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise HostError(
                f"{file} is damaged. Remove it, and the guests get new invitations."
            ) from error

    def save(self) -> "Invitations":
        kept = {"codes": self.codes, "port": self.port, "bind": list(map(str, self.bind))}
        write_private(private_file(f"{self.series_id}.json"), json.dumps(kept))
        return self

    def for_seats(self, seats: Iterable[int]) -> "Invitations":
        """With a new code for each of those seats that has none."""
        return replace(self, codes={**{seat: new_code() for seat in seats}, **self.codes})

    def replacing(self, seat: int) -> "Invitations":
        return replace(self, codes={**self.codes, seat: new_code()})

    def to(self, seats: Iterable[int], setup: Setup, place: Place) -> list[Invitation]:
        line = f"ssh -p {self.port} {{}}@{place.address}".format
        return [
            Invitation(seat, setup.names[seat], self.codes[seat], line(self.codes[seat]))
            for seat in seats
        ]

    def seat_of(self, offered: str) -> int | None:
        """The seat whose code that is, with or without its dashes. Every code is compared, each in constant time."""
        digits = offered.replace("-", "").encode()
        matches = [
            seat
            for seat, code in self.codes.items()
            if secrets.compare_digest(digits, code.replace("-", "").encode())
        ]
        return matches[0] if matches else None


def question_before_listening(setup: Setup, kept: Invitations, bind: Sequence[Address] = ()) -> str:
    """What a host is told before they agree to open a saved game again."""
    return f"{setup.title} is a hosted game, so it listens for its guests. {Where.of(bind, kept.bind).reach()}"
