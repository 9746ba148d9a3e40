"""Work that goes on behind the menus, and the news that it has changed something."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


class Background:
    """Tasks that last no longer than `supervise`, which raises the first failure among them."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._failures: asyncio.Queue[BaseException] = asyncio.Queue()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    async def supervise(self) -> None:
        try:
            raise await self._failures.get()
        finally:
            for task in self._tasks:
                task.cancel()

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (failure := task.exception()):
            self._failures.put_nowait(failure)


class Changes:
    """Tells whoever shows a profile that what it showed may be out of date."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[], object]] = []

    def subscribe(self, listener: Callable[[], object]) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Callable[[], object]) -> None:
        self._listeners.remove(listener)

    def announce(self) -> None:
        for listener in self._listeners.copy():
            listener()
