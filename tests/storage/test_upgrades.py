"""What earlier releases stored. `killed` is a home that 1.0 left with a log, and its output."""

import json
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace

from spite_tui.storage.last_choices import LastChoices
from spite_tui.storage.records import read_record
from spite_tui.storage.schema import MIGRATIONS
from spite_tui.storage.settings import load_settings
from spite_tui.storage.statistics import as_json, statistics
from tests.support.playouts import last_state
from tests.support.saving import FIXTURES, Sitting, put_home_in_place, put_in_place, sql

KILLED = FIXTURES / "format-1/killed"
SPITE = (sys.executable, "-m", "spite_tui")


def printed_by_release_2(command):
    return json.loads((FIXTURES / f"release-2/printed/{command}.json").read_bytes())


def like(new, old):
    """`new`, without the keys that `old` does not have."""
    if isinstance(old, dict):
        return {key: like(new[key], value) for key, value in old.items()}
    return [like(*pair) for pair in zip(new, old, strict=True)] if isinstance(old, list) else new


def assert_listed_as(games, old):
    for game in old:
        # It is in the local time of the machine that printed it.
        del game["updated"]
    assert like([game.as_json() for game in games.summaries()], old) == old
    for game in games.summaries():
        state = last_state(games.load(game.id))
        assert (state.outcome, state.turn) == (game.outcome, game.turn)


def assert_whole(games):
    assert_listed_as(games, json.loads((KILLED / "games.json").read_text(encoding="utf-8")))
    for game in games.summaries():
        state = last_state(games.load(game.id))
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
    read = read_record(KILLED / file)
    saved = games.load(game)
    assert (read.setup, read.actions) == (replace(saved.setup, hints_allowed=True), saved.actions)


def test_settings_of_release_1_load():
    settings = load_settings(KILLED / "settings.toml")
    assert (settings.name, settings.bot, settings.keys.own) == (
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
                ("Ann v Expert", "Expert wins by 6", "0-6 in a match to 25, hints"),
                ("Ann v Expert", "turn 24, 18 v 20 left", "0-6 in a match to 25"),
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
                    "0-0-0-10 in a match to 100, hosted, hints",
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
file = folders.database_file()
connect = sqlite3.connect
def doomed(name, **options):
    connection = connect(name, **options)
    if name == file:
        # So small a cache that half a migration reaches the file.
        connection.execute("PRAGMA cache_size = 1")
        connection.set_trace_callback(lambda sql: sql.startswith(sys.argv[1]) and os._exit(9))
    return connection
sqlite3.connect = doomed
database.Database(file).rows("SELECT 1")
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

    def import_(name):
        return subprocess.run(
            [*SPITE, "import", KILLED / name],
            capture_output=True,
            check=False,
        )

    with ThreadPoolExecutor() as pool:
        assert [done.stderr for done in pool.map(import_, ["bot-first.toml", "hot-seat.toml"])] == [
            b"",
            b"",
        ]
    assert (len(games.summaries()), len(list(home.iterdir()))) == (15, 2)


def test_a_home_of_release_2_opens_whole(games):
    put_home_in_place()
    assert_listed_as(games, printed_by_release_2("games"))
    assert [game.id for game in games.resumable(9)] == [7, 3, 2]
    assert games.load(3).hinted == {0}
    assert games.is_known("six") and games.is_known("seen")
    assert [result.solved for result in games.puzzles.all().values()] == [True]


def test_upgrading_release_2_keeps_every_row(games):
    put_home_in_place()
    tables = [name for (name,) in sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    before = {table: sql(f"SELECT * FROM {table}") for table in tables}
    games.any_played()
    for table, rows in before.items():
        assert [row[: len(rows[0])] for row in sql(f"SELECT * FROM {table}")] == rows
    assert sql("PRAGMA user_version") == [(len(MIGRATIONS),)]


def test_settings_and_last_choices_of_release_2_are_kept(games, home):
    put_home_in_place()
    settings = load_settings(home / "settings.toml")
    assert (settings.name, settings.bot, settings.theme) == ("Ann", "expert", "light")
    choices = LastChoices.recall(games, settings)
    assert choices.setup(settings).names == ("Ann", "Master", "Sam")
    assert (choices.preset, choices.changes["payoff-size"], choices.target) == ("quick", 5, 25)
    assert not LastChoices.recall(games, settings, hosting=True).hints_allowed


def test_games_that_release_2_rated_are_rated_again():
    put_home_in_place()
    printed = subprocess.check_output([*SPITE, "stats", "--json"])
    new = json.loads(printed)
    old = printed_by_release_2("stats")
    assert like(new["hinted"], old["hinted"]) == old["hinted"]
    assert new["rating"]["games"] == old["rating"]["games"] == 3
    # Release 2.0 counted the guest's loss as a third of Ann's own.
    assert [(row["names"], row["lost"]) for row in new["counted"]] == [(None, 2), (["Kim"], 1)]


def test_a_table_of_release_2_opens_with_the_same_key_and_invitations():
    put_home_in_place()
    old = printed_by_release_2("host")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    command = [*SPITE, "resume", "7", "--headless", "--json", "--bind", "127.0.0.1", "--port", port]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
        try:
            new = json.loads(host.stdout.readline())
        finally:
            host.kill()
    assert new["fingerprint"] == old["fingerprint"]
    assert [one["code"] for one in new["invitations"]] == [
        one["code"] for one in old["invitations"]
    ]
