"""The terminal in a guest's browser, and what else its page can do."""

import asyncio
from collections import deque
from collections.abc import Callable

import msgspec

from spite_tui.server.farewell import Farewell
from spite_tui.server.limits import Limits
from spite_tui.server.terminal import Terminal
from spite_tui.server.web.messages import (
    Controls,
    FromPage,
    Goodbye,
    Hello,
    Ping,
    Receipt,
    Resize,
    Ring,
    ToPage,
    TurnNotice,
    TypedText,
    Welcome,
)

UNREADABLE = "the page sent something that this table cannot read. Load it again"


class PageTerminal(Terminal):
    """The server passes the socket's messages to `take`, and sends what `next_to_send` gives."""

    def __init__(self, hello: Hello, limits: Limits) -> None:
        super().__init__(limits)
        self.environment = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.touch_only = hello.touch_only
        self.on_typed: Callable[[str], object] | None = None
        self._outbox: deque[bytes | ToPage] = deque()
        self._queued_bytes = 0
        self._has_mail = asyncio.Event()
        self._turn = TurnNotice(is_own=False)
        self._controls = Controls()
        if hello.window:
            self.open_window(*hello.window)
        if hello.claimed_at is not None:
            self.reconnects = True
            self.claimed_at = min(self.claimed_at, hello.claimed_at)
        self._post(Welcome(self.claimed_at))

    def ring(self) -> None:
        self._post(Ring())

    def show_turn(self, *, is_own: bool) -> None:
        if is_own != self._turn.is_own:
            self._turn = TurnNotice(is_own=is_own)
            self._post(self._turn)

    def show_controls(self, controls: Controls) -> None:
        if controls != self._controls:
            self._controls = controls
            self._post(controls)

    def take(self, data: bytes | str) -> None:
        if isinstance(data, bytes) and data:
            self.feed(data)
        elif self.count_bytes(len(data)):
            try:
                self._handle(msgspec.json.decode(data, type=FromPage))
            except msgspec.DecodeError:
                self.refuse(UNREADABLE)

    def _handle(self, message: FromPage) -> None:
        match message:
            case Resize(columns, rows):
                self.resize(columns, rows)
            case Receipt():
                self.take_receipt()
            case Ping() if self.count_presses(1) and message not in self._outbox:
                self._post(message)
            case TypedText(text) if self.count_presses(1) and self.on_typed:
                self.on_typed(text)

    async def next_to_send(self) -> bytes | ToPage:
        """Writes that follow one another go as one, which compresses better."""
        while not self._outbox:
            self._has_mail.clear()
            await self._has_mail.wait()
        first = self._outbox.popleft()
        if not isinstance(first, bytes):
            return first
        writes = [first]
        while self._outbox and isinstance(following := self._outbox[0], bytes):
            writes.append(following)
            self._outbox.popleft()
        data = b"".join(writes)
        self._queued_bytes -= len(data)
        self.judge_pace()
        return data

    def _post(self, message: bytes | ToPage) -> None:
        if not self.has_ended:
            self._outbox.append(message)
            self._has_mail.set()

    def _send(self, data: bytes) -> None:
        self._queued_bytes += len(data)
        self._post(data)

    def _unsent(self) -> int:
        return self._queued_bytes

    def _ask_for_receipt(self) -> None:
        self._post(Receipt())

    def _hang_up(self, farewell: Farewell) -> None:
        self._post(Goodbye(farewell.kind, farewell.reason))
