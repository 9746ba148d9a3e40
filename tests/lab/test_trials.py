"""Trials and play-outs, interpreted."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from spite_tui.bots.levels import EXPERT
from spite_tui.bots.master.judgement import WIN_GAIN, weigh
from spite_tui.bots.master.network import load
from spite_tui.bots.packed.game import STOCK, look
from spite_tui.bots.packed.moves import DISCARD, PAYOFF
from spite_tui.bots.packed.reading import as_moves, read
from spite_tui.bots.search import plan_to
from spite_tui.lab import playouts
from spite_tui.lab.simulation import HOARDERS_CARD, QUICK_FOCUS, Policy
from spite_tui.lab.training import trials
from spite_tui.lab.training.league import DISCOUNT
from spite_tui.play.game import advance
from tests.support.packed import as_game, as_rows
from tests.support.playouts import any_table, mover_view, random_game, seeds
from tests.support.positions import action, position

DISCARDS_ONLY = "hand: 5 7 9 T Q; sides: 6 | 8 | T | J; payoff: 4 9 9d"
MASTERS = Policy(QUICK_FOCUS, hoarders=False, habits=EXPERT.habits, discount=DISCOUNT)


def weighed_at(state, focus=QUICK_FOCUS):
    context, start = read(mover_view(state))
    return context, weigh(load(), context, start, False, focus, None)


def trial_at(state, policy=MASTERS, game=None):
    np.random.seed(1)
    return trials.trial(load(), policy, game or as_game(state))


@pytest.mark.parametrize(("hoarders", "their_card"), [(False, 1.0), (True, HOARDERS_CARD)])
def test_a_trial_tries_different_plans_and_sees_the_hidden_card_that_loses(hoarders, their_card):
    state = position(f"{DISCARDS_ONLY}; their payoff: 2; their hand: A 9 9d 9h")
    game = as_game(state)
    tried = trial_at(state, MASTERS._replace(hoarders=hoarders), game)
    assert len({leaf.position for leaf, _ in tried}) == trials.PLANS
    for _, outcome in tried:
        assert outcome == pytest.approx((DISCOUNT * (-WIN_GAIN - their_card), 0.0))
    assert as_rows(game) == as_rows(as_game(state))


def after_plan(state, weighed, leaf):
    for move in as_moves(mover_view(state), plan_to(weighed.tree, leaf)):
        state = advance(state, move).state
    return state


@pytest.mark.parametrize("their_goal", ["2", "J"])
def test_a_plan_s_outcome_is_what_the_reducer_gives_at_my_next_decision(their_goal, monkeypatch):
    monkeypatch.setattr(trials, "_WIDE_FOCUS", QUICK_FOCUS._replace(margin=99.0))
    monkeypatch.setattr(trials, "_KIND_BONUS", 99.0)
    # With one rank in the stock, it does not matter which card is drawn.
    start = position(f"""
        center: 3 A -; hand: 5 7 9 T Q; payoff: 4 9 9d; stock: {"8 " * 8}
        their payoff: {their_goal} 7 7d; their hand: 6 9 9 Q
    """)
    game = as_game(start)
    # The simulator counts the hidden cards that it holds, so it must hold the rest of the packs.
    everything = Counter(map(start.rules.rank_of, start.rules.cards))
    rest = everything - Counter(rank for row in as_rows(game) for rank in row)
    game.piles[playouts.OUT_OF_PLAY, : 1 + rest.total()] = [rest.total(), *rest.elements()]
    tried = trial_at(start, game=game)
    for leaf, outcome in tried:
        state = after_plan(start, weighed_at(start, trials._WIDE_FOCUS)[1], leaf)
        while state.to_move:
            _, theirs = weighed_at(state)
            state = after_plan(state, theirs, theirs.tree.leaves[theirs.best])
        _, mine = weighed_at(state)
        lead, chance = mine.prospects[mine.best]
        lost = 3 - len(state.players[1].payoff)
        discount = DISCOUNT if leaf.kind == DISCARD else 1
        assert outcome == pytest.approx((discount * (lead - lost), chance))
    assert {leaf.kind for leaf, _ in tried} == {PAYOFF, DISCARD}


def test_every_plan_meets_the_same_shuffles(monkeypatch):
    monkeypatch.setattr(trials, "play_out", lambda *_: np.random.random())
    assert len({shuffle for _, shuffle in trial_at(position(DISCARDS_ONLY))}) == 1


def test_a_decision_with_too_few_plans_gets_no_trial():
    assert trial_at(position("hand: 5")) == []


@given(seeds, any_table)
def test_a_play_out_deals_the_hidden_cards_anew_and_the_mover_sees_no_change(seed, table):
    for state, _ in list(random_game(seed, *table, resigning=0.01))[-2::-40]:
        view = mover_view(state)
        np.random.seed(seed)
        first, second = (playouts.turned_up(playouts.face_down(view)) for _ in range(2))
        assert look(first) == read(view)
        assert as_rows(first) != as_rows(second)
        assert len(as_rows(first)[STOCK]) == view.stock
        ranks = Counter(rank for row in as_rows(first) for rank in row)
        assert ranks == Counter(map(state.rules.rank_of, state.rules.cards))


def test_play_outs_pair_the_plans_and_find_that_a_win_beats_waiting(monkeypatch):
    monkeypatch.setattr(playouts, "_play_outs", playouts._play_outs.py_func)
    view = mover_view(position("center: 3 - -; hand: 5 9; payoff: 4; their payoff: 4d"))
    plans = [[action("payoff center1")], [action("9 side1")], [action("9 side1")]]
    shares, leads = playouts.play_outs(view, plans, pairs=2, seed=1)
    assert shares.tolist() == [[1, 0, 0]] * 2
    assert leads.tolist() == [[1 + WIN_GAIN, -1 - WIN_GAIN, -1 - WIN_GAIN]] * 2
    view = mover_view(position("hand: 5 9"))
    shares, _ = playouts.play_outs(view, plans[1:], pairs=3, seed=1, turns=1)
    assert np.array_equal(shares[:, 0], shares[:, 1]) and len(set(shares[:, 0])) == 3


def test_half_a_plan_cannot_be_played_out():
    with pytest.raises(ValueError, match="A plan must end"):
        playouts.play_outs(mover_view(position("hand: A 9")), [[action("A center1")]], 1, 1)
