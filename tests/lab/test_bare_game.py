"""Training's copy of the rules, held to the reducer. Its functions run here as plain Python."""

from collections import Counter
from random import Random

import numpy as np
from hypothesis import given, settings

from spite_tui.bots.reading import as_moves, read
from spite_tui.bots.search import DISCARD, Bounds, plan_to, search
from spite_tui.bots.verdict import UNDECIDED, final_share
from spite_tui.lab import bare_game
from spite_tui.lab.bare_game import HANDS, PAYOFFS, SIDES, STOCK, bare_rules
from spite_tui.play.history import advance
from spite_tui.rules.deal import deal
from tests.support.bare import as_array, rows_of
from tests.support.playouts import any_table, mover_view, seeds


def as_rows(piles):
    return [row[1 : 1 + row[0]] for row in piles.tolist()]


def comparable(rows, shuffled):
    """Hands have no order. After a shuffle, the two sets of rules differ in which hidden card lies where."""
    hidden = [rank for row in rows[:PAYOFFS] for rank in row]
    hands = [] if shuffled else [rows[STOCK], *map(sorted, rows[HANDS:PAYOFFS])]
    return list(map(len, rows)), Counter(hidden), hands, rows[PAYOFFS:]


@settings(max_examples=40)
@given(seeds, any_table)
def test_a_whole_game_looks_moves_and_ends_as_it_does_in_the_reducer(seed, table):
    random, rules, state = Random(seed), bare_rules(*table), deal(str(seed), *table)
    eagerness = random.choice([0.5, 0.95, 0.95])
    while state.outcome is None:
        view, seat, piles = mover_view(state), state.to_move, as_array(rows_of(state))
        context, start = read(view)
        assert bare_game.look(piles, rules, seat, context.center_left) == (context, start)
        tree = search(context, start, Bounds(6, 99, 0))
        eager = max(
            tree.leaves, key=lambda leaf: (leaf.kind != DISCARD, leaf.plays, random.random())
        )
        leaf = eager if random.random() < eagerness else random.choice(tree.leaves)
        plan, shuffles = plan_to(tree, leaf), state.shuffles
        for move in as_moves(view, plan):
            state = advance(state, move).state
        share = final_share(context, leaf)
        assert (share == UNDECIDED) == (state.outcome is None)
        if state.outcome is None:
            for step in plan:
                seat = bare_game.make_move(piles, rules, seat, step)
            shuffled = state.shuffles > shuffles
            assert (seat, comparable(as_rows(piles), shuffled)) == (
                state.to_move,
                comparable(rows_of(state), shuffled),
            )
    expected = [state.outcome.share(at, rules.seats) for at in range(rules.seats)]
    assert bare_game.shares(piles, rules, seat, share) == expected


@settings(max_examples=40)
@given(seeds, any_table)
def test_a_deal_has_the_reducer_s_cards_and_piles_and_the_highest_payoff_card_starts(seed, table):
    np.random.seed(seed)
    piles, first = bare_game.deal(bare_rules(*table))
    rows, real = as_rows(piles), rows_of(deal("any", *table))
    assert list(map(len, rows)) == list(map(len, real))
    assert Counter(rank for row in rows for rank in row) == Counter(
        rank for row in real for rank in row
    )
    tops = [row[-1] for row in rows[PAYOFFS:SIDES] if row]
    assert tops.pop(first) > max(tops)
