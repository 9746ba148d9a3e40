from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from spite_tui.bots.master import inputs
from spite_tui.bots.master.network import load
from spite_tui.bots.packed.rules import pack_rules
from spite_tui.lab.simulation import shipped_network
from spite_tui.lab.training import run, tuning
from spite_tui.lab.training.learning import untrained
from tests.support.playouts import SHORT

pytestmark = pytest.mark.xdist_group("numba")
PLAIN = np.ones(len(tuning.GROUPS))


def test_an_emphasis_changes_its_own_group_alone():
    network = untrained(1)
    emphasis = PLAIN.copy()
    emphasis[0] = 2
    expected = tuning.emphasised(network, PLAIN).first
    expected[inputs.EACH_WILD_HELD] *= 2
    assert np.array_equal(tuning.emphasised(network, emphasis).first, expected)


def test_the_stock_counts_for_more_against_a_hoarder_alone():
    network = untrained(1)
    factors = tuning.emphasised(network, PLAIN).first / network.first
    ordinary, hoarder = inputs.STOCK
    assert np.allclose(factors[ordinary], 1) and np.allclose(factors[hoarder], tuning.STOCK_CARE)


def test_tuning_finds_the_best_emphasis_on_any_number_of_threads(monkeypatch):
    best = np.linspace(0.5, 1.5, len(tuning.GROUPS))

    def duel(_network, emphasis, nudge, _seed):
        return np.square(emphasis - nudge - best).sum() - np.square(emphasis + nudge - best).sum()

    monkeypatch.setattr(tuning, "_duel", duel)
    found = []
    for threads in (1, 2):
        with ThreadPoolExecutor(threads) as pool:
            *_, (played, emphasis) = tuning.tune(None, 6_100, 1, pool)
        found.append(emphasis)
    assert played == 6_100 and np.array_equal(*found)
    assert np.abs(emphasis - best).max() < 0.1


def test_the_better_network_has_the_margin_from_either_seat():
    rules = pack_rules(SHORT, 2)
    good = shipped_network()
    poor = untrained(1)
    assert sum(tuning.margin(good, poor, rules, seed) for seed in range(10)) > 10
    assert sum(tuning.margin(poor, good, rules, seed) for seed in range(10)) < -10


def test_a_run_is_tuned_in_its_weights_and_not_in_its_checkpoint(tmp_path):
    trainee = run.Trainee.begin(1)
    trainee.result = shipped_network()
    trainee.save(tmp_path / run.CHECKPOINT)
    before = (tmp_path / run.CHECKPOINT).read_bytes()
    assert list(run.tune(tmp_path, 4, seed=1, jobs=1)) == [4]
    tuned = load(tmp_path / run.WEIGHTS)
    assert not np.array_equal(tuned.first, load().first)
    assert np.array_equal(tuned.second, load().second)
    assert (tmp_path / run.CHECKPOINT).read_bytes() == before
