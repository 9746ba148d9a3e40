import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from spite_tui.play.record import Record
from spite_tui.storage.connections import connect
from spite_tui.storage.database import Database, UnusableDatabaseError
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames, UnreadableGameError
from spite_tui.storage.statistics import statistics
from tests.support.playouts import bot_game, stored
from tests.support.saving import FIXTURES, Sitting, put_in_place, sql
from tests.support.tables import seated

PAIR = seated("Ann", "Sam")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def files(folder):
    return sorted(file.name for file in folder.iterdir())


def test_between_moves_the_games_are_one_file_that_is_a_whole_backup(games, home, tmp_path):
    game = Sitting(Record(PAIR), games).move(3)
    assert files(home) == ["games.db"]
    backup = SavedGames(shutil.copy(database_file(), tmp_path / "backup.db"))
    assert backup.load(1) == game.record


def test_a_transaction_waits_for_the_disk():
    with Database(database_file()).writing() as connection:
        modes = [
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("journal_mode", "synchronous", "fullfsync")
        ]
    assert modes == ["delete", 3, 1]


def kill_in_mid_write(home):
    """Leave the journal that a process leaves when it is killed just before it commits."""
    with Database(database_file()).writing() as connection:
        connection.execute("UPDATE games SET hints = 99")
        os.link(home / "games.db-journal", home / "kept")
    (home / "kept").rename(home / "games.db-journal")


@posix
def test_a_write_that_was_killed_is_taken_back(games, home):
    game = Sitting(Record(PAIR), games).move()
    kill_in_mid_write(home)
    assert (games.load(1), files(home)) == (game.record, ["games.db"])


@posix
@pytest.mark.parametrize("left_behind", ["journal", "log"])
def test_a_backup_copied_back_after_a_kill_is_exactly_the_backup(games, home, left_behind):
    first = stored(games, bot_game("first"))
    backup = database_file().read_bytes()
    Sitting(Record(PAIR), games).move(3)
    if left_behind == "journal":
        kill_in_mid_write(home)
    else:
        shutil.copy(FIXTURES / "format-1/killed/games.db-wal", home)
    database_file().write_bytes(backup)
    assert ([game.id for game in games.summaries()], games.load(1)) == ([1], first)
    assert database_file().read_bytes() == backup


def test_the_log_of_a_file_that_was_moved_away_is_kept(games, home):
    put_in_place("format-1/killed")
    database_file().unlink()
    Sitting(Record(PAIR), games)
    assert (home / "games.db-wal.stray").read_bytes() == (
        FIXTURES / "format-1/killed/games.db-wal"
    ).read_bytes()


def test_a_backup_copied_back_during_a_game_does_not_turn_that_game_back(games):
    game = Sitting(Record(PAIR), games).move()
    backup = database_file().read_bytes()
    game.move(2)
    database_file().write_bytes(backup)
    game.move()
    assert len(games.load(1).actions) == 4


def test_an_import_into_a_copy_that_was_put_back_survives_the_next_move(games):
    game = Sitting(Record(PAIR), games).move()
    backup = database_file().read_bytes()
    game.move()
    database_file().write_bytes(backup)
    elsewhere = SavedGames(database_file())
    imported, _ = elsewhere.add_import(replace(bot_game("imported"), imported=True))
    game.move()
    after = SavedGames(database_file())
    assert [after.load(1), after.load(2)] == [game.record, imported]


def test_an_older_file_put_in_place_during_a_game_is_upgraded(games):
    game = Sitting(Record(PAIR), games).move()
    put_in_place("format-1")
    game.move()
    assert len(games.summaries()) == 5
    assert games.load(5) == game.record


@pytest.mark.parametrize("name", ["50% #1?", "Zoë 李明"])
def test_the_folder_may_have_any_name(tmp_path, name):
    if sys.platform == "win32":
        name = name.replace("?", "")
    put_in_place("format-1/killed", tmp_path / name)
    assert len(SavedGames(tmp_path / name / "games.db").summaries()) == 13


def test_sqlite_is_given_the_path_of_a_network_share_and_not_its_uri(monkeypatch):
    share = PureWindowsPath(r"\\server\share\games.db")
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(f"file:{share.as_posix()}", uri=True)
    spy = Mock(return_value=sqlite3.connect(":memory:"))
    monkeypatch.setattr(sqlite3, "connect", spy)
    with connect(share):
        assert spy.call_args.args == (share,)


def test_a_file_moved_away_and_back_during_play_loses_nothing(games, tmp_path):
    finished = stored(games, bot_game("finished"))
    game = Sitting(Record(PAIR), games).move()
    moved = database_file().rename(tmp_path / "moved.db")
    game.move()
    assert games.load(1) == game.record
    moved.replace(database_file())
    game.move()
    assert [games.load(saved.id) for saved in games.summaries()] == [game.record, finished]
    assert (len(game.record.actions), game.record.practice) == (3, False)


def test_a_game_whose_folder_is_deleted_is_saved_afresh(games, home):
    game = Sitting(Record(PAIR), games)
    shutil.rmtree(home)
    game.move()
    assert games.load(1) == game.record


def test_a_file_moved_away_during_a_game_does_not_cost_another_game_its_place(games):
    game = Sitting(Record(PAIR), games)
    database_file().unlink()
    other = stored(games, bot_game("other"))
    game.move()
    assert (games.load(1), games.load(2)) == (other, game.record)


def _overwrite(start, data):
    with database_file().open("r+b") as file:
        file.seek(start)
        file.write(data)


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda: database_file().write_text("my shopping list, and more"), "damaged.*move it away"),
        (lambda: os.truncate(database_file(), 9000), "damaged"),
        (lambda: _overwrite(4 * 4096, b"\xff" * 64), "damaged"),
        (lambda: sql("ALTER TABLE games RENAME COLUMN updated TO upeated"), "damaged"),
        (lambda: sql("PRAGMA user_version = 0"), "damaged"),
        (lambda: sql("PRAGMA user_version = 99"), "newer version.*Upgrade"),
    ],
)
def test_a_damaged_or_newer_database_is_named_and_unchanged(games, fixture, harm, message):
    put_in_place(fixture)
    harm()
    before = database_file().read_bytes()
    with pytest.raises(UnusableDatabaseError, match=f"games.db.*{message}"):
        games.summaries()
    assert "games.db" in Sitting(Record(PAIR), games).now.unsaved_because
    assert database_file().read_bytes() == before


def test_a_backup_that_does_not_fit_the_log_of_release_1_is_refused_unchanged(games, home):
    put_in_place("format-1/killed")
    shutil.copyfile(FIXTURES / "format-1/games.db", database_file())
    before = database_file().read_bytes()
    with pytest.raises(UnusableDatabaseError, match=r"move games\.db-wal away"):
        games.summaries()
    assert database_file().read_bytes() == before
    (home / "games.db-wal").unlink()
    assert len(games.summaries()) == 4


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
@pytest.mark.parametrize(
    "harm",
    [
        "games SET rules = '{\"partners\": true}' WHERE id = 2",
        "games SET rules = '[]' WHERE id = 2",
        "games SET updated = 1e300 WHERE id = 2",
        "games SET ending = 'resigned', winner = 7, points = 1 WHERE id = 2",
        "seats SET bot = 'grandmaster' WHERE game = 2",
    ],
)
def test_a_game_that_cannot_be_read_is_listed_and_kept_and_the_others_open(games, fixture, harm):
    put_in_place(fixture)
    sql(
        "UPDATE "
        + (
            harm.replace("seats", "games").replace("game =", "id =")
            if fixture == "format-1"
            else harm
        )
    )
    (listed,) = (game for game in games.summaries() if not game.readable)
    assert (listed.id, listed.removable, listed.as_json()["readable"]) == (2, False, False)
    assert "Ann" in listed.setup.title or "Grandmaster" in listed.setup.title
    assert "cannot be read" in listed.standing
    assert 2 not in [game.id for game in games.resumable(9)]
    assert statistics(games.summaries())["hinted"] and games.load(1).actions
    kept = sql("SELECT * FROM games JOIN moves ON game = id WHERE id = 2")
    assert Sitting(Record(PAIR), games).move().now.unsaved_because is None
    assert sql("SELECT * FROM games JOIN moves ON game = id WHERE id = 2") == kept


@pytest.mark.parametrize(
    "harm", ["moves SET actions = 'payoff side1'", "games SET deal_code = CAST(x'ff41' AS TEXT)"]
)
def test_a_game_whose_moves_are_damaged_is_named_without_its_cards(games, harm):
    put_in_place("format-2")
    sql(f"UPDATE {harm}")
    with pytest.raises(
        UnreadableGameError, match=r"^Game 2 cannot be read[a-z:, ]*\. It was left as it is\.$"
    ):
        games.load(2)


def test_one_game_of_release_1_with_damaged_moves_does_not_shut_out_the_rest(games):
    put_in_place("format-1")
    sql("UPDATE moves SET actions = 'payoff side1' WHERE game = 2")
    assert games.load(1).actions


def test_with_no_folder_to_write_in_play_goes_on_and_catches_up(games, home):
    home.write_text("a file where the folder should be")
    game = Sitting(Record(PAIR), games).move()
    assert "games.db" in game.now.unsaved_because
    home.unlink()
    game.table.retry_save()
    assert (game.now.unsaved_because, games.load(1)) == (None, game.record)


@contextmanager
def _unprivileged_folder():
    """The superuser may write anywhere."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        with tempfile.TemporaryDirectory() as name:
            yield Path(name)
    finally:
        os.seteuid(user)


@posix
@pytest.mark.parametrize(
    ("fixture", "count"), [("format-1", 4), ("format-1/killed", 13), ("format-2", 2)]
)
@pytest.mark.parametrize("locked", ["games.db", "."])
def test_what_is_read_only_is_read_whole_and_written_once_it_can_be(fixture, count, locked):
    contents = {file.name: file.read_bytes() for file in (FIXTURES / fixture).glob("games.db*")}
    with _unprivileged_folder() as folder:
        games = SavedGames(folder / "games.db")
        for name, data in contents.items():
            (folder / name).write_bytes(data)
        (folder / locked).chmod(0o555)
        assert len(games.summaries()) == count
        game = Sitting(Record(PAIR), games).move()
        assert game.now.unsaved_because
        assert {file.name: file.read_bytes() for file in folder.iterdir()} == contents
        (folder / locked).chmod(0o755)
        assert (game.move().now.unsaved_because, len(games.summaries())) == (None, count + 1)


@posix
def test_a_log_that_release_1_left_read_only_does_not_stop_saving():
    database = (FIXTURES / "format-1/games.db").read_bytes()
    with _unprivileged_folder() as folder:
        games = SavedGames(folder / "games.db")
        (folder / "games.db").write_bytes(database)
        (folder / "games.db").chmod(0o444)
        with closing(sqlite3.connect(folder / "games.db")) as release_1:
            release_1.execute("SELECT * FROM games").fetchall()
        (folder / "games.db").chmod(0o644)
        assert Sitting(Record(PAIR), games).now.unsaved_because is None


@posix
def test_processes_killed_at_random_moments_lose_no_move_that_they_showed(tmp_path):
    # In a process of its own, since it forks.
    script = "import sys, pathlib, tests.bench.kills as k; c = k.run(pathlib.Path(sys.argv[1]), 20)"
    command = [
        sys.executable,
        "-c",
        f"{script}; print(c['kills'], c['lost'])",
        tmp_path / "games.db",
    ]
    assert subprocess.check_output(command, cwd=FIXTURES.parents[1], text=True).split() == [
        "20",
        "0",
    ]
