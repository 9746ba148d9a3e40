"""Input taken strictly in order, and only where the player meant it."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.screen import Screen
from textual.worker import Worker, get_current_worker

from spite_tui.ui.intent import HOLDS_INPUT, PAGE, REPEAT_GAP, Boundary, Gate
from spite_tui.ui.terminal.reader import FalseEscape
from spite_tui.ui.workers import report_failure

T = TypeVar("T")
_PAGING = ("pageup", "pagedown")
_HARMLESS = ("up", "down", "left", "right", "home", "end", *_PAGING, "tab", "escape")
_HARMLESS_IN_MENUS = ("j", "k", "shift+tab", "backspace", "delete")
# Seconds for which one handler may hold up input, and between looks at a worker that holds it.
_LONGEST_HANDLER = 2.0
_LOOK_AGAIN = 0.002


@runtime_checkable
class Guarded(Protocol):
    """A screen on which a held key must not act, unless it only moves a cursor."""

    BOUNDARY: Boundary  # crossed whenever it comes to the front


@runtime_checkable
class KnowsItsKeys(Protocol):
    """A guarded screen whose keys are not a menu's."""

    def is_harmless(self, key: events.Key) -> bool: ...

    def stray_input(self, event: events.InputEvent) -> None:
        """Take note of input that was not meant for it, and must not act."""


class _Awaited(NamedTuple):
    screen: Screen[Any]
    result: asyncio.Future[Any]


class OrderedInput:
    """An app's queue of input, in which each event waits until the last has had its whole effect.

    Textual hands an event to a widget's own queue and moves on, so a burst could outrun the screen
    that it opens. The effect includes any worker of the group HOLDS_INPUT, until it ends or waits
    for a screen. Quit, redraw and suspend wait for nothing.
    """

    def __init__(self, app: App[Any], dispatch: Callable[[events.Event], Awaitable[None]]) -> None:
        self.gate = Gate()
        self._app = app
        self._dispatch = dispatch
        self._queue: deque[events.Event] = deque()
        self._feeding: asyncio.Task[None] | None = None
        self._more_input = asyncio.Event()
        self._in_front: Screen[Any] | None = None
        self._awaited: dict[Worker[Any], _Awaited] = {}
        self._released: set[Worker[Any]] = set()

    @property
    def is_busy(self) -> bool:
        """Whether any input has yet to have its whole effect."""
        return self._feeding is not None and not self._feeding.done()

    async def handle(self, event: events.Event) -> None:
        """Take any event of the app's. Input joins the queue, and the rest goes straight on."""
        if isinstance(event, events.AppFocus):
            self.gate.focused(event.time)
        key = event.key if isinstance(event, events.Key) else None
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await self._dispatch(event)
        elif key in ("ctrl+q", "ctrl+c"):
            self._app.exit()
        elif key == "ctrl+l":
            self._app.screen.refresh()
        elif key == "ctrl+z":
            self._app.action_suspend_process()
        else:
            self._enqueue(event)

    def close(self) -> None:
        if self._feeding:
            self._feeding.cancel()

    def notice_screen(self) -> None:
        """Tell the gate if another screen has come to the front."""
        stack = self._app.screen_stack
        if not stack or stack[-1] is self._in_front:
            return
        screen = self._in_front = stack[-1]
        self.gate.cross(screen.BOUNDARY if isinstance(screen, Guarded) else PAGE)
        for worker, awaited in self._awaited.items():
            if awaited.screen not in stack and not awaited.result.done():
                # It was popped, not dismissed, so no result will ever come.
                worker.cancel()

    # Workers that hold input

    async def result_of(self, screen: Screen[T], mode: str | None = None) -> T:
        """Push a screen from a worker, and let input through until that screen is dismissed."""
        worker = get_current_worker()
        result = self._app.push_screen(screen, wait_for_dismiss=True, mode=mode)
        self._awaited[worker] = _Awaited(screen, result)
        try:
            # Textual fails on setting the result of a future that was cancelled with its worker.
            return await asyncio.shield(result)
        finally:
            del self._awaited[worker]

    @contextmanager
    def released(self) -> Iterator[None]:
        """Let input through while a worker that holds it waits for something slow."""
        worker = get_current_worker()
        self._released.add(worker)
        try:
            yield
        finally:
            self._released.discard(worker)

    @property
    def _is_held(self) -> bool:
        return any(self._holds_input(worker) for worker in self._app.workers)

    def _holds_input(self, worker: Worker[Any]) -> bool:
        if worker.group != HOLDS_INPUT or worker.is_finished or worker.is_cancelled:
            return False
        if worker in self._awaited:
            return self._awaited[worker].result.done()
        return worker not in self._released

    # The queue

    def _enqueue(self, event: events.Event) -> None:
        last = self._queue[-1] if self._queue else None
        if isinstance(event, events.MouseMove) and isinstance(last, events.MouseMove):
            self._queue.pop()
        self._queue.append(event)
        self._more_input.set()
        if not self.is_busy:
            self._feeding = asyncio.create_task(self._feed())
            self._feeding.add_done_callback(partial(report_failure, self._app))

    async def _feed(self) -> None:
        screen = self._app.screen
        is_ready = screen is self._in_front and screen.is_mounted and not screen.message_queue_size
        if self._is_held or not is_ready:
            await self._until_handled(screen)
        while (self._queue or self.gate.in_doubt) and self._app.screen_stack:
            if self.gate.in_doubt and not await self._key_repeats():
                while key := self.gate.settle():
                    await self._deliver(key)
            elif self._queue:
                await self._take(self._queue.popleft())

    async def _key_repeats(self) -> bool:
        """Wait briefly for the next input, and say whether it is the same key again."""
        with suppress(TimeoutError):
            async with asyncio.timeout(REPEAT_GAP):
                while True:
                    for event in self._queue:
                        if not isinstance(event, events.MouseMove):
                            return self.gate.repeats(event)
                    self._more_input.clear()
                    await self._more_input.wait()
        return False

    async def _take(self, event: events.Event) -> None:
        self.notice_screen()
        screen = self._app.screen
        meant: bool | None = not isinstance(event, FalseEscape)
        if isinstance(event, events.Key):
            meant = self.gate.judge(event, harmless=_is_harmless(event, screen))
        elif isinstance(event, events.MouseDown):
            meant = self.gate.judge(event)
        if meant:
            await self._deliver(event)
        elif meant is not None and isinstance(screen, KnowsItsKeys):
            assert isinstance(event, events.InputEvent)
            screen.stray_input(event)

    async def _deliver(self, event: events.Event) -> None:
        app = self._app
        receiver: DOMNode = app.focused or app.screen
        if isinstance(event, events.Key) and event.key in _PAGING and not self._has_a_page:
            return
        if isinstance(event, events.MouseEvent):
            with suppress(NoWidget):
                receiver = app.mouse_captured or app.get_widget_at(*event.screen_offset)[0]
        await self._dispatch(event)
        await self._until_handled(receiver)

    @property
    def _has_a_page(self) -> bool:
        """Textual's lists fail on a paging key while they have no room on the screen."""
        focused = self._app.focused
        return focused is None or bool(focused.scrollable_content_region)

    async def _until_handled(self, receiver: DOMNode) -> None:
        """Wait for an event to bubble to the app, and for the messages and screens that follow."""
        app = self._app
        while app.screen_stack:
            front = app.screen, app.focused
            for node in receiver.ancestors_with_self:
                await _until_caught_up(node)
            await asyncio.sleep(0)
            while self._is_held:
                await asyncio.sleep(_LOOK_AGAIN)
            if not app.screen_stack:
                return
            receiver = app.focused or app.screen
            below_app = (node for node in receiver.ancestors_with_self if node is not app)
            is_idle = not any(node.message_queue_size for node in below_app)
            if front == (app.screen, app.focused) and app.screen.is_mounted and is_idle:
                return


def _is_harmless(key: events.Key, screen: Screen[Any]) -> bool:
    if key.key in _HARMLESS or not isinstance(screen, Guarded):
        return True
    if isinstance(screen, KnowsItsKeys):
        return screen.is_harmless(key)
    return key.key in _HARMLESS_IN_MENUS


async def _until_caught_up(node: DOMNode) -> None:
    reached = asyncio.get_running_loop().create_future()
    if node.is_running and node.call_later(lambda: reached.set_result(None)):
        # A widget may be removed first.
        ends = [reached] if isinstance(node, App) else [reached, node.task]
        await asyncio.wait(ends, timeout=_LONGEST_HANDLER, return_when=asyncio.FIRST_COMPLETED)
