import numpy as np
from hypothesis import given, settings

from spite_tui.bots import features, inputs
from spite_tui.bots.reading import read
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


def inputs_on(state):
    context, start = read(mover_view(state))
    for leaf in search(context, start, Bounds(5, 99, 0)).leaves[::7]:
        on = []
        for key in features.part_keys(context, leaf):
            assert 0 <= key < 2**63
            before = len(on)
            features.add_inputs(context, key, on)
            assert len(on) > before
        yield on


def test_the_groups_do_not_overlap_and_the_first_release_s_blocks_are_where_they_were():
    numbers = np.concatenate([group.ravel() for group in GROUPS.values()])
    mine = numbers[numbers < inputs.MY_STACKS] + inputs.MY_STACKS
    assert len({*numbers, *mine}) == len(numbers) + len(mine) and numbers.max() == inputs.INPUTS - 1
    blocks = (
        "LEFT",
        "NEIGHBOUR_HEIGHTS",
        "KIND_BY_HELD",
        "LACK_BY_PASSING_BY_HELD",
        "KIND_BY_GOALS_IN_REACH",
    )
    assert [GROUPS[name].min() for name in blocks] == [800, 1120, 1800, 1920, 2340]


def test_every_value_fits_its_group_at_any_table(monkeypatch):
    for name, group in GROUPS.items():
        monkeypatch.setattr(inputs, name, NoNegatives(group))

    @settings(max_examples=20)
    @given(seeds, any_table)
    def check(seed, table):
        for state, _ in list(random_game(seed, *table, resigning=0.005))[-2::-40]:
            assert all(len(on) < features.MOST_INPUTS for on in inputs_on(state))

    check()


def test_the_fullest_table_fits_a_row_of_training_examples():
    sides = " | ".join(f"{top} 2 3 4 5 6 7 8 9 T J Q K A 2 3" for top in "2345")
    seats = "".join(
        f"{whose}sides: {sides}; {whose}payoff: {'9 ' * 30};"
        for whose in ("", "their ", "third ", "fourth ")
    )
    state = position(
        f"{seats} center: 7 7 8 9 T; hand: A 3 5 7 Q; stock: {'2 ' * 140}", packs=5, payoff_size=30
    )
    assert 200 < max(map(len, inputs_on(state))) < features.MOST_INPUTS
