"""Every command that the README sets out, as it is printed there."""

import re
import shlex
import subprocess

import pytest

from tests.support.playouts import bot_game, stored
from tests.support.requirements import ROOT
from tests.support.terminal import Terminal

README = (ROOT / "README.md").read_text(encoding="utf-8")
COMMANDS = [
    shlex.join(shlex.split(line, comments=True)) for line in re.findall(r"(?m)^    (.+)", README)
]
SHOWS = {
    "spite": "New game",
    "spite play --bot master --match 25": "to 25",
    "spite play --hotseat --rule payoff-size=10": "Player 2",
    "spite play --bot casual --bot expert --preset family": "Expert",
    "spite host --web --guest Sam": "http://127.0.0.1:",
    "spite club open --web": "127.0.0.1",
    "spite --plain": "Type help",
    "spite review 1": "Chance of winning",
    "spite puzzles": "Easy",
}


def test_no_command_is_left_untried():
    assert ["make play", *SHOWS, "make test"] == COMMANDS


@pytest.mark.parametrize("command", SHOWS)
def test_a_command_shows_what_it_promises(command, games):
    stored(games, bot_game("readme"))
    with Terminal(*shlex.split(command)[1:], size=(100, 100)) as terminal:
        terminal.until(SHOWS[command])


def test_the_rules_nearest_to_skip_bo_are_dealt():
    (options,) = re.findall(r"`(--preset long .+?)`", README)
    with Terminal("play", "--plain", "--deal", "readme", *options.split()) as terminal:
        terminal.until("Stock: 92 cards")


def steps_of(target):
    """What make would run in a fresh clone. `make wheel` installs for real."""
    dry_run = ["make", "--dry-run", "--always-make", target]
    return subprocess.run(dry_run, cwd=ROOT, check=True, capture_output=True, text=True).stdout


def test_make_play_installs_and_opens_the_menu():
    assert re.search(r"(?s)venv .*pip install .*bin/spite\n", steps_of("play"))


def test_make_test_runs_all_that_the_readme_says():
    assert re.search(r"(?s)pip install .*ruff check.*mypy.*lint-imports.*pytest", steps_of("test"))
