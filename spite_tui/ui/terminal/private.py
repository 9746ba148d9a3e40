"""Every private name of Textual's that is used. Check these before allowing a newer Textual."""
# ruff: noqa: SLF001

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from rich.console import Console
from textual import events
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.keys import Keys
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

# One for all readers: Textual's cache of keys would keep a thousand parsers alive.
_KEYS = XTermParser()


def keys_named_by(sequence: str) -> list[events.Key]:
    """Decode one whole character or sequence. Textual's framing makes keys of a stalled one."""
    return [key for key in _KEYS._sequence_to_key_events(sequence) if key.key != Keys.Ignore]


class MouseDecoder:
    """Decodes one terminal's pointer reports."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def decode(self, sequence: str) -> Message | None:
        return self._parser.parse_mouse_code(sequence)


def parse_console_input_with(parser: Callable[..., object]) -> None:
    """Replace the parser that Textual's Windows driver makes in its thread of input."""
    import_module("textual.drivers.win32").XTermParser = parser  # type: ignore[attr-defined]


def leave_standard_streams(app: App[Any]) -> None:
    """Keep an app from capturing stdout and stderr.

    With several apps, the last to leave would put back another's.
    """
    app._capture_stdout = sys.stdout  # type: ignore[assignment]
    app._capture_stderr = sys.stderr  # type: ignore[assignment]


def failure_of(app: App[Any]) -> Exception | None:
    return app._exception


def keep_locals_out_of_crashes(app: App[Any]) -> None:
    """Textual's crash report shows local variables, and so hidden cards and the deal code."""

    def report_crash() -> None:
        from rich.traceback import Traceback

        app.panic(Traceback(width=None))

    app._fatal_error = report_crash  # type: ignore[method-assign]


def leave_out_tooltips(app: App[Any]) -> None:
    """Textual would mount a widget for them on every screen."""
    app._disable_tooltips = True


def skip_discarded_frames(screen: Screen[Any]) -> None:
    """While an app is mounting, Textual renders its screen and then throws the frame away."""
    render = screen._compositor_refresh

    def render_if_shown() -> None:
        if screen.app._batch_count:
            screen.refresh()
        else:
            render()

    screen._compositor_refresh = render_if_shown  # type: ignore[method-assign]


def paint_now(screen: Screen[Any]) -> None:
    """Write what the screen's children have changed, without waiting for Textual's next frame."""
    for widget in screen.children:
        if widget._repaint_required:
            widget._repaint_required = False
            screen._dirty_widgets.add(widget)
    screen._on_timer_update()


def resize_screens_below(app: App[Any]) -> None:
    """Textual does so only after it has drawn a dialog over them, as they lay before."""
    for screen in app._background_screens:
        if screen.outer_size != app.size:
            screen._screen_resized(app.size)


def is_up_to_date(screen: Screen[Any]) -> bool:
    """Whether the terminal shows this screen, with nothing over it and no repaint to come."""
    app = screen.app
    if not screen.is_active or app._batch_count or app._notifications:
        return False
    if screen._layout_required or screen._repaint_required or screen._dirty_widgets:
        return False
    return not any(widget._repaint_required for widget in screen._compositor.visible_widgets)


class _Frame(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self._text = text

    def render_segments(self, console: Console) -> str:  # noqa: ARG002
        return self._text


def write_frame(screen: Screen[Any], text: str) -> None:
    """Write text and escape sequences to the terminal, as one of the screen's frames."""
    screen.app._display(screen, _Frame(text))  # type: ignore[arg-type]


def forget_rendered_lines(widget: Widget) -> None:
    """Free a closed screen's lines, which Textual would keep for a thousand screens."""
    widget._styles_cache.clear()


def unbounded_output(app: App[Any]) -> Callable[[], int]:
    """Let the app's writes queue without end. Returns what counts those that wait."""
    writer = getattr(app._driver, "_writer_thread", None)
    if writer is None:
        return lambda: 0
    writer._queue.maxsize = 0
    unwritten: Callable[[], int] = writer._queue.qsize
    return unwritten
