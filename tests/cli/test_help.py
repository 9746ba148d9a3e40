"""The help, the shell's completion, and the options for screen readers."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.playouts import bot_game, stored


def test_the_help_keeps_a_players_commands_apart_from_trainings(spite):
    sections = {
        heading: re.findall(r"^  (\w+)", body, re.MULTILINE)
        for heading, body in re.findall(r"\n(\w.*):\n((?: .*\n)+)", spite("--help"))
    }
    assert sections["Play"][0] == "play"
    assert "review" in sections["Your games"]
    assert sections["Writing and training bots"] == ["watch", "arena", "engine", "train"]


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
def test_bash_completes_commands_options_presets_and_games(games):
    stored(games, bot_game("done"))
    script = f"""
        PATH={Path(sys.executable).parent}:$PATH
        eval "$(spite completion bash)"
        for line in "pu" "play --bot e" "play --preset q" "review "; do
            COMP_WORDS=(spite $line) COMPREPLY=()
            COMP_CWORD=$(( $(tr -cd ' ' <<< "$line" | wc -c) + 1 ))
            _spite_completion spite
            echo "${{COMPREPLY[@]}}"
        done
    """
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["puzzles", "expert", "quick", "1"]


def test_stats_and_review_draw_only_without_plain(spite, games):
    stored(games, bot_game("two380", ("beginner", "casual")))
    for command in (["stats"], ["review", 1]):
        assert not spite(*command).isascii()
        assert spite(*command, "--plain").isascii()
        assert spite("--plain", *command) == spite(*command, "--plain")
        assert "not both" in spite(*command, "--plain", "--json", status=2)
