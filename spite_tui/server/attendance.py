"""Who is connected: one terminal for each person, which their next one replaces."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any, Generic, TypeVar

from spite_tui.server.farewell import FAILED, LEFT, NOT_INVITED, REVOKED, SUPERSEDED, Farewell
from spite_tui.server.private_files import keep_failure
from spite_tui.server.terminal import PARTING, Terminal

Person = TypeVar("Person", bound=Hashable)


class Attendance(Generic[Person]):
    """A `GuestList`. `person_with` says whose a code is, if anyone's.

    `attend` is what runs on a person's terminal, until they quit or the terminal ends. Whatever
    goes wrong in it ends that connection, and nothing else.
    """

    def __init__(
        self,
        person_with: Callable[[str], Person | None],
        attend: Callable[[Terminal, Person], Coroutine[Any, Any, None]],
    ) -> None:
        self.terminals: dict[Person, Terminal] = {}
        self._person_with = person_with
        self._attend = attend
        self._codes: dict[Person, str] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def is_invited(self, code: str) -> bool:
        return self._person_with(code) is not None

    def admit(self, terminal: Terminal, code: str) -> None:
        # Asked again, since a code can be replaced between a login and its session.
        person = self._person_with(code)
        if person is None:
            terminal.end(NOT_INVITED)
            return
        earlier = self.terminals.get(person)
        if earlier and terminal.reconnects and terminal.claimed_at < earlier.claimed_at:
            terminal.end(SUPERSEDED)
            return
        self.terminals[person] = terminal
        self._codes[person] = code
        terminal.when_ended(partial(self._forget, person, terminal))
        task = asyncio.create_task(self._attend(terminal, person))
        self._tasks.add(task)
        task.add_done_callback(partial(self._see_out, terminal))
        # Last, so that the newcomer is in before the other is out, and nobody sees them leave.
        if earlier:
            earlier.end(SUPERSEDED)

    def send_away_revoked(self, farewell: Farewell = REVOKED) -> None:
        """End the connection of anyone whose code no longer works."""
        for person, terminal in self.terminals.items():
            if self._person_with(self._codes[person]) != person:
                terminal.end(farewell)

    async def all_gone(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=PARTING)

    def _forget(self, person: Person, terminal: Terminal) -> None:
        if self.terminals.get(person) is terminal:
            del self.terminals[person]
            del self._codes[person]

    def _see_out(self, terminal: Terminal, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (failure := task.exception()):
            keep_failure(failure)
            terminal.end(FAILED)
        else:
            terminal.end(LEFT)
