"""A guest's terminal, over any transport: its bytes, its size, its backlog and its limits."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from spite_tui.server.farewell import Farewell, FarewellKind
from spite_tui.server.limits import Allowance, Limits

# Bytes on their way beyond which a guest is behind: a quarter of a second at 256 kbit/s.
_IN_FLIGHT = 8 * 1024
_BYTES_BETWEEN_RECEIPTS = _IN_FLIGHT // 2
# Seconds for which the far end is left to take its last words and hang up.
PARTING = 2.0


class Window(NamedTuple):
    columns: int
    rows: int


class _AwaitedReceipt(NamedTuple):
    sent: int  # the bytes written before it was asked for
    then: Callable[[], object] | None


class Terminal(ABC):
    """A front end reads and writes it. A transport subclasses it, and feeds it."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.window: Window | None = None  # None in line mode
        self.environment: Mapping[str, str] = {}  # only what the guest sent
        # When its user asked for the seat. To reconnect by itself is not to ask again.
        self.claimed_at = time.time()
        self.reconnects = False
        # For the front end to set: what puts the terminal back, and whom to tell of a new size.
        self.restore = ""
        self.on_resize: Callable[[], object] | None = None
        self.bytes_sent = 0
        self._bytes_received = 0
        self._receipts: deque[_AwaitedReceipt] = deque()
        self._called_back = asyncio.Event()
        self._called_back.set()
        self._keeping_up = asyncio.Event()
        self._keeping_up.set()
        self._byte_allowance = Allowance(limits.input_bytes)
        self._press_allowance = Allowance(limits.presses)
        self._typed = bytearray()
        self._input_ended = False
        self._readable = asyncio.Event()
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    # Input

    async def read(self) -> bytes:
        """The next bytes, or none at the end."""
        await self._readable.wait()
        data = bytes(self._typed)
        self._typed.clear()
        if not self._input_ended:
            self._readable.clear()
        return data

    def count_presses(self, presses: int) -> bool:
        """Whether the guest may go on."""
        if not self._press_allowance.spend(presses):
            self.refuse(f"more than {self.limits.presses} keys, clicks or lines at once")
        return not self.has_ended

    def count_bytes(self, count: int) -> bool:
        """Whether the guest may go on."""
        limit = self.limits.input_bytes
        if not self._byte_allowance.spend(count) or len(self._typed) + count > limit:
            self.refuse(f"more than {limit // 1024} KB of input at once")
        return not self.has_ended

    # Output

    def write(self, text: str) -> None:
        if not self.has_ended:
            data = text.encode(errors="replace")
            self._send(data)
            self._count_sent(len(data))

    @abstractmethod
    def ring(self) -> None:
        """Call for attention in line mode, apart from what is written."""

    def show_turn(self, *, is_own: bool) -> None:  # noqa: B027
        """Say whether the guest is to move, if there is a place for that beside the screen."""

    @property
    def behind(self) -> bool:
        """Whether more output would only queue. It is for the front end to hold back."""
        return not self._keeping_up.is_set()

    async def caught_up(self) -> None:
        await self._keeping_up.wait()

    async def called_back(self) -> None:
        """Wait until `when_received` has made all its calls, or never will."""
        await self._called_back.wait()

    def when_received(self, then: Callable[[], object] | None) -> None:
        """Call back once the far end has all that was written so far."""
        if not self.has_ended:
            self._receipts.append(_AwaitedReceipt(self.bytes_sent, then))
            if then:
                self._called_back.clear()
            self._ask_for_receipt()

    def _count_sent(self, count: int) -> None:
        self.bytes_sent += count
        asked_at = self._receipts[-1].sent if self._receipts else self._bytes_received
        if self._backlog > self.limits.unread_output:
            self.refuse(f"more than {self.limits.unread_output // 1024} KB of output left unread")
        elif self.bytes_sent - asked_at > _BYTES_BETWEEN_RECEIPTS:
            self.when_received(None)
        self.judge_pace()

    @property
    def _backlog(self) -> int:
        # Receipts alone could be sent by someone who reads nothing.
        return max(self.bytes_sent - self._bytes_received, self._unsent())

    # The end

    @property
    def has_ended(self) -> bool:
        return self._ended.done()

    def when_ended(self, then: Callable[[], object]) -> None:
        self._ended.add_done_callback(lambda _: then())

    async def ended(self) -> None:
        await asyncio.shield(self._ended)

    def end(self, farewell: Farewell) -> None:
        """Put the terminal back, tell the guest why, and hang up. Only the first call counts."""
        if not self.has_ended:
            self._hang_up(farewell)
            self.lost()

    def refuse(self, excess: str) -> None:
        self.end(Farewell(FarewellKind.CUT_OFF, f"Disconnected: {excess}."))

    # What a transport calls

    def feed(self, data: bytes) -> None:
        if data and self.count_bytes(len(data)):
            self._typed += data
            self._readable.set()

    def end_input(self) -> None:
        self._input_ended = True
        self._readable.set()

    def open_window(self, columns: int, rows: int) -> None:
        """A client that knows no size gives zeros."""
        self.window = Window(columns or 80, rows or 24)

    def resize(self, columns: int, rows: int) -> None:
        """A size of zero, which a hidden window may report, is ignored."""
        if not (self.count_presses(1) and self.window and columns and rows):
            return
        self.window = Window(columns, rows)
        if self.check_window() and self.on_resize:
            self.on_resize()

    def check_window(self) -> bool:
        """Whether the guest may go on."""
        largest = Window(self.limits.columns, self.limits.rows)
        window = self.window
        if window and (window.columns > largest.columns or window.rows > largest.rows):
            self.refuse(
                f"a window of {window.columns}x{window.rows} "
                f"is larger than {largest.columns}x{largest.rows}"
            )
        return not self.has_ended

    def take_receipt(self) -> None:
        """The oldest request for a receipt has been answered."""
        if not self._receipts:
            self.count_presses(1)
            return
        receipt = self._receipts.popleft()
        self._bytes_received = receipt.sent
        self.judge_pace()
        if not any(awaited.then for awaited in self._receipts):
            self._called_back.set()
        if receipt.then:
            receipt.then()

    def judge_pace(self) -> None:
        if self._backlog > _IN_FLIGHT and not self.has_ended:
            self._keeping_up.clear()
        else:
            self._keeping_up.set()

    def lost(self) -> None:
        """The connection is gone. What it typed and nobody has read is dropped."""
        if not self.has_ended:
            self._ended.set_result(None)
            self._typed.clear()
            self._called_back.set()
            self.end_input()
            self.judge_pace()

    # What a transport provides

    @abstractmethod
    def _send(self, data: bytes) -> None:
        """Queue the bytes, and never wait."""

    @abstractmethod
    def _unsent(self) -> int:
        """The bytes still in that queue. Call `judge_pace` when it has emptied."""

    @abstractmethod
    def _ask_for_receipt(self) -> None:
        """Ask something that the far end answers only after what went before it.

        The network's buffers hide seconds of backlog. Call `take_receipt` with each answer.
        """

    @abstractmethod
    def _hang_up(self, farewell: Farewell) -> None: ...


def lacks_unicode(environment: Mapping[str, str]) -> bool:
    """Most terminals are UTF-8, so only a locale that was sent says otherwise."""
    locales = map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))
    locale = next(filter(None, locales), "UTF-8")
    return "utf8" not in locale.lower().replace("-", "")
