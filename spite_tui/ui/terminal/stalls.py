"""Keeps a host's own stalled terminal from stalling the guests, who share its event loop."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual.app import App

_SECONDS_BETWEEN_LOOKS = 0.25
_WRITES_BEHIND = 30


async def skip_frames_while_stalled(app: App[Any]) -> None:
    """Until cancelled. Textual would block the loop as soon as that many writes were waiting."""
    unwritten = unbounded_output(app)
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if unwritten() > _WRITES_BEHIND:
            with app.batch_update():
                while unwritten():
                    await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            app.screen.refresh()


def unbounded_output(app: App[Any]) -> Callable[[], int]:
    """Let the app's writes queue without end. Returns what counts those that wait."""
    writer = getattr(app._driver, "_writer_thread", None)  # noqa: SLF001
    if writer is None:
        return lambda: 0
    writer._queue.maxsize = 0  # noqa: SLF001
    unwritten: Callable[[], int] = writer._queue.qsize  # noqa: SLF001
    return unwritten
