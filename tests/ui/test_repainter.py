"""What a terminal is sent adds up to the screen, though only changed cells are sent."""

import asyncio
from io import StringIO
from unittest.mock import patch

import pyte
import pytest
from rich.console import Console
from textual import events
from textual.geometry import Offset
from textual.screen import Screen

from spite_tui.rules.actions import Center
from spite_tui.storage.settings import SPEEDS, Pace
from spite_tui.ui.drawing.spans import Span
from spite_tui.ui.table import board_screen
from spite_tui.ui.table.widgets.bars import KeyBar
from tests.support.positions import card
from tests.support.sitting import sitting
from tests.support.tables import table_at

TABLE = "center: J 4 -; hand: Q A 5 9 Kd; payoff: 2 3 8 9; sides: 7 8 9 T J"


class Glass:
    """A terminal that is given every frame of a headless app."""

    def __init__(self, sitter, monkeypatch):
        self.sent = 0
        self.frames = []
        self._sitter = sitter
        self._screen = pyte.Screen(*sitter.app.size)
        self._screen.set_mode(pyte.modes.LNM)
        self._stream = pyte.Stream(self._screen)
        self._usual = sitter.app._display
        sitter.app.console = Console(file=StringIO(), color_system="truecolor")
        monkeypatch.setattr(sitter.app, "_display", self._display)
        sitter.screen.refresh()

    def _display(self, screen, update):
        if update is not None and not self._sitter.app._batch_count:
            frame = update.render_segments(self._sitter.app.console)
            self.sent += len(frame.encode())
            self.frames.append(frame)
            self._stream.feed(frame)
        self._usual(screen, update)

    def differences(self):
        found = []
        for y, strip in enumerate(self._sitter.strips):
            cells = (self._screen.buffer[y][x] for x in range(self._screen.columns))
            shown = [cell for cell in cells if cell.data]
            meant = [(letter, style) for text, style, _ in strip for letter in text]
            for (letter, style), cell in zip(meant, shown, strict=False):
                if _look(letter, style) != _look_of_cell(cell):
                    found.append((y, letter, cell))
        return found

    async def agrees(self):
        await self._sitter.settle()
        await self._sitter.until(lambda: not self.differences())


def _look(letter, style):
    ground = style.bgcolor.get_truecolor().hex[1:]
    if letter == " ":
        return ground
    return letter, style.color.get_truecolor().hex[1:], ground, bool(style.bold)


def _look_of_cell(cell):
    return cell.bg if cell.data == " " else (cell.data, cell.fg, cell.bg, cell.bold)


@pytest.fixture
def clock(monkeypatch):
    """Motion stands still until the test moves this on."""
    now = [0.0]
    monkeypatch.setattr(board_screen, "monotonic", lambda: now[0])
    monkeypatch.setitem(SPEEDS, "normal", Pace(600, 600))
    return now


async def frames(sitter, clock, step):
    while sitter.screen.in_motion:
        yield
        clock[0] += step
        sitter.screen._next_frame()
        await asyncio.sleep(0)


@pytest.mark.parametrize(("size", "name"), [((80, 24), "Ann"), ((44, 36), "李明")])
async def test_the_terminal_shows_the_screen_after_every_frame(monkeypatch, clock, size, name):
    async with sitting(table_at(TABLE, name, "casual"), size, speed="normal") as sitter:
        glass = Glass(sitter, monkeypatch)
        await glass.agrees()
        for key in ("q", "a", "p", "right", "enter"):
            await sitter.press(key)
            async for _ in frames(sitter, clock, 0.15):
                await glass.agrees()
        await sitter.press("m")
        await glass.agrees()
        await sitter.press("escape", "escape")
        await sitter.mouse(
            (events.MouseDown, sitter.point(card("5"))), (events.MouseMove, Offset(20, 13))
        )
        await glass.agrees()
        await sitter.mouse((events.MouseUp, sitter.point(Center(1))))
        await glass.agrees()
        assert len(sitter.made) == 4


async def test_what_changes_while_frames_are_held_back_is_shown_afterwards(monkeypatch):
    async with sitting(table_at(TABLE)) as sitter:
        glass = Glass(sitter, monkeypatch)
        await glass.agrees()
        with sitter.app.batch_update():
            await sitter.press("a")
            assert glass.differences()
        sitter.screen.check_idle()
        await glass.agrees()


@pytest.mark.parametrize("keys", [["m"], ["m", "o", "n"]], ids=["one dialog", "two"])
async def test_the_first_frame_after_turning_has_the_turned_table_under_a_dialog(monkeypatch, keys):
    """A slow link may hold back the next one for seconds."""
    async with sitting(table_at(TABLE)) as sitter:
        await sitter.press(*keys)
        glass = Glass(sitter, monkeypatch)
        await glass.agrees()
        glass.frames.clear()
        await sitter.pilot.resize_terminal(44, 36)
        await sitter.until(lambda: any("Undo" in frame for frame in glass.frames))
        assert "Undo" in glass.frames[0]


async def test_a_step_of_the_cursor_sends_only_its_two_cards(monkeypatch):
    async with sitting(table_at(TABLE)) as sitter:
        glass = Glass(sitter, monkeypatch)
        await glass.agrees()
        before = glass.sent
        await sitter.press("right")
        await glass.agrees()
        assert 0 < glass.sent - before < 1500


async def test_a_widget_that_was_rendered_before_it_had_a_place_is_drawn_once_it_has_one():
    bar = KeyBar()
    bar.styles.height = 1
    bar.shown = (Span("in its place"),)
    async with sitting() as sitter:
        await sitter.app.push_screen(Screen())
        await sitter.screen.mount(bar)
        await sitter.settle()
        assert "in its place" not in sitter.text
        with patch.object(bar, "refresh", wraps=bar.refresh) as refresh:
            bar.lay(bar.region)
        assert refresh.called
        assert "in its place" in sitter.text
