"""Telling absent members that it is their turn. Nothing in the club waits for it."""

import asyncio
from asyncio.subprocess import Process
from collections.abc import Callable
from contextlib import suppress
from itertools import count

import msgspec

from spite_tui.play.background import kill, start_python
from spite_tui.play.store import StoreError
from spite_tui.server.club import courier
from spite_tui.server.club.courier import DeliveryReport, Letter
from spite_tui.storage.club.contacts import Contacts
from spite_tui.storage.club.members import Member
from spite_tui.storage.club.shared_games import SECONDS_IN_A_DAY
from spite_tui.storage.club.tables import NewTurn
from spite_tui.words.cards import counted, listed

SECONDS_FOR_A_MESSAGE = 60.0
SECONDS_AT_CLOSING = 5.0
# Then the courier ends, with its memory and whatever hung in it.
_IDLE_SECONDS = 300.0
_LONGEST_FAULT = 300


class Notifier:
    """Sends members their messages, by way of a courier.

    A message is tried once, since one that timed out may have arrived. `complain` is told why one
    failed, and that is kept with the member's address.
    """

    def __init__(
        self, contacts: Contacts, now: Callable[[], float], complain: Callable[[str], object]
    ) -> None:
        self._contacts = contacts
        self._now = now
        self._complain = complain
        self._numbers = count()
        self._awaited: dict[int, asyncio.Future[str | None]] = {}
        self._sending: set[asyncio.Task[None]] = set()
        self._courier: Process | None = None
        self._starting = asyncio.Lock()
        self._reading: asyncio.Task[None] | None = None

    def tell(self, turn: NewTurn) -> None:
        with suppress(StoreError):
            if contact := self._contacts.of(turn.member):
                text = _message(turn, self._now())
                task = asyncio.create_task(self._tell(turn.member, contact.url, text))
                self._sending.add(task)
                task.add_done_callback(self._sending.discard)

    async def send(self, url: str, text: str) -> str | None:
        """Returns why it failed, if it did."""
        letter = Letter(next(self._numbers), url, text)
        try:
            process = await self._running_courier()
        except OSError as error:
            return f"No process could be started to send it: {error.strerror}."
        assert process.stdin
        report: asyncio.Future[str | None] = asyncio.Future()
        self._awaited[letter.number] = report
        process.stdin.write(msgspec.json.encode(letter) + b"\n")
        try:
            return await asyncio.wait_for(report, SECONDS_FOR_A_MESSAGE)
        except TimeoutError:
            return f"The service did not answer in {SECONDS_FOR_A_MESSAGE:g} seconds."
        finally:
            del self._awaited[letter.number]

    async def close(self) -> None:
        if self._sending:
            await asyncio.wait(self._sending, timeout=SECONDS_AT_CLOSING)
        self._fail_all("The club closed before the service had answered.")
        if self._reading:
            self._reading.cancel()
            await asyncio.gather(self._reading, *self._sending, return_exceptions=True)

    async def _tell(self, member: Member, url: str, text: str) -> None:
        fault = await self.send(url, text)
        if fault:
            self._complain(f"{member.name} was not told of a turn. {fault}")
        with suppress(StoreError):
            self._contacts.note_outcome(member, url, fault)

    async def _running_courier(self) -> Process:
        async with self._starting:
            if self._courier is None:
                self._courier = await start_python(courier.serve)
                self._reading = asyncio.create_task(self._read_reports(self._courier))
            return self._courier

    async def _read_reports(self, process: Process) -> None:
        try:
            while line := await self._next_line(process):
                # A service's own library may print.
                with suppress(msgspec.DecodeError):
                    report = msgspec.json.decode(line, type=DeliveryReport)
                    self._settle(report.number, report.fault and report.fault[:_LONGEST_FAULT])
        finally:
            self._courier = None
            self._fail_all("The process that was sending it has ended.")
            await kill(process)

    async def _next_line(self, process: Process) -> bytes:
        """It is empty once the courier has ended, or has long had nothing to do."""
        assert process.stdout
        while True:
            try:
                return await asyncio.wait_for(process.stdout.readline(), _IDLE_SECONDS)
            except TimeoutError:
                if not self._awaited:
                    return b""

    def _settle(self, number: int, fault: str | None) -> None:
        report = self._awaited.get(number)
        if report and not report.done():
            report.set_result(fault)

    def _fail_all(self, fault: str) -> None:
        for number in self._awaited:
            self._settle(number, fault)


def _message(turn: NewTurn, now: float) -> str:
    others = listed(turn.others)
    text = f"It is your turn in game {turn.game}, with {others}."
    if turn.deadline is not None and (days := round((turn.deadline - now) / SECONDS_IN_A_DAY)) > 0:
        text += f" You have {counted(days, 'day')}."
    return text
