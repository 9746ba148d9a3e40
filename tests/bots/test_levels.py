from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from spite_tui.bots.levels import LEVELS, choose
from spite_tui.bots.network import SHIPPED
from spite_tui.play.history import advance
from spite_tui.rules.deal import deal
from spite_tui.rules.legality import legal_moves
from tests.support.playouts import any_rules, mover_view, random_game, reshuffled, seeds
from tests.support.positions import action, heights, position

every_level = pytest.mark.parametrize("level", LEVELS)
strong_levels = pytest.mark.parametrize("level", ["expert", "master"])


def after_turn(level, state):
    while state.outcome is None and state.to_move == 0:
        state = advance(state, choose(level, mover_view(state))).state
    return state


@every_level
@settings(max_examples=8)
@given(seeds, any_rules)
def test_a_move_is_legal_and_does_not_change_when_hidden_cards_are_reshuffled(level, seed, rules):
    for state, _ in list(random_game(seed, rules))[-2::-7]:
        move = choose(level, mover_view(state))
        assert move in legal_moves(mover_view(state))
        assert choose(level, mover_view(reshuffled(state, state.to_move, Random(seed)))) == move


@every_level
@settings(max_examples=4)
@given(seeds, any_rules)
def test_under_any_house_rules_a_level_beats_a_player_who_only_discards(level, seed, rules):
    state = deal(str(seed), rules)
    while state.outcome is None:
        view = mover_view(state)
        state = advance(state, legal_moves(view)[-1] if state.to_move else choose(level, view)).state
    assert len(state.players[0].payoff) <= len(state.players[1].payoff)
    assert state.outcome.winner != 1


@every_level
@pytest.mark.parametrize("drawing", ["center: 2 6 -; payoff: 7; hand: A 3 7 K", "center: J 2 2; payoff: K; hand: Q"])
def test_no_level_misses_a_win_that_is_one_play_away(level, drawing):
    state = position(drawing)
    assert advance(state, choose(level, mover_view(state))).state.outcome.winner == 0


@strong_levels
def test_a_win_through_hand_side_stacks_and_a_king_is_found(level):
    state = position("""
        center: 2 A A
        payoff: Q
        hand: 3 7 K J Qd
        sides: 4 6 T | 5 9 | 2d | Qc
    """)
    assert after_turn(level, state).outcome.winner == 0


@strong_levels
@pytest.mark.parametrize("hand", ["6 9 T Q Qd", "6 6d 2 J J", "6 T"])
def test_with_their_last_payoff_card_a_7_and_a_stack_at_5_no_needless_6_is_played(level, hand):
    state = position(f"center: 5 - -; hand: {hand}; payoff: 4 2 3 8; their payoff: 7")
    assert heights(after_turn(level, state))[0] == 5


def test_the_beginner_does_not_block():
    state = position("center: 5 - -; hand: 6 9 T; payoff: 4 2; their payoff: 7")
    assert choose("beginner", mover_view(state)) == action("6 center1")


@strong_levels
def test_a_king_is_saved_when_it_reaches_nothing(level):
    state = after_turn(
        level, position("center: 2 2 2; hand: K 8 9 T Q; payoff: 7 2 3 4 5 6 8; their payoff: J 2 3 4 5 6")
    )
    assert state.players[0].hand[-1].rank == 13


def test_the_weights_are_small_and_hold_no_pickle():
    assert SHIPPED.stat().st_size < 2_000_000
    with np.load(SHIPPED, allow_pickle=False) as saved:
        assert {saved[name].dtype for name in saved} == {np.dtype(np.int16)}
