"""Start-up, key-to-repaint and memory in a pty, beside a bare Textual app.

`python -m tests.bench.speed long` gives a card's flight, and memory over many games.
docs/figures.md has the method.
"""

import sys
from collections.abc import Callable
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from spite_tui.bots.levels import choose
from spite_tui.rules.actions import Payoff
from spite_tui.rules.cards import QUEEN, needed
from tests.bench.measuring import (
    QUIET,
    RIGHT,
    ROOT,
    TimedTerminal,
    against,
    arrivals,
    compile_bytecode,
    medians,
    megabytes,
    milliseconds,
    new_home,
    print_table,
    repaint,
    until_written,
)
from tests.support.playouts import last_state, mover_view
from tests.support.seeing import direct_keys
from tests.support.terminal import by_keys, play_on, saved_record

RUNS = 3
# In each run
LAUNCHES = 7
KEYS = 12
PLAYS = 7
# In the long run
FLIGHTS = 9
GAMES = 20

BETWEEN_FRAMES = 0.002
GAME = ("play", "--bot", "master", "--deal", "bench", "--speed", "instant")
# Its first turns have many plays of one key.
MOVING_GAME = ("play", "--bot", "master", "--deal", "bench 21", "--speed", "normal")


class Measure(NamedTuple):
    name: str
    limit: float  # as a multiple of the bare app's figure
    worded: Callable[[float], str] = milliseconds


TABLE = Measure("Start to the table's first frame", 1.3)
MENU = Measure("Start to the menu's first frame", 1.3)
CURSOR = Measure("Key to repaint, moving the cursor", 2)
CARD = Measure("Key to a played card's first frame", 3)
MOTION = Measure("Key to repaint during motion", 3)
THINKING = Measure("Key to repaint while master thinks", 5)
MEMORY = Measure("Memory in a game against master", 2, "{:.0f} MB".format)


def bare():
    return TimedTerminal(str(Path(__file__).with_name("bare.py")), program=sys.executable)


@contextmanager
def spite(*arguments, **options):
    with new_home(), TimedTerminal(*arguments, **options) as terminal:
        yield terminal


# Each part of a run gives our figure and the bare app's, for each of its measures.


def starts():
    rounds = [
        (
            first_frame(bare(), b"Pressed"),
            first_frame(spite(*GAME), b" help"),
            first_frame(spite(), b"Quit"),
        )
        for _ in range(LAUNCHES)
    ]
    yardstick, table, menu = medians(rounds)
    return {TABLE: (table, yardstick), MENU: (menu, yardstick)}


def first_frame(launch, last_text):
    with launch as terminal:
        return until_written(terminal, last_text) - terminal.launched


def keys():
    with bare() as yardstick, spite(*MOVING_GAME) as table:
        yardstick.until("Pressed")
        table.look("YOUR TURN")
        cursor = cursor_keys(table, yardstick)
        card, motion, label = medians(plays(table, partial(play_then_key, yardstick), PLAYS))
        memory = megabytes(table.child.pid), megabytes(yardstick.child.pid)
    return {CURSOR: cursor, CARD: (card, label), MOTION: (motion, label), MEMORY: memory}


def keys_while_thinking():
    busy = ("-m", "tests.bench.busy_bot", *GAME)
    with bare() as yardstick, spite(*busy, program=sys.executable, PYTHONPATH=str(ROOT)) as table:
        yardstick.until("Pressed")
        table.look("YOUR TURN")
        # Until it has begun to think.
        table.read(1)
        return {THINKING: cursor_keys(table, yardstick)}


def cursor_keys(table, yardstick):
    return medians((repaint(table, RIGHT), repaint(yardstick, "x")) for _ in range(KEYS))


def play_then_key(yardstick, terminal, key):
    """The play to its first frame, a cursor key in mid-flight, and the bare app's key meanwhile."""
    first = repaint(terminal, key, BETWEEN_FRAMES)
    arrivals(terminal, BETWEEN_FRAMES)
    return first, repaint(terminal, RIGHT), repaint(yardstick, "x")


def plays(terminal, measure, count):
    """`measure` of plays of one key each, on a table at rest. Other moves come between."""
    found = []
    turn = None
    last_key = None
    while len(found) < count:
        record = saved_record()
        state = last_state(record)
        assert not state.outcome, "the game ended before enough plays were timed"
        if state.to_move == 0:
            view = mover_view(state)
            if view.turn != turn:
                turn = view.turn
                skip_to_turn(terminal, turn)
            move = choose("expert", view)
            keys = direct_keys(view, move)
            if keys[0] == last_key:
                # So soon again, it would wait to see whether the key is held down.
                terminal.look()
            last_key = keys[-1]
            if is_plain_flight(view, move):
                terminal.read(0.2)
                found.append(measure(terminal, *keys))
            else:
                terminal.read(QUIET)
                by_keys(terminal, view, move)
        terminal.until(lambda record=record: saved_record().revision > record.revision)
    return found


def skip_to_turn(terminal, turn):
    while f"Turn {turn}  YOUR TURN" not in terminal.text:
        terminal.send(RIGHT)
        terminal.read(QUIET)
    terminal.look()


def is_plain_flight(view, move):
    """One key plays it, and nothing else moves: no card is turned up, drawn or cleared away."""
    return (
        len(direct_keys(view, move)) == 1
        and len(view.hand) > 1
        and move.source != Payoff()
        and needed(view.center[move.target.index]) < QUEEN
    )


def usual():
    runs = [starts() | keys() | keys_while_thinking() for _ in range(RUNS)]
    rows = []
    for measure in (TABLE, MENU, CURSOR, CARD, MOTION, THINKING, MEMORY):
        pairs = [run[measure] for run in runs]
        ratios = [ours / theirs for ours, theirs in pairs]
        ratio = median(ratios)
        rows.append(
            (
                measure.name,
                *map(measure.worded, medians(pairs)),
                f"{ratio:.2f}",
                " ".join(f"{each:.2f}" for each in ratios),
                against(ratio, measure.limit),
            )
        )
    print_table(("", "spite", "Bare app", "Ratio", "In each run", "Limit"), rows)


# The long run


def flight(terminal, key):
    """Frames a second, and bytes, from the key to the card at rest."""
    before = len(terminal.output)
    terminal.send(key)
    times = arrivals(terminal, 0.2)
    frames = sum(later - earlier > BETWEEN_FRAMES for earlier, later in pairwise(times))
    return frames / (times[-1] - times[0]), len(terminal.output) - before


def memory_by_game():
    with spite(*GAME, "--rule", "payoff-size=5") as terminal:
        for game_id in range(1, GAMES + 1):
            play_on(terminal, by_keys, game_id=game_id)
            yield megabytes(terminal.child.pid)
            terminal.look()
            terminal.send("n")
            terminal.until(lambda: "Deal code" not in terminal.text)


def long():
    rows = []
    for width, height in ((80, 24), (200, 55)):
        with spite(*MOVING_GAME, size=(width, height), COLORTERM="truecolor") as table:
            table.until("payoff")
            rate, written = medians(plays(table, flight, FLIGHTS))
        figure = f"{rate:.0f} frames a second, {written / 1000:.0f} kB"
        rows.append((f"A card's flight at {width}x{height}", figure))
    sizes = list(memory_by_game())
    for played in (1, GAMES // 2, GAMES):
        rows.append((f"Memory after game {played}", f"{sizes[played - 1]:.1f} MB"))
    print_table(("", "spite"), rows)


if __name__ == "__main__":
    compile_bytecode()
    {"usual": usual, "long": long}[next(iter(sys.argv[1:]), "usual")]()
