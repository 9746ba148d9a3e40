"""What happens between hosted games, with the installed program in ptys and the real ssh client."""

import json
import re
import subprocess

from tests.support.hosts import Headless, table_shown_by
from tests.support.terminal import SPITE, Terminal, saved_record

HOME = "--bind", "127.0.0.1"
RULES = "--deal", "look", "--speed", "instant"
ESCAPE = "\x1b"


def press(terminal, keys, *, at, until):
    terminal.look(at)
    terminal.send(keys)
    terminal.until(until)


def resign(terminal):
    press(terminal, "mr", at="m menu", until="Resign?")
    press(terminal, "y", at="Resign?", until="Rematch")


def test_rematches_on_the_full_screen_close_nothing_and_a_closed_table_opens_again():
    hosting = "host", *HOME, "--port", "0", "--name", "Ann", "--guest", "Sam", *RULES
    with Terminal(*hosting) as ann, table_shown_by(ann) as table:
        sam = table.on_screen(1)
        ann.until("Sam's turn")
        resign(ann)

        press(ann, "\tmm\r", at="Rematch", until="You: mm")
        press(ann, "n", at="Rematch", until="Waiting for Sam")
        sam.until("Ann asks for another game")
        press(ann, "\r", at="Waiting for Sam", until="Withdraw")
        press(ann, "v", at="Withdraw", until="Chance of winning")
        press(sam, "n", at="Rematch", until="Turn 1 ")
        ann.until("The next game has been dealt")
        assert "Chance of winning" in ann.text
        press(ann, ESCAPE, at="Chance of winning", until="Go on")
        press(ann, "n", at="Go on", until=lambda: "Go on" not in ann.text)

        resign(sam)
        press(sam, "n", at="Rematch", until="Waiting for Ann")
        press(sam, "\tme", at="Waiting for Ann", until="Enter send")
        press(ann, "n", at="Sam asks for another game", until=lambda: "Rematch" not in ann.text)
        sam.until("The next game has been dealt")
        sam.send("rry\r")
        ann.until("Sam: merry")
        assert saved_record(3).actions == ()

        resign(ann)
        press(ann, "m", at="Rematch", until="Close the table?")
        press(ann, "y", at="Close the table?", until="History")
        assert sam.exit_status() == 0
        press(ann, "h", at="History", until="Open the table again")
        press(ann, "n", at="Open the table again", until="Open it to the guests")
        assert "127.0.0.1 can be reached" in ann.text
        press(ann, "y", at="Open it to the guests", until=table.codes[1])
        table.on_screen(1).until("Ann resigned")


def test_whoever_was_away_misses_nothing_though_the_host_is_killed_and_holds_another_table():
    with Headless("host", "--guest", "Ann", "--guest", "Sam", *RULES) as table:
        ann = table.by_lines(0)
        ann.type("say back soon?", "resign", "yes", "next")
        ann.until("Waiting for Sam")
        table.host.process.kill()
        assert ann.finish()[0] == 255

    with Headless("host", "--guest", "Kim", "--bot", "casual") as other:
        other.by_lines(0).finish(b"resign\nyes\n")
        with Headless("resume", "1") as again:
            assert again.port == table.port != other.port
            sam = again.on_screen(1)
            sam.until("Ann asks for another game")
            assert "1 unread" in sam.text
            press(sam, "n", at="Rematch", until=lambda: "Rematch" not in sam.text)
            press(sam, "\tyes\r", at="Tab chat", until="You: yes")
            resign(sam)
            press(sam, "n", at="Rematch", until="Waiting for Ann")
            sam.send("\x03")
            assert sam.exit_status() == 0

            heard = again.by_lines(0).finish()[1]
    in_order = "while you were away", "Sam resigned", "missed, 1 line", "says: yes", "Your review"
    assert re.search(".*".join(in_order), heard, re.DOTALL)
    assert "Sam is ready" not in heard
    statistics = json.loads(subprocess.check_output([SPITE, "stats", "--json"]))
    assert [row["names"] for row in statistics["counted"] if row["bot"]] == [["Kim"]]
