import numpy as np
from hypothesis import given, settings

from spite_tui.bots.master import inputs
from spite_tui.bots.master.features import MOST_INPUTS, leaf_inputs, part_keys
from spite_tui.bots.master.ring import missing_before
from spite_tui.bots.packed.position import count, one
from spite_tui.bots.packed.reading import read
from spite_tui.bots.route import FAR, best_route
from spite_tui.bots.search import Bounds, search
from tests.support.playouts import any_table, mover_view, random_game, seeds
from tests.support.positions import position

GROUPS = {name: group for name, group in vars(inputs).items() if isinstance(group, np.ndarray)}


class NoNegatives:
    """A group that refuses the indexes which numpy would count from the end."""

    def __init__(self, group):
        self.group = group

    def __getitem__(self, index):
        assert np.min(index) >= 0 and np.size(index) == self.group.ndim
        return self.group[index]


def inputs_on(state, every=7):
    context, start = read(mover_view(state))
    for leaf in search(context, start, Bounds(5, 99, 0)).leaves[::every]:
        assert all(0 <= key < 2**63 for key in part_keys(leaf))
        yield leaf_inputs(context, leaf, hoarder=state.turn % 2 == 0)[0]


def groups_of(numbers):
    return {name for name, group in GROUPS.items() if np.isin(group, list(numbers)).any()}


def test_every_value_fits_its_group_at_any_table_and_no_group_is_spare(monkeypatch):
    for name, group in GROUPS.items():
        monkeypatch.setattr(inputs, name, NoNegatives(group))
    used = set()

    @settings(max_examples=25)
    @given(seeds, any_table)
    def check(seed, table):
        for state, _ in list(random_game(seed, *table, resigning=0.005))[-2::-40]:
            for on in inputs_on(state):
                assert len(on) < MOST_INPUTS
                used.update(on)

    check()
    assert groups_of(used) == set(GROUPS)


def test_the_fullest_table_fits_a_row_of_training_examples():
    sides = " | ".join(f"{top} 2 3 4 {'K ' * 9} {top}" for top in "2468")
    seats = "".join(
        f"{whose}sides: {sides}; {whose}payoff: {'9 ' * 30};"
        for whose in ("", "their ", "third ", "fourth ")
    )
    drawing = f"{seats} center: 7 7 8 9 T; hand: A 3 5 7 Q; stock: 2 2"
    state = position(drawing, packs=5, payoff_size=30, forced_aces=True)
    assert 200 < max(map(len, inputs_on(state, every=1))) < MOST_INPUTS


def test_a_position_one_rank_higher_differs_only_in_the_inputs_that_name_a_rank():
    drawings = (
        "center: 2 5 7; hand: 5 9 T; sides: 7 9 | J; payoff: 7 2; their payoff: T 2; "
        "their sides: 4 5 | 9",
        "center: 3 6 8; hand: 6 T J; sides: 8 T | Q; payoff: 8 2; their payoff: J 2; "
        "their sides: 5 6 | T",
    )
    lower, higher = (set(next(inputs_on(position(drawing)))) for drawing in drawings)
    assert groups_of(lower ^ higher) <= {
        "GOAL_BY_FORCED_ACES",
        "THEIR_GOAL_BY_FORCED_ACES",
        "CARDS_TO_FINISH",
        "STOCK_BY_TALLEST",
        "STOCK_BY_CENTER_CARDS",
        "FINISHING_BY_STOCK",
        # A center stack holds every rank from the Ace up.
        "UNSEEN_WILDS",
        "UNSEEN_BEFORE_GOAL",
        "KIND_BY_SHARE_IN_REACH",
        "LACK_BY_OUTS",
        "THEIR_LACK_BY_OUTS",
    }


@given(seeds, any_table)
def test_one_pass_round_the_ring_finds_what_a_route_to_each_rank_would(seed, table):
    for state, _ in list(random_game(seed, *table))[-2::-30]:
        context, (hand, center, sides, _) = read(mover_view(state))
        missing = missing_before(context.rules, center, hand, sides)
        natural = hand % one(context.rules.wild)
        for rank in range(1, context.rules.wild):
            route = best_route(context, center, rank, natural, sides)
            assert min(count(missing, rank), FAR) == route.lack
