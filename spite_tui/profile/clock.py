"""The player's own time, which says what day it is for them."""

from collections.abc import Callable
from datetime import datetime

# It gives a time with its zone.
Clock = Callable[[], datetime]


def local_time() -> datetime:
    return datetime.now().astimezone()
