"""What keeps a full club quick. How quick it is belongs to `make bench-club`."""

import asyncio
import shutil
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from spite_tui.play.store import StoreError
from spite_tui.storage.club.busy_database import BusyDatabase
from spite_tui.storage.database import Database
from spite_tui.storage.games import SavedGames
from spite_tui.ui import strain
from spite_tui.ui.guest.sweeper import Sweeper
from tests.support.profiles import until


@pytest.fixture
def busy(tmp_path):
    with closing(BusyDatabase(tmp_path / "club.db")) as database:
        SavedGames(database).keep_note("word", "first")
        yield database


def word(database):
    return SavedGames(database).note("word")


def test_one_connection_serves_for_writing_and_reading(busy):
    with busy.writing() as first:
        first.execute("UPDATE notes SET value = 'second'")
    with busy.reading() as second:
        assert second is first
    assert word(Database(busy.file)) == "second"


def test_an_unfinished_transaction_is_neither_seen_nor_kept(busy):
    def fail_halfway():
        with busy.writing() as connection:
            connection.execute("UPDATE notes SET value = 'second'")
            assert word(busy) == "first"
            raise StoreError("halfway")

    with pytest.raises(StoreError, match="halfway"):
        fail_halfway()
    assert word(busy) == "first"


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be replaced")
def test_it_meets_the_file_as_it_is(busy, tmp_path):
    other = shutil.copy(busy.file, tmp_path / "other")
    SavedGames(other).keep_note("word", "moved in")
    other.replace(busy.file)
    assert word(busy) == "moved in"
    busy.file.write_text("ruined" * 100)
    with pytest.raises(StoreError, match="is damaged"):
        word(busy)


def test_strain_comes_at_a_third_of_a_core_and_goes_at_half_that(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 2 * len(spent), thread_time=lambda: 2 * sum(spent))
    spent = []
    monkeypatch.setattr(strain, "time", clock)
    gauge = strain.Gauge()
    for share, is_strained in ((0.25, False), (0.4, True), (0.25, True), (0.1, False)):
        spent.append(share)
        assert gauge.is_strained() == is_strained


async def test_a_members_cards_stop_flying_under_strain(club, monkeypatch):
    ann = await club.enter_screen("Ann")
    await ann.press("n", "d")
    await until(lambda: ann.at_table)
    monkeypatch.setattr(strain.Gauge, "is_strained", lambda _: False)
    assert ann.app.screen.stage
    monkeypatch.setattr(strain.Gauge, "is_strained", lambda _: True)
    assert ann.app.screen.stage is None


async def test_a_crowd_is_not_stopped_for_each_who_leaves(monkeypatch):
    collections = []
    sweeper = Sweeper()
    with monkeypatch.context() as patch, ExitStack() as crowd:
        patch.setattr(asyncio.get_running_loop(), "call_later", lambda *_: collections.append(1))
        for _ in range(60):
            crowd.enter_context(sweeper.visit())
        for _ in range(40):
            with sweeper.visit():
                pass
        assert len(collections) == 2
