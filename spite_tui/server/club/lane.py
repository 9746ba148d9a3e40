"""A pool of worker processes, and the queue of work that waits for them."""

import asyncio
import pickle
from asyncio.subprocess import Process
from collections.abc import Callable
from contextvars import Context
from typing import Any, TypeVar, cast

from spite_tui.play.background import OnProgress, kill, start_python
from spite_tui.server.club.worker import LENGTH_BYTES, MessageKind, framed, serve
from spite_tui.server.private_files import keep_failure

T = TypeVar("T")


class WorkerError(Exception):
    """The work failed, or its process did. The message may hold hidden cards."""


class Lane:
    """Up to `size` workers, each started when first needed. Work waits for one in turn.

    Cancelled work that is `long` has its worker killed. Other work is left to end, which is
    quicker than starting a worker.
    """

    def __init__(self, size: int, *, niceness: int, long: bool) -> None:
        self._room = asyncio.Semaphore(size)
        self._niceness = niceness
        self._long = long
        self._idle: list[Process] = []
        self._jobs: set[asyncio.Task[Any]] = set()

    @property
    def load(self) -> int:
        """The work that is being done, or waits."""
        return len(self._jobs)

    async def run(self, work: Callable[..., T], progress: OnProgress | None = None) -> T:
        """Raises WorkerError."""
        # A worker's pipes would keep the context that started it, and so a member's whole app.
        job = asyncio.create_task(self._run(work, progress), context=Context())
        self._jobs.add(job)
        job.add_done_callback(self._forget)
        return await (job if self._long else asyncio.shield(job))

    async def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        while self._idle:
            await kill(self._idle.pop())

    def _forget(self, job: asyncio.Task[Any]) -> None:
        self._jobs.discard(job)
        if not job.cancelled() and (failure := job.exception()):
            keep_failure(failure)

    async def _run(self, work: Callable[..., T], progress: OnProgress | None) -> T:
        async with self._room:
            process = await self._take_worker()
            try:
                kind, value = await _exchange(process, work, progress)
            except BaseException:
                await kill(process)
                raise
            self._idle.append(process)
        if kind == MessageKind.FAILURE:
            raise WorkerError(value)
        return cast("T", value)

    async def _take_worker(self) -> Process:
        self._idle = [process for process in self._idle if process.returncode is None]
        if self._idle:
            return self._idle.pop()
        try:
            return await start_python(serve, niceness=self._niceness)
        except OSError as error:
            raise WorkerError("no worker could be started") from error


async def _exchange(
    process: Process, work: Callable[..., object], progress: OnProgress | None
) -> tuple[MessageKind, Any]:
    assert process.stdin and process.stdout
    process.stdin.write(framed((work, progress is not None)))
    try:
        while True:
            length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
            kind, value = pickle.loads(await process.stdout.readexactly(length))
            if not (progress and kind == MessageKind.PROGRESS):
                return kind, value
            progress(value)
    except asyncio.IncompleteReadError as error:
        raise WorkerError("a worker has ended") from error
