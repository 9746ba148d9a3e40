"""A stand-in for the work that the program gives to another process."""

import asyncio
import sys


def never_finishing(monkeypatch):
    """Each process that asyncio starts only sleeps. Returns the list that they are added to."""
    started = []
    start = asyncio.create_subprocess_exec

    async def sleeper(*_command, **pipes):
        started.append(await start(sys.executable, "-c", "import time; time.sleep(300)", **pipes))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", sleeper)
    return started
