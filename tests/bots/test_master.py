import numpy as np
import pytest
from hypothesis import given, settings

from spite_tui.bots.levels import choose
from spite_tui.bots.master.features import leaf_inputs
from spite_tui.bots.master.inputs import INPUTS
from spite_tui.bots.master.judgement import (
    FULL_FOCUS,
    prospects,
    seems_to_hoard,
    value,
    weigh,
)
from spite_tui.bots.master.network import SHIPPED, load, outputs, upper_layers
from spite_tui.bots.packed.moves import DISCARD
from spite_tui.bots.packed.position import count
from spite_tui.bots.packed.reading import as_moves, read
from spite_tui.bots.search import WHOLE_TURN, plan_to, search
from spite_tui.play.game import advance
from spite_tui.rules.deal import deal
from tests.bots.recorded import views
from tests.support.playouts import any_table, mover_view, random_game, seeds
from tests.support.positions import WORST, action, position


def weighed_in(view):
    context, start = read(view)
    return context, weigh(load(), context, start, False, FULL_FOCUS, None)


def test_the_weights_are_small_and_hold_no_pickle():
    assert SHIPPED.stat().st_size < 2_000_000
    with np.load(SHIPPED, allow_pickle=False) as saved:
        assert len(saved["first"]) == INPUTS
        assert {saved[name].dtype for name in saved} == {np.dtype(np.int16)}


def test_summing_shared_parts_once_gives_exactly_the_sum_of_all_inputs():
    for view in views("four seats")[::5]:
        context, weighed = weighed_in(view)
        leaves = weighed.tree.leaves
        sums = [load().first[leaf_inputs(context, leaf, True)[0]].sum(axis=0) for leaf in leaves]
        _, _, expected = upper_layers(load(), np.array(sums), True)
        assert np.array_equal(outputs(load(), context, leaves, True, None), expected)


def test_four_in_five_hidden_units_fire_in_a_hundredth_of_the_positions():
    sums = []
    for view in (*views("standard"), *views("quick"), *views("family")):
        context, weighed = weighed_in(view)
        on, _ = leaf_inputs(context, weighed.tree.leaves[weighed.best], False)
        sums.append(load().first[on].sum(axis=0))
    hidden, second, _ = upper_layers(load(), np.array(sums), False)
    for layer in (hidden, second):
        assert np.mean((layer > 0).mean(axis=0) >= 0.01) >= 0.8


def test_a_close_look_at_the_best_positions_finds_the_best_of_all_plans():
    for view in views("standard"):
        context, weighed = weighed_in(view)
        every_plan = search(*read(view), WHOLE_TURN._replace(spares_wilds=True))
        best = max(map(value, prospects(load(), context, every_plan.leaves, False, None)))
        assert max(weighed.values) == pytest.approx(best, abs=0.05)


def assert_no_plan_wastes_a_wild_card(state):
    context, weighed = weighed_in(mover_view(state))
    for leaf in weighed.tree.leaves:
        hand = weighed.tree.nodes[0].position.hand
        for step in plan_to(weighed.tree, leaf):
            if step.kind != DISCARD and step.source == context.rules.wild:
                assert not count(hand, step.target + 1)
            hand = step.position.hand


@settings(max_examples=8)
@given(seeds, any_table)
def test_no_plan_that_master_weighs_spends_a_wild_card_as_a_card_in_hand(seed, table):
    for state, _ in list(random_game(seed, *table))[-2::-20]:
        assert_no_plan_wastes_a_wild_card(state)


def test_nor_does_one_that_it_has_to_dig_for():
    assert_no_plan_wastes_a_wild_card(position(WORST))


@pytest.mark.parametrize(
    ("drawing", "is_weighed"),
    [
        ("hand: 7 2 2; sides: K 4", False),
        ("hand: 7 2 2; sides: K K", False),
        # Only a card from beneath it, at once or later, makes it worth spending.
        ("hand: 7 2 2; sides: K 8", True),
        ("hand: 7 2 2; sides: K 9 | 8", True),
        # The real 7 would empty the hand, and that is another plan.
        ("hand: 7; sides: K 4", True),
    ],
)
def test_a_side_stack_s_wild_card_does_not_stand_in_for_a_card_in_hand(drawing, is_weighed):
    view = mover_view(position(f"center: 6 4 4; payoff: Q 2 3; {drawing}"))
    tree = weighed_in(view)[1].tree
    first_moves = {as_moves(view, plan_to(tree, leaf))[0] for leaf in tree.leaves}
    assert (action("side1 center1") in first_moves) == is_weighed


@pytest.mark.parametrize(("wild", "top_rank"), [("K", "queen"), ("Kj", "king")])
def test_the_real_cards_are_played_and_the_wild_ones_kept(wild, top_rank):
    drawing = f"center: 6 - -; hand: 7 8 9 {wild} {wild}; payoff: T 2 3 4 5 6"
    state = position(drawing, top_rank=top_rank, jokers=True)
    while len(state.players[0].payoff) == 6:
        state = advance(state, choose("master", mover_view(state))).state
    assert len(state.players[0].hand) == 2
    assert all(map(state.rules.is_wild, state.players[0].hand))


@pytest.mark.parametrize("opponent", ["hoarder", "master"])
def test_an_opponent_counts_as_ordinary_until_its_cards_show_a_hoarder(opponent):
    state = deal("suspicion")
    suspected = []
    while state.turn < 30:
        view = mover_view(state)
        if view.to_move == 0:
            suspected.append(seems_to_hoard(load(), read(view)[0]))
        state = advance(state, choose(opponent if view.to_move else "master", view)).state
    assert not any(suspected[:3])
    later = suspected[len(suspected) // 2 :]
    assert (np.mean(later) > 0.5) == (opponent == "hoarder")
