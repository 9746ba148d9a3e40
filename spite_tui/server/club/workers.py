"""Who thinks for a club, and how much of that a member may ask for.

It is done in processes, since a thread would share the interpreter with every key.
"""

import asyncio
import os
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import TypeVar

from spite_tui.bots.levels import choose
from spite_tui.play.background import Errand, ErrandRefusedError, OnProgress, Thinker
from spite_tui.play.players import Player, PlayerError
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View
from spite_tui.server.club.lane import Lane, WorkerError
from spite_tui.server.club.limits import ClubLimits
from spite_tui.words.cards import counted

T = TypeVar("T")
_HOUR = 60 * 60
_MOST_QUICK_WORKERS = 4


class Workers:
    """The club's two lanes, and each member's allowance of errands.

    Bots and hints never wait behind a review, and all of them give way to the club itself.
    """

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

    async def run(
        self, errand: Errand, work: Callable[..., T], progress: OnProgress | None, /
    ) -> T:
        lane = self._workers.admit(self._member, errand)
        try:
            return await lane.run(work, progress)
        except WorkerError as error:
            raise ErrandRefusedError("The coach could not work that out. Ask again.") from error

    def spare_time(self) -> AbstractAsyncContextManager[object]:
        return self._workers.spare_time
