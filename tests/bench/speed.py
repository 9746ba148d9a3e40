"""Start-up, key-to-repaint and memory in a pty, beside a bare Textual app. docs/speed.md has the method."""

import compileall
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from spite_tui.bots.levels import choose
from tests.support.playouts import last_state, mover_view
from tests.support.positions import WORST, position
from tests.support.seeing import direct_keys
from tests.support.terminal import Terminal, by_keys, play_on, saved_record

ROOT = Path(__file__).parents[2]
STARTS, KEYS, PLAYS, GAMES = 15, 80, 50, 20
GAME = "play", "--bot", "master", "--deal", "bench", "--speed", "instant"
QUIET = 0.06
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


def repaint(terminal, key):
    """Until the last byte that the key causes."""
    terminal.read(QUIET)
    began = time.perf_counter()
    terminal.send(key)
    terminal.read(5, first_only=True)
    last = time.perf_counter()
    while terminal.read(QUIET, first_only=True):
        last = time.perf_counter()
    return last - began


def plays(terminal):
    """Plays of one key each. The other moves are made in between, untimed."""
    times = []
    while len(times) < PLAYS:
        terminal.until(lambda: (state := last_state(saved_record())).outcome or state.to_move == 0)
        state = last_state(saved_record())
        if state.outcome:
            break
        view = mover_view(state)
        move = choose("expert", view)
        if len(keys := direct_keys(view, move)) == 1:
            terminal.until(f"Turn {view.turn}  YOUR TURN")
            times.append(repaint(terminal, keys[0]))
        else:
            play_on(terminal, by_keys, moves=1)
    return times


def megabytes(terminal):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(terminal.child.pid)])) / 1024


def memory_by_game():
    with spite(*GAME, "--rule", "payoff-size=5") as terminal:
        for game_id in range(1, GAMES + 1):
            play_on(terminal, by_keys, game_id=game_id)
            yield megabytes(terminal)
            time.sleep(0.5)
            terminal.send("\r")
            terminal.until(lambda: "Game over" not in terminal.text)


def worst_decision():
    view, times = mover_view(position(WORST)), []
    for _ in range(5):
        began = time.perf_counter()
        choose("master", view)
        times.append(time.perf_counter() - began)
    return median(times)


def main():
    for folder in (ROOT / "spite_tui", ROOT / "tests"):
        compileall.compile_dir(folder, quiet=1)
    starts = [(first_frame(bare, b"Pressed"), first_frame(lambda: spite(*GAME), b" help")) for _ in range(STARTS)]
    bare_start, our_start = map(median, zip(*starts, strict=True))
    with bare() as yardstick, spite(*GAME) as table:
        yardstick.until("Pressed")
        table.until("YOUR TURN")
        pairs = [(repaint(yardstick, "x"), repaint(table, RIGHT)) for _ in range(KEYS)]
        label, cursor = map(median, zip(*pairs, strict=True))
        card = median(plays(table))
        bare_memory, our_memory = megabytes(yardstick), megabytes(table)
    with spite("-m", "tests.bench.thinking", *GAME, program=sys.executable, PYTHONPATH=str(ROOT)) as table:
        table.until("YOUR TURN")
        thinking = median(repaint(table, RIGHT) for _ in range(KEYS))
    print(f"{'':34}{'spite':>10}{'bare':>10}{'ratio':>8}{'at most':>9}")
    for name, ours, theirs, unit, target in (
        ("start to first frame", our_start * 1000, bare_start * 1000, "ms", 1.4),
        ("key to repaint, cursor", cursor * 1000, label * 1000, "ms", 2),
        ("key to repaint, playing a card", card * 1000, label * 1000, "ms", 4),
        ("key to repaint, master thinking", thinking * 1000, label * 1000, "ms", 5),
        ("memory against master", our_memory, bare_memory, "MB", 2),
    ):
        verdict = "" if ours / theirs <= target else "  MISSED"
        print(f"{name:34}{ours:7.1f} {unit}{theirs:7.1f} {unit}{ours / theirs:8.2f}{target:9}{verdict}")
    print("memory after each game, MB:", *(f"{size:.1f}" for size in memory_by_game()))
    print(f"master's decision in its worst position: {worst_decision() * 1000:.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        SCRATCH = Path(name)
        main()
