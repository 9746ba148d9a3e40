"""Freeing the apps of those who have left."""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS_BEFORE_COLLECTING = 0.1
_PRESENT_FOR_EACH_GONE = 3


class Sweeper:
    """An app is a heap of cycles. Piled up, they would scatter a long-lived server's memory.

    A collection stops everyone, and for longer the more are present. So then it waits until more
    have left.
    """

    def __init__(self) -> None:
        self._present = 0
        self._gone = 0

    @contextmanager
    def visit(self) -> Iterator[None]:
        self._present += 1
        try:
            yield
        finally:
            self._present -= 1
            self._gone += 1
            if self._gone * _PRESENT_FOR_EACH_GONE >= self._present:
                self._gone = 0
                asyncio.get_running_loop().call_later(_SECONDS_BEFORE_COLLECTING, gc.collect)
