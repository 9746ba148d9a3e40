"""What earlier releases stored. `killed` is a home that 1.0 left with a log, and what 1.0 printed of it."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from spite_tui.play.record import Record
from spite_tui.storage import database
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.records import read_record
from spite_tui.storage.settings import load_settings
from spite_tui.storage.statistics import as_json, statistics
from tests.support.playouts import last_state
from tests.support.saving import FIXTURES, Sitting, put_in_place, sql
from tests.support.tables import seated

KILLED = FIXTURES / "format-1/killed"


def like(new, old):
    """`new`, without the keys that `old` does not have."""
    if isinstance(old, dict):
        return {key: like(new[key], value) for key, value in old.items()}
    return [like(*pair) for pair in zip(new, old, strict=True)] if isinstance(old, list) else new


def assert_whole(games):
    old = json.loads((KILLED / "games.json").read_text(encoding="utf-8"))
    for game in old:
        # It is in the local time of the machine that printed it.
        del game["updated"]
    assert like([game.as_json() for game in games.summaries()], old) == old
    for game in games.summaries():
        state = last_state(games.load(game.id))
        assert (state.outcome, state.turn) == (game.outcome, game.turn)
        assert {
            seat for seat, player in enumerate(state.players) if player.resigned
        } == game.resigned


def test_games_and_statistics_of_release_1_arrive_whole_with_its_log(games, home):
    put_in_place(KILLED)
    assert_whole(games)
    old = json.loads((KILLED / "stats.json").read_text(encoding="utf-8"))
    assert like(as_json(statistics(games.summaries())), old) == old
    assert [game.id for game in games.resumable(9)] == [12, 11, 10, 9]
    assert [game.id for game in games.summaries() if game.removable] == [11, 10, 7, 6]
    assert json.loads(games.note("new-game"))["opponent"] == "master"
    assert not games.load(4).setup.hints_allowed
    assert sorted(file.name for file in home.iterdir()) == ["games.db", "games.db.schema-1"]


def test_a_match_of_release_1_goes_on(games):
    put_in_place(KILLED)
    sitting = Sitting(games.load(9), games)
    sitting.client.next_game()
    assert (sitting.record.id, games.load(14).match.points) == (14, (20, 20))


@pytest.mark.parametrize(("file", "game"), [("bot-first.toml", 2), ("hot-seat.toml", 4)])
def test_exports_of_release_1_are_the_games_that_it_stored(games, file, game):
    put_in_place(KILLED)
    read, saved = read_record(KILLED / file), games.load(game)
    assert (read.setup, read.actions) == (replace(saved.setup, hints_allowed=True), saved.actions)


def test_settings_of_release_1_load():
    settings = load_settings(KILLED / "settings.toml")
    assert (settings.name, settings.bot, settings.keys.changed()) == (
        "Zoë",
        "expert",
        {"side1": "y", "undo": "/"},
    )


@pytest.mark.parametrize(
    ("fixture", "listed"),
    [
        (
            "format-1",
            [
                ("Ann v Expert", "Expert wins by 6", "match 0-6 to 25, hints"),
                ("Ann v Expert", "turn 24, 18 v 20 left", "match 0-6 to 25"),
                ("Zoë v 李明", "李明 wins by 1", "practice"),
                ("Ann v Casual", "Ann wins by 2", "imported"),
            ],
        ),
        (
            "format-2",
            [
                (
                    "Zoë v Casual v 李明 v Master",
                    "Master wins by 10",
                    "match 0-0-0-10 to 100, hosted, hints",
                ),
                ("Ann v Expert 1 v Expert 2", "turn 13, 20 v 19 v 19 left", ""),
            ],
        ),
    ],
)
def test_each_format_opens_whole(games, fixture, listed):
    put_in_place(fixture)
    summaries = games.summaries()[::-1]
    assert [(game.setup.title, game.standing, game.remarks) for game in summaries] == listed
    assert [last_state(games.load(game.id)).turn for game in summaries] == [
        game.turn for game in summaries
    ]
    saved = replace(games.load(1), id=None, revision=0, match=None, imported=True)
    assert read_record(FIXTURES / fixture / "game.toml") == saved


def test_the_copy_made_before_migrating_is_whole_and_never_replaces_an_earlier_one(games, home):
    for fixture in (KILLED, "format-1"):
        put_in_place(fixture)
        games.any_played()
        games.close()
    for name, count in (("games.db.schema-1", 13), ("games.db.schema-1.2", 4)):
        with closing(sqlite3.connect(home / name)) as copy:
            assert copy.execute(
                "SELECT user_version, count(*) FROM pragma_user_version, games"
            ).fetchone() == (
                1,
                count,
            )


_KILLED_MIGRATING = """
import os, sqlite3, sys
from spite_tui.storage import database, folders
connect = database._connect
def doomed(*arguments):
    connection = connect(*arguments)
    # So small a cache that half a migration reaches the file.
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda statement: statement.startswith(sys.argv[1]) and os._exit(9))
    return connection
database._connect = doomed
database.Database(folders.database_file()).rows("SELECT 1")
"""


@pytest.mark.parametrize("statement", ["BEGIN", "ALTER TABLE new_games", "COMMIT"])
def test_a_kill_in_the_middle_of_migrating_loses_nothing(games, statement):
    put_in_place(KILLED)
    assert (
        subprocess.run([sys.executable, "-c", _KILLED_MIGRATING, statement], check=False).returncode
        == 9
    )
    assert_whole(games)


def test_terminals_that_start_together_migrate_once(games, home):
    put_in_place(KILLED)
    script = "from spite_tui.cli import main; main()"

    def import_(name):
        return subprocess.run(
            [sys.executable, "-c", script, "import", KILLED / name],
            capture_output=True,
            check=False,
        )

    with ThreadPoolExecutor() as pool:
        assert [done.stderr for done in pool.map(import_, ["bot-first.toml", "hot-seat.toml"])] == [
            b"",
            b"",
        ]
    assert (len(games.summaries()), len(list(home.iterdir()))) == (15, 2)


def test_while_release_1_is_running_its_games_are_read_and_nothing_is_written(games, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.01)
    put_in_place(KILLED)
    hold = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); print(c.execute('SELECT 1 FROM games'), flush=True)"
    command = [sys.executable, "-c", f"{hold}; sys.stdin.read()", database_file()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as release_1:
        release_1.stdout.readline()
        assert len(games.summaries()) == 13
        game = Sitting(Record(seated("Ann", "Sam")), games)
        assert "locked" in game.now.unsaved_because
    assert game.move().now.unsaved_because is None


def test_a_later_migration_runs_once_and_keeps_the_games(home, monkeypatch):
    put_in_place("format-2")
    monkeypatch.setattr(
        database, "MIGRATIONS", (*database.MIGRATIONS, ("ALTER TABLE games ADD COLUMN mood TEXT",))
    )
    for _ in range(2):
        with closing(SavedGames(database_file())) as games:
            assert len(games.summaries()) == 2
    assert sql("PRAGMA user_version") == [(len(database.MIGRATIONS),)]
    assert (home / "games.db.schema-2").read_bytes() == (
        FIXTURES / "format-2/games.db"
    ).read_bytes()
