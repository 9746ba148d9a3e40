"""The program itself, with pipes for a terminal."""

import subprocess
import sys
from pathlib import Path

from msgspec.structs import replace

from spite_tui.play.game import finished, history
from spite_tui.rules.notation import format_action
from spite_tui.rules.presets import preset_rules
from tests.support.playouts import bot_game

SPITE = [sys.executable, "-m", "spite_tui"]


def spite(*arguments, typed=""):
    done = subprocess.run(
        [*SPITE, *arguments], input=typed, capture_output=True, text=True, timeout=60, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_four_seat_game_is_played_to_its_end_then_exported_imported_and_replayed(games, tmp_path):
    levels = ("casual", "beginner", "casual", "expert")
    wanted = bot_game("four", levels, preset_rules("family", 4))
    own = [
        format_action(action)
        for step, action in zip(history(wanted), wanted.actions, strict=False)
        if step.state.to_move == 0
    ]
    bots = [f"--bot={level}" for level in levels[1:]]
    said = spite(
        "play",
        "--plain",
        "--name=Ann",
        "--deal=four",
        "--preset=family",
        *bots,
        typed="\n".join([*own[:5], "table"]),
    )
    assert said.endswith("Your turn.\nSaved as game 1. To go on: spite resume 1 --plain\n")
    said += spite(
        "resume", "--plain", typed="\n".join([*own[5:], "help", "rules", "log", "stacks"])
    )
    assert "The deal code was four." in said
    assert all(line.isascii() and line.isprintable() and line for line in said.splitlines())
    spite("export", "1", "--output", tmp_path / "four.toml")
    assert spite("import", tmp_path / "four.toml") == "Imported as game 2.\n"
    assert games.load(2) == replace(wanted, id=2, imported=True)
    assert finished(games.load(2)).steps == finished(games.load(1)).steps


def test_hint_and_yes_play_a_whole_game_without_textual(games):
    command = [
        sys.executable,
        "-X",
        "importtime",
        *SPITE[1:],
        "play",
        "--plain",
        "--deal=hints",
        "--rule=payoff-size=5",
    ]
    done = subprocess.run(
        command, input="hint\nyes\n" * 150, capture_output=True, text=True, timeout=60, check=True
    )
    assert (finished(games.load(1)) is not None, done.stdout.isascii()) == (True, True)
    assert ("click" in done.stderr, "textual" in done.stderr) == (True, False)


def test_quit_leaves_at_once_though_the_pipe_stays_open():
    with subprocess.Popen(
        [*SPITE, "play", "--plain"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as process:
        process.stdin.write(b"quit\n")
        process.stdin.flush()
        assert process.wait(30) == 0


def test_the_game_in_the_manual_is_the_one_that_is_played():
    manual = (Path(__file__).parents[2] / "docs/line-mode.md").read_text(encoding="utf-8")
    command, *lines = manual.split("```text\n")[1].split("```")[0].splitlines()
    typed = [line.removeprefix("> ") for line in lines if line.startswith("> ")]
    said = spite(*command.split()[2:], typed="\n".join(typed)).splitlines()
    assert said[:-1] == [line for line in lines if not line.startswith("> ")]
