import pytest

from spite_tui.play.client import Obstacle
from tests.support.positions import pile
from tests.support.tables import Player, table_at

TABLE = "center: J 4 -; hand: Q 5 9; payoff: A 7 2"


def playing(*moves, who=(), drawing=TABLE):
    table = table_at(drawing, *who)
    return table, Player(table.sit_at_keyboard()).make(*moves)


def hot_seat(*moves):
    return playing(*moves, who=("Ann", "Sam"))[1]


def test_undo_of_a_finished_stack_restores_the_table_and_is_noted():
    table, ann = playing("Q center1")
    assert ann.client.undo() is None
    assert ann.now.view == ann.seen[0].view
    assert (table.record.practice, table.record.undone) == (False, {0})


def test_undo_is_free_back_to_the_last_card_revealed():
    table, ann = playing("payoff center3", "5 center2", "9 side1")
    assert [ann.client.undo() for _ in range(3)] == [None, None, Obstacle.MAKES_PRACTICE]
    assert (len(table.record.actions), table.record.practice) == (1, False)


@pytest.mark.parametrize(("drawing", "move"), [("hand: A", "A center1"), (TABLE, "9 side1")])
async def test_going_back_past_a_refill_or_a_bots_move_makes_practice_for_good(drawing, move):
    table, ann = playing(move, drawing=drawing)
    await table.play_bots()
    later = ann.now.view
    assert ann.client.undo() == Obstacle.MAKES_PRACTICE
    assert ann.client.undo(as_practice=True) is None
    assert ann.now.view == ann.seen[0].view
    assert ann.client.redo() is None
    assert (ann.now.view, ann.now.practice) == (later, True)
    assert ann.client.undo() is None, "it asks only once"


def test_a_hint_on_a_move_that_is_taken_back_stays_noted():
    table, ann = playing("Q center1")
    assert ann.client.note_hint(ann.now.revision) is None
    assert table.record.hinted == {1}
    ann.client.undo()
    assert (table.record.hints, table.record.hinted) == (1, {0})


def test_a_new_move_ends_the_chance_to_redo():
    _, ann = playing("Q center1")
    ann.client.undo()
    assert ann.make("5 center2").client.redo() == Obstacle.NOTHING_TO_REDO


@pytest.mark.parametrize(
    ("third", "why"), [("", Obstacle.GAME_OVER), ("third payoff: 2", Obstacle.RESIGNED)]
)
def test_resigning_cannot_be_taken_back(third, why):
    _, ann = playing("resign", who=("Ann", "casual", "casual")[: 2 + bool(third)], drawing=third)
    assert ann.client.undo(as_practice=True) == why


def test_hot_seat_starts_behind_the_curtain_where_nobody_can_move():
    pair = hot_seat()
    assert (pair.now.curtain_for, pair.now.view.hand) == (0, ())
    assert (
        pair.attempt("9 side1")
        == pair.client.note_hint(pair.now.revision)
        == Obstacle.BEHIND_CURTAIN
    )


def test_a_discard_taken_back_leads_to_the_discarders_curtain():
    pair = hot_seat("5 center2", "9 side1")
    assert pair.client.undo() is None
    assert (pair.now.curtain_for, pair.now.view.hand) == (0, ())
    assert pair.client.undo() == pair.client.redo() == Obstacle.BEHIND_CURTAIN
    pair.client.lift_curtain()
    assert pair.now.view.hand == pile("Q 9")


def test_a_discard_stays_once_the_next_hand_is_seen_or_the_game_is_resumed():
    seen = hot_seat("9 side1")
    seen.client.lift_curtain()
    assert seen.client.undo(as_practice=True) == Obstacle.NOTHING_TO_UNDO
    table, _ = playing("9 side1", who=("Ann", "Sam"))
    assert table.sit_at_keyboard().undo(as_practice=True) == Obstacle.BEHIND_CURTAIN


def test_two_discards_in_a_row_cannot_both_be_taken_back():
    pair = hot_seat("9 side1", "2c side1")
    assert [pair.client.undo(), pair.client.undo()] == [None, Obstacle.BEHIND_CURTAIN]


def test_among_people_undo_never_passes_a_reveal_or_anothers_move():
    assert hot_seat("payoff center3").client.undo(as_practice=True) == Obstacle.CARD_REVEALED
    pair = hot_seat("9 side1", "2c side1")
    pair.client.lift_curtain()
    assert pair.client.undo(as_practice=True) == Obstacle.TURN_PASSED


def test_at_a_hosted_table_a_discard_stays_because_the_next_person_has_seen_their_cards():
    table, ann = playing("5 center2", who=("Ann", "@Sam"))
    assert ann.client.undo() is None
    assert table.sit(1).redo() == Obstacle.NOTHING_TO_REDO
    assert ann.make("9 side1").client.undo(as_practice=True) == Obstacle.TURN_PASSED


def test_a_discard_that_draws_cards_makes_practice_or_between_people_stands():
    ann = Player(table_at(TABLE, refill="after-discard").sit(0)).make("9 side1")
    assert ann.client.undo() == Obstacle.MAKES_PRACTICE
    table = table_at(TABLE, "Ann", "Sam", refill="after-discard")
    both = Player(table.sit_at_keyboard()).make("9 side1")
    assert both.client.undo() == Obstacle.CARD_REVEALED


def test_nobody_takes_back_the_resignation_of_another_seat():
    table = table_at(f"{TABLE}; third payoff: 3; third hand: 4", "Ann", "@Sam", "@Bo")
    ann = Player(table.sit(0)).make("5 center2")
    Player(table.sit(2)).make("resign seat3")
    assert ann.client.undo() == Obstacle.SOMEONE_RESIGNED
    assert ann.make("Q center1").client.undo() is None
    assert ann.now.view.players[2].resigned
