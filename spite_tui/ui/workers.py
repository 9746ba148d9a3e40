"""Background work that belongs to an app or a screen."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import cast

from textual.dom import DOMNode
from textual.message import Message
from textual.worker import Worker

# A coroutine function that awaits screens. It is what a menu's item does.
Flow = Callable[[], Awaitable[object]]


@dataclass
class StartFlow(Message):
    """Asks the app to run a flow, and to hold input for it."""

    flow: Flow


def in_worker(owner: DOMNode, work: Callable[[], object], group: str = "default") -> Worker[None]:
    """Run until `owner` closes.

    The coroutine is made late, so one that is cancelled early is never left unawaited.
    """
    return owner.run_worker(cast("Callable[[], None]", work), group=group)


def report_failure(owner: DOMNode, task: asyncio.Task[None]) -> None:
    """For a task that is done: raise its failure, if it has one, where Textual reports it."""
    if not task.cancelled() and task.exception():
        owner.call_later(task.result)
