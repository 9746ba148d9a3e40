"""Outside engines in seats. A seat has only an engine's name: its command is kept apart."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import PureWindowsPath
from typing import NamedTuple

from spite_tui.play.seats import ENGINE, Seat
from spite_tui.words.names import printable

_SCRIPTS = (".py", ".js", ".mjs", ".ts", ".rb", ".pl", ".lua", ".sh", ".jar")
# A word in double or single quotes, or a bare one.
_WORD = re.compile(r""""([^"]*)"|'([^']*)'|(\S+)""")
_USABLE_NAME = re.compile(r"\w[\w .+-]{,29}")


class CommandLine(NamedTuple):
    """What starts an engine, and the folder in which that was asked for."""

    text: str
    folder: str

    def __str__(self) -> str:
        return printable(f"{self.text} (in {self.folder})")

    @property
    def engine_name(self) -> str:
        """That of the script, or else of the program. It has no folder and no option in it."""
        words = ["".join(quoted) for quoted in _WORD.findall(self.text)]
        # This kind of path is split at both kinds of slash.
        paths = [PureWindowsPath(word) for word in words if not word.startswith("-")]
        scripts = [path for path in paths if path.suffix in _SCRIPTS]
        names = (path.stem.strip() for path in [*scripts, *paths[:1]])
        return next(filter(_USABLE_NAME.fullmatch, names), ENGINE)


class NamedEngine(NamedTuple):
    """The command behind the engine seats of that name."""

    name: str
    command: CommandLine


def seat_bots(
    bots: Iterable[str | CommandLine],
) -> tuple[tuple[Seat, ...], tuple[NamedEngine, ...]]:
    """A seat for each level or command, and the engines among them, each with a name of its own."""
    seats = []
    names: dict[CommandLine, str] = {}
    for bot in bots:
        if isinstance(bot, str):
            seats.append(Seat.of_bot(bot))
            continue
        if bot not in names:
            names[bot] = _unused(bot.engine_name, list(names.values()))
        seats.append(Seat(names[bot], ENGINE))
    return tuple(seats), tuple(NamedEngine(name, command) for command, name in names.items())


def _unused(name: str, taken: list[str]) -> str:
    if name not in taken:
        return name
    numbered = (f"{name} {number}" for number in count(2))
    return next(other for other in numbered if other not in taken)
