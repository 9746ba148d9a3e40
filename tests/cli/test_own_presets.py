import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

from spite_tui.rules.house_rules import Rules
from spite_tui.storage.folders import settings_file
from tests.support.playouts import bot_game, stored

OURS = Rules(payoff_size=5, win_bonus=10)


@pytest.fixture(autouse=True)
def settings(home):
    home.mkdir(exist_ok=True)
    settings_file().write_text("[presets.Ours]\npayoff-size = 5\nwin-bonus = 10\n")


def test_it_names_its_row_until_it_is_deleted_and_the_game_keeps_its_rules(spite, games):
    stored(games, bot_game("ours", rules=OURS))
    assert "Against casual (Ours)" in spite("stats")
    settings_file().unlink()
    (row,) = json.loads(spite("stats", "--json"))["counted"]
    assert (row["preset"], row["win_bonus"], row["card_points"]) == (None, 10, 1)


def test_play_deals_it_in_any_case_and_with_changes(games):
    command = [
        sys.executable,
        *["-m", "spite_tui", "play", "--plain", "--preset", "OURS", "--rule", "packs=3"],
    ]
    subprocess.run(command, input=b"quit\n", capture_output=True, check=True)
    assert games.load(1).setup.rules == replace(OURS, packs=3)


@pytest.mark.parametrize("command", ["play --plain", "host --headless", "arena casual casual"])
def test_every_command_that_deals_knows_it(spite, command):
    assert "to-king, Ours" in spite(*command.split(), "--preset", "theirs", status=2)
