"""Start-up, key-to-repaint and memory in a pty, beside a bare Textual app.

docs/speed.md has the method.
"""

import compileall
import os
import subprocess
import sys
import time
from functools import partial
from itertools import pairwise
from pathlib import Path
from select import select
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from spite_tui.bots.levels import choose
from spite_tui.rules.actions import Payoff
from spite_tui.rules.cards import QUEEN, needed
from tests.support.playouts import last_state, mover_view
from tests.support.seeing import direct_keys
from tests.support.terminal import Terminal, by_keys, play_on, saved_record

ROOT = Path(__file__).parents[2]
STARTS, KEYS, PLAYS, GAMES = 25, 80, 30, 20
DEAL = "play", "--bot", "master", "--deal", "bench"
GAME, MOVING_GAME = (*DEAL, "--speed", "instant"), (*DEAL, "--speed", "normal")
QUIET, BETWEEN_FRAMES = 0.06, 0.002
RIGHT = "\x1b[C"


def bare():
    return Terminal(str(Path(__file__).with_name("bare.py")), program=sys.executable)


def spite(*arguments, **options):
    os.environ["SPITE_HOME"] = mkdtemp(dir=SCRATCH)
    return Terminal(*arguments, **options)


def first_frame(launch, last_text):
    began, seen = time.perf_counter(), b""
    with launch() as terminal:
        while last_text not in seen:
            seen += terminal.child.read_nonblocking(65536, 30)
        return time.perf_counter() - began


def arrivals(terminal, quiet, patience=5):
    """When each piece of output came, until there is none for `quiet` seconds.

    pexpect's own reading is too slow.
    """
    times, port = [], terminal.child.child_fd
    while select([port], [], [], quiet if times else patience)[0]:
        terminal.output += os.read(port, 65536)
        times.append(time.perf_counter())
    return times


def repaint(terminal, key, quiet=QUIET):
    """Until the last byte that the key causes."""
    began = time.perf_counter()
    terminal.send(key)
    return arrivals(terminal, quiet)[-1] - began


def plays(terminal, measure, count=PLAYS):
    """`measure` of plays of one key each, on a table at rest. Other moves come between."""
    found, game_id = [], 1
    while len(found) < count:
        record = saved_record(game_id)
        state = last_state(record)
        view = mover_view(state)
        if state.outcome:
            terminal.look("Deal code")
            terminal.send("n")
            terminal.until(lambda: "Deal code" not in terminal.text)
            game_id += 1
        elif state.to_move:
            terminal.until(
                lambda record=record, game_id=game_id: (
                    saved_record(game_id).revision > record.revision
                )
            )
        else:
            while f"Turn {view.turn}  YOUR TURN" not in terminal.text:
                terminal.send(RIGHT)
                terminal.read(QUIET)
            terminal.look()
            terminal.read(0.2)
            move = choose("expert", view)
            if (
                len(keys := direct_keys(view, move)) == 1
                and len(view.hand) > 1
                and is_plain_flight(view, move)
            ):
                found.append(measure(terminal, keys[0]))
            else:
                by_keys(terminal, view, move)
            terminal.until(
                lambda record=record, game_id=game_id: (
                    saved_record(game_id).revision > record.revision
                )
            )
    return found


def is_plain_flight(view, move):
    return move.source != Payoff() and needed(view.center[move.target.index]) < QUEEN


def play_then_key(yardstick, terminal, key):
    """The play to its first frame, a cursor key in mid-flight, and the bare app's key meanwhile."""
    first = repaint(terminal, key, BETWEEN_FRAMES)
    arrivals(terminal, BETWEEN_FRAMES)
    return first, repaint(terminal, RIGHT), repaint(yardstick, "x")


def flight(terminal, key):
    """Frames a second, and bytes, from the key to the card at rest."""
    before = len(terminal.output)
    terminal.send(key)
    times = arrivals(terminal, 0.2)
    frames = sum(later - earlier > BETWEEN_FRAMES for earlier, later in pairwise(times))
    return frames / (times[-1] - times[0]), len(terminal.output) - before


def megabytes(terminal):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(terminal.child.pid)])) / 1024


def memory_by_game():
    with spite(*GAME, "--rule", "payoff-size=5") as terminal:
        for game_id in range(1, GAMES + 1):
            play_on(terminal, by_keys, game_id=game_id)
            yield megabytes(terminal)
            terminal.look()
            terminal.send("n")
            terminal.until(lambda: "Deal code" not in terminal.text)


def report(name, ours, theirs, unit, limit):
    verdict = "" if ours / theirs <= limit else "  MISSED"
    scale = 1000 if unit == "ms" else 1
    print(
        f"{name:36}{ours * scale:7.1f} {unit}{theirs * scale:7.1f} {unit}"
        f"{ours / theirs:8.2f}{limit:9}{verdict}"
    )


def starts():
    launches = (bare, b"Pressed"), (lambda: spite(*GAME), b" help"), (spite, b"Quit")
    rounds = [[first_frame(*launch) for launch in launches] for _ in range(STARTS)]
    yardstick, table, menu = map(median, zip(*rounds, strict=True))
    report("start to the table's first frame", table, yardstick, "ms", 1.4)
    report("start to the menu's first frame", menu, yardstick, "ms", 1.4)


def cursor_keys(table, yardstick):
    yardstick.until("Pressed")
    return map(
        median,
        zip(*((repaint(table, RIGHT), repaint(yardstick, "x")) for _ in range(KEYS)), strict=True),
    )


def keys():
    with bare() as yardstick, spite(*MOVING_GAME) as table:
        table.look("YOUR TURN")
        table.read(1)
        report("key to repaint, cursor", *cursor_keys(table, yardstick), "ms", 2)
        card, moving, label = map(
            median, zip(*plays(table, partial(play_then_key, yardstick)), strict=True)
        )
        report("key to a played card's first frame", card, label, "ms", 4)
        report("key to repaint, during motion", moving, label, "ms", 3)
        report("memory against master", megabytes(table), megabytes(yardstick), "MB", 2)
    busy = "-m", "tests.bench.busy_bot", *GAME
    with bare() as yardstick, spite(*busy, program=sys.executable, PYTHONPATH=str(ROOT)) as table:
        table.look("YOUR TURN")
        table.read(2)
        report("key to repaint, master thinking", *cursor_keys(table, yardstick), "ms", 5)


def flights():
    for size in ((80, 24), (200, 55)):
        with spite(*MOVING_GAME, size=size, COLORTERM="truecolor") as table:
            table.until("payoff")
            rate, written = map(median, zip(*plays(table, flight, 9), strict=True))
        print(
            f"one flight at {size[0]}x{size[1]}: {rate:.0f} frames a second, "
            f"{written / 1000:.0f} kB"
        )


def memory():
    print("memory after each game, MB:", *(f"{size:.1f}" for size in memory_by_game()))


def main(*chosen):
    for folder in (ROOT / "spite_tui", ROOT / "tests"):
        compileall.compile_dir(folder, quiet=1)
    print(f"{'':36}{'spite':>10}{'bare':>10}{'ratio':>8}{'at most':>9}")
    for part in (starts, keys, flights, memory):
        if part.__name__ in chosen or not chosen:
            part()


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        SCRATCH = Path(name)
        main(*sys.argv[1:])
