"""The arena's games as records, which review, import and replay open."""

from collections.abc import Sequence
from pathlib import Path

from spite_tui.bots.engine import OUTSIDE
from spite_tui.bots.roster import LEVELS
from spite_tui.files import replacing
from spite_tui.lab import LabError
from spite_tui.lab.arena.games import ArenaGame
from spite_tui.play.record import Record
from spite_tui.play.seats import ENGINE, Seat, Setup
from spite_tui.rules.house_rules import Rules
from spite_tui.storage.records import write_record


def prepare_folder(folder: Path) -> None:
    """Make the folder, before any game is played. Records of another run are never replaced."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        earlier = next(folder.glob("deal-*-seat-*.toml"), None)
    except OSError as error:
        raise LabError(f"{folder} cannot be made a folder: {error.strerror}") from error
    if earlier:
        raise LabError(f"{folder} already holds games of the arena. Use another folder.")


def save_game(
    game: ArenaGame, file: Path, names: Sequence[str], rules: Rules, deal_code: str
) -> None:
    """A game that was called off has no end, and so no record."""
    if game.outcome is None:
        return
    seats = tuple(_seat(names[who], who) for who in game.seating)
    record = Record(Setup(seats, rules), deal_code, tuple(game.moves))
    try:
        with replacing(file, private=False) as stream:
            stream.write(write_record(record).encode())
    except OSError as error:
        raise LabError(f"{file} could not be written: {error.strerror}") from error


def _seat(name: str, who: int) -> Seat:
    """An engine sits by its letter, so a record never holds a command."""
    if name in LEVELS:
        return Seat.of_bot(name)
    if name.startswith(OUTSIDE):
        return Seat(f"Engine {'ABCD'[who]}", ENGINE)
    return Seat(name.capitalize())
