import pytest

from spite_tui.play.game import Obstacle
from spite_tui.play.record import Match, Record, Setup
from spite_tui.rules.outcome import Ending, Outcome
from tests.support.positions import action, pile, position
from tests.support.sitting import drawn_game

TABLE = "center: J 4 -; hand: Q 5 9; payoff: A 7 2"


def against_bot(*moves, drawing=TABLE):
    game = drawn_game(position(drawing))
    for move in moves:
        assert (game.bot_acts if game.bot_to_move else game.act)(action(move)) is None
    return game


def hot_seat(*moves):
    game = drawn_game(position(TABLE), Setup.hot_seat("Ann", "Sam"))
    for move in moves:
        game.lift_curtain()
        assert game.act(action(move)) is None
    return game


def test_undo_of_a_finished_stack_restores_the_exact_state():
    game = against_bot("Q center1")
    assert game.undo() is None
    assert game._state == position(TABLE)
    assert not game.record.practice


def test_undo_is_free_back_to_the_last_card_revealed():
    game = against_bot("payoff center3", "5 center2", "9 side1")
    assert [game.undo() for _ in range(3)] == [None, None, Obstacle.MAKES_PRACTICE]
    assert (len(game.record.actions), game.record.practice) == (1, False)


@pytest.mark.parametrize(("drawing", "moves"), [("hand: A", ["A center1"]), (TABLE, ["9 side1", "5c center2"])])
def test_going_back_past_a_refill_or_the_bots_move_makes_practice_for_good(drawing, moves):
    game = against_bot(*moves, drawing=drawing)
    later = game._state
    assert game.undo() == Obstacle.MAKES_PRACTICE
    assert game.undo(as_practice=True) is None
    assert game._state == position(drawing)
    assert game.redo() is None
    assert (game._state, game.record.practice) == (later, True)
    assert game.undo() is None, "it asks only once"


def test_a_new_move_ends_the_chance_to_redo():
    game = against_bot("Q center1")
    game.undo()
    game.act(action("5 center2"))
    assert game.redo() == Obstacle.NOTHING_TO_REDO


def test_the_end_cannot_be_taken_back():
    assert against_bot("resign").undo(as_practice=True) == Obstacle.GAME_OVER


def test_hot_seat_starts_behind_the_curtain_where_nobody_can_move():
    game = hot_seat()
    assert (game.behind_curtain, game.view.hand) == (True, ())
    assert game.act(action("9 side1")) is not None


def test_a_discard_taken_back_leads_to_the_discarders_curtain():
    game = hot_seat("5 center2", "9 side1")
    assert game.undo() is None
    assert (game.behind_curtain, game.view.hand, game.view.to_move) == (True, (), 0)
    assert game.undo() == game.redo() == Obstacle.BEHIND_CURTAIN
    game.lift_curtain()
    assert game.view.hand == pile("Q 9")


def test_a_discard_stays_once_the_next_hand_is_seen_or_the_game_is_resumed():
    seen, resumed = hot_seat("9 side1"), hot_seat("9 side1")
    seen.lift_curtain()
    resumed.drop_curtain()
    assert seen.undo(as_practice=True) == resumed.undo(as_practice=True) == Obstacle.HAND_SEEN


def test_two_discards_in_a_row_cannot_both_be_taken_back():
    game = hot_seat("9 side1", "2c side1")
    assert [game.undo(), game.undo()] == [None, Obstacle.HAND_SEEN]


def test_hot_seat_never_goes_back_past_a_reveal():
    assert hot_seat("payoff center3").undo(as_practice=True) == Obstacle.CARD_REVEALED


def test_a_match_goes_on_with_a_new_secret_deal_until_the_target_is_reached():
    first = Record(Setup.against("casual", "Ann"), match=Match(10))
    second = first.rematch(Outcome(Ending.PAYOFF_PLAYED, 1, 6))
    assert (second.match.points, second.match.key) == ((0, 6), first.match.key)
    assert second.deal_code != first.deal_code
    fresh = second.rematch(Outcome(Ending.RESIGNED, 1, 4))
    assert (fresh.match.points, fresh.match.target) == ((0, 0), 10)
    assert fresh.match.key != first.match.key


def test_the_other_seat_swaps_the_players_and_keeps_the_cards():
    record = Record(Setup.against("casual", "Ann"), match=Match(10))
    again = record.again(other_seat=True)
    assert (again.deal_code, again.setup.names, again.setup.human) == (record.deal_code, ("Bot", "Ann"), 1)
    assert (again.practice, again.match) == (True, None)
