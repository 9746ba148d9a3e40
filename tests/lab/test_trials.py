from random import Random

import numpy as np
import pytest

from spite_tui.bots.levels import ARENA_LEVELS
from spite_tui.bots.network import RACER, load
from spite_tui.bots.reading import as_moves, read
from spite_tui.bots.search import DISCARD, plan_to
from spite_tui.lab import trials
from spite_tui.lab.bare_game import bare_rules
from spite_tui.lab.league import pick_lineup
from spite_tui.lab.lineup import DISCOUNT, options
from spite_tui.play.history import advance
from spite_tui.rules.deal import deal
from tests.support.bare import as_array, rows_of
from tests.support.playouts import mover_view
from tests.support.positions import position

DISCARDS_ONLY = "hand: 5 7 9 T Q; sides: 6 | 8 | T | J; payoff: 4 9 9d"


def lineup_at(state, learners):
    lineup = pick_lineup(Random(1), novice=False)._replace(
        rules=bare_rules(state.rules, 2), learners=learners
    )
    return lineup._replace(habits=ARENA_LEVELS["expert"].habits, kind=RACER, handicap=1.5)


def choice_at(state, lineup):
    context, start = read(mover_view(state))
    return context, options(load(), lineup, state.to_move, context, start)


def trial_at(state, lineup, piles=None):
    np.random.seed(1)
    piles = as_array(rows_of(state)) if piles is None else piles
    return trials.trial(load(), lineup, piles, state.to_move, *choice_at(state, lineup))


@pytest.mark.parametrize(("learners", "their_card"), [(2, 1.0), (1, 1.5)])
def test_a_trial_tries_different_plans_and_sees_the_hidden_card_that_loses_the_game(
    learners, their_card
):
    state = position(f"{DISCARDS_ONLY}; their payoff: 2; their hand: A 9 9d 9h")
    piles = as_array(rows_of(state))
    tried = trial_at(state, lineup_at(state, learners), piles)
    assert len({leaf.position for leaf, _ in tried}) == trials.PLANS
    assert {outcome for _, outcome in tried} == {(DISCOUNT * (-2.0 - their_card), 0.0)}
    assert np.array_equal(piles, as_array(rows_of(state)))


def after_plan(state, choice, leaf):
    for move in as_moves(mover_view(state), plan_to(choice.tree, leaf)):
        state = advance(state, move).state
    return state


def test_a_plan_s_outcome_is_what_the_reducer_gives_at_my_next_decision():
    met = set()
    for code in range(25):
        start = deal(str(code))
        lineup, me = lineup_at(start, 2), start.to_move
        for leaf, outcome in trial_at(start, lineup):
            state = after_plan(start, choice_at(start, lineup)[1], leaf)
            while state.to_move != me:
                _, theirs = choice_at(state, lineup)
                state = after_plan(state, theirs, theirs.tree.leaves[theirs.best])
            _, mine = choice_at(state, lineup)
            lead, chance = mine.prospects[mine.best]
            lost = len(start.players[1 - me].payoff) - len(state.players[1 - me].payoff)
            assert outcome == pytest.approx(
                ((DISCOUNT if leaf.kind == DISCARD else 1) * (lead - lost), chance)
            )
            met.add((leaf.kind == DISCARD, lost > 0))
    assert met == {(True, True), (True, False), (False, False)}


def test_every_plan_meets_the_same_shuffles(monkeypatch):
    monkeypatch.setattr(trials, "_outcome", lambda *_: np.random.random())
    state = position(DISCARDS_ONLY)
    assert len({shuffle for _, shuffle in trial_at(state, lineup_at(state, 2))}) == 1


def test_a_decision_with_too_few_plans_gets_no_trial():
    state = position("hand: 5")
    assert trial_at(state, lineup_at(state, 2)) == []
