"""What goes wrong on the host's side: ports, the disk, its own output, and being stopped."""

import asyncio
import os
import signal
import subprocess
from contextlib import contextmanager
from functools import partial

import pytest

from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.server import HostError, private_files
from spite_tui.server.addresses import LOOPBACK
from spite_tui.server.hosted_table import HostedTable
from spite_tui.server.invitations import Invitations
from spite_tui.server.options import ListenOptions
from spite_tui.server.private_files import private_file
from spite_tui.server.signals import on_stop_signal
from tests.support.hosts import Headless, Lines, Reachable, hosting, wait_until
from tests.support.tables import seated
from tests.support.terminal import PATIENCE, SPITE, Terminal

HERE = ListenOptions((LOOPBACK,), web=True)
TWO = "--guest", "Ann", "--guest", "Sam"


def open_table(games, record=None):
    record = record or Record(seated("@Ann", "@Sam"))
    return HostedTable(record, partial(Table, store=games), HERE)


def ports(hosted):
    return {hosted.listener.directions.port, hosted.listener.directions.web_port}


def spite(*arguments):
    done = subprocess.run([SPITE, *arguments], capture_output=True, text=True)
    return done.stdout + done.stderr


def reach(games):
    """The table of game 1, by its file, since its output is not read."""
    wait_until(games.summaries)
    kept = Invitations.load(games.load(1))
    table = Reachable()
    table.port = kept.port
    table.codes = kept.codes
    return table


async def test_a_paused_game_keeps_its_ports_and_a_finished_one_gives_them_up(games):
    paused = open_table(games)
    paused.listener.close()
    second = open_table(games)
    resumed = open_table(games, games.load(1))
    assert resumed.invitations() == paused.invitations()
    assert not ports(second) & ports(resumed)
    second.listener.close()

    resumed.table.resign_now(0)
    resumed.close()
    await resumed.serve(None)
    third = open_table(games)
    third.listener.close()
    assert ports(third) == ports(paused)


def test_a_game_whose_port_another_of_ours_holds_moves_and_says_so(games):
    paused = open_table(games)
    paused.listener.close()
    with Headless("host", "--port", str(paused.listener.directions.port)):
        moved = open_table(games, games.load(1))
        moved.listener.close()
    assert moved.listener.directions.port != paused.listener.directions.port
    assert "send the guests these anew" in moved.warnings[0]


def test_a_disk_that_cannot_be_written_blocks_a_new_table_but_no_resuming(games, monkeypatch):
    @contextmanager
    def full(_file):
        raise OSError(28, "No space left on device")
        yield

    paused = open_table(games)
    paused.listener.close()
    with monkeypatch.context() as patch:
        patch.setattr(private_files, "replacing", full)
        with pytest.raises(HostError, match="No space left"):
            open_table(games)
        resumed = open_table(games, games.load(1))
        resumed.listener.close()
        assert (resumed.invitations(), resumed.warnings) == (paused.invitations(), [])

        file = private_file(f"{games.load(1).series_id}.json")
        file.unlink()
        with hosting(record=games.load(1)) as host:
            assert "may not last" in host.hosted.warnings[0]
            assert "You play Sam." in host.by_lines(0).finish()[1]
            patch.undo()
            wait_until(file.exists)
    assert Invitations.load(games.load(1)).codes == host.codes


@pytest.mark.parametrize("mode", [("--headless", *TWO), ("--plain", "--guest", "Sam")])
def test_output_that_nobody_reads_holds_up_no_guest_and_no_stopping(games, mode):
    fcntl = pytest.importorskip("fcntl")
    unread, output = os.pipe()
    os.write(output, bytes(fcntl.fcntl(output, fcntl.F_SETPIPE_SZ, 4096)))
    command = [SPITE, "host", "--bind", "127.0.0.1", *mode]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output) as host:
        try:
            with reach(games) as table:
                sam = table.by_lines(1)
                sam.type("say still here")
                sam.until("You say: still here")
                host.terminate()
                sam.until("has closed the table")
            assert host.wait(PATIENCE) == 0
        finally:
            host.kill()
            os.close(unread)
            os.close(output)


def test_a_stalled_full_screen_holds_up_no_guest_and_then_shows_the_present(games):
    with Terminal("host", "--bind", "127.0.0.1", "--guest", "Sam") as host:
        host.until("ssh -C -p")
        with reach(games) as table:
            sam = table.by_lines(1)
            host.until("Sam ●")
            for number in range(150):
                host.child.setwinsize(24 + number % 2, 80)
                sam.type(f"say line {number}.")
                sam.until(f"You say: line {number}.")
            host.resize(80, 24)
            host.until("line 149.")


def test_invitations_that_cannot_be_printed_close_the_table():
    command = f"exec {SPITE} host --headless --bind 127.0.0.1 > /dev/full"
    with Lines("sh", "-c", command) as host:
        status, said = host.finish()
    assert status == 1 and "No space left" in said


async def test_ctrl_c_stops_in_good_order_where_the_loop_takes_no_signal_handlers(monkeypatch):
    monkeypatch.setattr(type(asyncio.get_running_loop()), "add_signal_handler", None)
    before = signal.getsignal(signal.SIGINT)
    stopped = asyncio.Event()
    with on_stop_signal(stopped.set):
        signal.raise_signal(signal.SIGINT)
        await stopped.wait()
    assert signal.getsignal(signal.SIGINT) == before


def test_a_promised_resignation_survives_a_kill_and_the_host_deals_regardless():
    with Headless("host", *TWO, "--deal", "look"):
        assert "not over" in spite("guests", "1", "--deal")
        assert "when their turn comes" in spite("guests", "1", "--resign", "Ann")
    with Headless("resume", "1") as table:
        sam = table.by_lines(1)
        sam.type("d 8 z")
        sam.until("their seat was resigned.")
        assert spite("guests", "1", "--deal") == "The next game is dealt.\n"
        sam.until("A new deal.")
        table.host.until('{"game": 2}')
