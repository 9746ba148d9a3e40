"""Whether a server that many share has time for motion, which is the first thing to give way."""

import time
from typing import Any

from textual.app import App

_SHARING = "sharing"
_SECONDS_MEASURED = 2.0
# Shares of a core. They lie far apart, since dropping motion is itself a relief.
_STRAINED_ABOVE = 0.3
_RELIEVED_BELOW = 0.15


class Gauge:
    """How busy this thread has been since it was last measured."""

    def __init__(self) -> None:
        self._is_strained = False
        self._since = time.monotonic()
        self._spent = time.thread_time()

    def is_strained(self) -> bool:
        seconds = time.monotonic() - self._since
        if seconds >= _SECONDS_MEASURED:
            spent = time.thread_time() - self._spent
            limit = _RELIEVED_BELOW if self._is_strained else _STRAINED_ABOVE
            self._is_strained = spent / seconds > limit
            self._since += seconds
            self._spent += spent
        return self._is_strained


_GAUGE = Gauge()


def mark_sharing(app: App[Any]) -> None:
    app.add_class(_SHARING, update=False)


def has_time_for_motion(app: App[Any]) -> bool:
    return not (app.has_class(_SHARING) and _GAUGE.is_strained())
