"""How another terminal asks a running host to resign a seat: by a private file, so that nothing more listens."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from spite_tui.server import HostError
from spite_tui.server.private_files import private_file, write_private

_PATIENCE = 5.0
_DONE, _REFUSED = "+", "-"


def _files(series_id: str) -> tuple[Path, Path]:
    return private_file(f"{series_id}.order"), private_file(f"{series_id}.answer")


def order_resignation(series_id: str, seat: int) -> str:
    """What the host answered. Raises HostError if it refuses, or is not running."""
    order, answer = _files(series_id)
    answer.unlink(missing_ok=True)
    deadline = time.monotonic() + _PATIENCE
    try:
        write_private(order, str(seat))
        while not answer.exists():
            if time.monotonic() > deadline:
                raise HostError(
                    "That table is not open, so nobody was resigned. `spite resume` opens it."
                )
            time.sleep(0.02)
        said = answer.read_text(encoding="utf-8")
    finally:
        order.unlink(missing_ok=True)
        answer.unlink(missing_ok=True)
    if said.startswith(_REFUSED):
        raise HostError(said[1:])
    return said[1:]


def obey(series_id: str, resign: Callable[[int], str]) -> None:
    """Carry out the order that waits, if any. One that was left behind by a killed command is dropped."""
    order, answer = _files(series_id)
    with suppress(OSError, ValueError, HostError):
        seat, age = int(order.read_bytes()), time.time() - order.stat().st_mtime
        order.unlink()
        if age <= _PATIENCE:
            try:
                said = _DONE + resign(seat)
            except HostError as error:
                said = _REFUSED + str(error)
            write_private(answer, said)
