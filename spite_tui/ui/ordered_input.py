"""An app whose input is taken strictly in order, and only where the player meant it."""

import asyncio
from collections import deque
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, runtime_checkable

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.screen import Screen
from textual.worker import WorkerError

from spite_tui.ui.intent import HOLDS_INPUT, PAGE, REPEAT_GAP, Boundary, Gate
from spite_tui.ui.terminal.private import DiscreetApp
from spite_tui.ui.terminal.reader import FalseEscape
from spite_tui.ui.workers import report_failure

_PAGING = ("pageup", "pagedown")
_HARMLESS = ("up", "down", "left", "right", "home", "end", *_PAGING, "tab", "escape")
_LONGEST_HANDLER = 2.0


@runtime_checkable
class Guarded(Protocol):
    """A screen on which a key can do what cannot be undone."""

    BOUNDARY: Boundary  # crossed whenever it comes to the front

    def is_harmless(self, key: events.Key) -> bool: ...

    def stray_input(self, event: events.InputEvent) -> None:
        """Input that was not meant for it, and must not act."""


class OrderedInputApp(DiscreetApp):
    """Textual hands each event to a widget's own queue and moves on, so a burst can outrun the screen it opens.

    Here the next event waits until the last has had its whole effect. Quit, redraw and suspend wait for nothing.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.gate = Gate()
        self._input: deque[events.Event] = deque()
        self._feeding: asyncio.Task[None] | None = None
        self._more_input = asyncio.Event()
        self._in_front: Screen[Any] | None = None

    @property
    def input_is_waiting(self) -> bool:
        return self._feeding is not None and not self._feeding.done()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppFocus):
            self.gate.focused(event.time)
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.key in ("ctrl+q", "ctrl+c"):
            self.exit()
        elif isinstance(event, events.Key) and event.key == "ctrl+l":
            self.screen.refresh()
        elif isinstance(event, events.Key) and event.key == "ctrl+z":
            self.action_suspend_process()
        else:
            if (
                isinstance(event, events.MouseMove)
                and self._input
                and isinstance(self._input[-1], events.MouseMove)
            ):
                self._input.pop()
            self._input.append(event)
            self._more_input.set()
            if not self.input_is_waiting:
                self._feeding = asyncio.create_task(self._feed())
                self._feeding.add_done_callback(partial(report_failure, self))

    def on_unmount(self) -> None:
        if self._feeding:
            self._feeding.cancel()

    def post_display_hook(self) -> None:
        self._notice_screen()
        self.frame_written()

    def frame_written(self) -> None:
        """At this machine, it has been seen."""
        self.gate.shown()

    def _notice_screen(self) -> None:
        if self.screen_stack and self.screen is not self._in_front:
            self._in_front = screen = self.screen
            self.gate.cross(screen.BOUNDARY if isinstance(screen, Guarded) else PAGE)

    async def _feed(self) -> None:
        if (
            self.screen is not self._in_front
            or self.screen.message_queue_size
            or not self.screen.is_mounted
        ):
            await self._until_handled(self.screen)
        while (self._input or self.gate.in_doubt) and self.screen_stack:
            if self.gate.in_doubt and not await self._key_repeats():
                while key := self.gate.settle():
                    await self._deliver(key)
            elif self._input:
                await self._take(self._input.popleft())

    async def _key_repeats(self) -> bool:
        self._more_input.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(REPEAT_GAP):
                while not (
                    waiting := [
                        event for event in self._input if not isinstance(event, events.MouseMove)
                    ]
                ):
                    await self._more_input.wait()
                    self._more_input.clear()
            return self.gate.repeats(waiting[0])
        return False

    async def _take(self, event: events.Event) -> None:
        self._notice_screen()
        guarded = self.screen if isinstance(self.screen, Guarded) else None
        meant: bool | None = not isinstance(event, FalseEscape)
        if isinstance(event, events.Key):
            harmless = guarded is None or event.key in _HARMLESS or guarded.is_harmless(event)
            meant = self.gate.judge(event, harmless=harmless)
        elif isinstance(event, events.MouseDown):
            meant = self.gate.judge(event)
        if meant:
            await self._deliver(event)
        elif meant is not None and guarded and isinstance(event, events.InputEvent):
            guarded.stray_input(event)

    async def _deliver(self, event: events.Event) -> None:
        receiver: DOMNode = self.focused or self.screen
        if isinstance(event, events.Key) and event.key in _PAGING and not self._has_a_page:
            return
        if isinstance(event, events.MouseEvent):
            with suppress(NoWidget):
                receiver = self.mouse_captured or self.get_widget_at(*event.screen_offset)[0]
        await super().on_event(event)
        await self._until_handled(receiver)
        for worker in [worker for worker in self.workers if worker.group == HOLDS_INPUT]:
            with suppress(WorkerError):
                await worker.wait()

    @property
    def _has_a_page(self) -> bool:
        """Textual's lists fail on a paging key while they have no room on the screen."""
        return self.focused is None or bool(self.focused.scrollable_content_region)

    async def _until_handled(self, receiver: DOMNode) -> None:
        """Wait for an event to bubble to the app, for the messages that it caused, and for any screen that opened."""
        while self.screen_stack:
            front = self.screen, self.focused
            for node in receiver.ancestors_with_self:
                await _until_caught_up(node)
            await asyncio.sleep(0)
            if not self.screen_stack:
                return
            receiver = self.focused or self.screen
            busy = (
                node.message_queue_size for node in receiver.ancestors_with_self if node is not self
            )
            if front == (self.screen, self.focused) and self.screen.is_mounted and not any(busy):
                return


async def _until_caught_up(node: DOMNode) -> None:
    reached = asyncio.get_running_loop().create_future()
    if node.is_running and node.call_later(lambda: reached.set_result(None)):
        # A widget may be removed first.
        ends = [reached] if isinstance(node, App) else [reached, node.task]
        await asyncio.wait(ends, timeout=_LONGEST_HANDLER, return_when=asyncio.FIRST_COMPLETED)
