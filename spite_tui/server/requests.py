"""How another terminal reaches a running host: by private files, so that nothing more listens."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec

from spite_tui.server import HostError
from spite_tui.server.private_files import private_file, private_folder, write_private

_PATIENCE = 5.0
_SECONDS_BETWEEN_LOOKS = 0.02


class ResignRequest(msgspec.Struct, tag=True):
    seat: int


class DealRequest(msgspec.Struct, tag=True):
    pass


class IsOpenRequest(msgspec.Struct, tag=True):
    pass


Request = ResignRequest | DealRequest | IsOpenRequest


class _Answer(msgspec.Struct):
    done: bool
    said: str


def send_request(series_id: str, request: Request) -> str:
    """What the host answered. Raises HostError if it refuses, or is not running."""
    file = private_file(f"{series_id}.{secrets.token_hex(4)}.request")
    answer_file = file.with_suffix(".answer")
    deadline = time.monotonic() + _PATIENCE
    write_private(file, msgspec.json.encode(request))
    try:
        while not answer_file.exists():
            if time.monotonic() > deadline:
                raise HostError(
                    "That table is not open, so nothing was done. `spite resume` opens it."
                )
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        answer = msgspec.json.decode(answer_file.read_bytes(), type=_Answer)
    finally:
        file.unlink(missing_ok=True)
        answer_file.unlink(missing_ok=True)
    if not answer.done:
        raise HostError(answer.said)
    return answer.said


def answer_requests(series_id: str, handle: Callable[[Request], str]) -> None:
    """Handle those that wait. One that was left behind by a killed command is dropped."""
    with suppress(OSError, msgspec.DecodeError, HostError):
        for file in private_folder().glob(f"{series_id}.*.request"):
            data = file.read_bytes()
            age = time.time() - file.stat().st_mtime
            file.unlink()
            if age <= _PATIENCE:
                answer = _answer(msgspec.json.decode(data, type=Request), handle)
                write_private(file.with_suffix(".answer"), msgspec.json.encode(answer))


def _answer(request: Request, handle: Callable[[Request], str]) -> _Answer:
    try:
        return _Answer(done=True, said=handle(request))
    except HostError as error:
        return _Answer(done=False, said=str(error))
