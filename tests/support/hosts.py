"""Hosts on 127.0.0.1, and guests who come with the real OpenSSH client."""

import asyncio
import json
import os
import re
import select
import subprocess
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Thread

from spite_tui.bots.levels import choose
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.server.addresses import LOOPBACK
from spite_tui.server.hosted_table import HostedTable
from spite_tui.server.limits import Limits
from spite_tui.server.options import ListenOptions
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.ui.guest.app import GuestScreens
from tests.support.playouts import last_state, mover_view
from tests.support.positions import position
from tests.support.programs import require
from tests.support.tables import seated
from tests.support.terminal import PATIENCE, SPITE, Terminal, saved_record, shows

# Nothing of the user's own ssh is read or written.
SSH = [
    "ssh",
    "-F/dev/null",
    "-oKexAlgorithms=curve25519-sha256",  # the quickest, which saves a tenth of a second a guest
    "-oStrictHostKeyChecking=no",
    "-oUserKnownHostsFile=/dev/null",
    "-oLogLevel=ERROR",
    "-oBatchMode=yes",
    "-oIdentityAgent=none",
]
LEAVES_SCREEN = b"\x1b[?1049l"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {condition}"
        time.sleep(0.01)
    return result


class Lines:
    """A program on pipes."""

    def __init__(self, *command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(command, bufsize=0, **pipes)
        self.output = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.__exit__(None, None, None)

    @property
    def text(self):
        return self.output.decode(errors="replace")

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def until(self, wanted, times=1):
        while self.text.count(wanted) < times:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], (
                f"no {wanted!r} in:\n{self.text}"
            )
            data = os.read(self.process.stdout.fileno(), 65536)
            assert data, (
                f"it ended with no {wanted!r}:\n{self.text}\n{self.process.stderr.read().decode()}"
            )
            self.output += data

    def finish(self, typed=b""):
        """End its input. Returns its exit status, and all that it wrote on both outputs."""
        out, err = self.process.communicate(typed, timeout=PATIENCE)
        self.output += out
        return self.process.returncode, self.text + err.decode()


class Reachable(ExitStack):
    """A table with a `port` and `codes` by seat. Its guests are ended with it."""

    def ssh(self, seat, *options, port=None):
        """`seat` may be a code."""
        require("ssh")
        return [
            *SSH,
            *options,
            "-p",
            str(port or self.port),
            f"{self.codes.get(seat, seat)}@127.0.0.1",
        ]

    def by_lines(self, seat, *options, command=()):
        return self.enter_context(Lines(*self.ssh(seat, "-T", *options), *command))

    def on_screen(self, seat, *options, port=None, **terminal):
        program, *arguments = self.ssh(seat, *options, port=port)
        return self.enter_context(Terminal(*arguments, program=program, **terminal))


def table_shown_by(host):
    """The way to the table whose one invitation is on the host's terminal."""
    host.until("@127.0.0.1")
    port, code = re.search(r"-p (\d+) (\S+)@127\.0\.0\.1", host.text).groups()
    table = Reachable()
    table.port = port
    table.codes = {1: code}
    return table


class Headless(Reachable):
    """`spite host` or `spite resume`, in a process of its own."""

    def __init__(self, *arguments, bind=("--bind", "127.0.0.1")):
        super().__init__()
        self.host = self.enter_context(Lines(SPITE, *arguments, "--headless", "--json", *bind))
        self.host.until("\n")
        self.opening = json.loads(self.host.text.splitlines()[0])
        invitations = dict(enumerate(self.opening["invitations"]))
        self.port = self.opening["port"]
        self.codes = {at: invitation["code"] for at, invitation in invitations.items()}
        self.links = {at: invitation.get("link") for at, invitation in invitations.items()}


class InThread(Reachable):
    """A table in this process, which a test can give a position and limits of its own."""

    def __init__(self, hosted, loop):
        super().__init__()
        self.hosted = hosted
        self._loop = loop
        self.port = hosted.listener.directions.port
        self.links = {invitation.seat: invitation.link for invitation in hosted.invitations()}
        self.codes = {invitation.seat: invitation.code for invitation in hosted.invitations()}

    def do(self, function, *arguments):
        """Call it where the table runs."""

        async def call():
            return function(*arguments)

        return asyncio.run_coroutine_threadsafe(call(), self._loop).result(PATIENCE)

    def terminal(self, seat):
        return self.hosted._attendance.terminals[seat]

    @property
    def callers(self):
        return list(self.hosted.listener.entrance.callers)


@contextmanager
def hosting(
    drawing=None,
    *who,
    record=None,
    hints=False,
    speed="instant",
    web=False,
    public_url=None,
    **limits,
):
    """Ann and Sam are guests unless others are named. A drawn position is not saved."""
    record = record or Record(seated(*who or ("@Ann", "@Sam"), hints_allowed=hints))
    opened = Future()

    # Made here, since its module registers hooks for forks, and must not while a pty is forked.
    executor = ThreadPoolExecutor()

    async def serve():
        asyncio.get_running_loop().set_default_executor(executor)
        if drawing is None:
            table = partial(Table, store=SavedGames(database_file()))
        else:
            table = partial(Table, dealt=position(drawing))
        options = ListenOptions((LOOPBACK,), port=0, web=web, web_port=0, public_url=public_url)
        hosted = HostedTable(record, table, options, limits=Limits(**limits))
        playing = asyncio.create_task(hosted.table.run())
        opened.set_result(InThread(hosted, asyncio.get_running_loop()))
        await hosted.serve(GuestScreens(speed))
        playing.cancel()

    thread = Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    try:
        with opened.result(PATIENCE) as host:
            yield host
    finally:
        host._loop.call_soon_threadsafe(host.hosted.close)
        thread.join(PATIENCE)
    assert not thread.is_alive()


def play_out(guests, game_id=1):
    """Play to the end as the expert would. `guests` has each seat's terminal and way of moving."""
    turn = None
    while not (state := last_state(record := saved_record(game_id))).outcome:
        view, (terminal, way) = mover_view(state), guests[state.to_move]
        terminal.until(partial(shows, terminal, view))
        if view.turn != turn:
            turn = view.turn
            terminal.look()
        way(terminal, view, choose("expert", view))
        terminal.until(lambda: saved_record(game_id).revision > record.revision)
        for other, _ in guests:
            other.read(0)
    return state
