"""Line mode in a real pseudo-terminal."""

import sys

import pytest

if sys.platform == "win32":
    pytest.skip("Windows' console edits lines by itself", allow_module_level=True)

import termios

from tests.support.terminal import Terminal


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
