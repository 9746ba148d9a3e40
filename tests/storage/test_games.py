from contextlib import closing
from dataclasses import replace

import pytest

from spite_tui.play import history
from spite_tui.play.game import Game
from spite_tui.play.record import Match, Record, Setup
from spite_tui.play.store import MovedElsewhereError, StoreError
from spite_tui.rules.actions import Resign
from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.legality import legal_moves
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.statistics import statistics
from tests.support.playouts import bot_game, stored

PAIR = Setup.hot_seat("Ann", "'); DROP TABLE games;--")


@pytest.fixture
def elsewhere():
    """The same file, as another terminal has it open."""
    with closing(SavedGames(database_file())) as saved:
        yield saved


def move(game, which=-1):
    game.lift_curtain()
    assert game.act(legal_moves(game.view)[which]) is None


def resign(game):
    game.lift_curtain()
    assert game.act(Resign()) is None


def test_every_action_is_saved_and_resumes_to_the_same_state(games, elsewhere):
    game = Game(Record(replace(PAIR, rules=Rules(7, 4, False), hints_allowed=False), match=Match(25)), games)
    for _ in range(6):
        move(game)
        resumed = Game(elsewhere.load(1), elsewhere)
        assert (resumed.record, resumed._state) == (game.record, game._state)


def test_the_second_terminal_to_move_is_told_and_catches_up(games, elsewhere):
    first = Game(Record(PAIR), games)
    second = Game(elsewhere.load(1), elsewhere)
    move(first)
    with pytest.raises(MovedElsewhereError):
        move(second, -2)
    assert games.load(1) == first.record == second.record
    assert second.behind_curtain
    move(second)
    assert len(games.load(1).actions) == 2


def test_the_record_stays_whole_across_undo_in_another_terminal(games, elsewhere):
    first = Game(Record(PAIR), games)
    move(first)
    second = Game(elsewhere.load(1), elsewhere)
    first.undo()
    move(first, -2)
    with pytest.raises(MovedElsewhereError):
        move(second)
    assert games.load(1).actions == first.record.actions


def test_a_hint_in_one_terminal_does_not_stop_the_other_and_is_not_forgotten(games, elsewhere):
    first = Game(Record(PAIR), games)
    second = Game(elsewhere.load(1), elsewhere)
    first.note_hint()
    move(second)
    assert games.load(1).hints == 1


def test_different_games_at_once_just_work(games, elsewhere):
    both = Game(Record(PAIR), games), Game(Record(PAIR), elsewhere)
    for game in both * 3:
        move(game)
    assert [(game.id, game.actions) for game in games.summaries()] == [(2, 3), (1, 3)]


def test_a_deal_shown_by_another_game_makes_practice_of_every_game_of_it_not_yet_ended(games):
    ended, under_way = Game(Record(PAIR, "a"), games), Game(Record(PAIR, "b"), games)
    resign(ended)
    again = [Game(Record(PAIR, code), games) for code in "ab"]
    resign(under_way)
    assert [games.load(game.record.id).practice for game in (ended, under_way, *again)] == [False, True, True, True]


def test_an_import_shows_its_deal_and_is_added_once(games):
    imported = replace(bot_game("shown"), imported=True)
    before = Game(Record(PAIR, "shown"), games)
    assert [games.add_import(imported)[1] for _ in range(2)] == [True, False]
    assert games.load(before.record.id).practice
    assert statistics(games.summaries()) == {"counted": [], "hinted": [], "practice": []}


def test_a_match_resumes_between_games_and_its_next_game_is_dealt_once(games, elsewhere):
    first = Game(Record(PAIR, match=Match(50)), games)
    resign(first)
    assert [game.id for game in games.resumable(9)] == [1]
    here, there = (Game(first.record.rematch(first.view.outcome), store) for store in (games, elsewhere))
    assert here.record == there.record
    assert [(game.id, sum(game.match.points)) for game in games.resumable(9)] == [(2, 20)]


def test_a_decided_match_is_not_offered(games):
    resign(Game(Record(PAIR, match=Match(20)), games))
    assert games.resumable(9) == []


def test_an_unfinished_game_keeps_its_secrets(games):
    Game(Record(PAIR, "secret"), games)
    assert "secret" not in repr(games.summaries()) + repr(games.summaries()[0].as_json())
    with pytest.raises(StoreError, match="unfinished"):
        games.load_finished(1)


def test_lists_and_statistics_replay_no_game(games, monkeypatch):
    stored(games, bot_game("one"))
    Game(Record(PAIR), games)
    monkeypatch.delattr(history, "deal")
    assert (len(games.resumable(9)), len(statistics(games.summaries())["counted"])) == (1, 1)


def resigned(setup, loser, **flags):
    record = next(record for _ in range(99) if deal((record := Record(setup, **flags)).deal_code).to_move == loser)
    return replace(record, actions=(Resign(),))


def test_statistics_count_by_level_and_by_pair_with_practice_and_hints_apart(games):
    casual, pair = Setup.against("casual", "Ann"), Setup.hot_seat("Sam", "Ann")
    for record in (
        resigned(casual, 1),
        resigned(casual.seats_swapped(), 0),
        resigned(casual, 0),
        resigned(casual, 1, hints=2),
        resigned(casual, 0, practice=True, hints=1),
        resigned(pair, 0),
        resigned(pair.seats_swapped(), 1),
    ):
        stored(games, record)
    tallies = statistics(games.summaries())
    assert {kind: [(tally.title, tally.score) for tally in rows] for kind, rows in tallies.items()} == {
        "counted": [("Against casual", "2 won, 0 drawn, 1 lost"), ("Ann v Sam", "2 won, 0 drawn, 0 lost")],
        "hinted": [("Against casual", "1 won, 0 drawn, 0 lost")],
        "practice": [("Against casual", "0 won, 0 drawn, 1 lost")],
    }
    assert tallies["counted"][0].details == "streak: lost 1 · best: 2 · wins by 20.0 · loses by 20.0"
    assert tallies["counted"][0].bar(9) == ("██████", "", "░░░")
