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
from textual.geometry import Offset
from textual.screen import Screen
from textual.worker import Worker, get_current_worker

from spite_tui.ui.input.intent import HOLDS_INPUT, PAGE, Boundary, Gate, Intent, Stray
from spite_tui.ui.terminal.reader import FalseEscape
from spite_tui.ui.workers import report_failure

T = TypeVar("T")
_PAGING = ("pageup", "pagedown")
_HARMLESS = ("up", "down", "left", "right", "home", "end", *_PAGING, "tab", "escape")
_HARMLESS_IN_MENUS = ("j", "k", "shift+tab", "backspace", "delete")
# Seconds for which one handler may hold up input, and between looks at a worker that holds it.
_LONGEST_HANDLER = 2.0
_LOOK_AGAIN = 0.002
_TOAST_SECONDS = 1.5


@runtime_checkable
class Guarded(Protocol):
    """A screen on which a held key must not act, unless it only moves a cursor."""

    BOUNDARY: Boundary  # crossed whenever it comes to the front


@runtime_checkable
class KnowsItsKeys(Protocol):
    """A guarded screen whose keys are not a menu's."""

    def is_harmless(self, key: events.Key) -> bool: ...

    def undo_escape(self) -> None:
        """The last Esc proved to be no key."""


@runtime_checkable
class TellsOfStrays(Protocol):
    """A screen with a place to say why a press did not count. Any other gets a toast."""

    def stray_input(self, event: events.InputEvent, why: Stray) -> None: ...


@runtime_checkable
class Dodges(Protocol):
    """A screen with a button that must not lie where the click fell that brought it up."""

    def keep_clear_of(self, click: Offset | None) -> None: ...


@runtime_checkable
class TakesText(Protocol):
    """A field to type in. To ask for Textual's Input by name would load it at every start."""

    def insert_text_at_cursor(self, text: str) -> None: ...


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
        self._click_is_stray = False
        self._toast_until = 0.0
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
            await self._app.action_quit()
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
        screen = stack[-1]
        self._in_front = screen
        self.gate.cross(screen.BOUNDARY if isinstance(screen, Guarded) else PAGE)
        if isinstance(screen, Dodges):
            screen.keep_clear_of(self.gate.last_click)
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
        self.notice_screen()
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
        holding = self.gate.holding
        while (self._queue or holding.waiting) and self._app.screen_stack:
            if holding.waiting and not await self._key_repeats():
                await self._take_waiting_keys()
            else:
                await self._take(self._queue.popleft())

    async def _key_repeats(self) -> bool:
        """Wait briefly for the next input, and say whether it repeats the keys in doubt."""
        holding = self.gate.holding
        with suppress(TimeoutError):
            async with asyncio.timeout(holding.patience):
                while self._next_in_queue is None:
                    self._more_input.clear()
                    await self._more_input.wait()
        # On a busy machine a repeat can be stamped in time, and still be in the app's own queue.
        await _until_caught_up(self._app)
        return self._next_in_queue is not None and holding.continues(self._next_in_queue)

    @property
    def _next_in_queue(self) -> events.Event | None:
        """The first event in the queue that is more than a move of the pointer."""
        waiting = (event for event in self._queue if not isinstance(event, events.MouseMove))
        return next(waiting, None)

    async def _take_waiting_keys(self) -> None:
        while self.gate.holding.waiting and self._app.screen_stack:
            key = self.gate.holding.next_press()
            self.notice_screen()
            await self._act_on(key, self.gate.judge_again(key))

    async def _take(self, event: events.Event) -> None:
        self.notice_screen()
        if isinstance(event, events.Key):
            await self._act_on(event, self.gate.judge(event, harmless=self._is_harmless(event)))
        elif isinstance(event, events.MouseDown):
            verdict = self.gate.judge(event)
            self._click_is_stray = verdict != Intent.MEANT
            await self._act_on(event, verdict)
        elif isinstance(event, FalseEscape):
            if isinstance(self._app.screen, KnowsItsKeys):
                self._app.screen.undo_escape()
        elif not (isinstance(event, events.MouseUp) and self._click_is_stray):
            await self._deliver(event)

    def _is_harmless(self, key: events.Key) -> bool:
        screen = self._app.screen
        if key.key in _HARMLESS or not isinstance(screen, Guarded):
            return True
        if isinstance(screen, KnowsItsKeys):
            return screen.is_harmless(key)
        is_text = key.is_printable and isinstance(self._app.focused, TakesText)
        if is_text:
            return not self.gate.may_be_left_over(key)
        return key.key in _HARMLESS_IN_MENUS

    async def _act_on(self, event: events.InputEvent, verdict: Intent | Stray) -> None:
        screen = self._app.screen
        if verdict == Intent.MEANT:
            await self._deliver(event)
        elif isinstance(verdict, Stray) and isinstance(screen, TellsOfStrays):
            screen.stray_input(event, verdict)
        elif isinstance(verdict, Stray) and event.time > self._toast_until:
            self._toast_until = event.time + _TOAST_SECONDS
            self._app.notify(verdict.value, timeout=_TOAST_SECONDS)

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


async def _until_caught_up(node: DOMNode) -> None:
    reached = asyncio.get_running_loop().create_future()
    if node.is_running and node.call_later(lambda: reached.set_result(None)):
        # A widget may be removed first.
        ends = [reached] if isinstance(node, App) else [reached, node.task]
        await asyncio.wait(ends, timeout=_LONGEST_HANDLER, return_when=asyncio.FIRST_COMPLETED)
