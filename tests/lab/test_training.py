import numpy as np
import pytest

from spite_tui.bots.judgement import plan_by_network
from spite_tui.bots.levels import LEVELS, PLAIN, Planners, choose
from spite_tui.bots.network import load, save
from spite_tui.lab import LabError, training
from spite_tui.lab.arena import play_deal
from spite_tui.lab.fast import COMPILED
from spite_tui.lab.learning import untrained
from spite_tui.rules.house_rules import STANDARD
from tests.support.playouts import mover_view, random_game

# One process pays for compiling.
pytestmark = pytest.mark.xdist_group("numba")


def player(file):
    planners = Planners(PLAIN.by_thumb, lambda *turn: plan_by_network(load(file), *turn))
    return lambda view: choose("master", view, planners)


def test_a_tiny_run_learns_to_beat_the_network_it_began_with(tmp_path):
    assert [games for games, _ in training.train(tmp_path, 1000, seed=3, jobs=1)] == [500, 1000]
    save(untrained(3), tmp_path / "untrained.npz")
    players = [player(tmp_path / "master.npz"), player(tmp_path / "untrained.npz")]
    shares = [share for deal in range(6) for share in play_deal(str(deal), STANDARD, players).shares]
    assert np.mean(shares) >= 0.75


def test_a_resumed_run_on_two_threads_gives_the_weights_of_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 100)
    list(training.train(tmp_path / "whole", 200, seed=3, jobs=1))
    for games in (100, 200):
        list(training.train(tmp_path / "resumed", games, seed=3, jobs=2))
    whole, resumed = (load(tmp_path / name / "master.npz") for name in ("whole", "resumed"))
    assert all(map(np.array_equal, whole, resumed))
    with pytest.raises(LabError, match="begun with seed 3"):
        list(training.train(tmp_path / "whole", 300, seed=4, jobs=1))


def test_compiled_levels_choose_the_moves_of_the_plain_ones():
    for state, _ in list(random_game(5))[:-1:3]:
        for level in LEVELS:
            assert choose(level, mover_view(state), COMPILED) == choose(level, mover_view(state))
