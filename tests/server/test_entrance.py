"""Who gets in, what they reach, and each limit. After every refusal the table goes on."""

import logging
import math
import re
import secrets
import signal
import socket
import sys
import time
from contextlib import suppress

import pytest

from spite_tui.server import farewell, limits
from spite_tui.server.codes import holder_of, new_code
from spite_tui.server.private_files import private_file
from tests.support.hosts import LEAVES_SCREEN, hosting, wait_until

NOT_INVITED = farewell.NOT_INVITED.reason
WRONG = "00000-00000-00000-00000-00000"


def still_serves(host):
    assert "You play Ann." in host.by_lines(1).finish()[1]


def test_a_code_is_digits_with_over_80_bits_and_any_digit_in_any_place():
    codes = [new_code() for _ in range(500)]
    assert all(re.fullmatch(r"\d{5}(-\d{5}){4}", code) for code in codes)
    assert sum(math.log2(len(set(place))) for place in zip(*codes, strict=True)) > 83


def test_every_code_is_compared_in_constant_time_whichever_matches(monkeypatch):
    codes = {seat: new_code() for seat in range(3)}
    compared = []
    monkeypatch.setattr(
        secrets,
        "compare_digest",
        lambda *pair: compared.append(pair) or pair[0] == pair[1],
    )
    offered = [codes[0], codes[2].replace("-", ""), codes[1][:-1], "", "é"]
    assert [holder_of(code, codes) for code in offered] == [0, 2, None, None, None]
    assert len(compared) == 3 * len(offered)


def test_a_wrong_code_is_refused_slowly_and_no_code_is_logged(caplog):
    caplog.set_level(logging.DEBUG)
    with hosting("", wrong_code_seconds=0.4) as host:
        began = time.monotonic()
        status, said = host.by_lines(WRONG).finish()
        assert (status, NOT_INVITED in said, time.monotonic() - began > 0.4) == (255, True, True)
        still_serves(host)
        assert not any(
            code in caplog.text + repr(host.hosted._kept) for code in (WRONG, *host.codes.values())
        )


def test_a_crowd_of_wrong_codes_does_not_lock_the_right_one_out():
    with hosting("", wrong_code_seconds=600, waiting_connections=3) as host:
        seated = host.by_lines(0)
        seated.until("Your turn.")
        crowd = [host.by_lines(WRONG) for _ in range(3)]
        wait_until(lambda: sum(caller.gave_wrong_code for caller in host.callers) == 3)
        still_serves(host)
        (dropped,) = wait_until(lambda: [caller for caller in crowd if caller.process.poll()])
        assert "More than 3 connections are waiting" in dropped.finish()[1]
        seated.until("Sam has left.")


def test_a_connection_that_takes_no_seat_is_ended():
    with (
        hosting("", login_seconds=0.5) as host,
        socket.create_connection(("127.0.0.1", host.port)) as silent,
    ):
        assert "Logging in took more than 0.5 seconds" in host.by_lines(0, "-N").finish()[1]
        assert b"Logging in took more" in silent.makefile("rb").read()


def test_a_guest_reaches_no_command_no_sftp_and_no_forwarding_and_loses_no_seat_by_asking(tmp_path):
    with hosting("") as host, socket.create_server(("127.0.0.1", 0)) as bait:
        seated, target = host.by_lines(0), f"127.0.0.1:{bait.getsockname()[1]}"
        seated.until("Your turn.")
        strict = "-N", "-oExitOnForwardFailure=yes"
        attempts = {
            "add: -o RemoteCommand=none": host.by_lines(
                0, command=["touch", str(tmp_path / "ran")]
            ),
            "subsystem request failed": host.by_lines(0, "-s", command=["sftp"]),
            "stdio forwarding failed": host.by_lines(0, "-W", target),
            "forwarding failed for listen port": host.by_lines(
                0, *strict, "-R", f"127.0.0.1:0:{target}"
            ),
            "forwarding failed for listen path": host.by_lines(
                0, *strict, "-R", f"{tmp_path}/socket:{target}"
            ),
        }
        for refusal, attempt in attempts.items():
            status, said = attempt.finish()
            assert status == 255 and refusal in said
        bait.setblocking(False)
        with pytest.raises(BlockingIOError):
            bait.accept()
        assert [path.name for path in tmp_path.iterdir()] == ["home"]
        assert seated.finish(b"hand\n")[0] == 0


def test_a_replaced_invitation_ends_its_connection_and_only_the_new_one_works():
    with hosting("", wrong_code_seconds=0) as host:
        ann = host.on_screen(0)
        ann.until("YOUR TURN")
        host.do(host.hosted.replace_invitation, 0)
        assert ann.exit_status() == 1
        assert b"has replaced your invitation" in ann.output.partition(LEAVES_SCREEN)[2]
        assert NOT_INVITED in host.by_lines(0).finish()[1]
        assert "Your turn." in host.by_lines(host.hosted.invitations()[0].code).finish()[1]
        still_serves(host)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_secrets_lie_in_private_files():
    with hosting(""):
        folder = private_file("host-key").parent
        modes = sorted(path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir()))
        assert modes == [0o600, 0o600, 0o700]


def test_a_window_past_the_limit_is_refused_at_the_start_and_later():
    with hosting("") as host:
        wide = host.on_screen(0, size=(501, 24))
        assert wide.exit_status() == 1 and b"501x24 is larger than 500x200" in wide.output
        growing = host.on_screen(0)
        growing.until("YOUR TURN")
        growing.child.setwinsize(201, 80)
        assert growing.exit_status() == 1
        assert b"80x201 is larger" in growing.output.partition(LEAVES_SCREEN)[2]
        still_serves(host)


def test_a_flood_of_input_or_an_overlong_chat_ends_only_that_connection():
    with hosting("") as host:
        sam = host.by_lines(1)
        sam.until("Ann is not at the table.")
        floods = {
            "more than 64 KB of input": ("-T", b"x" * 200_000),
            "more than 1000 keys": ("-tt", b"\x1b[C" * 3000),
            "120 characters at most": ("-T", b"say " + b"a" * 120 + b"\nsay " + b"b" * 121 + b"\n"),
        }
        for reason, (kind, typed) in floods.items():
            status, said = host.by_lines(0, kind).finish(typed)
            assert status == 1 and reason in said
        heard = sam.finish(b"who\n")[1]
        assert "a" * 120 in heard and "bbb" not in heard


def test_a_window_of_no_size_is_ignored():
    with hosting("") as host:
        ann = host.on_screen(0, size=(100, 30))
        ann.until("YOUR TURN")
        host.do(host.terminal(0).resize, 0, 0)
        assert host.terminal(0).window == (100, 30)


def test_the_input_allowance_comes_back_at_a_tenth_a_second_and_never_past_its_burst(monkeypatch):
    now = 0
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    allowance = limits.Allowance(100)
    assert allowance.spend(100)
    for now in range(1, 50):  # noqa: B007
        assert allowance.spend(10)
    assert not allowance.spend(1)
    now = 10_000
    assert allowance.spend(100)
    assert not allowance.spend(1)


def test_too_many_lines_end_a_connection():
    with hosting("", presses=5) as host:
        status, said = host.by_lines(0).finish(b"hand\n" * 200)
        assert status == 1 and "more than 5 keys, clicks or lines" in said


def test_output_that_a_guest_leaves_unread_is_bounded():
    with hosting("", unread_output=10_000) as host:
        ann = host.by_lines(0)
        ann.until("Your turn.")
        ann.process.send_signal(signal.SIGSTOP)
        sam, link = host.do(host.hosted.table.sit, 1), host.terminal(0)

        def chatter_until_she_is_gone():
            for _ in range(10):
                sam.say("𝄞" * 120)
            return 0 in host.hosted.absent

        wait_until(lambda: host.do(chatter_until_she_is_gone))
        assert 10_000 < link.bytes_sent < 13_000


def test_a_connection_that_answers_nothing_loses_its_seat():
    with hosting("", silent_seconds=0.4) as host:

        def take_seat():
            """On a busy machine, an ssh may be that slow before it has been stopped."""
            guest = host.by_lines(0)
            with suppress(AssertionError):
                guest.until("Your turn.")
                return guest

        ann = wait_until(take_seat)
        ann.process.send_signal(signal.SIGSTOP)
        wait_until(lambda: 0 in host.hosted.absent)
        assert ann.process.poll() is None
