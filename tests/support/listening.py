"""A player in line mode, with no terminal."""

import asyncio
from contextlib import asynccontextmanager, closing

from spite_tui.line_mode.console import Console
from spite_tui.line_mode.session import Session
from spite_tui.words.commands import Keys
from tests.support.profiles import until

MIDGAME = "center: 6 2 -; payoff: Qc 4c 8c; hand: 7h 9d 9h Kc Tc; sides: 3c 5d | | Jd"


class Listener:
    """Types a line, and returns what is said until the session wants another."""

    def __init__(self):
        self.said, self._typed, self._reading = [], asyncio.Queue(), asyncio.Event()

    async def lines(self):
        while True:
            self._reading.set()
            yield await self._typed.get()

    async def heard(self):
        async with asyncio.timeout(20):
            await self._reading.wait()
        for _ in range(10):
            await asyncio.sleep(0)
        said = self.said[:]
        self.said.clear()
        return said

    async def type(self, *lines):
        for line in lines:
            await self.heard()
            self._reading.clear()
            self._typed.put_nowait(line)
        return await self.heard()

    def type_ahead(self, *lines):
        for line in lines:
            self._typed.put_nowait(line)

    async def until(self, text):
        """What is said up to a line with that text, and with it."""
        await until(lambda: any(text in line for line in self.said))
        return await self.heard()


@asynccontextmanager
async def running_with(ear, front_end, *others):
    """`front_end` is given the listener's console."""
    with closing(Console(ear.lines(), ear.said.append)) as console:
        tasks = [asyncio.create_task(work) for work in (front_end(console), *others)]
        ear.task = tasks[0]
        try:
            yield ear
        finally:
            for task in tasks:
                task.cancel()
            errors = await asyncio.gather(*tasks, return_exceptions=True)
            assert not [error for error in errors if isinstance(error, Exception)]


def listening(table, keys=None, **options):
    """At the first seat."""

    def session(console):
        return Session(table.sit(0), console, keys or Keys(), **options).run()

    return running_with(Listener(), session, table.run())
