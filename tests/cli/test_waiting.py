"""What a command says while its work takes long."""

import sys
import threading

import pytest

from spite_tui.cli import progress, waiting


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(waiting, "_SILENT_SECONDS", 0)
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_SENTENCES", 0)


def timers():
    return [thread for thread in threading.enumerate() if isinstance(thread, threading.Timer)]


@pytest.mark.usefixtures("at_once")
@pytest.mark.parametrize(
    ("is_terminal", "said"), [(True, "Copying. This takes a moment.\n"), (False, "")]
)
def test_only_a_terminal_is_told_of_slow_work(capsys, monkeypatch, is_terminal, said):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with waiting.told_if_slow("Copying"):
        for timer in timers():
            timer.join()
    assert capsys.readouterr() == ("", said)


def test_quick_work_says_nothing_and_leaves_no_timer(capsys, monkeypatch):
    monkeypatch.setattr(waiting, "_SILENT_SECONDS", 30)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    others = set(timers())
    with waiting.told_if_slow("Copying"):
        (timer,) = set(timers()) - others
    timer.join()
    assert capsys.readouterr() == ("", "")


@pytest.mark.usefixtures("at_once")
def test_a_screen_reader_hears_how_far_the_work_has_got(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.progress("Rating", 20, plain=True) as advance_to:
        advance_to(5, "")
    assert capsys.readouterr().err == "Rating. This takes a moment.\n5 of 20 done.\n"
