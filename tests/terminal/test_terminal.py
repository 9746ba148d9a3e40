import os
import re
import resource
import signal
import sys
import termios
import time
from random import Random

import pytest

from spite_tui.storage.folders import settings_file
from tests.support.playouts import last_state
from tests.support.terminal import SHORT_GAME, Terminal, by_keys, by_mouse, play_on, saved_record

# The bot starts this deal.
SLOW_GAME = "play", "--bot", "master", "--deal", "look", "--speed", "slow"


@pytest.mark.parametrize("way", [by_keys, by_mouse])
def test_a_whole_game_with_a_quit_and_a_resume_in_the_middle(way):
    with Terminal(*SHORT_GAME) as terminal:
        play_on(terminal, way, moves=4)
        terminal.send("\x11")
        assert terminal.exit_status() == 0
    before = saved_record().actions
    with Terminal("resume", "--speed", "instant") as terminal:
        play_on(terminal, way)
    assert last_state(saved_record()).outcome
    assert saved_record().actions[: len(before)] == before


@pytest.mark.parametrize(
    "how", ["\x03", "\x11", "\x1b[1089;5u", signal.SIGTERM, signal.SIGHUP], ids=repr
)
def test_however_it_is_told_to_go_in_the_bots_turn_it_restores_the_terminal(how):
    with Terminal(*SLOW_GAME) as terminal:
        terminal.until("Master's turn")
        if isinstance(how, str):
            terminal.send(how)
        else:
            terminal.child.kill(how)
        assert terminal.exit_status() == 0
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.output))
        assert {modes[mode] for mode in (b"1049", b"1000", b"1003", b"1006")} == {b"l"}
        assert modes[b"25"] == b"h"
        assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ICANON
        assert b"Traceback" not in terminal.output
    assert saved_record().deal_code == "look"


def test_when_the_terminal_is_closed_the_process_goes():
    with Terminal(*SLOW_GAME) as terminal:
        terminal.until("Master's turn")
        # Closing our end hangs up; the number is kept for pexpect to close later.
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), terminal.child.child_fd)
        terminal.until(lambda: not terminal.child.isalive())
    assert saved_record().deal_code == "look"


def test_killed_at_random_moments_the_game_resumes_at_or_after_what_was_shown():
    random = Random(2)
    earlier = ()
    for arguments in (("play", "--deal", "killed"), *[("resume",)] * 3):
        with Terminal(*arguments, "--speed", "instant") as terminal:
            play_on(terminal, by_keys, moves=2)
            terminal.send("h\r" * 6)
            time.sleep(random.uniform(0, 0.4))
            terminal.child.kill(signal.SIGKILL)
            terminal.exit_status()
        record = saved_record()
        assert last_state(record).turn >= int(re.search(r"Turn (\d+)", terminal.text)[1])
        assert record.actions[: len(earlier)] == earlier
        earlier = record.actions


@pytest.mark.skipif(sys.platform != "linux", reason="prlimit")
def test_with_a_full_disk_play_goes_on_says_so_and_catches_up():
    with Terminal(*SHORT_GAME) as terminal:
        terminal.look("YOUR TURN")
        before = len(saved_record().actions)
        limits = resource.prlimit(
            terminal.child.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY)
        )
        terminal.send("d\rzy")
        terminal.until("NOT SAVED")
        assert len(saved_record().actions) == before
        resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, limits)
        terminal.until(lambda: "NOT SAVED" not in terminal.text and "YOUR TURN" in terminal.text)
        assert len(saved_record().actions) > before


def test_a_resize_to_20x5_and_back_in_the_bots_turn_and_then_an_idle_table_writes_nothing():
    with Terminal(*SLOW_GAME) as terminal:
        terminal.until("Master's turn")
        terminal.resize(20, 5)
        terminal.until("too small")
        terminal.resize(80, 24)
        terminal.look("YOUR TURN")
        # Longer than any timer of the table's, and counted from whenever the last motion ends.
        terminal.until(lambda: terminal.read(3.5, first_only=True) == b"")


@pytest.mark.parametrize(
    ("settings", "env"),
    [
        ("", {"NO_COLOR": "1"}),
        ("", {"TERM": "xterm", "COLORTERM": ""}),
        ('theme = "light"\nascii-cards = true', {}),
    ],
    ids=["NO_COLOR", "16 colours", "light ASCII"],
)
def test_it_is_playable_and_readable_in_a_poorer_terminal(home, settings, env):
    home.mkdir()
    settings_file().write_text(settings)
    with Terminal(*SHORT_GAME, **env) as terminal:
        terminal.look("YOUR TURN")
        terminal.send("h")
        terminal.until("Hint:")
        cells = [
            cell
            for row in terminal.screen.buffer.values()
            for cell in row.values()
            if cell.data.isalnum()
        ]
        assert [cell for cell in cells if cell.fg == cell.bg] == []
        assert terminal.output.isascii() == bool(settings)
        assert (b"38;2;" in terminal.output) == ("TERM" not in env)
        made = len(saved_record().actions)
        terminal.send("\r")
        terminal.until(lambda: len(saved_record().actions) > made)


def test_a_key_typed_before_the_first_frame_does_not_lift_the_curtain():
    with Terminal("play", "--hotseat") as terminal:
        terminal.send("gg")
        terminal.look("Pass the keyboard")
        assert "Pass the keyboard" in terminal.text
        # With an arrow in between, it cannot be taken for a repeat, however soon it comes.
        terminal.send("\x1b[Cg")
        terminal.until("d discard")


def test_an_esc_with_another_key_close_behind_it_still_calls_off_a_discard():
    with Terminal(*SHORT_GAME) as terminal:
        terminal.look("YOUR TURN")
        before = saved_record().actions
        for burst in ("\x1b\r", "\x1b ", "\x1bx"):
            terminal.send("d\r\x1b[C")
            terminal.until("which side stack")
            terminal.send(burst)
            terminal.until("d discard")
        assert saved_record().actions == before


def test_a_letter_with_no_meaning_says_so_and_so_does_a_byte_that_is_not_utf_8():
    with Terminal(*SHORT_GAME) as terminal:
        terminal.look("YOUR TURN")
        terminal.send("ф")
        terminal.until("'ф' has no meaning here")
        terminal.send(b"\xe9~")
        terminal.until("'~' has no meaning here")


def is_stopped(pid):
    _, status = os.waitpid(pid, os.WUNTRACED | os.WNOHANG)
    return os.WIFSTOPPED(status)


def test_ctrl_l_redraws_and_ctrl_z_suspends_with_the_terminal_restored():
    with Terminal(*SHORT_GAME) as terminal:
        terminal.look("YOUR TURN")
        terminal.screen.reset()
        terminal.send("\x0c")
        terminal.until("YOUR TURN")
        terminal.send("\x1a")
        terminal.until(lambda: is_stopped(terminal.child.pid))
        assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ICANON
        terminal.until(lambda: terminal.output.rfind(b"?1049l") > terminal.output.rfind(b"?1049h"))
        terminal.screen.reset()
        terminal.child.kill(signal.SIGCONT)
        terminal.until("YOUR TURN")
        terminal.send("d")
        terminal.until("Discard which card")


_ENDLESS_HINT = """
import time, spite_tui.coach.hint, spite_tui.cli
spite_tui.coach.hint.hint = lambda *_: time.sleep(600)
spite_tui.cli.main()
"""


def test_quit_does_not_wait_for_a_hint():
    with Terminal("-c", _ENDLESS_HINT, *SHORT_GAME, program=sys.executable) as terminal:
        terminal.look("YOUR TURN")
        terminal.send("h")
        terminal.until("thinking")
        terminal.send("\x11")
        assert terminal.exit_status() == 0
    assert saved_record().hints == 0


_BROKEN_TABLE = """
import spite_tui.play.chairs, spite_tui.play.table, spite_tui.cli
def act(chair, action, revision):
    secret = chair._table.record.deal_code
    raise RuntimeError("a fault")
spite_tui.play.chairs.Chair.act = act
spite_tui.cli.main()
"""


def test_the_report_of_a_crash_does_not_give_the_deal_away():
    with Terminal("-c", _BROKEN_TABLE, *SHORT_GAME, program=sys.executable) as terminal:
        terminal.look("YOUR TURN")
        terminal.send("d\rzy")
        assert terminal.exit_status() == 1
        assert (b"a fault" in terminal.output, b"short 57" in terminal.output) == (True, False)


def test_a_true_colour_terminal_is_known_by_its_name_and_a_stale_columns_is_ignored():
    with Terminal(
        *SHORT_GAME, size=(100, 30), TERM="foot", COLORTERM="", COLUMNS="70", LINES="10"
    ) as terminal:
        terminal.until("? help")
        assert "[Menu]" in terminal.lines[0][90:]
        assert b"48;2;23;81;58" in terminal.output


@pytest.mark.parametrize("ascii_cards", [False, True])
def test_a_terminal_that_is_not_utf_8_gets_one_line_unless_the_cards_are_ascii(home, ascii_cards):
    home.mkdir()
    settings_file().write_text(f"ascii-cards = {ascii_cards}")
    with Terminal(*SHORT_GAME, PYTHONUTF8="0", PYTHONIOENCODING="latin-1") as terminal:
        if ascii_cards:
            terminal.until("YOUR TURN")
        else:
            assert terminal.exit_status() == 1
            assert (terminal.output.count(b"\n"), b"not UTF-8" in terminal.output) == (1, True)
        assert b"\\u2" not in terminal.output
