"""The processes that think for a club. A thread would share the interpreter with every key."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from contextvars import Context
from functools import partial
from typing import Any, TypeVar, cast

from spite_tui.bots.levels import choose
from spite_tui.play.background import Errand, ErrandRefusedError, Progress, Thinker
from spite_tui.play.players import Player, PlayerError
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View
from spite_tui.server.club import worker
from spite_tui.server.club.limits import ClubLimits
from spite_tui.server.club.worker import LENGTH_BYTES, Says, framed
from spite_tui.server.private_files import keep_failure
from spite_tui.words.cards import counted

T = TypeVar("T")
_HOUR = 60 * 60
_MOST_QUICK_WORKERS = 4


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

    async def run(self, work: Callable[..., T], progress: Progress | None = None) -> T:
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

    async def _run(self, work: Callable[..., T], progress: Progress | None) -> T:
        async with self._room:
            process = await self._take_worker()
            try:
                says, value = await _exchange(process, work, progress)
            except BaseException:
                await kill(process)
                raise
            self._idle.append(process)
        if says == Says.FAILURE:
            raise WorkerError(value)
        return cast("T", value)

    async def _take_worker(self) -> Process:
        self._idle = [process for process in self._idle if process.returncode is None]
        if self._idle:
            return self._idle.pop()
        program = f"from {worker.__name__} import serve; serve({self._niceness})"
        try:
            return await start_python(program)
        except OSError as error:
            raise WorkerError("no worker could be started") from error


async def _exchange(
    process: Process, work: Callable[..., object], progress: Progress | None
) -> tuple[Says, Any]:
    assert process.stdin and process.stdout
    process.stdin.write(framed((work, progress is not None)))
    try:
        while True:
            length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
            says, value = pickle.loads(await process.stdout.readexactly(length))
            if not (progress and says == Says.PROGRESS):
                return says, value
            progress(value)
    except asyncio.IncompleteReadError as error:
        raise WorkerError("a worker has ended") from error


async def start_python(program: str) -> Process:
    """On pipes. In a session of its own, it is spared the organiser's Ctrl+C. Raises OSError."""
    return await asyncio.create_subprocess_exec(
        # -P: nothing is imported from the current folder.
        *(sys.executable, "-P", "-c", program),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        start_new_session=True,
    )


async def kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()


class Workers:
    """Bots and hints never wait behind a review, and all of them give way to the club itself."""

    def __init__(self, limits: ClubLimits, now: Callable[[], float]) -> None:
        spare_cores = min(max((os.cpu_count() or 1) - 1, 1), _MOST_QUICK_WORKERS)
        self.quick = Lane(spare_cores, niceness=5, long=False)
        self.slow = Lane(1, niceness=10, long=True)
        self.spare_time = asyncio.Semaphore(1)
        self._limits = limits
        self._now = now
        self._asked: dict[tuple[int, Errand], deque[float]] = defaultdict(deque)

    def player(self, bot: str) -> Player:
        return _Bot(self.quick, bot)

    def thinker(self, member: int) -> Thinker:
        return _MembersThinker(self, member)

    def admit(self, member: int, errand: Errand) -> Lane:
        """Count one more errand of that member's, or raise ErrandRefusedError."""
        if errand == Errand.REPLY:
            # Like a bot's move, it waits its turn: to refuse it would leave a table stuck.
            return self.quick
        limits = self._limits
        lane = self.quick
        most = limits.hints_an_hour
        if errand == Errand.RETRY:
            most = limits.retries_an_hour
        if errand == Errand.REVIEW:
            lane = self.slow
            most = limits.reviews_an_hour
            if lane.load >= limits.reviews_waiting:
                waiting = counted(lane.load, "review")
                raise ErrandRefusedError(f"The coach has {waiting} to do. Ask again in a minute.")
        now = self._now()
        asked = self._asked[member, errand]
        while asked and asked[0] <= now - _HOUR:
            asked.popleft()
        if len(asked) >= most:
            wait = counted(int(asked[0] + _HOUR - now) // 60 + 1, "minute")
            allowed = counted(most, errand.value)
            raise ErrandRefusedError(f"A member may have {allowed} an hour. Ask again in {wait}.")
        asked.append(now)
        return lane

    async def close(self) -> None:
        await self.quick.close()
        await self.slow.close()


class _Bot:
    def __init__(self, lane: Lane, level: str) -> None:
        self._lane = lane
        self._level = level

    async def choose(self, view: View) -> Move:
        try:
            return await self._lane.run(partial(choose, self._level, view))
        except WorkerError as error:
            raise PlayerError("The club could not work out its move.") from error


class _MembersThinker:
    def __init__(self, workers: Workers, member: int) -> None:
        self._workers = workers
        self._member = member

    async def run(self, errand: Errand, work: Callable[..., T], progress: Progress | None, /) -> T:
        lane = self._workers.admit(self._member, errand)
        try:
            return await lane.run(work, progress)
        except WorkerError as error:
            raise ErrandRefusedError("The coach could not work that out. Ask again.") from error

    def spare_time(self) -> AbstractAsyncContextManager[object]:
        return self._workers.spare_time
