"""Seconds of work in a process of its own.

A thread would share the interpreter, and so slow every key meanwhile.
"""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from typing import TypeVar

from spite_tui.play.thinking import THINKER

T = TypeVar("T")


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
