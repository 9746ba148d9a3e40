from collections import Counter

import pytest

from spite_tui.rules.actions import Resign
from spite_tui.rules.deal import deal, shuffled
from spite_tui.rules.events import Drew, Ended, Played, Revealed, StackFinished
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.legality import Refusal, Why, legal_moves
from spite_tui.rules.outcome import Ending, Outcome, match_points, match_winner
from spite_tui.rules.reducer import reduce
from spite_tui.rules.view import view
from tests.support.playouts import legal_actions
from tests.support.positions import action, after, attempt, card, heights, pile, position


def kinds(step):
    return [type(event) for event in step.events]


def test_there_are_two_decks_and_no_jokers():
    assert set(Counter(STANDARD.cards).values()) == {2}
    assert len(STANDARD.cards) == 104


def test_the_deal_is_twenty_payoff_cards_and_five_in_hand_with_54_in_the_stock():
    state = deal("any")
    assert [(len(p.payoff), len(p.hand), p.sides) for p in state.players] == [
        (20, 5, ((),) * 4)
    ] * 2
    assert (len(state.stock), state.center) == (54, ((), (), ()))


def test_the_higher_payoff_card_starts_with_ace_low_and_king_high():
    for state in (deal(str(code)) for code in range(200)):
        assert (
            state.players[state.to_move].payoff[-1].rank
            > state.players[1 - state.to_move].payoff[-1].rank
        )
    assert (card("A").rank, card("K").rank) == (1, 13)


def test_on_a_tie_each_payoff_pile_is_shuffled_as_often_as_it_takes():
    state = next(state for state in (deal(str(code)) for code in range(5000)) if state.shuffles > 3)
    cards = shuffled(STANDARD.cards, state.deal_code, 0)
    assert cards[19].rank == cards[39].rank
    assert [sorted(player.payoff) for player in state.players] == [
        sorted(cards[:20]),
        sorted(cards[20:40]),
    ]


@pytest.mark.parametrize("source", ["6", "side2", "payoff"])
def test_hand_side_and_payoff_cards_go_to_the_center_and_the_turn_goes_on(source):
    state = after(
        position("center: 5 - -; hand: 6 Q; sides: | 6d 2; payoff: 6c 3"), f"{source} center1"
    )
    assert (heights(state), state.to_move) == ([6, 0, 0], 0)


def test_an_empty_stack_takes_an_ace_and_any_other_the_next_rank_whatever_the_suit():
    state = position("center: - 5 -; hand: Ac 2d 5c 6d 7h")
    assert heights(after(state, "Ac center1", "2d center1", "6d center2", "7h center2")) == [
        2,
        7,
        0,
    ]
    assert attempt(state, "2d center1") == Refusal(Why.NO_STACK_NEEDS_IT, card("2d"))
    assert attempt(state, "5c center2").why == Why.NO_STACK_NEEDS_IT


def test_a_card_aimed_at_the_wrong_stack_is_not_redirected():
    assert attempt(position("center: 3 5 -; hand: 6"), "6 center1") == Refusal(
        Why.WRONG_STACK, card("6"), 4
    )


@pytest.mark.parametrize(("top", "stands_for"), [("-", 1), ("7", 8), ("J", 12)])
def test_a_king_stands_for_whatever_a_stack_needs_from_ace_to_queen(top, stands_for):
    assert (
        attempt(position(f"center: {top} - -; hand: K 3"), "K center1").events[0].as_rank
        == stands_for
    )


def test_a_king_discarded_on_a_5_is_later_played_as_a_9():
    state = after(position("center: 8 - -; hand: K 3; sides: 5"), "K side1", "2c side1")
    step = attempt(state, "side1 center1")
    assert (step.events[0].card, step.events[0].as_rank) == (card("K"), 9)
    assert step.state.players[0].sides[0] == pile("5")


def test_the_next_payoff_card_is_turned_up():
    step = attempt(position("payoff: A 7 3"), "payoff center2")
    assert step.events[1] == Revealed(0, card("7"), 2)
    assert view(step.state, 1).players[0].payoff_top == card("7")


def test_a_finished_stack_is_shuffled_into_the_stock_at_once():
    state = position("center: J 2 -; hand: Q 4; stock: 2 3")
    done = after(state, "Q center1")
    assert (heights(done), done.to_move) == ([0, 2, 0], 0)
    assert sorted(done.stock) == sorted((*state.stock, *state.center[0], card("Q")))
    assert done.stock != (*state.stock, *state.center[0], card("Q"))


def test_playing_the_last_hand_card_draws_five_and_the_turn_goes_on():
    state = after(position("hand: A; stock: 9 8 7 6 5 4"), "A center1")
    assert (state.players[0].hand, state.stock, state.to_move) == (pile("9 8 7 6 5"), pile("4"), 0)


def test_a_discard_goes_on_any_side_stack_and_the_opponent_draws_up_to_five():
    state = after(position("hand: 9 Q; sides: 2; their hand: 2 3 4; stock: 7 8 9"), "9 side1")
    assert (state.players[0].sides[0], state.to_move, state.turn) == (pile("9 2"), 1, 2)
    assert state.players[1].hand == pile("8 7 4 3 2")


def test_no_card_has_to_be_played_not_even_an_ace():
    assert heights(after(position("hand: A 5; payoff: A 2; sides: A"), "5 side2")) == [0, 0, 0]


def test_discarding_the_last_hand_card_ends_the_turn_and_five_come_next_turn():
    state = after(position("hand: 9"), "9 side1")
    assert (state.players[0].hand, state.to_move) == ((), 1)
    assert len(after(state, "2c side1").players[0].hand) == 5


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("payoff side1", Why.PAYOFF_TO_SIDE),
        ("side1 side2", Why.SIDE_TO_SIDE),
        ("Ad center1", Why.NOT_IN_HAND),  # buried
        ("Ac center1", Why.NOT_IN_HAND),  # the opponent's
        ("Ah side1", Why.NOT_IN_HAND),  # on the center
        ("side2 center1", Why.EMPTY_SIDE_STACK),  # the opponent's second stack is not ours
        ("Q center4", Why.NO_SUCH_STACK),
        ("Q side5", Why.NO_SUCH_STACK),
    ],
)
def test_these_are_never_allowed(move, why):
    state = position("center: - A -; hand: Q; sides: 5 Ad; their hand: Ac; their sides: | Ac")
    assert attempt(state, move).why == why


def test_nobody_moves_out_of_turn_or_after_the_end():
    state = position("payoff: A")
    assert (
        reduce(state, 1, action("2c side1")).why
        == reduce(state, 1, Resign()).why
        == Why.NOT_YOUR_TURN
    )
    assert attempt(after(state, "payoff center1"), "Qh side1").why == Why.GAME_OVER


def test_the_last_payoff_card_wins_at_once_and_scores_the_losers_pile():
    state = after(position("payoff: A; their payoff: 2 3 4 5"), "payoff center1")
    assert state.outcome == Outcome(Ending.PAYOFF_PLAYED, 0, 4)


def test_a_last_payoff_card_that_finishes_a_stack_is_a_win_and_nothing_else():
    step = attempt(position("center: J - -; payoff: Q"), "payoff center1")
    assert (kinds(step), heights(step.state)) == ([Played, Ended], [12, 0, 0])


def test_needing_three_cards_with_two_left_is_a_draw_that_scores_nothing():
    state = after(position("their hand: 2 3; stock: 5 6"), "Qh side1")
    assert state.outcome == Outcome(Ending.STOCK_OUT, None, 0)


def test_taking_the_last_card_is_not_yet_a_draw():
    state = after(position("their hand: 2 3 4; stock: 5 6"), "Qh side1")
    assert (state.stock, state.outcome) == ((), None)


def test_playing_the_last_hand_card_with_an_empty_stock_is_a_draw():
    assert after(position("hand: A; stock:"), "A center1").outcome == Outcome(
        Ending.STOCK_OUT, None, 0
    )


def test_one_play_that_finishes_a_stack_and_empties_the_hand_restocks_before_it_draws():
    step = attempt(position("center: J - -; hand: Q; stock:"), "Q center1")
    assert kinds(step) == [Played, StackFinished, Drew]
    assert (len(step.state.players[0].hand), len(step.state.stock), step.state.outcome) == (
        5,
        7,
        None,
    )


def test_a_player_sees_their_hand_both_tops_all_stacks_and_counts():
    state = position("center: 2 - -; hand: 5; sides: 7 8; their sides: 3 4; their hand: 2 2")
    seen = view(state, 0)
    assert (seen.hand, seen.center, seen.stock) == (pile("5"), state.center, 20)
    assert (seen.opponent.hand_size, seen.opponent.payoff_top, seen.opponent.payoff_left) == (
        2,
        card("Jc"),
        3,
    )
    assert (seen.mover.sides[0], seen.opponent.sides[0]) == (pile("7 8"), pile("3 4"))
    assert view(state, None).hand == ()


def test_resigning_loses_with_the_cards_then_left_and_is_no_move_for_a_bot():
    state = position("payoff: 2 3 4 5 6")
    assert after(state, "resign").outcome == Outcome(Ending.RESIGNED, 1, 5)
    assert set(legal_actions(view(state, 0))) - set(legal_moves(view(state, 0))) == {
        Resign(),
        Resign(0),
    }


def test_the_first_to_reach_or_pass_the_target_wins_a_match():
    games = [
        Outcome(Ending.PAYOFF_PLAYED, 1, 20),
        Outcome(Ending.STOCK_OUT, None, 0),
        Outcome(Ending.RESIGNED, 1, 5),
    ]
    assert match_points(games, 2) == (0, 25)
    assert [match_winner((0, 25), target) for target in (24, 25, 26)] == [1, 1, None]


def test_state_is_frozen_all_the_way_down():
    state = deal("frozen")
    assert hash(state) == hash(deal("frozen"))
    with pytest.raises(AttributeError, match="immutable"):
        state.players[0].hand = ()
