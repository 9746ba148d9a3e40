"""What a guest costs, and the long trials `soak` and `slow-link`. See docs/figures.md."""

import sys
import time
from contextlib import contextmanager
from itertools import pairwise
from statistics import mean, median

from spite_tui.bots.levels import choose
from spite_tui.rules.notation import format_action
from tests.bench.measuring import (
    RIGHT,
    against,
    compile_bytecode,
    medians,
    megabytes,
    milliseconds,
    new_home,
    print_table,
    repaint,
)
from tests.bench.socket_terminal import SocketTerminal
from tests.support.browser import Tab, by_finger, chromium
from tests.support.hosts import Headless
from tests.support.playouts import last_state, mover_view
from tests.support.relay import Relay
from tests.support.terminal import Terminal, by_keys, saved_record, shows

KEYS = 80
LOADS = 5
RECONNECTS = 1000
DEAL = "--deal", "bench"
TRUE_COLOUR = {"TERM": "xterm-direct"}
FOUR = [word for name in ("Ann", "Sam", "Kim", "Lee") for word in ("--guest", name)]


@contextmanager
def hosted(*options):
    with new_home(), Headless("host", *options) as table:
        yield table


def key_to_repaint():
    """The medians at this machine, by ssh and by link, taken in turn."""
    game = "--bot", "master", *DEAL, "--speed", "instant"
    with (
        new_home(),
        Terminal("play", *game, **TRUE_COLOUR) as local,
        hosted(*game) as by_ssh,
        hosted(*game, "--web") as by_link,
        SocketTerminal(by_link.links[0]) as page,
    ):
        terminals = [local, by_ssh.on_screen(0, "-C", **TRUE_COLOUR), page]
        for terminal in terminals:
            terminal.look("YOUR TURN")
        rounds = [[repaint(terminal, RIGHT) for terminal in terminals] for _ in range(KEYS)]
    return medians(rounds)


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
        sizes = [megabytes(table.host.process.pid)]
        for seat in range(4):
            guest = table.on_screen(seat, size=size, **TRUE_COLOUR)
            guest.look("? help")
            for key, shown in (("?", "Rules and keys"), ("\x1b", "[Menu]")):
                guest.send(key)
                guest.look(shown)
            sizes.append(megabytes(table.host.process.pid))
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


def costs():
    print_table(("", "Measured", "Limit"), [*repaint_rows(), *memory_rows(), *wire_rows()])


def wire():
    print_table(("", "Measured", "Limit"), list(wire_rows()))


def repaint_rows():
    local, *remote = key_to_repaint()
    for way, seconds in zip(("ssh", "link"), remote, strict=True):
        ratio = seconds / local
        figure = f"{ratio:.2f} times local play: {milliseconds(seconds)} to {milliseconds(local)}"
        yield f"Key to repaint by {way}", figure, against(ratio, 2)


def memory_rows():
    for width, height in ((80, 24), (160, 46)):
        empty, guests = memory_for_each_guest((width, height))
        figure = f"{mean(guests):.1f} MB, from {empty:.0f} MB with none"
        yield f"Memory for each guest at {width}x{height}", figure, against(mean(guests), 5)


def wire_rows():
    loads = list(seconds_to_the_table())
    figure = f"{median(loads):.2f} s, and {max(loads):.2f} s at worst"
    yield "From the link to the table at 10 Mbit/s", figure, against(max(loads), 2)
    for way in ("ssh", "link"):
        down, up, moves = wire_for_a_move(way)
        kilobytes = (down + up) / 1000
        figure = f"{kilobytes:.2f} kB, over {moves} moves"
        yield f"A move by {way}, with motion", figure, against(kilobytes, 4)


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
                sizes.append(megabytes(table.host.process.pid))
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
    compile_bytecode()
    trials[next(iter(sys.argv[1:]), "costs")]()
