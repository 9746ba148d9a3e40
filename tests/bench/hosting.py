"""What a guest costs, and the two long trials: `soak` and `slow-link`. docs/hosting.md has the method."""

import os
import subprocess
import sys
import time
from itertools import pairwise
from statistics import mean, median
from tempfile import TemporaryDirectory, mkdtemp

from spite_tui.bots.levels import choose
from spite_tui.rules.notation import format_action
from tests.support.hosts import Headless
from tests.support.playouts import last_state, mover_view
from tests.support.relay import Relay
from tests.support.terminal import Terminal, by_keys, saved_record, shows

KEYS, RECONNECTS, QUIET = 80, 1000, 0.06
RIGHT = "\x1b[C"
DEAL = "--deal", "bench"
TRUE_COLOUR = {"TERM": "xterm-direct"}
FOUR = [word for name in ("Ann", "Sam", "Kim", "Lee") for word in ("--guest", name)]


def fresh_home():
    os.environ["SPITE_HOME"] = mkdtemp(dir=SCRATCH)


def hosted(*options):
    fresh_home()
    return Headless("host", *options)


def megabytes(table):
    return (
        int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(table.host.process.pid)])) / 1024
    )


def until_quiet(terminal, quiet):
    """When the last byte came."""
    last = time.perf_counter()
    while terminal.read(quiet, first_only=True):
        last = time.perf_counter()
    return last


def repaint(terminal):
    terminal.read(QUIET)
    began = time.perf_counter()
    terminal.send(RIGHT)
    terminal.read(5, first_only=True)
    return until_quiet(terminal, QUIET) - began


def key_to_repaint():
    game = "--bot", "master", *DEAL, "--speed", "instant"
    fresh_home()
    with Terminal("play", *game, **TRUE_COLOUR) as local, hosted(*game) as table:
        guest = table.on_screen(0, **TRUE_COLOUR)
        for terminal in (local, guest):
            terminal.look("YOUR TURN")
        return map(
            median, zip(*((repaint(local), repaint(guest)) for _ in range(KEYS)), strict=True)
        )


def memory_for_each_guest(size):
    """With no guest, and what each of four adds. The first also brings in the modules of the table and its help."""
    with hosted(*FOUR, *DEAL, "--preset", "quick") as table:
        sizes = [megabytes(table)]
        for seat in range(4):
            guest = table.on_screen(seat, size=size, **TRUE_COLOUR)
            guest.look("? help")
            for key, shown in (("?", "Rules and keys"), ("\x1b", "[Menu]")):
                guest.send(key)
                guest.look(shown)
            sizes.append(megabytes(table))
    return sizes[0], [after - before for before, after in pairwise(sizes)]


def bytes_for_a_game():
    with hosted("--bot", "casual", *DEAL) as table:
        guest = table.on_screen(0, **TRUE_COLOUR)
        for view in turns_of(guest):
            by_keys(guest, view, choose("expert", view))
            until_quiet(guest, 0.15)
        return len(guest.output), last_state(saved_record()).turn


def turns_of(guest):
    """Each view in which seat 0 is to move, once the guest's screen shows it. The caller moves."""
    turn = None
    while True:
        guest.until(lambda: (state := last_state(saved_record())).outcome or state.to_move == 0)
        if (state := last_state(record := saved_record())).outcome:
            guest.until("Deal code")
            return
        view = mover_view(state)
        guest.until(lambda view=view: shows(guest, view))
        if view.turn != turn:
            turn = view.turn
            # The turn has arrived, and the receipt for it has to get back.
            until_quiet(guest, 0.4)
            guest.look()
        yield view
        guest.until(lambda record=record: saved_record().revision > record.revision)


def costs():
    local, remote = key_to_repaint()
    verdict = "" if remote <= 2 * local else "  MISSED"
    print(f"key to repaint: guest {remote * 1000:.1f} ms, local {local * 1000:.1f} ms, ", end="")
    print(f"ratio {remote / local:.2f} (at most 2){verdict}")
    for size in ((80, 24), (160, 46)):
        empty, guests = memory_for_each_guest(size)
        print(
            f"memory at {size[0]}x{size[1]}: {empty:.1f} MB with no guest, then",
            *(f"+{mb:.1f}" for mb in guests),
            end="",
        )
        print(
            f": {mean(guests):.1f} MB for each guest (at most 5){'' if mean(guests) <= 5 else '  MISSED'}"
        )
    sent, turns = bytes_for_a_game()
    print(f"a game of {turns} turns, with motion, in true colour at 80x24: {sent / 1e6:.2f} MB")


def soak():
    """Each visit ends in one of three ways: the guest quits, their ssh is killed, or the next visit replaces it."""
    with hosted(*FOUR[:4], *DEAL) as table:
        sizes, earlier = [], None
        for visit in range(1, RECONNECTS + 1):
            program, *arguments = table.ssh(0)
            guest = Terminal(*arguments, program=program)
            while b" help" not in guest.output:
                assert guest.read(40, first_only=True), guest.text
            if visit % 3 == 0:
                guest.send("\x11")
            elif visit % 3 == 1:
                guest.child.kill(9)
            if earlier:
                earlier.child.ptyproc.delayafterclose = 0
                earlier.__exit__()
            earlier = guest
            if visit % 100 == 0:
                sizes.append(megabytes(table))
                print(f"after {visit} reconnects: {sizes[-1]:.1f} MB", flush=True)
        earlier.__exit__()
        assert "You play Sam." in table.by_lines(0).finish()[1]
    print(f"growth over the second half: {sizes[-1] - sizes[len(sizes) // 2 - 1]:.1f} MB")


def through_a_slow_link():
    """While a card is still flying, a line of chat is said at the table. How long does it take to be seen?"""
    with hosted(*FOUR[:4], *DEAL, "--preset", "quick") as table:
        port = table.enter_context(Relay(table.port, delay=0.15, bits_a_second=256_000)).port
        guest, other = table.on_screen(0, port=port, **TRUE_COLOUR), table.by_lines(1)
        guest.until("? help")
        delays, began, turn = [], time.perf_counter(), None
        while not (state := last_state(record := saved_record())).outcome:
            view = mover_view(state)
            move = choose("expert", view)
            if state.to_move == 1:
                other.type(format_action(move))
            else:
                guest.until(lambda view=view: shows(guest, view))
                if view.turn != turn:
                    turn = view.turn
                    guest.look()
                by_keys(guest, view, move)
            guest.until(lambda record=record: saved_record().revision > record.revision)
            if last_state(saved_record()).outcome:
                break
            guest.read(0.2, first_only=True)
            time.sleep(0.2)
            said, word = time.perf_counter(), f"mark{len(delays)}."
            other.type(f"say {word}")
            guest.until(word)
            delays.append(time.perf_counter() - said)
        guest.until("Deal code")
    third, seconds = len(delays) // 3, time.perf_counter() - began
    print(
        f"{len(delays)} moves in {seconds:.0f} s, {len(guest.output) / 1e6:.2f} MB, over 150 ms each way at 256 kbit/s"
    )
    print(
        f"the screen is behind by {median(delays):.2f} s at the median and {max(delays):.2f} s at worst"
    )
    print(f"first third {median(delays[:third]):.2f} s, last third {median(delays[-third:]):.2f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as SCRATCH:
        {"costs": costs, "soak": soak, "slow-link": through_a_slow_link}[
            sys.argv[1] if sys.argv[1:] else "costs"
        ]()
