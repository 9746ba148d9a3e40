"""Every feature's time through each way in, in a new home, a large one, and with a long game.

`python -m tests.bench.features.run --help` has the options for a part of it.
docs/figures.md has the method.
"""

import shutil
import time
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import click

from tests.bench.club.opening import ANY_PORTS, Opened
from tests.bench.features import walks
from tests.bench.features.homes import MANY_GAMES, home_named
from tests.bench.features.walks import Step
from tests.bench.measuring import TimedTerminal, compile_bytecode, new_home, print_table
from tests.bench.socket_terminal import SocketTerminal
from tests.support.hosts import Headless
from tests.support.terminal import PATIENCE

HOMES = {"new": "a new home", "large": f"{MANY_GAMES:,} games", "long": "a long game"}
WAYS = {
    "screen": "Full screen",
    "lines": "Line mode",
    "command": "Command",
    "ssh": "ssh",
    "browser": "Browser",
}
# Seconds. Whatever takes longer than the first must have shown progress by then.
SILENT_AT_MOST = 1.0
# Work that shows progress is waited for no longer than this, and than the next in a command.
WAIT_AT_MOST = 2
WAIT_FOR_A_COMMAND = 12
BETWEEN_BURSTS = 0.03
REACTION = 0.3


class Timing(NamedTuple):
    seconds: float
    silent: float  # the seconds before it was done, or showed progress
    is_done: bool = True

    @property
    def is_missed(self):
        return self.silent > SILENT_AT_MOST

    def __str__(self):
        figure = f"{self.seconds * 1000:.0f}"
        if not self.is_done:
            figure = f">{figure}"
        if self.is_missed:
            return f"{figure}!"
        if self.seconds > SILENT_AT_MOST:
            return f"{figure}*"
        return figure


def watch(terminal, step, began, *, shown, heard=None):
    """Until the last byte of the output that completes the step. `shown` gives the text so far.

    Text is looked at only between bursts of output, since that takes time. `heard` is the seconds
    after which the last burst came, if one has.
    """
    silent = None
    while (waited := time.perf_counter() - began) < PATIENCE:
        if heard is not None:
            text = shown()
            if silent is None and step.progress and step.progress in text:
                silent = heard
            if step.shows in text:
                return Timing(heard, silent or heard)
        if silent is not None and waited > WAIT_AT_MOST:
            return Timing(WAIT_AT_MOST, silent, is_done=False)
        heard = None
        while terminal.read(BETWEEN_BURSTS, first_only=True):
            heard = time.perf_counter() - began
    raise AssertionError(f"{step} waited in vain:\n{shown()}")


def text_since(terminal, start):
    return terminal.output[start:].decode(errors="replace")


def walk_screens(connect, home, *, in_club=False):
    for walk in walks.on_screen(home, in_club=in_club):
        began = time.perf_counter()
        with connect() as terminal:
            shown = partial(getattr, terminal, "text")
            yield "Menu", watch(terminal, Step(None, "", walks.SCREEN_MENU), began, shown=shown)
            for step in walk:
                if step.feature and step.shows:
                    assert step.shows not in shown(), f"{step} is there before it is asked for"
                began = time.perf_counter()
                terminal.send(step.typed)
                yield step.feature, watch(terminal, step, began, shown=shown)
                if step.surprises:
                    terminal.read(REACTION)


def walk_lines(home):
    for walk in walks.by_lines(home):
        with TimedTerminal("--plain") as terminal:
            shown = partial(text_since, terminal, 0)
            menu = Step(None, "", walks.LINE_MENU)
            yield "Menu", watch(terminal, menu, terminal.launched, shown=shown)
            heard = None
            for step in walk:
                # A step with nothing to type is the rest of the last one's answer.
                if step.typed:
                    shown = partial(text_since, terminal, len(terminal.output))
                    began = time.perf_counter()
                    heard = None
                    terminal.send(f"{step.typed}\r")
                timing = watch(terminal, step, began, shown=shown, heard=heard)
                heard = timing.seconds
                yield step.feature, timing


def run_commands(home, folder):
    for step in walks.commands(home, folder):
        with TimedTerminal(*step.typed) as terminal:
            yield step.feature, _watch_command(terminal, step)


def _watch_command(terminal, step):
    if step.shows:
        return watch(terminal, step, terminal.launched, shown=lambda: terminal.text)
    silent = None
    while terminal.child.isalive():
        terminal.read(0.005, first_only=True)
        seconds = time.perf_counter() - terminal.launched
        if silent is None and step.progress and step.progress.encode() in terminal.output:
            silent = seconds
        if seconds > WAIT_FOR_A_COMMAND:
            return Timing(WAIT_FOR_A_COMMAND, silent or seconds, is_done=False)
    assert terminal.child.exitstatus == 0, terminal.text
    return Timing(seconds, silent or seconds)


def connector(way, host, code):
    if way == "browser":
        return partial(SocketTerminal, f"http://127.0.0.1:{host.opening['web_port']}/#{code}")
    program, *arguments = host.ssh(code, "-C")
    return partial(TimedTerminal, *arguments, program=program)


def visit(way, home, code):
    """As a hosted table's guest, and then as the member of a club."""
    with Headless("host", "--bot", "casual", "--web", *ANY_PORTS) as table:
        began = time.perf_counter()
        with connector(way, table, table.codes[0])() as guest:
            joining = Step(None, "", "? help")
            yield "Join a table", watch(guest, joining, began, shown=lambda: guest.text)
    with Opened(*ANY_PORTS) as club:
        yield from walk_screens(connector(way, club, code), home, in_club=True)
        club.stop()


def timings(way, home, code, folder):
    match way:
        case "screen":
            return walk_screens(TimedTerminal, home)
        case "lines":
            return walk_lines(home)
        case "command":
            return run_commands(home, folder)
    return visit(way, home, code)


@contextmanager
def copy_of(original):
    with new_home() as folder:
        yield shutil.copytree(original, folder, dirs_exist_ok=True)


def measure(home, ways):
    """By way and feature. Each way starts afresh, and a feature's first use is the one timed."""
    found = {}
    with new_home() as original:
        home.store_locally()
        code = home.store_in_a_club()
        for way in ways:
            with copy_of(original) as folder:
                for feature, timing in timings(way, home, code, folder):
                    if feature:
                        found.setdefault((way, feature), timing)
    return found


@click.command()
@click.option("--home", "homes", type=click.Choice(list(HOMES)), multiple=True, default=[*HOMES])
@click.option("--way", "ways", type=click.Choice(list(WAYS)), multiple=True, default=[*WAYS])
def main(homes, ways):
    compile_bytecode()
    measured = [measure(home_named(name), ways) for name in homes]
    rows = []
    for feature in dict.fromkeys(feature for _, feature in measured[0]):
        cells = (
            " / ".join(str(found[way, feature]) for found in measured if (way, feature) in found)
            for way in ways
        )
        rows.append((feature, *cells))
    print(f"Milliseconds with {' / '.join(HOMES[name] for name in homes)}.")
    print("* shows progress within a second, and ! does not. > was not waited for.\n")
    print_table(("", *(WAYS[way] for way in ways)), rows)
    missed = sum(timing.is_missed for found in measured for timing in found.values())
    print(f"\nOver a second with no progress shown: {missed} (at most 0)")


if __name__ == "__main__":
    main()
