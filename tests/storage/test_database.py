import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from spite_tui.play.game import Game
from spite_tui.play.record import Record, Setup
from spite_tui.rules.legality import legal_moves
from spite_tui.storage import database
from spite_tui.storage.database import UnusableDatabaseError
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.records import read_record
from tests.support.playouts import bot_game, last_state, stored

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
PAIR = Setup.hot_seat("Ann", "Sam")


def move(game):
    game.lift_curtain()
    assert game.act(legal_moves(game.view)[0]) is None


def sql(statement):
    with closing(sqlite3.connect(database_file())) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def format_1(home):
    home.mkdir()
    return shutil.copy(FORMAT_1 / "games.db", database_file())


@pytest.mark.usefixtures("format_1")
def test_a_format_1_database_opens_whole(games):
    summaries = games.summaries()[::-1]
    assert [(game.setup.title, game.standing, game.remarks) for game in summaries] == [
        ("Ann v expert bot", "Bot wins by 6", "match 0-6 to 25, hints"),
        ("Ann v expert bot", "turn 24, 18 v 20 left", "match 0-6 to 25"),
        ("Zoë v 李明", "李明 wins by 1", "practice"),
        ("Ann v casual bot", "Ann wins by 2", "imported"),
    ]
    for game in summaries:
        state = last_state(games.load(game.id))
        assert (state.outcome, state.turn) == (game.outcome, game.turn)
    assert read_record(FORMAT_1 / "game.toml").actions == games.load(1).actions


@pytest.mark.usefixtures("format_1")
def test_a_migration_runs_once_and_keeps_the_games(games, monkeypatch):
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, ("ALTER TABLE games ADD COLUMN mood TEXT",)))
    for _ in range(2):
        assert len(games.summaries()) == 4
        games.close()
    assert sql("PRAGMA user_version") == [(len(database.MIGRATIONS),)]


def _overwrite(start, data):
    with database_file().open("r+b") as file:
        file.seek(start)
        file.write(data)


@pytest.mark.usefixtures("format_1")
@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda: database_file().write_text("my shopping list, and more"), "damaged.*move it away"),
        (lambda: os.truncate(database_file(), 9000), "damaged"),
        (lambda: _overwrite(4 * 4096, b"\xff" * 64), "damaged"),
        (lambda: sql("PRAGMA user_version = 0"), "damaged"),
        (lambda: sql("PRAGMA user_version = 99"), "newer version.*Upgrade"),
    ],
)
def test_a_damaged_or_newer_database_is_named_and_never_overwritten(games, harm, message):
    harm()
    before = database_file().read_bytes()
    with pytest.raises(UnusableDatabaseError, match=f"games.db.*{message}"):
        games.summaries()
    assert "games.db" in Game(Record(PAIR), games).unsaved_because
    games.close()
    assert database_file().read_bytes() == before


@pytest.mark.usefixtures("format_1")
@pytest.mark.parametrize(
    "harm", ["moves SET actions = 'payoff side1'", "games SET rules = '[]'", "games SET bot = 'x'"]
)
def test_a_damaged_row_is_named(games, harm):
    sql(f"UPDATE {harm}")
    with pytest.raises(UnusableDatabaseError, match="game 1 cannot be read"):
        games.load(1)


def test_with_no_folder_to_write_in_play_goes_on_and_catches_up(games, home):
    home.write_text("a file where the folder should be")
    game = Game(Record(PAIR), games)
    move(game)
    assert "games.db" in game.unsaved_because
    home.unlink()
    game.catch_up()
    assert (game.unsaved_because, games.load(1)) == (None, game.record)


@contextmanager
def _without_privileges():
    """The superuser may write anywhere."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(sys.platform == "win32", reason="folder modes are POSIX")
def test_from_a_read_only_folder_a_game_resumes_and_is_saved_once_it_can_be():
    with tempfile.TemporaryDirectory() as name, closing(SavedGames(Path(name, "games.db"))) as games:
        Game(Record(PAIR), games)
        games.close()
        Path(name).chmod(0o555)
        with _without_privileges():
            game = Game(games.load(1), games)
            move(game)
        assert game.unsaved_because
        Path(name).chmod(0o755)
        move(game)
        assert (game.unsaved_because, len(games.load(1).actions)) == (None, 2)


def test_a_game_whose_folder_is_deleted_is_saved_afresh(games, home):
    game = Game(Record(PAIR), games)
    shutil.rmtree(home)
    move(game)
    games.close()
    assert games.load(1) == game.record


def test_a_file_moved_away_during_a_game_does_not_cost_another_game_its_place(games):
    game = Game(Record(PAIR), games)
    games.close()
    database_file().unlink()
    other = stored(games, bot_game("other"))
    move(game)
    assert (games.load(1), games.load(2)) == (other, game.record)


_PLAYER = """
from spite_tui.play.game import Game
from spite_tui.play.record import Record, Setup
from spite_tui.rules.legality import legal_moves
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
games = SavedGames(database_file())
while True:
    game = Game(Record(Setup.hot_seat("Ann", "Sam")), games)
    while game.view.outcome is None:
        game.lift_curtain()
        game.act(legal_moves(game.view)[0])
        print(game.record.id, len(game.record.actions), not game.unsaved_because, flush=True)
"""


def test_processes_killed_at_random_moments_lose_no_action_they_showed(games):
    random = Random(1)
    for _ in range(5):
        players = [subprocess.Popen([sys.executable, "-c", _PLAYER], stdout=subprocess.PIPE, text=True) for _ in "ab"]
        first_lines = [player.stdout.readline() for player in players]
        for player in players:
            time.sleep(random.uniform(0, 0.08))
            player.kill()
        for first, player in zip(first_lines, players, strict=True):
            with player:
                shown = [line.split() for line in (first, *player.stdout) if line.endswith("True\n")]
            for game_id, actions in {int(game_id): int(actions) for game_id, actions, _ in shown}.items():
                assert len(games.load(game_id).actions) >= actions
        games.close()
    assert games.any_played()
