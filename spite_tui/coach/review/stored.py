"""Reviews and assessments, kept once made. They are a cache, so they stay out of the saved games.

Each is a file named after its game's contents. Its first line is a checksum of that name, the
findings and the code that made them, so it is made again if any of those has changed.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from threading import Event
from typing import TypeVar

import msgspec

import spite_tui
from spite_tui.coach.review.findings import Assessment, Review
from spite_tui.files import replacing
from spite_tui.play.client import FinishedGame
from spite_tui.play.game import IllegalRecordError, finished
from spite_tui.play.record import Record
from spite_tui.rules.notation import format_action

T = TypeVar("T", Review, Assessment)
_PROGRAM = Path(spite_tui.__file__).parent
# All that a review depends on besides its game. The weights and the calibration lie in these too.
_JUDGING_PACKAGES = ("rules", "words", "bots", "play", "coach")


def review_of(
    game: FinishedGame,
    folder: Path | None,
    cancel: Event | None = None,
    progress: Callable[[int], object] = int,
) -> Review:
    """The stored review, or else a new one. With no folder, nothing is stored."""
    if folder and (kept := stored_review(game, folder)):
        return kept
    # The evaluator takes a moment to import, and a stored review needs none of it.
    from spite_tui.coach.review.judging import review

    made = review(game, cancel, progress)
    return _write(folder, game, made) if folder else made


def stored_review(game: FinishedGame, folder: Path) -> Review | None:
    return _read(folder, game, Review)


def stored_assessment(record: Record, folder: Path) -> Assessment | None:
    return _read(folder, record, Assessment)


def new_assessment(record: Record, folder: Path) -> Assessment | None:
    """Assess the one person who played here, and store that. None for a damaged record."""
    from spite_tui.coach.review.judging import assess

    try:
        game = finished(record)
    except IllegalRecordError:
        return None
    if game is None:
        return None
    return _write(folder, record, assess(game, record.setup.at_keyboard[0]))


@cache
def _program_digest() -> bytes:
    digest = blake2b()
    for package in _JUDGING_PACKAGES:
        for file in sorted((_PROGRAM / package).rglob("*.*")):
            if file.parent.name != "__pycache__":
                digest.update(file.read_bytes())
    return digest.digest()


def _checksum(file: Path, encoded: bytes) -> bytes:
    covered = _program_digest() + file.name.encode() + encoded
    return blake2b(covered, digest_size=12).hexdigest().encode()


def _file(folder: Path, game: FinishedGame | Record, kind: type) -> Path:
    contents = (
        game.deal_code,
        game.setup,
        [*map(format_action, game.actions)],
        sorted(game.hinted),
        sorted(game.undone),
    )
    name = blake2b(ascii(contents).encode(), digest_size=12).hexdigest()
    return folder / f"{name}.{kind.__name__.lower()}"


def _read(folder: Path, game: FinishedGame | Record, kind: type[T]) -> T | None:
    file = _file(folder, game, kind)
    with suppress(OSError, msgspec.DecodeError):
        checksum, _, encoded = file.read_bytes().partition(b"\n")
        if checksum == _checksum(file, encoded):
            return msgspec.json.decode(encoded, type=kind)
    return None


def _write(folder: Path, game: FinishedGame | Record, findings: T) -> T:
    """Where it cannot be stored, it is simply made again next time."""
    file = _file(folder, game, type(findings))
    encoded = msgspec.json.encode(findings)
    with suppress(OSError), replacing(file) as stream:
        stream.write(_checksum(file, encoded) + b"\n" + encoded)
    return findings
