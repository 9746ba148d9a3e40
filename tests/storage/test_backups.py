import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.storage import backups
from spite_tui.storage.backups import back_up, open_backup
from spite_tui.storage.database import Database
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.records import read_record
from spite_tui.storage.toml_files import LARGEST, BadFileError
from tests.support.playouts import bot_game, stored
from tests.support.saving import FIXTURES, Sitting, put_in_place, sql
from tests.support.tables import seated

PAIR = seated("Ann", "Sam")
KILLED = FIXTURES / "format-1/killed"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups/games.backup"


def restore(file):
    with open_backup(file) as backup:
        return backup.restore(database_file())


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def every_game(file):
    games = SavedGames(file)
    return [games.load(game.id) for game in games.summaries()]


def test_a_restore_brings_the_backup_back_and_can_itself_be_taken_back(games, file):
    first = stored(games, bot_game("first"))
    assert back_up(database_file(), file) == 1
    second = stored(games, bot_game("second"))
    kept = restore(file)
    assert every_game(database_file()) == [first]
    assert restore(kept) != kept
    assert every_game(database_file()) == [second, first]


def test_a_backup_restores_on_a_new_machine(games, home, file):
    first = stored(games, bot_game("first"))
    back_up(database_file(), file)
    shutil.rmtree(home)
    assert restore(file) is None
    assert every_game(database_file()) == [first]
    assert list(contents(home)) == ["games.db"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
def test_only_its_owner_can_read_a_backup(file):
    back_up(database_file(), file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize("there", [b"", b"my thesis"])
def test_a_backup_never_overwrites(file, there):
    file.write_bytes(there)
    with pytest.raises(StoreError, match="exists"):
        back_up(database_file(), file)
    assert contents(file.parent) == {file.name: there}


def test_a_backup_does_not_overwrite_a_file_that_appears_meanwhile(file, monkeypatch):
    monkeypatch.setattr(backups, "check_thoroughly", lambda _: file.write_bytes(b"another's"))
    with pytest.raises(StoreError, match="cannot be written"):
        back_up(database_file(), file)
    assert contents(file.parent) == {file.name: b"another's"}


def test_a_backup_makes_no_folder_in_place_of_a_drive_that_is_missing(file):
    with pytest.raises(StoreError, match="there is no folder"):
        back_up(database_file(), file / "games.db")
    assert not contents(file.parent)


def test_a_backup_is_not_put_where_sqlite_would_delete_it(games, home):
    stored(games, bot_game("first"))
    with pytest.raises(StoreError, match="a name that SQLite uses"):
        back_up(database_file(), home / "games.db-journal")


def test_a_damaged_file_is_not_backed_up(games, file):
    stored(games, bot_game("first"))
    sql("ALTER TABLE moves RENAME COLUMN actions TO auctions")
    with pytest.raises(StoreError, match=r"games\.db is damaged"):
        back_up(database_file(), file)
    assert not contents(file.parent)


def test_backups_taken_during_play_are_whole(file):
    script = """if True:
        import pathlib, sys
        from tests.bench.kills import play_for_ever
        play_for_ever(pathlib.Path(sys.argv[1]), sys.stdout.fileno())"""
    command = [sys.executable, "-c", script, database_file()]
    with subprocess.Popen(command, cwd=FIXTURES.parents[1], stdout=subprocess.PIPE) as player:
        try:
            for number in range(5):
                game_id, moves, _ = player.stdout.readline().split(b",")
                copy = file.with_suffix(f".{number}")
                back_up(database_file(), copy)
                with open_backup(copy):
                    assert len(SavedGames(copy).load(int(game_id)).actions) >= int(moves)
        finally:
            player.kill()


def test_an_open_table_saves_its_game_whole_in_the_restored_file(games, file):
    put_in_place("format-1")
    back_up(database_file(), file)
    restored = every_game(file)
    database_file().unlink()
    game = Sitting(Record(PAIR), games).move(2)
    restore(file)
    game.move()
    assert (len(game.record.actions), game.record.practice) == (3, False)
    assert every_game(database_file()) == [game.record, *restored]


def test_no_move_falls_between_the_kept_copy_and_the_restore(games, file, monkeypatch):
    back_up(database_file(), file)
    stored(games, bot_game("first"))
    keep_copy = Database.keep_copy
    refusals = []

    def keep_copy_as_another_writes(*arguments):
        with closing(sqlite3.connect(database_file(), timeout=0)) as other:
            try:
                other.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                refusals.append(str(error))
        return keep_copy(*arguments)

    monkeypatch.setattr(Database, "keep_copy", keep_copy_as_another_writes)
    restore(file)
    assert refusals == ["database is locked"]


@pytest.mark.parametrize("in_use", [None, "format-2", "format-1/killed", "damaged"])
@pytest.mark.parametrize(("fixture", "count"), [("format-1", 4), ("release-2/home", 6)])
def test_a_backup_of_any_release_is_restored_whatever_log_is_in_the_home(
    games, home, fixture, count, in_use
):
    if in_use == "damaged":
        put_in_place("format-1")
    elif in_use:
        put_in_place(in_use)
    home.mkdir(exist_ok=True)
    shutil.copy(KILLED / "games.db-wal", home)
    restore(FIXTURES / fixture / "games.db")
    assert len(every_game(database_file())) == len(games.summaries()) == count


@pytest.mark.parametrize(
    ("fixture", "count"), [("format-1/killed", 13), ("format-1", 4), ("format-2", 2)]
)
def test_a_log_beside_the_backup_counts_only_if_it_fits(file, fixture, count):
    shutil.copy(FIXTURES / fixture / "games.db", file)
    shutil.copy(KILLED / "games.db-wal", f"{file}-wal")
    before = contents(file.parent)
    restore(file)
    assert len(every_game(database_file())) == count
    assert contents(file.parent) == before


def test_what_a_restore_keeps_of_release_1_includes_its_log():
    put_in_place(KILLED)
    assert len(every_game(restore(FIXTURES / "format-2/games.db"))) == 13


@pytest.mark.parametrize(
    "harm",
    [
        lambda: database_file().write_bytes(b"my shopping list, and more"),
        lambda: sql("PRAGMA user_version = 99"),
    ],
)
def test_a_restore_replaces_a_file_that_cannot_be_used_and_keeps_it(games, harm):
    stored(games, bot_game("first"))
    harm()
    before = database_file().read_bytes()
    assert restore(FIXTURES / "format-2/games.db").read_bytes() == before
    assert len(every_game(database_file())) == 2


def _changed(statements):
    def change(file):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(statements)

    return change


def _another_programs(statements):
    def make(file):
        file.unlink()
        _changed(statements)(file)

    return make


def _cut(end):
    return lambda file: file.write_bytes(file.read_bytes()[:end])


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda file: file.unlink(), "cannot be read"),
        (lambda file: shutil.copy(FIXTURES / "format-2/game.toml", file), "`spite import`"),
        (_cut(0), "not an SQLite file"),
        (_cut(-1), "cut short"),
        (_cut(-4096), "not a whole backup"),
        (_changed("PRAGMA user_version = 99"), "newer version"),
        (_changed("DROP TABLE notes"), "not hold spite's tables"),
        (_another_programs("VACUUM"), "holds no tables"),
        (_another_programs("CREATE TABLE games (id)"), "not hold spite's tables"),
        (_another_programs("CREATE TABLE games (id); PRAGMA user_version = 3"), "spite's tables"),
    ],
)
def test_anything_else_is_refused_with_nothing_changed(games, home, file, harm, message):
    stored(games, bot_game("first"))
    back_up(database_file(), file)
    harm(file)
    before = contents(home), contents(file.parent)
    with pytest.raises(StoreError, match=rf"games\.backup .*{message}.*Nothing was changed"):
        restore(file)
    assert (contents(home), contents(file.parent)) == before


def test_a_folder_and_the_file_in_use_are_no_backups(games, home):
    stored(games, bot_game("first"))
    before = contents(home)
    for wrong in (home, database_file()):
        with pytest.raises(StoreError, match="Nothing was changed"):
            restore(wrong)
    assert contents(home) == before


@pytest.mark.parametrize("padding", [0, LARGEST])
def test_a_backup_given_as_a_record_is_sent_to_restore(games, file, padding):
    stored(games, bot_game("first"))
    back_up(database_file(), file)
    file.write_bytes(file.read_bytes() + bytes(padding))
    with pytest.raises(BadFileError, match="`spite restore`"):
        read_record(file)
