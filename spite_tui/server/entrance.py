"""What every connection goes through before it has a seat, whatever its transport."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from spite_tui.server.farewell import NOT_INVITED, Farewell, FarewellKind
from spite_tui.server.limits import Limits
from spite_tui.server.terminal import PARTING, Terminal


class GuestList(Protocol):
    """Who may enter, and what becomes of them."""

    def is_invited(self, code: str) -> bool: ...

    def admit(self, terminal: Terminal, code: str) -> None: ...


class Entrance:
    def __init__(self, guest_list: GuestList, limits: Limits) -> None:
        self.guest_list = guest_list
        self.limits = limits
        self.callers: list[Caller] = []  # oldest first

    def arrive(
        self, origin: str, *, turn_away: Callable[[Farewell], None], abort: Callable[[], None]
    ) -> "Caller":
        """Take in a new connection from that address.

        `turn_away` tells it why it gets no seat and hangs up. `abort` cuts it without a word.
        """
        caller = Caller(self, origin, turn_away=turn_away, abort=abort)
        self.callers.append(caller)
        self._make_room()
        return caller

    def _make_room(self) -> None:
        """Drop the oldest from the busiest address, so that a crowd cannot lock a guest out."""
        room = self.limits.waiting_connections
        waiting = [caller for caller in self.callers if caller.is_waiting]
        if len(waiting) > room:
            crowds = Counter(caller.origin for caller in waiting)
            dropped = max(waiting, key=lambda one: (crowds[one.origin], one.gave_wrong_code))
            dropped.dismiss(
                Farewell(FarewellKind.BUSY, f"More than {room} connections are waiting.")
            )

    async def close(self, farewell: Farewell) -> None:
        """End every connection, and give each a moment to get its last words."""
        while self.callers:
            callers = list(self.callers)
            for caller in callers:
                caller.dismiss(farewell)
            for caller in callers:
                await caller.gone.wait()


class Caller:
    """One connection. Its transport calls `offer`, then `enter`, and at the end `left`."""

    def __init__(
        self,
        entrance: Entrance,
        origin: str,
        *,
        turn_away: Callable[[Farewell], None],
        abort: Callable[[], None],
    ) -> None:
        self.origin = origin
        self.is_waiting = True
        self.gave_wrong_code = False
        self.gone = asyncio.Event()
        self._entrance = entrance
        self._turn_away = turn_away
        self._abort = abort
        self._code = ""
        self._terminal: Terminal | None = None
        self._loop = asyncio.get_running_loop()
        seconds = entrance.limits.login_seconds
        late = Farewell(FarewellKind.BUSY, f"Logging in took more than {seconds:g} seconds.")
        self._deadline = self._loop.call_later(seconds, self.dismiss, late)

    async def offer(self, code: str) -> bool:
        """Whether it is an invitation. A connection has one try, and a refusal takes its time."""
        if not self.gave_wrong_code and self._entrance.guest_list.is_invited(code):
            self._code = code
            return True
        self.gave_wrong_code = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self.gone.wait(), self._entrance.limits.wrong_code_seconds)
        self.dismiss(NOT_INVITED)
        return False

    def enter(self, terminal: Terminal) -> None:
        """Its code was good, and its terminal is ready."""
        if not self.is_waiting:
            terminal.lost()
            return
        self.is_waiting = False
        self._deadline.cancel()
        self._terminal = terminal
        terminal.when_ended(self._abort_soon)
        if terminal.check_window():
            self._entrance.guest_list.admit(terminal, self._code)

    def dismiss(self, farewell: Farewell) -> None:
        if self._terminal:
            self._terminal.end(farewell)
        elif self.is_waiting:
            self.is_waiting = False
            self._abort_soon()
            self._turn_away(farewell)

    def left(self) -> None:
        if self.gone.is_set():
            return
        self.is_waiting = False
        self.gone.set()
        self._deadline.cancel()
        self._entrance.callers.remove(self)
        if self._terminal:
            self._terminal.lost()

    def _abort_soon(self) -> None:
        self._deadline.cancel()
        if not self.gone.is_set():
            self._deadline = self._loop.call_later(PARTING, self._abort)
