"""A process that thinks for the club: one piece of work after another, until its input ends."""

import pickle
import sys
import traceback
from enum import Enum, auto
from functools import partial
from threading import Event

LENGTH_BYTES = 4


class MessageKind(Enum):
    """What a message from a worker holds."""

    PROGRESS = auto()
    RESULT = auto()
    FAILURE = auto()


def framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(LENGTH_BYTES) + data


def _send(kind: MessageKind, value: object) -> None:
    sys.stdout.buffer.write(framed((kind, value)))
    sys.stdout.buffer.flush()


def serve() -> None:
    requests = sys.stdin.buffer
    while length := int.from_bytes(requests.read(LENGTH_BYTES)):
        work, with_progress = pickle.loads(requests.read(length))
        if with_progress:
            work = partial(work, progress=partial(_send, MessageKind.PROGRESS))
        try:
            # Work that is cancelled is killed, so its event is never set.
            _send(MessageKind.RESULT, work(Event()))
        except Exception:
            _send(MessageKind.FAILURE, traceback.format_exc())
