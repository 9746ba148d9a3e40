"""Long work, off the event loop: in a thread, or in a process of its own.

A thread shares the interpreter, so seconds of work there would slow every key meanwhile.
"""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, nullcontext
from contextvars import ContextVar
from enum import Enum
from functools import partial
from threading import Event, Thread
from typing import Protocol, TypeVar

from spite_tui import SpiteError

T = TypeVar("T")
# It is told how much of the work is done.
Progress = Callable[[int], object]


class Errand(Enum):
    """What a player can ask of the coach. Each value is what a refusal calls it."""

    HINT = "hint"
    REVIEW = "review"
    RETRY = "second attempt"  # setting up a mistake to be tried again
    REPLY = "reply"  # the other seat's move in an exercise


class ErrandRefusedError(SpiteError):
    """The message says why."""


class Thinker(Protocol):
    """Where one player's errands are run."""

    async def run(self, errand: Errand, work: Callable[..., T], progress: Progress | None, /) -> T:
        """As `on_request`."""

    def spare_time(self) -> AbstractAsyncContextManager[object]:
        """Held during work that nobody has asked for."""


class _OwnMachine:
    async def run(self, _errand: Errand, work: Callable[..., T], progress: Progress | None, /) -> T:
        return await in_background(partial(work, progress=progress) if progress else work)

    def spare_time(self) -> AbstractAsyncContextManager[object]:
        return nullcontext()


# A server that many share sets it in each person's task, and all that the task starts inherits it.
THINKER: ContextVar[Thinker] = ContextVar("thinker", default=_OwnMachine())  # noqa: B039


async def on_request(errand: Errand, work: Callable[..., T], progress: Progress | None = None) -> T:
    """The result of `work`, which must pickle. Raises ErrandRefusedError.

    It is called with an event that cancels it, and with `progress` by keyword if that is given.
    """
    return await THINKER.get().run(errand, work, progress)


async def in_background(work: Callable[[Event], T]) -> T:
    """Run `work` in a thread, and set its event if the caller is cancelled.

    `asyncio.to_thread` would make quitting wait for it.
    """
    cancel = Event()
    result = Future[T]()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work(cancel))
            except Exception as error:
                result.set_exception(error)

    Thread(target=run, daemon=True).start()
    try:
        return await asyncio.wrap_future(result)
    finally:
        cancel.set()


async def in_other_process(work: Callable[[], T]) -> T | None:
    """The result of `work`, which must pickle, or None if the process failed.

    Cancelling the caller kills the process.
    """
    async with THINKER.get().spare_time():
        return await _run_process(work)


async def _run_process(work: Callable[[], T]) -> T | None:
    # -P: nothing is imported from the folder that the player happens to be in.
    command = (sys.executable, "-P", "-m", __name__)
    try:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
    except OSError:
        return None
    try:
        answer, _ = await process.communicate(pickle.dumps(work))
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        return None
    result: T = pickle.loads(answer)
    return result


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
