"""`--bot cmd:` and `spite watch`, through pipes as a script would use them."""

import json
import signal
import subprocess
import sys
import time
from datetime import date, timedelta

import pytest

from spite_tui.play.record import Record, daily_code
from spite_tui.play.seats import GUEST, Setup, seat_bots
from tests.support.engines import ScriptedEngine
from tests.support.playouts import stored
from tests.support.profiles import PATIENCE
from tests.support.tables import seated

SPITE = (sys.executable, "-m", "spite_tui")
QUICKLY = ("--plain", "--speed", "instant", "--rule", "payoff-size=5")
DEAL = "down"  # under those rules, the second seat starts


@pytest.fixture
def engine(tmp_path):
    return ScriptedEngine(tmp_path)


def piped(*arguments, typed="", status=0):
    done = subprocess.run(
        [*SPITE, *arguments], input=typed, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_a_saved_game_runs_its_engine_only_when_told_to(spite, engine):
    engine.misbehave("illegal")
    said = piped("play", "--bot", engine.option, "--deal", DEAL, *QUICKLY, typed="hand\n")
    assert "eager cannot move. It answered 'pass', which is not legal. Type retry" in said
    assert "private-folder" not in said + spite("games") + spite("games", "--json")
    (game,) = json.loads(spite("games", "--json"))
    assert (game["bot"], game["names"]) == ("engine", ["You", "eager"])

    engine.misbehave("")
    for arguments in (["resume"], ["resume", "1"]):
        refusal = spite(*arguments, "--plain", status=1)
        assert "eager.py" in refusal
        assert "Add --yes to run it." in refusal
    assert "Type yes to run it, or no." in piped("--plain", typed="resume\nno\nquit\n")
    assert len(engine.starts) == 1
    assert "eager discarded" in piped("resume", "--yes", "--plain", typed="hand\n")
    assert engine.has_ended()


def test_naming_a_hosted_game_agrees_to_listen_but_not_to_run(spite, games, engine):
    bots, engines = seat_bots([engine.command])
    stored(games, Record(Setup((GUEST, *bots)), series_id="series", engines=engines))
    headless = ("--headless", "--bind", "127.0.0.1")
    assert "Add --yes to run it." in spite("resume", 1, *headless, status=1)
    assert "`spite resume 1 --yes` opens it" in spite("resume", "--yes", *headless, status=1)
    assert not engine.starts


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["play", "--bot", "cmd: "], "needs a command"),
        (["watch", "master"], "two to four bots"),
        (["watch", "master", "wizard"], "'wizard' is not one of"),
    ],
)
def test_a_bad_bot_is_named(spite, arguments, said):
    assert said in spite(*arguments, status=2)


def test_watching_tells_a_whole_game_and_saves_nothing(engine, home):
    said = piped("watch", "beginner", engine.option, *QUICKLY)
    assert "Beginner discarded" in said or "Beginner played" in said
    assert "The deal code was" in said.splitlines()[-1]
    assert not home.exists()
    assert engine.has_ended()


def test_a_step_is_one_move():
    typed = "pause\nstep\nstep\ntable\n"
    said = piped("watch", "beginner", "casual", "--plain", "--deal", DEAL, typed=typed)
    assert "Paused at turn 1" in said
    assert said.count(" played ") + said.count(" discarded ") == 2
    assert "Beginner holds" in said
    assert "Casual holds" in said


def test_a_failure_with_nobody_to_ask_ends_the_watching(engine):
    engine.misbehave("crash")
    said = piped("watch", engine.option, engine.option, *QUICKLY, status=1)
    assert "ValueError: no idea" in said.splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("command", [["watch", "beginner"], ["play", "--bot"]])
def test_a_stuck_engine_does_not_outlive_line_mode(engine, command):
    engine.misbehave("hang")
    arguments = [*SPITE, *command, engine.option, "--deal", DEAL, *QUICKLY]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as running:
        deadline = time.monotonic() + PATIENCE
        while not engine.questions:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        running.send_signal(signal.SIGTERM)
        running.wait(PATIENCE)
    assert engine.has_ended()


@pytest.mark.parametrize(
    "deal", [" MINE ", daily_code().upper(), daily_code(date.today() + timedelta(days=1))]
)
def test_watching_asks_before_it_shows_cards_that_count(spite, games, deal):
    stored(games, Record(seated("You", "beginner"), "mine"))
    assert "Add --yes" in spite(
        "watch", "beginner", "beginner", "--plain", "--deal", deal, status=1
    )
    assert not games.load(1).practice


def test_a_deal_that_was_watched_is_practice(games):
    stored(games, Record(seated("You", "beginner"), "mine"))
    piped("watch", "beginner", "beginner", "--plain", "--deal", "mine", "--yes", typed="quit\n")
    assert [game.practice for game in games.summaries()] == [True]
