"""The next game, chat and missed results at a hosted table, across restarts of its host."""

import pytest

from spite_tui.play import series as series_module
from spite_tui.play.client import Obstacle
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.rules.outcome import Ending
from spite_tui.storage import series as saved_series
from spite_tui.words.news import story
from tests.support.playouts import SHORT
from tests.support.saving import sql
from tests.support.tables import Player, seated


@pytest.fixture
def table(games):
    return Table(Record(seated("@Ann", "@Sam"), series_id="weekly"), games)


def restarted(table, games):
    return Table(games.latest_of_series(table.record), games)


def resign(player):
    assert player.client.resign(player.now.revision) is None


def test_the_next_game_waits_for_someone_who_is_away(table):
    ann = Player(table.sit(0))
    resign(ann)
    ann.client.next_game()
    assert (ann.now.over, ann.now.awaited) == (True, [1])
    sam = Player(table.sit(1))
    assert (sam.now.over, sam.now.ready) == (True, {0})
    sam.client.next_game()
    assert (ann.now.over, ann.now.ready) == (False, set())


def test_a_request_outlasts_a_dropped_link_and_a_restart(table, games):
    ann = Player(table.sit(0))
    resign(ann)
    ann.client.next_game()
    ann.client.leave()
    sam = Player(restarted(table, games).sit(1))
    assert sam.now.ready == {0}
    sam.client.next_game()
    assert not sam.now.over


def test_a_request_can_be_withdrawn(table, games):
    ann = Player(table.sit(0))
    resign(ann)
    ann.client.next_game()
    ann.client.withdraw_request()
    sam = Player(restarted(table, games).sit(1))
    sam.client.next_game()
    assert (sam.now.over, sam.now.awaited) == (True, [0])


def test_the_host_goes_on_only_after_a_game_has_ended(table):
    assert not table.deal_next_game()
    resign(Player(table.sit(0)))
    assert table.deal_next_game()
    assert (table.record.id, table.public_view.outcome) == (2, None)


def test_whoever_was_away_is_owed_every_result_until_it_is_seen(table, games):
    ann = Player(table.sit(0))
    for _ in range(2):
        resign(ann)
        ann.client.mark_result_seen(ann.now.deal_code)
        table.deal_next_game()
    assert ann.now.missed_results == 0
    sam = Player(restarted(table, games).sit(1))
    first, second = sam.client.missed_results()
    assert (sam.now.missed_results, first.game.id, second.game.id) == (2, 1, 2)
    assert (first.update.view.outcome.winner, first.update.view.seat) == (1, 1)
    sam.client.mark_result_seen(first.game.deal_code)
    sam = Player(restarted(table, games).sit(1))
    assert [result.game.id for result in sam.client.missed_results()] == [2]


def test_the_game_under_way_is_never_among_the_missed_results(table):
    sam = Player(table.sit(1))
    assert (sam.client.missed_results(), sam.now.missed_results) == ([], 0)
    assert table.record.deal_code not in repr(sam.now)


def test_chat_is_kept_and_stays_unread_until_it_is_shown(table, games):
    ann = Player(table.sit(0))
    ann.client.say("hello")
    ann.client.say("anyone?")
    assert ann.now.unread == ()
    sam = Player(restarted(table, games).sit(1))
    assert [line.text for line in sam.now.unread] == ["hello", "anyone?"]
    sam.client.mark_chat_read(sam.now.unread[0].number)
    sam = Player(restarted(table, games).sit(1))
    assert ([line.text for line in sam.now.unread], len(sam.now.chat)) == (["anyone?"], 2)


def test_only_the_latest_chat_is_kept(table, games, monkeypatch):
    monkeypatch.setattr(series_module, "CHAT_KEPT", 3)
    monkeypatch.setattr(saved_series, "CHAT_KEPT", 3)
    ann = table.sit(0)
    for line in "abcde":
        ann.say(line)
    sam = Player(restarted(table, games).sit(1))
    assert [line.text for line in sam.now.unread] == ["c", "d", "e"]


@pytest.mark.parametrize(
    "damage", ["UPDATE chat SET seat = 7", "UPDATE series_seats SET notes = '{\"chat_read\": []}'"]
)
def test_damaged_chat_or_marks_do_not_keep_the_game_shut(table, games, damage):
    table.sit(0).say("hello")
    sql(damage)
    sam = Player(restarted(table, games).sit(1))
    assert all(line.seat == 0 for line in sam.now.chat)
    assert not sam.now.over


def test_chat_that_could_not_be_saved_is_saved_later(table, games, monkeypatch):
    def fail(*_):
        raise StoreError("disk full")

    ann = Player(table.sit(0))
    with monkeypatch.context() as full_disk:
        full_disk.setattr(games.series, "save", fail)
        ann.client.say("hello")
        assert (table.unsaved_because, len(ann.now.chat)) == ("disk full", 1)
    table.retry_save()
    assert table.unsaved_because is None
    assert Player(restarted(table, games).sit(1)).now.chat == ann.now.chat


async def test_a_promised_resignation_outlasts_a_restart(table, games):
    waiting = 1 - table.public_view.to_move
    table.resign_when_due(waiting)
    table = restarted(table, games)
    mover = Player(table.sit(1 - waiting))
    mover.make(f"{mover.now.view.hand[0]} side1")
    await table.play_bots()
    assert (mover.now.view.outcome.ending, mover.now.view.outcome.winner) == (
        Ending.RESIGNED,
        1 - waiting,
    )


async def test_a_guest_who_was_resigned_is_not_told_that_they_resigned(table, games):
    away = table.public_view.to_move
    table.resign_when_due(away)
    await table.play_bots()
    for _ in range(2):
        table = restarted(table, games)
        back = Player(table.sit(away)).now
        assert "your seat was resigned" in story(back.view, back.log, back.voice)
    table.deal_next_game()
    guest = Player(table.sit(away))
    [(missed, _)] = guest.client.missed_results()
    assert "your seat was resigned" in story(missed.view, missed.log, missed.voice)
    resign(guest)
    assert story(guest.now.view, guest.now.log, guest.now.voice).startswith("You resigned.")


def test_a_seat_resigns_at_once_while_it_waits_for_anothers_turn(table, games):
    waiting = Player(table.sit(1 - table.public_view.to_move))
    asked_at = waiting.now.revision
    mover = Player(table.sit(table.public_view.to_move))
    resign(waiting)
    assert mover.now.view.outcome.winner == mover.now.view.seat
    assert restarted(table, games).public_view.outcome == mover.now.view.outcome
    table.deal_next_game()
    assert waiting.client.resign(asked_at) == Obstacle.STALE, "that was about the last game"


def test_a_game_is_not_numbered_ahead_of_one_that_is_still_unsaved(games, monkeypatch):
    def fail(*_):
        raise StoreError("disk full")

    with monkeypatch.context() as full_disk:
        full_disk.setattr(games, "save", fail)
        table = Table(Record(seated("Ann", "casual", rules=SHORT), "first"), games)
        ann = Player(table.sit(0))
        resign(ann)
        ann.client.next_game()
    resign(ann)
    table.retry_save()
    assert (games.load(1).deal_code, table.record.id, table.unsaved_because) == ("first", 2, None)
