"""Line mode in a real pseudo-terminal."""

import re
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("Windows' console edits lines by itself", allow_module_level=True)

import termios

from tests.support.hosts import Lines, Reachable
from tests.support.terminal import SPITE, Terminal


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
    hosting = ("host", "--plain", "--bind", "127.0.0.1", "--port", "0", "--guest", "Sam")
    with Lines(SPITE, *hosting) as first_sitting:
        assert first_sitting.finish()[0] == 0
    with Terminal("--plain", size=(200, 60)) as host, Reachable() as table:
        host.send("resume\r")
        host.until("Type yes to open it to the guests")
        assert "this machine alone" in host.text
        host.send("yes\r")
        host.until("Sam is not here.")
        port, code = re.search(r"-p (\d+) (\S+)@127\.0\.0\.1", host.text).groups()
        table.port = port
        table.codes = {1: code}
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
