"""One guest's SSH session: bytes in and out within the limits, and how far behind their terminal is."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

import asyncssh

from spite_tui.server.limits import Allowance, Limits

# Bytes on their way beyond which a guest is behind: a quarter of a second at 256 kbit/s.
_IN_FLIGHT = 8 * 1024
# Seconds for which a guest's ssh is left to take its last words and hang up.
PARTING = 2.0
COME_BACK = "\nThe same command brings you back to your seat."


class Window(NamedTuple):
    columns: int
    rows: int


class Link(asyncssh.SSHServerSession[bytes]):
    """It grants a shell, which is the seat. A command or a subsystem is refused, as asyncssh does by default."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(
        self,
        connection: asyncssh.SSHServerConnection,
        limits: Limits,
        started: Callable[["Link"], None],
    ) -> None:
        self._connection, self._limits, self._started = connection, limits, started
        self.window: Window | None = None  # None without a pty
        self.ended = asyncio.Event()
        # For the front end to set: what puts the terminal back as it was, and whom to tell of changes.
        self.restore = ""
        self.resized: Callable[[], object] = lambda: None
        self._bytes, self._presses = Allowance(limits.input_bytes), Allowance(limits.presses)
        self._typed, self._input_ended, self._readable = bytearray(), False, asyncio.Event()
        self._sent = self._asked_at = self._received = 0
        self._channel_full, self._keeping_up = False, asyncio.Event()
        self._keeping_up.set()
        self._receipts: set[asyncio.Task[None]] = set()

    @property
    def environment(self) -> Mapping[str, str]:
        """Only what the guest's ssh sent."""
        sent = self._channel.get_environment_bytes().items()
        decoded = {name.decode(): value.decode(errors="replace") for name, value in sent}
        return decoded | {"TERM": self._channel.get_terminal_type() or ""}

    # Input

    async def read(self) -> bytes:
        """The next bytes, or none at the end."""
        await self._readable.wait()
        data, self._typed = bytes(self._typed), bytearray()
        if not self._input_ended:
            self._readable.clear()
        return data

    def count_presses(self, presses: int) -> bool:
        """Whether the guest may go on."""
        if not self._presses.spend(presses):
            self.refuse(f"more than {self._limits.presses} keys, clicks or lines at once")
        return not self.ended.is_set()

    # Output

    def write(self, text: str, *, aside: bool = False) -> None:
        """What is `aside` goes to the guest's standard error."""
        if self.ended.is_set():
            return
        self._send(text, aside=aside)
        if (
            self._sent - self._received + self._channel.get_write_buffer_size()
            > self._limits.unread_output
        ):
            self.refuse(f"more than {self._limits.unread_output // 1024} KB of output left unread")
        elif self._sent - self._asked_at > _IN_FLIGHT // 4:
            self.when_received(lambda: None)
        self._judge_pace()

    @property
    def behind(self) -> bool:
        """Whether more output would only queue. It is for the front end to hold back."""
        return not self._keeping_up.is_set()

    async def caught_up(self) -> None:
        await self._keeping_up.wait()

    def when_received(self, then: Callable[[], object]) -> None:
        """Call back once the guest's ssh has all that was written so far."""
        self._asked_at = self._sent
        receipt = asyncio.create_task(self._receipt(self._sent, then))
        self._receipts.add(receipt)
        receipt.add_done_callback(self._receipts.discard)

    async def _receipt(self, sent: int, then: Callable[[], object]) -> None:
        # The network's buffers hide seconds of backlog, but ssh answers a keepalive only after what went before it.
        # asyncssh has no public way to send one and hear the answer.
        await self._connection._make_global_request(b"keepalive@openssh.com")  # noqa: SLF001
        self._received = sent
        self._judge_pace()
        then()

    def _send(self, text: str, *, aside: bool = False) -> None:
        data = text.encode(errors="replace")
        self._sent += len(data)
        with suppress(BrokenPipeError):
            (self._channel.write_stderr if aside else self._channel.write)(data)

    def _judge_pace(self) -> None:
        behind = self._channel_full or self._sent - self._received > _IN_FLIGHT
        self._keeping_up.clear() if behind and not self.ended.is_set() else self._keeping_up.set()

    # Ending

    def end(self, reason: str, status: int = 1) -> None:
        """Put the guest's terminal back, tell them why, and hang up. Only the first call counts."""
        if self.ended.is_set():
            return
        self._send(self.restore + f"{reason}\n".replace("\n", "\r\n" if self.window else "\n"))
        self._channel.exit(status)
        self._close()

    def refuse(self, excess: str) -> None:
        self.end(f"Disconnected: {excess}.{COME_BACK}")

    def _close(self) -> None:
        if not self.ended.is_set():
            self.ended.set()
            self._typed.clear()
            self.eof_received()
            self._judge_pace()

    def _set_window(self, columns: int, rows: int) -> None:
        # ssh sends zeros when it has no terminal of its own.
        self.window = Window(columns or 80, rows or 24)

    def _window_fits(self) -> bool:
        widest, tallest = self._limits.columns, self._limits.rows
        if self.window and (self.window.columns > widest or self.window.rows > tallest):
            self.refuse(
                f"a window of {self.window.columns}x{self.window.rows} is larger than {widest}x{tallest}"
            )
        return not self.ended.is_set()

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(high=1, low=0)

    def pty_requested(
        self,
        term_type: str,  # noqa: ARG002
        term_size: tuple[int, int, int, int],
        term_modes: Mapping[int, int],  # noqa: ARG002
    ) -> bool:
        self._set_window(*term_size[:2])
        return True

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if self._window_fits():
            self._started(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:  # noqa: ARG002
        if self.window:
            self._set_window(width, height)
            if self._window_fits() and self.count_presses(1):
                self.resized()

    def data_received(self, data: bytes, datatype: int | None) -> None:  # noqa: ARG002
        self._typed += data
        self._readable.set()
        if not self._bytes.spend(len(data)) or len(self._typed) > self._limits.input_bytes:
            self.refuse(f"more than {self._limits.input_bytes // 1024} KB of input at once")

    def eof_received(self) -> bool:
        self._input_ended = True
        self._readable.set()
        return True

    def pause_writing(self) -> None:
        self._channel_full = True

    def resume_writing(self) -> None:
        self._channel_full = False
        self._judge_pace()

    def connection_lost(self, exc: Exception | None) -> None:  # noqa: ARG002
        self._close()
