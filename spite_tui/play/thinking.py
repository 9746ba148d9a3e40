"""Long thoughts, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import TypeVar

T = TypeVar("T")


async def in_background(work: Callable[[Event], T]) -> T:
    """Run `work` in a thread, and set its event if the caller is cancelled.

    `asyncio.to_thread` would make quitting wait for it.
    """
    cancel, result = Event(), Future[T]()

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
