import pytest
from msgspec.structs import replace

from spite_tui.play import game as game_module
from spite_tui.play.client import Obstacle
from spite_tui.play.record import Record
from spite_tui.play.seats import Match, Seat
from spite_tui.play.store import StoreError
from spite_tui.rules.presets import preset_rules
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.statistics import statistics
from tests.support.playouts import bot_game, stored
from tests.support.saving import Sitting
from tests.support.tables import seated

PAIR = seated("Ann", "'); DROP TABLE games;--")


@pytest.fixture
def elsewhere():
    """The same file, as another terminal has it open."""
    return SavedGames(database_file())


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_action_is_saved_and_resumes_to_the_same_game(games, elsewhere, seats):
    setup = seated(
        *["Ann", "Sam", "Ann", "李"][:seats],
        rules=preset_rules("family", seats),
        hints_allowed=False,
    )
    game = Sitting(Record(setup, "saved", match=Match(25, seats)), games)
    for _ in range(6):
        assert game.try_move(0) is None
        assert elsewhere.load(1) == game.record


def test_hints_and_undos_are_saved_with_their_places(games):
    game = Sitting(Record(PAIR), games).move(2)
    game.client.lift_curtain()
    assert game.client.note_hint(game.now.revision) is None
    assert game.move().client.undo() is None
    assert (games.load(1).hinted, games.load(1).undone) == ({2}, {2})


def test_the_second_terminal_to_move_is_told_and_catches_up(games, elsewhere):
    first = Sitting(Record(PAIR), games)
    second = Sitting(elsewhere.load(1), elsewhere)
    first.move()
    assert second.try_move(-2) == Obstacle.MOVED_ELSEWHERE
    assert games.load(1) == first.record == second.record
    second.move()
    assert len(games.load(1).actions) == 2


def test_the_record_stays_whole_across_undo_in_another_terminal(games, elsewhere):
    first = Sitting(Record(PAIR), games).move()
    second = Sitting(elsewhere.load(1), elsewhere)
    assert first.client.undo() is first.try_move(-2) is None
    assert second.try_move() == Obstacle.MOVED_ELSEWHERE
    assert games.load(1).actions == first.record.actions


def test_a_hint_in_one_terminal_does_not_stop_the_other_and_is_not_forgotten(games, elsewhere):
    first = Sitting(Record(PAIR), games)
    second = Sitting(elsewhere.load(1), elsewhere)
    first.client.lift_curtain()
    first.client.note_hint(first.now.revision)
    second.move()
    assert (games.load(1).hints, games.load(1).hinted) == (1, {0})


def test_different_games_at_once_just_work(games, elsewhere):
    for game in (Sitting(Record(PAIR), games), Sitting(Record(PAIR), elsewhere)) * 3:
        game.move()
    assert [(game.id, game.actions) for game in games.summaries()] == [(2, 3), (1, 3)]


def test_a_deal_shown_by_another_game_makes_practice_of_every_game_of_it_not_yet_ended(games):
    ended = Sitting(Record(PAIR, "a"), games).resign()
    under_way = Sitting(Record(PAIR, "b"), games)
    assert [[game.id for game in games.spoiled_by(code)] for code in ("a", " B ", "c")] == [
        [],
        [2],
        [],
    ]
    again = [Sitting(Record(PAIR, code), games) for code in "ab"]
    assert games.spoiled_by("b") == []
    under_way.resign()
    assert [games.load(game.record.id).practice for game in (ended, under_way, *again)] == [
        False,
        True,
        True,
        True,
    ]


def test_an_import_shows_its_deal_and_is_added_once_whatever_the_bot_is_called(games):
    imported = replace(bot_game("shown"), imported=True)
    renamed = replace(
        imported, setup=replace(imported.setup, seats=(Seat("Ann"), Seat("Hal", "casual")))
    )
    before = Sitting(Record(PAIR, "shown"), games)
    assert [games.add_import(record)[1] for record in (imported, imported, renamed)] == [
        True,
        False,
        False,
    ]
    assert games.load(before.record.id).practice
    assert statistics(games.summaries()) == {"counted": [], "hinted": [], "practice": []}


def test_two_imports_at_the_same_moment_add_the_game_once(games, elsewhere, monkeypatch):
    imported = replace(bot_game("shown"), imported=True)
    writing = games.database.writing

    def beaten_to_the_lock():
        elsewhere.add_import(imported)
        return writing()

    monkeypatch.setattr(games.database, "writing", beaten_to_the_lock)
    assert (games.add_import(imported)[1], len(games.summaries())) == (False, 1)


def test_a_match_resumes_between_games_and_its_next_game_is_dealt_once(games, elsewhere):
    first = Sitting(Record(PAIR, match=Match(50)), games).resign()
    assert [game.id for game in games.resumable(9)] == [1]
    here, there = (
        Sitting(first.record.rematch(first.now.view.outcome), store) for store in (games, elsewhere)
    )
    assert here.record == there.record
    assert [(game.id, sum(game.match.points)) for game in games.resumable(9)] == [(2, 20)]


def test_a_decided_match_is_not_offered(games):
    Sitting(Record(PAIR, match=Match(20)), games).resign()
    assert games.resumable(9) == []


def test_an_unfinished_game_keeps_its_secrets(games):
    Sitting(Record(PAIR, "secret"), games)
    assert "secret" not in repr(games.summaries()) + repr(games.summaries()[0].as_json())
    with pytest.raises(StoreError, match="unfinished"):
        games.load_finished(1)


def test_lists_and_statistics_replay_no_game_past_its_first_round(games, monkeypatch):
    stored(games, bot_game("one"))
    Sitting(Record(PAIR), games).move(2)
    monkeypatch.delattr(game_module, "deal")
    assert (len(games.resumable(9)), len(statistics(games.summaries())["counted"])) == (1, 1)


@pytest.mark.parametrize("code", ["a", "b", "c", "d"])
def test_a_summary_tells_whether_a_person_has_moved(games, code):
    game = bot_game(code, ("casual",) * 3)
    first = [step.state.to_move for step in game_module.history(game)].index(0)
    for actions in (first, first + 1):
        stored(games, replace(game, actions=game.actions[:actions]))
    assert [game.person_moved for game in games.summaries()] == [True, False]


def test_a_summary_tells_a_daily_deal_and_a_hosted_game(games):
    stored(games, Record(PAIR, "daily 2026-01-31"))
    stored(games, Record(seated("Ann", "@Sam"), "daily bread"))
    assert [(game.daily, game.hosted) for game in games.summaries()] == [
        (False, True),
        (True, False),
    ]


def test_a_game_that_counts_cannot_be_removed(games):
    Sitting(Record(PAIR), games).move()
    stored(games, bot_game("finished"))
    for game_id, cause in ((1, "is kept"), (2, "is kept"), (3, "no game 3")):
        with pytest.raises(StoreError, match=cause):
            games.remove(game_id)
    assert len(games.summaries()) == 2


@pytest.mark.parametrize("change", [{"imported": True}, {"practice": True}, {"actions": ()}])
def test_a_removed_game_leaves_its_deal_known_and_its_id_unused(games, change):
    games.remove(stored(games, replace(bot_game("gone"), **change)).id)
    assert games.summaries() == []
    again = Sitting(Record(PAIR, "gone"), games).record
    assert (again.id, again.practice) == (2, True)


def test_removing_a_game_of_a_match_ends_the_match_and_wins_no_better_deal(games):
    game = Sitting(Record(PAIR, match=Match(50)), games).resign()
    game.client.next_game()
    games.remove(2)
    assert games.resumable(9) == []
    again = Sitting(games.load(1), games)
    again.client.next_game()
    assert again.record.practice


def test_a_game_removed_while_it_is_open_elsewhere_comes_back_and_still_counts(games, elsewhere):
    game = Sitting(Record(PAIR), games)
    elsewhere.remove(1)
    game.move()
    assert [(game.actions, game.practice) for game in games.summaries()] == [(1, False)]
