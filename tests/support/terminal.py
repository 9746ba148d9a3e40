"""The installed program in a real pseudo-terminal."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte

from spite_tui.bots.levels import choose
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.ui.input.intent import SURPRISE
from spite_tui.words.cards import face
from tests.support.playouts import last_state, mover_view
from tests.support.seeing import asks_first, direct_keys, hand_on, point_of

SPITE = str(Path(sys.executable).with_name("spite"))
PATIENCE = 40
_REDRAW = "\x0c"
_TOP_LEFT = b"\x1b[1;1H"
_MARGIN = 0.05
# pyte does not know the keyboard protocol's sequences.
_UNKNOWN = re.compile(rb"\x1b\[[<>=][0-9;]*u")
SHORT_GAME = (
    "play",
    "--bot",
    "master",
    "--deal",
    "short 57",
    "--rule",
    "payoff-size=5",
    "--speed",
    "instant",
)


class Emulator:
    """What a terminal shows, after all of its `output`."""

    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self._interpreted = 0

    @property
    def lines(self):
        # Interpreted only when looked at, so that it takes no time from what is being timed.
        self._stream.feed(_UNKNOWN.sub(b"", self.output[self._interpreted :]))
        self._interpreted = len(self.output)
        return self.screen.display

    @property
    def text(self):
        return "\n".join(self.lines)


class Terminal(Emulator):
    def __init__(self, *arguments, program=SPITE, size=(80, 24), **env):
        super().__init__(size)
        # When the program first wrote after the last thing sent, which it had read by then.
        self._answered_at = 0.0
        inherited = {
            key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")
        }
        environment = inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | env
        self.child = pexpect.spawn(
            program, list(arguments), dimensions=size[::-1], env=environment, cwd="/"
        )
        self.child.delaybeforesend = None
        self.is_remote = program == "ssh"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def read(self, seconds=0.02, *, first_only=False):
        """Whatever arrives until the program has been quiet for that long."""
        data = b""
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            while not (data and first_only):
                data += self.child.read_nonblocking(65536, seconds)
        self.output += data
        if data and self._answered_at is None:
            self._answered_at = time.monotonic()
        return data

    def until(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not (wanted in self.text if isinstance(wanted, str) else wanted()):
            assert time.monotonic() < deadline, f"waited in vain for {wanted!r}:\n{self.text}"
            self.read()

    def look(self, at=None):
        """Wait for a text, and then until the next press would be a fresh one.

        The gate's times run from what the program has done, however late a busy machine lets it.
        """
        if at:
            self.until(at)
        self._until_redrawn()
        ready = time.monotonic() + SURPRISE.reaction + _MARGIN
        ready = max(ready, (self._answered_at or 0) + SURPRISE.first_repeat + _MARGIN)
        # It goes on reading, as a terminal does. An ssh that cannot write reports nothing as seen.
        while (left := ready - time.monotonic()) > 0:
            if self.read(min(left, 0.02), first_only=True) and self.is_remote:
                ready = max(ready, time.monotonic() + SURPRISE.reaction + 2 * _MARGIN)

    def _until_redrawn(self):
        """A redraw, which is no press, shows that a full screen has read all that was sent."""
        if self.output.rfind(b"?1049h") > self.output.rfind(b"?1049l"):
            before = len(self.output)
            self.child.send(_REDRAW)
            self.until(lambda: _TOP_LEFT in self.output[before:])

    def send(self, keys):
        self._answered_at = None
        self.child.send(keys)

    def hold(self, key, until, delay=0.4, gap=1 / 30):
        """A key held down: one press, the delay, and then repeats until a text has shown."""
        self.send(key)
        deadline = time.monotonic() + PATIENCE
        time.sleep(delay)
        repeats_left = 8
        while repeats_left:
            assert time.monotonic() < deadline, f"held in vain for {until!r}:\n{self.text}"
            self.send(key)
            time.sleep(gap)
            self.read(0, first_only=True)
            if until in self.text:
                repeats_left -= 1

    def mouse(self, point, *, code=0, release=False):
        self.send(f"\x1b[<{code};{point[0] + 1};{point[1] + 1}{'m' if release else 'M'}")

    def click(self, point):
        self.mouse(point)
        self.mouse(point, release=True)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def exit_status(self):
        self.until(lambda: not self.child.isalive())
        self.read()
        return self.child.exitstatus


def saved_record(game_id=1):
    return SavedGames(database_file()).load(game_id)


def by_keys(terminal, view, move):
    keys = "".join(direct_keys(view, move))
    if asks_first(view, move):
        keys += "\r"
    terminal.send(keys)


def by_mouse(terminal, view, move):
    start, end = (point_of(terminal.lines, view, place) for place in (move.source, move.target))
    if view.turn % 4 < 2:
        terminal.click(start)
        terminal.click(end)
    else:
        terminal.mouse(start)
        terminal.mouse(end, code=32)
        terminal.mouse(end, release=True)
    if asks_first(view, move):
        terminal.until("yes, discard it")
        terminal.click((2, len(terminal.lines) - 1))


def play_on(terminal, way, moves=10**6, game_id=1):
    """Play seat 0 as the expert would, until it ends or that many moves are made."""
    terminal.until("payoff")
    turn = None
    for _ in range(moves):
        terminal.until(
            lambda: (state := last_state(saved_record(game_id))).outcome or state.to_move == 0
        )
        record = saved_record(game_id)
        state = last_state(record)
        if state.outcome:
            terminal.until("Deal code")
            break
        view = mover_view(state)
        terminal.until(lambda view=view: shows(terminal, view))
        if view.turn != turn:
            turn = view.turn
            terminal.look()
        way(terminal, view, choose("expert", view))
        terminal.until(lambda record=record: saved_record(game_id).revision > record.revision)


def shows(terminal, view):
    mine = f"Turn {view.turn}  YOUR TURN" in terminal.text
    return mine and hand_on(terminal.lines, view) == set(map(face, view.hand))
