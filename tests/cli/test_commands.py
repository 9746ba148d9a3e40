import json
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from msgspec.structs import replace

from spite_tui.rules.presets import preset_rules
from spite_tui.storage.folders import database_file, settings_file
from spite_tui.words.commands import COMMANDS, REPLAY_GUIDE, Keys
from tests.support.playouts import bot_game, stored

ROOT = Path(__file__).parents[2]


@pytest.fixture
def _two_games(games):
    stored(games, bot_game("finished", rules=preset_rules("quick", 2)))
    stored(games, replace(bot_game("top secret"), actions=bot_game("top secret").actions[:3]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --bot god", "'god' is not one of"),
        ("play --hotseat --bot expert --bot expert --bot expert", "two to four"),
        ("play --hotseat --plain", "each other's hands"),
        ("play --preset short", "--preset"),
        (
            "play --bot casual --bot casual --bot casual --rule packs=2",
            "raise packs or lower payoff-size",
        ),
        ("play --daily --deal x", "not both"),
        ("play --deal=", "--deal needs some text"),
        ("play --deal \udcff", "UTF-8"),
        ("play --speed warp", "--speed"),
        ("play --match 0", "--match"),
        ("play --rule payoff-size=99", "5 to 30"),
        ("play --rule partners=yes", "no house rule"),
        ("play --rule jokers", "jokers must be"),
        ("play --name a --name b", "one --name"),
        ("play --name a\x1bb", "control characters"),
        (f"play --name {'x' * 41}", "40 characters"),
        ("play --colour", "No such option"),
        ("dance", "No such command"),
        ("help", "`spite --help` lists the commands"),
        ("export one", "not a valid integer"),
        ("engine", "Missing argument"),
        ("arena master nobody", "cmd:COMMAND"),
        ("arena master casual --deals 0", "--deals"),
    ],
)
def test_a_bad_option_gets_one_line_and_status_2(spite, arguments, cause):
    assert cause in spite(*arguments.split(" "), status=2)


@pytest.mark.parametrize("arguments", [[], ["play"]])
def test_without_a_terminal_it_says_so_and_leaves_nothing_behind(spite, home, arguments):
    assert "needs a terminal" in spite(*arguments, status=1)
    assert not home.exists()


def test_help_imports_neither_textual_nor_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "spite_tui", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ("arena" in done.stdout, "click" in done.stderr) == (True, True)
    assert not re.search(r"\| +(textual|numpy)\b", done.stderr)


def test_the_version_is_the_packages_and_is_in_the_changelog(spite):
    assert spite("--version") == f"spite {version('spite-tui')}\n"
    assert f"## {version('spite-tui')}" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")


def test_before_any_game_there_is_nothing_to_list(spite):
    assert (spite("games"), spite("games", "--json")) == ("No games yet.\n", "[]\n")
    assert "No finished games" in spite("stats")
    assert "no unfinished game" in spite("resume", status=1)


@pytest.mark.usefixtures("_two_games")
def test_games_and_stats_never_print_an_unfinished_deal_code(spite):
    listed = json.loads(spite("games", "--json"))
    assert [(game["id"], game["finished"], game.get("deal")) for game in listed] == [
        (2, False, None),
        (1, True, "finished"),
    ]
    assert listed[0]["actions"] == 3
    assert "Ann v Casual" in spite("games")
    assert "secret" not in spite("games") + spite("stats")
    (tally,) = json.loads(spite("stats", "--json"))["counted"]
    assert (
        f"Against casual (quick): {tally['won']} won, {tally['drawn']} drawn, {tally['lost']} lost"
        in spite("stats")
    )


@pytest.mark.usefixtures("_two_games")
def test_an_exported_game_imports_and_reviews_the_same(spite, tmp_path):
    file = tmp_path / "game.toml"
    file.write_text(spite("export", 1), encoding="utf-8")
    before = spite("stats")
    assert spite("import", file) == "Imported as game 3.\n"
    assert (spite("export", 3), spite("stats")) == (spite("export", 1), before)
    review = json.loads(spite("review", file, "--json"))
    assert review == json.loads(spite("review", 1, "--json"))
    assert [player["name"] for player in review["players"]] == ["Ann", "Bot"]
    assert spite("review", file, "--all") == spite("review", 1, "--all")


@pytest.mark.usefixtures("_two_games")
def test_export_writes_a_file_in_utf_8_and_overwrites_nothing_else(spite, tmp_path):
    file = tmp_path / "game.toml"
    assert spite("export", 1, "--output", file) == spite("export", 1, "--output", file) == ""
    assert file.read_bytes() == spite("export", 1).encode()
    assert spite("export", 1, "--output", "-") == spite("export", 1)
    assert "holds something else" in spite("export", 1, "--output", database_file(), status=1)
    assert "No such file" in spite(
        "export", 1, "--output", tmp_path / "nowhere" / "game.toml", status=1
    )


@pytest.mark.usefixtures("_two_games")
@pytest.mark.parametrize("command", ["export", "review"])
@pytest.mark.parametrize(
    ("game", "cause"), [(2, "unfinished"), (9, "no game 9"), (10**30, "no game 1000")]
)
def test_an_unfinished_or_unknown_game_gets_one_clear_line(spite, command, game, cause):
    assert cause in spite(command, game, status=1)


@pytest.mark.parametrize("command", ["import", "review"])
@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("nowhere.toml", "No such file"),
        ("two\nlines", "two\\nlines"),
        (ROOT / ".gitignore", "not valid TOML"),
    ],
)
def test_a_bad_file_gets_one_clear_line(spite, command, file, cause):
    assert cause in spite(command, file, status=1)


@pytest.mark.parametrize("command", ["play", "games", "stats"])
@pytest.mark.parametrize("file", [database_file, settings_file])
def test_a_damaged_file_of_ours_is_named(spite, home, command, file):
    home.mkdir()
    file().write_text("neither SQLite nor TOML")
    assert str(file()) in spite(command, status=1)


def test_the_arena_reports_in_words_and_as_json(spite):
    arguments = "arena", "Expert", "beginner", "--deals", 3, "--jobs", 1, "--rule", "payoff-size=5"
    report = json.loads(spite(*arguments, "--json"))
    assert report["score"] == pytest.approx((report["wins"] + report["draws"] / 2) / 6)
    assert f"wins {report['wins']}, draws {report['draws']}, losses {report['losses']}" in spite(
        *arguments
    )


def test_the_arena_counts_a_single_deal_in_the_singular(spite):
    said = spite("arena", "casual", "beginner", "--deals", 1, "--rule", "payoff-size=5")
    assert "casual against beginner: 1 deal, played from both seats" in said


def test_an_engine_that_is_not_there_is_told_without_an_error_number(spite):
    said = spite("arena", "casual", "cmd:no-such-engine", "--deals", 1, "--jobs", 1, status=1)
    assert "could not be started" in said
    assert "Errno" not in said and "WinError" not in said


def test_the_examples_in_the_docs_load(spite, home):
    settings, record = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/settings.md").read_text(encoding="utf-8"), re.S
    )
    home.mkdir()
    settings_file().write_text(settings)
    (home / "game.toml").write_text(record)
    spite("import", home / "game.toml")
    assert "resigned, imported" in spite("games")


def test_the_docs_list_every_key_and_command():
    for page, guide in (
        ("README.md", Keys().guide()),
        ("docs/controls.md", Keys().guide() + REPLAY_GUIDE),
    ):
        text = (ROOT / page).read_text(encoding="utf-8")
        assert [keys for keys, does in guide if f"| `{keys}` | {does} |" not in text] == []
    settings = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if f"`{name}`" not in settings] == []
