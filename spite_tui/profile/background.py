"""Work that goes on behind the menus, and the news that it has changed something."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from spite_tui.play.store import StoreError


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

    @contextmanager
    def listening(self, listener: Callable[[], object]) -> Iterator[None]:
        """Subscribe for a while. A listener that cannot read the saved games misses that change."""

        def listen() -> None:
            with suppress(StoreError):
                listener()

        self._listeners.append(listen)
        try:
            yield
        finally:
            self._listeners.remove(listen)

    def announce(self) -> None:
        for listener in self._listeners.copy():
            listener()
