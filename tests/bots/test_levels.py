from random import Random
from threading import Event

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from spite_tui.bots import Cancelled
from spite_tui.bots.levels import ARENA_LEVELS, choose, next_moves
from spite_tui.bots.roster import LEVELS
from spite_tui.bots.search import WHOLE_TURN
from spite_tui.play.game import advance
from spite_tui.rules.deal import deal
from spite_tui.rules.legality import legal_moves
from tests.bots.oracle import can_end_safely, can_pay_off
from tests.support.playouts import any_table, mover_view, random_game, reshuffled, seeds
from tests.support.positions import WORST, action, heights, position

every_level = pytest.mark.parametrize("level", ARENA_LEVELS)
vigilant_levels = pytest.mark.parametrize("level", ["casual", "expert", "master"])
strong_levels = pytest.mark.parametrize("level", ["expert", "master"])


def after_turn(level, state):
    seat = state.to_move
    while state.outcome is None and state.to_move == seat:
        state = advance(state, choose(level, mover_view(state))).state
    return state


@every_level
@settings(max_examples=5)
@given(seeds, any_table)
def test_a_move_is_legal_and_does_not_change_when_hidden_cards_are_reshuffled(level, seed, table):
    for state, _ in list(random_game(seed, *table, resigning=0.01))[-2::-13]:
        move = choose(level, mover_view(state))
        assert move in legal_moves(mover_view(state))
        assert choose(level, mover_view(reshuffled(state, state.to_move, Random(seed)))) == move


@pytest.mark.parametrize("level", LEVELS)
@settings(max_examples=3)
@given(seeds, any_table)
def test_at_any_table_a_level_beats_players_who_only_discard(level, seed, table):
    state = deal(str(seed), *table)
    while state.outcome is None:
        view = mover_view(state)
        state = advance(
            state, legal_moves(view)[-1] if state.to_move else choose(level, view)
        ).state
    assert len(state.players[0].payoff) <= len(state.players[1].payoff)
    assert state.outcome.winner in (0, None)


@every_level
@pytest.mark.parametrize(
    "drawing", ["center: 2 6 -; payoff: 7; hand: A 3 7 K", "center: J 2 2; payoff: K; hand: Q"]
)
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


@vigilant_levels
@pytest.mark.parametrize(
    ("drawing", "seat"),
    [
        ("center: 5 - -; hand: 6 9 T; their payoff: 7", 1),
        # Their side stacks finish the route.
        ("center: 3 - -; hand: 4 9 T; their payoff: 7; their sides: 5 K", 1),
        # It is open already, and only five cards in a row close it.
        ("center: 2 9 9; hand: 3 4 5 6 Q; sides: 7; their payoff: 7; their sides: 3 4 | 5 6", 1),
        # Neither a payoff card nor a new hand is worth it.
        ("center: 5 - -; hand: 9 T; payoff: 6 2 3; their payoff: 7", 1),
        ("center: 5 - -; hand: 6; their payoff: 7", 1),
        ("center: 5 - - -; hand: 6 9 T; third payoff: 7", 2),
    ],
)
def test_a_last_payoff_card_is_not_left_within_reach(level, drawing, seat):
    state = after_turn(level, position(drawing))
    assert state.outcome is None and not can_pay_off(state, seat)


@vigilant_levels
def test_the_payoff_card_is_played_when_the_stack_can_be_closed_after_it(level):
    state = after_turn(
        level, position("center: 5 - -; hand: 7 T J; payoff: 6 2 3; their payoff: 7")
    )
    assert len(state.players[0].payoff) == 2 and not can_pay_off(state, 1)


def without_forced_cards(pile):
    """One that is turned up can open a card, and nobody could see that coming."""
    return tuple(card._replace(rank=9) if card.rank <= 2 else card for card in pile)


@vigilant_levels
@settings(max_examples=6)
@given(seeds, any_table)
def test_no_last_payoff_card_is_left_within_reach_when_the_known_cards_can_prevent_it(
    level, seed, table
):
    for state, _ in list(random_game(seed, *table))[-2::-17]:
        seat = mover_view(state).opponent_seats[seed % (len(state.players) - 1)]
        players = []
        for at, player in enumerate(state.players):
            beneath = () if at == seat else without_forced_cards(player.payoff[:1] * 4)
            players.append(replace(player, payoff=beneath + player.payoff[-1:]))
        state = replace(state, players=tuple(players), stock=without_forced_cards(state.stock))
        if can_end_safely(state, seat):
            state = after_turn(level, state)
            assert state.outcome or not can_pay_off(state, seat)


@every_level
@settings(max_examples=4)
@given(seeds, any_table)
def test_moves_decided_together_are_those_that_thinking_again_would_give(level, seed, table):
    for state, _ in list(random_game(seed, *table))[-2::-9]:
        for move in next_moves(level, mover_view(state)):
            assert move == choose(level, mover_view(state))
            state = advance(state, move).state


class SetAfter(Event):
    """An event that turns out to be set once it has been asked that often."""

    def __init__(self, questions):
        super().__init__()
        self.questions = questions

    def is_set(self):
        self.questions -= 1
        return self.questions < 0


@strong_levels
def test_a_long_think_can_be_cancelled_in_the_search_and_in_the_judging(level):
    view = mover_view(position(WORST))
    never = SetAfter(10**6)
    assert choose(level, view, never) == choose(level, view)
    asked = 10**6 - never.questions
    assert asked > WHOLE_TURN.positions
    for questions in (0, asked // 2, asked - 1):
        with pytest.raises(Cancelled):
            choose(level, view, SetAfter(questions))


@vigilant_levels
def test_a_stack_is_finished_before_the_stock_runs_out(level):
    # The stock is this thin only once the side stacks are full.
    state = position("""
        center: 9 2 2; stock: 4 4 4; hand: T J K 5 5d; payoff: 8 2 3; their payoff: 7 2 3 4 5 6
        sides: Q 9 9d 7 | T 8 8d 6 | J 7 6 | A A 2 9
        their sides: 9 6 T 8 J 9 6 8 | 7 Q 9 6 T J 8 7 | 6 Q T 7 9 J 8 | T 5 Q 7 2 J 6
    """)
    assert len(after_turn(level, state).stock) > 3


def test_the_hoarder_keeps_what_leads_nowhere_and_is_in_no_menu():
    assert choose("hoarder", mover_view(position("hand: A 2 3 9 T"))).is_discard
    assert list(LEVELS) == ["beginner", "casual", "expert", "master"]


def test_the_beginner_does_not_block():
    state = position("center: 5 - -; hand: 6 9 T; payoff: 4 2; their payoff: 7")
    assert choose("beginner", mover_view(state)) == action("6 center1")


@strong_levels
def test_a_king_is_saved_when_it_reaches_nothing(level):
    state = after_turn(
        level,
        position(
            "center: 2 2 2; hand: K 8 9 T Q; payoff: 7 2 3 4 5 6 8; their payoff: J 2 3 4 5 6"
        ),
    )
    assert state.players[0].hand[-1].rank == 13


@every_level
def test_when_stacks_run_to_the_king_it_finishes_one_and_only_a_joker_is_wild(level):
    state = position("center: Q - -; payoff: A; hand: K 5", top_rank="king", jokers=True)
    assert after_turn(level, state).outcome.winner == 0
    state = position("center: 3 3 3; payoff: 5; hand: K 9", top_rank="king", jokers=True)
    assert choose(level, mover_view(state)).is_discard
    state = position("center: 3 3 3; payoff: 5; hand: Kj 9", top_rank="king", jokers=True)
    assert after_turn(level, state).outcome.winner == 0


@every_level
def test_a_forced_two_is_played_though_it_opens_their_payoff_card(level):
    state = position("center: A 7 7; hand: 2 9 T; their payoff: 3 4 5", forced_twos=True)
    assert choose(level, mover_view(state)) == action("2 center1")


@vigilant_levels
def test_a_leader_who_draws_after_discarding_keeps_cards_that_the_stock_could_not_replace(level):
    drawing = "center: 3 7 7; hand: 4 9 T Q Qd; stock: 6; payoff: 2 2; their payoff: J 2 3 4 5 6"
    assert after_turn(level, position(drawing, refill="after-discard")).outcome is None
