"""Reviews and assessments, kept once made. They are only a cache, so they stay out of the file of games.

Each is a file named after its game's contents, and is made again if other weights made it.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from threading import Event
from typing import TypeVar

import msgspec

from spite_tui import bots
from spite_tui.coach import calibration
from spite_tui.coach.findings import Assessment, Review
from spite_tui.play.finished import FinishedGame
from spite_tui.play.history import IllegalRecordError, finished
from spite_tui.play.record import Record
from spite_tui.rules.notation import format_action

T = TypeVar("T", Review, Assessment)
# All that a review depends on besides its game: the weights, the calibration, and the coach's own code.
_JUDGES = (
    Path(bots.__file__).with_name("master.npz"),
    calibration.FILE,
    *sorted(Path(__file__).parent.rglob("*.py")),
)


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
    from spite_tui.coach.review import review

    made = review(game, cancel, progress)
    return _write(folder, game, made) if folder else made


def stored_review(game: FinishedGame, folder: Path) -> Review | None:
    return _read(folder, game, Review)


def stored_assessment(record: Record, folder: Path) -> Assessment | None:
    return _read(folder, record, Assessment)


def new_assessment(record: Record, folder: Path) -> Assessment | None:
    """Assess the one person who played at this machine, and store that. None for a damaged record."""
    from spite_tui.coach.review import assess

    try:
        game = finished(record)
    except IllegalRecordError:
        return None
    return _write(folder, record, assess(game, record.setup.at_keyboard[0])) if game else None


@cache
def _judge() -> bytes:
    return (
        blake2b(b"".join(file.read_bytes() for file in _JUDGES), digest_size=12)
        .hexdigest()
        .encode()
    )


def _file(folder: Path, game: FinishedGame | Record, kind: type) -> Path:
    contents = (
        game.deal_code,
        game.setup,
        [*map(format_action, game.actions)],
        sorted(game.hinted),
        sorted(game.undone),
    )
    return (
        folder
        / f"{blake2b(ascii(contents).encode(), digest_size=12).hexdigest()}.{kind.__name__.lower()}"
    )


def _read(folder: Path, game: FinishedGame | Record, kind: type[T]) -> T | None:
    try:
        judge, _, findings = _file(folder, game, kind).read_bytes().partition(b"\n")
        return msgspec.json.decode(findings, type=kind) if judge == _judge() else None
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def _write(folder: Path, game: FinishedGame | Record, findings: T) -> T:
    """Where it cannot be stored, it is simply made again next time."""
    file = _file(folder, game, type(findings))
    part = file.with_suffix(f".{os.getpid()}.part")
    with suppress(OSError):
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        part.write_bytes(_judge() + b"\n" + msgspec.json.encode(findings))
        part.replace(file)
    return findings
