"""`spite host`, `spite resume` and `spite guests`, as installed."""

import json
import signal
import socket
import subprocess

import pytest

from spite_tui.server.farewell import NOT_INVITED
from tests.support.hosts import LEAVES_SCREEN, Headless, Lines, Reachable, play_out
from tests.support.programs import require
from tests.support.terminal import SPITE, Terminal, by_keys, by_mouse, saved_record

# The expert ends this deal in the fourth turn.
SHORT_GAME = "--deal", "two369", "--rule", "payoff-size=5", "--speed", "instant"
TWO = "--guest", "Ann", "--guest", "Sam"


def spite(*arguments):
    done = subprocess.run(
        [SPITE, *arguments], capture_output=True, text=True, stdin=subprocess.DEVNULL
    )
    return done.stdout + done.stderr


def is_closed(port):
    with pytest.raises(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        pass
    return True


def test_two_guests_play_a_whole_game_see_their_own_replay_and_review_and_go_on_to_the_next(
    tmp_path,
):
    with Headless("host", *TWO, *SHORT_GAME, "--match", "25") as table:
        port, fingerprint, (first, _) = (
            table.opening[key] for key in ("port", "fingerprint", "invitations")
        )
        assert (
            list(table.opening) == ["game", "port", "fingerprint", "invitations"]
            and table.opening["game"] == 1
        )
        assert first == {
            "name": "Ann",
            "code": first["code"],
            "command": f"ssh -C -p {port} {first['code']}@127.0.0.1",
        }
        keys = subprocess.check_output(
            [require("ssh-keyscan"), "-ted25519", f"-p{port}", "127.0.0.1"],
            stderr=subprocess.DEVNULL,
        )
        assert fingerprint.encode() in subprocess.check_output(["ssh-keygen", "-lf-"], input=keys)

        ann, sam = table.on_screen(0), table.on_screen(1, size=(120, 30))
        outcome = play_out([(ann, by_keys), (sam, by_mouse)]).outcome
        table.host.until(
            json.dumps({"game": 1, "winner": outcome.winner, "points": outcome.points})
        )
        assert not saved_record().setup.hints_allowed
        ann.until("Deal code")
        sam.look("Deal code")
        sam.send("v")
        sam.until("Chance of winning")
        sam.send("\r")
        sam.until(lambda: "Replay" in sam.lines[0] and "Chance" not in sam.text)
        assert (
            "Sam" in next(line for line in sam.lines if "side stacks" in line)
            and "play on" not in sam.text
        )
        ann.send("n")
        ann.until("Waiting for Sam")
        sam.send("\x1b")
        sam.look("Chance of winning")
        sam.send("\x1b")
        sam.look("Deal code")
        sam.send("n")
        for guest in (ann, sam):
            guest.until("Turn 1 ")
        table.host.until('{"game": 2}')

        table.host.process.send_signal(signal.SIGTERM)
        assert (
            ann.exit_status() == 0
            and b"has closed the table" in ann.output.partition(LEAVES_SCREEN)[2]
        )
        status, said = table.host.finish()
        assert status == 0 and is_closed(port)
    elsewhere = said.partition("\n")[2] + spite("games", "--json") + spite("export", "1")
    elsewhere += (tmp_path / "home/games.db").read_bytes().decode("latin-1")
    assert "payoff-size" in elsewhere and not any(
        code in elsewhere for code in table.codes.values()
    )


def test_a_killed_host_loses_nothing_and_opens_at_the_latest_game_with_the_same_invitations():
    with Headless("host", "--guest", "Ann", "--bot", "casual", *SHORT_GAME) as table:
        ann = table.by_lines(0)
        ann.type("resign", "yes", "next", "sides")
        ann.until("A new deal.")
        ann.type("table", "say ready")
        ann.until("You say: ready")
        table.host.process.kill()
        assert ann.finish()[0] == 255
    refusal = spite("resume", "--headless")
    assert (
        "reached by this machine alone" in refusal
        and "`spite resume 2`" in refusal
        and is_closed(table.port)
    )
    with Headless("resume", "1") as again:
        assert again.opening == table.opening | {"game": 2}
        before, after = ann.text.splitlines(), again.by_lines(0).finish()[1].splitlines()
        facts = [
            line for line in after if line.startswith(("Hand", "Center", "Stock", "Your payoff"))
        ]
        assert len(facts) == 4 and set(facts) <= set(before[before.index("A new deal.") :])
        assert f"Port {table.port} is in use" in spite(
            "resume", "2", "--headless", "--bind", "127.0.0.1"
        )


def test_a_headless_host_replaces_an_invitation_and_resigns_an_absent_seat_from_another_terminal():
    with Headless("host", *TWO, "--deal", "look") as table:
        sam = table.by_lines(1)
        sam.until("Your turn.")
        assert "Sam is at the table" in spite("guests", "1", "--resign", "sam")
        (new,) = json.loads(spite("guests", "1", "--replace", "Sam", "--json"))["invitations"]
        sam.until("has replaced your invitation")
        stale, sam = table.by_lines(1), table.by_lines(new["code"])
        assert "when their turn comes" in spite("guests", "1", "--resign", "Ann")
        sam.type("d 8 z")
        sam.until("Ann was away, and their seat was resigned. You score")
        assert NOT_INVITED.reason in stale.finish()[1]


def test_a_host_plays_in_line_mode_and_guests_never_see_the_name_you():
    with (
        Lines(SPITE, "host", "--plain", "--bind", "127.0.0.1", "--deal", "look") as host,
        Reachable() as table,
    ):
        host.until("Guest is not at the table.")
        *_, table.port, address = next(
            line for line in host.text.splitlines() if "ssh -C -p" in line
        ).split()
        table.codes = {1: address.partition("@")[0]}
        guest = table.by_lines(1)
        guest.type("d 8 z")
        guest.until("You play Host.")
        host.until("Your turn.")
        assert "spite resume 1 --plain" in host.finish()[1]
        guest.until("has closed the table")


def test_a_host_on_the_full_screen_waits_plays_and_takes_the_table_with_their_terminal():
    arguments = "host", "--bind", "127.0.0.1", "--name", "Ann", "--guest", "[/]", "--deal", "look"
    with Terminal(*arguments, COLORTERM="") as ann, Reachable() as table:
        whole = "ssh -C -p", "SHA256:", "reached by this machine alone", "Copy [/]'s line"
        ann.until(lambda: all(part in ann.text for part in whole))
        assert "payoff" not in ann.text
        *_, table.port, address = (
            next(line for line in ann.lines if "ssh -C -p" in line).strip("│ ").split()
        )
        table.codes = {1: address.partition("@")[0]}
        guest = table.on_screen(1, "-oSendEnv=COLORTERM")
        ann.until("► [/] ●")
        guest.look("YOUR TURN")
        guest.send("d8z")
        ann.until("YOUR TURN")
        guest.until("Ann's turn")
        # Neither has the other's colours.
        assert b"8;5;" not in guest.output and b"8;2;" not in ann.output
        ann.child.ptyproc.fileobj.close()
        assert (
            guest.exit_status() == 0
            and b"has closed the table" in guest.output.partition(LEAVES_SCREEN)[2]
        )
