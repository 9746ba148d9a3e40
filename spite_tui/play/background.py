"""Long work, off the event loop: in a thread, or in a process of its own.

A thread shares the interpreter, so seconds of work there would slow every key meanwhile.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from contextvars import ContextVar
from enum import Enum
from functools import partial
from threading import Event, Thread
from typing import Protocol, TypeVar

from spite_tui import SpiteError

T = TypeVar("T")
# It is told how much of the work is done.
OnProgress = Callable[[int], object]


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

    async def run(
        self, errand: Errand, work: Callable[..., T], progress: OnProgress | None, /
    ) -> T:
        """As `on_request`."""

    def spare_time(self) -> AbstractAsyncContextManager[object]:
        """Held during work that nobody has asked for."""


class _OwnMachine:
    async def run(
        self, _errand: Errand, work: Callable[..., T], progress: OnProgress | None, /
    ) -> T:
        return await in_background(partial(work, progress=progress) if progress else work)

    def spare_time(self) -> AbstractAsyncContextManager[object]:
        return nullcontext()


# A server that many share sets it in each person's task, and all that the task starts inherits it.
THINKER: ContextVar[Thinker] = ContextVar("thinker", default=_OwnMachine())  # noqa: B039


async def on_request(
    errand: Errand, work: Callable[..., T], progress: OnProgress | None = None
) -> T:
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
    try:
        process = await start_python(_answer_once)
    except OSError:
        return None
    try:
        answer, _ = await process.communicate(pickle.dumps(work))
    finally:
        await kill(process)
    if process.returncode:
        return None
    result: T = pickle.loads(answer)
    return result


def _answer_once() -> None:
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)


async def start_python(main: Callable[[], object], *, niceness: int = 10) -> Process:
    """Run a module's function in a process on pipes, which `kill` must end. Raises OSError.

    In a session of its own, it is spared the terminal's Ctrl+C.
    """
    program = f"from {main.__module__} import {main.__name__} as main; main()"
    if sys.platform != "win32":
        program = f"import os; os.nice({niceness}); {program}"
    return await asyncio.create_subprocess_exec(
        # -P: nothing is imported from the folder that the player happens to be in.
        *(sys.executable, "-P", "-c", program),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        start_new_session=True,
    )


async def kill(process: Process) -> None:
    """End it if it still runs, and see its pipes closed."""
    with suppress(ProcessLookupError):
        process.kill()
    await _see_pipes_closed(process)


async def _see_pipes_closed(process: Process) -> None:
    """Even if cancelled meanwhile: a loop that closes cancels every task, and then closes no pipe.

    To kill it again would collect its status behind the back of asyncio, which complains.
    """
    try:
        await process.communicate()
    except asyncio.CancelledError:
        await _see_pipes_closed(process)
        raise
