"""Line mode in a real pseudo-terminal."""

import sys
from contextlib import ExitStack

import pytest

if sys.platform == "win32":
    pytest.skip("Windows' console edits lines by itself", allow_module_level=True)

import termios

from spite_tui.play.table import Table
from tests.support.hosts import Lines, table_shown_by, wait_until
from tests.support.terminal import SPITE, Terminal

HOSTING = ("host", "--plain", "--bind", "127.0.0.1", "--port", "0", "--guest", "Sam")


def edits_by_itself(terminal):
    modes = termios.tcgetattr(terminal.child.child_fd)[3]
    return bool(modes & termios.ICANON and modes & termios.ECHO)


@pytest.mark.parametrize(("leave", "status"), [("quit\rquit\r", 0), ("\x04", 0), ("\x03", 130)])
def test_arrows_edit_and_recall_and_the_terminal_is_put_back(leave, status):
    with Terminal("--plain") as terminal:
        terminal.until("The commands are")
        assert not edits_by_itself(terminal)
        terminal.send("new deal look\r")
        terminal.until("You can play a 2.")
        terminal.send("stck\x1b[D\x1b[Do\r\x1b[A\r")
        terminal.until(lambda: terminal.output.count(b"Stock: 54 cards.") == 3)
        terminal.send(leave)
        assert terminal.exit_status() == status
        assert edits_by_itself(terminal)
        assert b"\x1b" not in terminal.output


def test_the_menu_reopens_a_hosted_game_and_chat_arrives_above_the_hosts_typing():
    with Lines(SPITE, *HOSTING) as first_sitting:
        assert first_sitting.finish()[0] == 0
    with Terminal("--plain", size=(200, 60)) as host, ExitStack() as guests:
        host.send("resume\r")
        host.until("Type yes to open it to the guests")
        assert "this machine alone" in host.text
        host.send("yes\r")
        host.until("Sam is not at the table.")
        table = guests.enter_context(table_shown_by(host))
        host.send("say welcme\x1b[D\x1b[D")
        host.until("say welcme")
        sam = table.by_lines(1)
        sam.type("say hello")
        host.until("Sam says: hello")
        host.send("o\r")
        sam.until("Host says: welcome")
        host.send("quit\r")
        sam.until("has closed the table")
        host.until("You are in the menu.")
        assert "welcme" not in host.text


def test_guests_who_are_sent_away_by_ctrl_c_are_not_said_to_have_left():
    with Terminal(*HOSTING, size=(200, 60)) as host, table_shown_by(host) as table:
        sam = table.by_lines(1)
        host.until("Sam is here.")
        press_ctrl_c(host)
        sam.until("has closed the table")
        assert host.exit_status() == 0
    assert "The table is closed." in host.text
    assert "has left" not in host.text


def press_ctrl_c(host):
    host.send("\x03")


def press_ctrl_d(host):
    host.send("\x04")


def hang_up(host):
    host.child.ptyproc.fileobj.close()


@pytest.mark.parametrize(
    ("from_menu", "leave", "still_asking"),
    [
        (False, press_ctrl_c, set()),
        (True, press_ctrl_c, set()),
        (False, press_ctrl_d, set()),
        (False, hang_up, {0}),
    ],
)
def test_a_host_who_quits_by_a_key_withdraws_their_request(games, from_menu, leave, still_asking):
    command = HOSTING
    if from_menu:
        with Lines(SPITE, *HOSTING) as first_sitting:
            assert first_sitting.finish()[0] == 0
        command = ("--plain",)
    with Terminal(*command, size=(200, 60)) as host:
        if from_menu:
            host.send("resume\r")
            host.until("this machine alone")
            host.send("yes\r")
        host.until("Sam is not at the table.")
        host.send("resign\ryes\rnext\r")
        host.until("Waiting for Sam.")
        leave(host)
        wait_until(lambda: not host.child.isalive())
    reopened = Table(games.load(1), games)
    assert reopened.series.ready_after(reopened.record.deal_code) == still_asking
