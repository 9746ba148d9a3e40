"""What a guest costs, and the long trials `soak` and `slow-link`. See docs/hosting.md."""

import os
import subprocess
import sys
import time
from itertools import pairwise
from statistics import mean, median
from tempfile import TemporaryDirectory, mkdtemp

from spite_tui.bots.levels import choose
from spite_tui.rules.notation import format_action
from tests.bench.socket_terminal import SocketTerminal
from tests.support.browser import Tab, by_finger, chromium
from tests.support.hosts import Headless
from tests.support.playouts import last_state, mover_view
from tests.support.relay import Relay
from tests.support.terminal import Terminal, by_keys, saved_record, shows

KEYS = 80
LOADS = 5
RECONNECTS = 1000
QUIET = 0.06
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
    """The medians at this machine, by ssh and by link, taken in turn."""
    game = "--bot", "master", *DEAL, "--speed", "instant"
    fresh_home()
    with (
        Terminal("play", *game, **TRUE_COLOUR) as local,
        hosted(*game) as by_ssh,
        hosted(*game, "--web") as by_link,
        SocketTerminal(by_link.links[0]) as page,
    ):
        terminals = [local, by_ssh.on_screen(0, "-C", **TRUE_COLOUR), page]
        for terminal in terminals:
            terminal.look("YOUR TURN")
        rounds = [[repaint(terminal) for terminal in terminals] for _ in range(KEYS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def wire_for_a_move(way):
    """Bytes to and from the guest for each move of a game, and the number of moves."""
    with hosted("--bot", "casual", *DEAL, "--preset", "quick", "--web") as table:
        if way == "ssh":
            relay = table.enter_context(Relay(table.port))
            guest = table.on_screen(0, "-C", port=relay.port, **TRUE_COLOUR)
        else:
            relay = table.enter_context(Relay(table.opening["web_port"]))
            browser = table.enter_context(chromium())
            guest = table.enter_context(Tab(browser, relay.leading_to(table.links[0])))
        guest.until("Turn ")
        down = relay.bytes_down
        up = relay.bytes_up
        for view in turns_of(guest):
            (by_keys if way == "ssh" else by_finger)(guest, view, choose("expert", view))
            # Until the card has landed, so that no motion is cut short.
            until_wire_is_quiet(guest, relay)
        moves = len(saved_record().actions)
        return (relay.bytes_down - down) / moves, (relay.bytes_up - up) / moves, moves


def until_wire_is_quiet(guest, relay):
    carried = None
    while carried != relay.bytes_down:
        carried = relay.bytes_down
        guest.read(0.15)


def seconds_to_the_table():
    """From a tap on the link to the table, with nothing cached. The first is the host's first."""
    with (
        hosted("--bot", "casual", *DEAL, "--web") as table,
        Relay(table.opening["web_port"], delay=0.02, bits_a_second=10e6) as relay,
        chromium() as browser,
    ):
        for _ in range(LOADS):
            with Tab(browser, None) as tab:
                began = time.perf_counter()
                tab.page.goto(relay.leading_to(table.links[0]))
                tab.until_seated("payoff")
                yield time.perf_counter() - began


def memory_for_each_guest(size):
    """With no guest, and what each of four adds. The first also loads the table's modules."""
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
            guest.read(0.4)
            guest.look()
        yield view
        guest.until(lambda record=record: saved_record().revision > record.revision)


def against(value, most):
    return f"(at most {most})" if value <= most else f"(at most {most})  MISSED"


def costs():
    local, *remote = key_to_repaint()
    for way, seconds in zip(("ssh", "link"), remote, strict=True):
        ratio = seconds / local
        times = f"{seconds * 1000:.1f} ms, local {local * 1000:.1f} ms"
        print(f"key to repaint by {way}: {times}, ratio {ratio:.2f}", against(ratio, 2))
    for size in ((80, 24), (160, 46)):
        empty, guests = memory_for_each_guest(size)
        added = " ".join(f"+{growth:.1f}" for growth in guests)
        print(f"memory at {size[0]}x{size[1]}: {empty:.1f} MB with no guest, then {added}:", end="")
        print(f" {mean(guests):.1f} MB for each guest", against(mean(guests), 5))
    wire()


def wire():
    loads = list(seconds_to_the_table())
    times = ", ".join(f"{seconds:.2f}" for seconds in loads)
    print(f"link to table at 10 Mbit/s: {times} s", against(max(loads), 2))
    for way in ("ssh", "link"):
        down, up, moves = wire_for_a_move(way)
        kilobytes = (down + up) / 1000
        parts = f"{down:.0f} bytes down and {up:.0f} up, over {moves} moves"
        print(f"a move by {way}, with motion: {kilobytes:.2f} kB: {parts}", against(kilobytes, 4))


def soak():
    """By turns the guest quits, their ssh is killed, or the next visit replaces it."""
    with hosted(*FOUR[:4], *DEAL) as table:
        sizes = []
        earlier = None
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
    """How long a line of chat takes to be seen, when it is said while a card is still flying."""
    with hosted(*FOUR[:4], *DEAL, "--preset", "quick") as table:
        port = table.enter_context(Relay(table.port, delay=0.15, bits_a_second=256_000)).port
        guest = table.on_screen(0, "-C", port=port, **TRUE_COLOUR)
        other = table.by_lines(1)
        guest.until("? help")
        delays = []
        began = time.perf_counter()
        turn = None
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
            said = time.perf_counter()
            word = f"mark{len(delays)}."
            other.type(f"say {word}")
            guest.until(word)
            delays.append(time.perf_counter() - said)
        guest.until("Deal code")
    third = len(delays) // 3
    seconds = time.perf_counter() - began
    print(f"{len(delays)} moves in {seconds:.0f} s, over 150 ms each way at 256 kbit/s")
    print(f"behind by {median(delays):.2f} s at the median and {max(delays):.2f} s at worst")
    print(f"first third {median(delays[:third]):.2f} s, last third {median(delays[-third:]):.2f} s")


if __name__ == "__main__":
    trials = {"costs": costs, "wire": wire, "soak": soak, "slow-link": through_a_slow_link}
    with TemporaryDirectory() as SCRATCH:
        trials[next(iter(sys.argv[1:]), "costs")]()
