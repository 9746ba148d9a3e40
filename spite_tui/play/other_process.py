"""Seconds of work in a process of its own. A thread would share the interpreter, and so slow every key meanwhile."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar

from spite_tui.play.thinking import in_background

T = TypeVar("T")


async def in_other_process(work: Callable[[], T]) -> T | None:
    """The result of `work`, which must pickle, or None if the process failed. Cancelling the caller kills it."""
    # -P: nothing is imported from the folder that the player happens to be in.
    command = [sys.executable, "-P", "-m", __name__]
    try:
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
    except OSError:
        return None
    try:
        answer, _ = await in_background(lambda _: process.communicate(pickle.dumps(work)))
    finally:
        process.kill()
    return None if process.returncode else pickle.loads(answer)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
