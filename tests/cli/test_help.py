"""The help, the shell's completion, and the options for screen readers."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spite_tui.play.record import Record
from tests.support.playouts import bot_game, stored
from tests.support.tables import seated


def test_the_help_keeps_a_players_commands_apart_from_trainings(spite):
    sections = {
        heading: re.findall(r"^  (\w+)", body, re.MULTILINE)
        for heading, body in re.findall(r"\n(\w.*):\n((?: .*\n)+)", spite("--help"))
    }
    assert sections["Play"][0] == "play"
    assert "review" in sections["Your games"]
    assert sections["Writing and training bots"] == ["watch", "arena", "engine", "train"]


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
def test_bash_completes_only_what_fits(spite, games):
    stored(games, bot_game("done"))
    stored(games, Record(seated("Ann", "casual")))
    spite("club", "invite", "Sam", "--json")
    completions = {
        "pu": "puzzles",
        "play --bot e": "expert",
        "play --preset q": "quick",
        "play --rule forced": "forced-aces forced-twos",
        "play --rule jo": "jokers=no jokers=yes",
        "review ": "1",
        "resume ": "2",
        "guests ": "",
        "club remove S": "Sam",
        "arena master b": "beginner",
    }
    script = f"""
        PATH={Path(sys.executable).parent}:$PATH
        eval "$(spite completion bash)"
        for line in {shlex.join(completions)}; do
            COMP_WORDS=(spite $line) COMPREPLY=()
            COMP_CWORD=$(( $(tr -cd ' ' <<< "$line" | wc -c) + 1 ))
            _spite_completion spite
            echo "${{COMPREPLY[@]}}"
        done
    """
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == list(completions.values())


def test_stats_and_review_draw_only_without_plain(spite, games):
    stored(games, bot_game("two380", ("beginner", "casual")))
    for command in (["stats"], ["review", 1]):
        assert not spite(*command).isascii()
        assert spite(*command, "--plain").isascii()
        assert spite("--plain", *command) == spite(*command, "--plain")
        assert "not both" in spite(*command, "--plain", "--json", status=2)
