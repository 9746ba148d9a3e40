"""Work in another process."""

import subprocess
import sys

QUITTING = """
import asyncio, gc, time
from functools import partial
from spite_tui.play import background

start = background.start_python

async def main(ticks):
    started = asyncio.Event()

    async def start_and_tell(function):
        process = await start(function)
        started.set()
        return process

    background.start_python = start_and_tell
    work = asyncio.create_task(background.in_other_process(partial(time.sleep, 600)))
    await started.wait()
    work.cancel()
    for _ in range(ticks):
        await asyncio.sleep(0)

for ticks in range(8):
    asyncio.run(main(ticks))
gc.collect()
"""


def test_quitting_while_a_process_is_being_ended_leaves_nothing_to_complain_of():
    command = [sys.executable, "-W", "error", "-c", QUITTING]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stderr == ""
