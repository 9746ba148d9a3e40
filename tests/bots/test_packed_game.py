"""The packed simulator, held to the reducer. Its functions are interpreted here."""

from collections import Counter
from random import Random

import numpy as np
from hypothesis import given, settings
from msgspec.structs import replace

from spite_tui.bots.packed import game as packed
from spite_tui.bots.packed.game import HANDS, PAYOFFS, SIDES
from spite_tui.bots.packed.moves import DISCARD, UNDECIDED, final_share
from spite_tui.bots.packed.reading import as_moves, as_steps, read
from spite_tui.bots.packed.rules import pack_rules
from spite_tui.bots.search import Bounds, plan_to, search
from spite_tui.play.game import advance
from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import HOUSE_RULES, STANDARD
from tests.support.packed import as_game, as_rows, rows_of
from tests.support.playouts import any_table, mover_view, seeds
from tests.support.positions import position


def comparable(rows):
    """The two shuffle and draw differently, so only the count of the hidden cards can agree."""
    hidden = Counter(rank for row in rows[:PAYOFFS] for rank in row)
    return list(map(len, rows)), hidden, rows[PAYOFFS:]


def some_leaf(leaves, random, eagerness):
    if random.random() > eagerness:
        return random.choice(leaves)
    return max(leaves, key=lambda leaf: (leaf.kind != DISCARD, leaf.plays, random.random()))


@settings(max_examples=40)
@given(seeds, any_table)
def test_a_whole_game_looks_moves_and_ends_as_it_does_in_the_reducer(seed, table):
    random = Random(seed)
    eagerness = random.choice([0.5, 0.95, 0.95])
    state = deal(str(seed), *table)
    while state.outcome is None:
        view = mover_view(state)
        game = as_game(state)
        context, start = read(view)
        assert packed.look(game) == (context, start)
        tree = search(context, start, Bounds(6, 99, 0))
        leaf = some_leaf(tree.leaves, random, eagerness)
        plan = plan_to(tree, leaf)
        moves = as_moves(view, plan)
        assert as_steps(view, moves)[-1][:2] == leaf[:2]
        for move in moves:
            state = advance(state, move).state
        share = final_share(context, leaf)
        assert (share == UNDECIDED) == (state.outcome is None)
        if state.outcome is None:
            game = packed.make_moves(game, plan)
            assert game[2:] == as_game(state)[2:]
            assert comparable(as_rows(game)) == comparable(rows_of(state))
    for seat in range(game.playing):
        assert packed.share_of(game, seat, share) == state.outcome.share(seat, game.playing)


def test_a_draw_keeps_the_cards_held_and_neighbours_draw_from_opposite_ends():
    state = position("hand: 9 T; their hand: 2 3 4; stock: 5 6 7 8 J Q")
    game = as_game(state)
    for _ in range(2):
        tree = search(*packed.look(game), Bounds(1, 99, 0))
        game = packed.make_moves(game, [tree.leaves[0]])
    stock = rows_of(state)[packed.STOCK]
    mine, theirs = as_rows(game)[HANDS : HANDS + 2]
    assert sorted(mine) == sorted([10, *stock[2:]])
    assert sorted(theirs) == sorted([3, 4, *stock[:2]])


@settings(max_examples=40)
@given(seeds, any_table)
def test_a_deal_has_the_reducer_s_cards_and_piles_and_the_highest_payoff_card_starts(seed, table):
    np.random.seed(seed)
    game = packed.deal(pack_rules(*table))
    rows = as_rows(game)
    real = rows_of(deal("any", *table))
    assert list(map(len, rows)) == list(map(len, real))
    assert sorted(np.concatenate(rows)) == sorted(np.concatenate(real))
    tops = [row[-1] for row in rows[PAYOFFS:SIDES] if row]
    assert tops.pop(game.mover) > max(tops)


def test_every_rule_but_the_scoring_changes_the_packed_rules():
    ignored = set()
    for key, rule in HOUSE_RULES.items():
        each_value = [replace(STANDARD, **{rule.field: value}) for value in rule.values]
        if len({pack_rules(rules, 2) for rules in each_value}) < len(each_value):
            ignored.add(key)
    assert ignored == {"win-bonus", "card-points"}
