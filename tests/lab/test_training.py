from random import Random

import numpy as np
import pytest

from spite_tui.bots.levels import ARENA_LEVELS, INTERPRETED, next_moves
from spite_tui.bots.master.judgement import Prospect, weigh
from spite_tui.bots.master.network import load, save
from spite_tui.bots.packed.moves import DISCARD, PAYOFF
from spite_tui.bots.packed.reading import read
from spite_tui.bots.packed.rules import pack_rules
from spite_tui.lab import LabError
from spite_tui.lab.arena.games import play_deal
from spite_tui.lab.fast import COMPILED, by_network
from spite_tui.lab.simulation import QUICK_FOCUS, shipped_network
from spite_tui.lab.training import run, selfplay
from spite_tui.lab.training.examples import joined
from spite_tui.lab.training.league import DISCOUNT, pick_lineup
from spite_tui.lab.training.learning import Batch, learn, learn_to_suspect, no_squares, untrained
from spite_tui.lab.training.trials import PLANS
from spite_tui.rules.house_rules import SEAT_COUNTS, STANDARD
from spite_tui.rules.presets import PRESETS, preset_rules
from tests.support.playouts import SHORT, mover_view, random_game

# One process pays for compiling.
pytestmark = pytest.mark.xdist_group("numba")


def player(file):
    planners = INTERPRETED._replace(by_network=lambda *turn: by_network(load(file), *turn))
    return lambda view: next_moves("master", view, planners)


def test_a_tiny_run_learns_to_beat_the_network_it_began_with(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ROUND", 100)
    assert [games for games, _ in run.train(tmp_path, 200, seed=3, jobs=1)] == [100, 200]
    save(untrained(3), tmp_path / "untrained.npz")
    players = [player(tmp_path / run.WEIGHTS), player(tmp_path / "untrained.npz")]
    winners = [
        winner for deal in range(10) for winner in play_deal(str(deal), SHORT, players)[0].winners
    ]
    assert winners.count(0) >= 2 * winners.count(1) + 4


def test_a_resumed_run_on_two_threads_gives_the_weights_of_an_unbroken_one(tmp_path, monkeypatch):
    for name in ("ROUND", "NOVICE_GAMES", "TRIALS_FROM"):
        monkeypatch.setattr(run, name, 5)
    list(run.train(tmp_path / "whole", 10, seed=3, jobs=1))
    for games in (5, 10):
        list(run.train(tmp_path / "resumed", games, seed=3, jobs=2))
    whole, resumed = (
        run.Trainee.resume(tmp_path / name / "checkpoint.npz", 3).layers()
        for name in ("whole", "resumed")
    )
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    assert not np.array_equal(whole["result_first"], untrained(3).first)
    with pytest.raises(LabError, match="begun with seed 3"):
        list(run.train(tmp_path / "whole", 15, seed=4, jobs=1))


@pytest.mark.parametrize("is_numpy_s", [False, True])
def test_a_file_that_is_no_checkpoint_of_this_version_is_named_and_left_alone(tmp_path, is_numpy_s):
    checkpoint = tmp_path / "checkpoint.npz"
    checkpoint.write_text("notes")
    if is_numpy_s:
        np.savez(checkpoint, run=np.array([1, 500]), learner_first=np.zeros((3419, 128)))
    before = checkpoint.read_bytes()
    with pytest.raises(LabError, match="is not a training checkpoint"):
        list(run.train(tmp_path, 1, seed=1, jobs=1))
    assert checkpoint.read_bytes() == before


def lineup_of(*, hoarders=False, **changes):
    usual = pick_lineup(Random(1), novice=False, trial_share=0.1)
    usual = usual._replace(rules=pack_rules(STANDARD, 2), opening=0)
    return usual._replace(policy=usual.policy._replace(hoarders=hoarders), **changes)


def test_without_its_exploring_training_plays_the_plan_that_master_does(monkeypatch):
    monkeypatch.setattr(np.random, "random", lambda: 0.5)
    for state, _ in list(random_game(5))[:-1:15]:
        context, start = read(mover_view(state))
        weighed = weigh(load(), context, start, False, QUICK_FOCUS, None)
        assert selfplay.explore(context, weighed) == weighed.best


def test_a_return_counts_the_payoff_cards_to_come_and_undoes_the_cost_of_exploring():
    even = Prospect(0.0, 0.5)
    poor = Prospect(-1.0, 0.4)
    choices = [
        selfplay.Valued(0, DISCARD, even, even),
        selfplay.Valued(1, PAYOFF, even, even),
        selfplay.Valued(1, DISCARD, even, even),
        selfplay.Valued(0, PAYOFF, poor, even),
    ]
    ends = [Prospect(2.0, 1.0), Prospect(-2.0, 0.0)]
    first, last = selfplay.returns(choices, ends, lineup_of(hoarders=True).policy, 1.5)
    assert last == ends[0]
    lead = selfplay.TRACE_LEAD_AGAINST_HOARDER * (2.0 + 1 - poor.lead)
    chance = 0.5 + selfplay.TRACE_CHANCE * (1.0 - poor.chance)
    assert first == pytest.approx(((lead - 1.5) * DISCOUNT, chance))


def test_nothing_is_learned_from_an_odd_opening_itself():
    played, tried = selfplay.play_game(shipped_network(), lineup_of(opening=10**6))
    assert len(played.sizes) == len(tried.sizes) == 0


def after_learning(examples, batch, network=None):
    network = network or shipped_network()
    learn(network, no_squares(network), examples, batch, 0.001)
    return network


@pytest.mark.parametrize("hoarders", [False, True])
def test_a_game_against_a_hoarder_raises_suspicion_and_any_other_lowers_it(hoarders):
    played, _ = selfplay.play_game(shipped_network(), lineup_of(hoarders=hoarders))
    suspicion = np.zeros_like(shipped_network().suspicion)
    learn_to_suspect(suspicion, played, np.arange(len(played.sizes)))
    assert set(np.sign(suspicion)) == {0, 1 if hoarders else -1}


@pytest.mark.parametrize("hoarders", [False, True])
def test_a_game_teaches_only_the_upper_layers_for_its_kind_of_opponent(hoarders):
    played, _ = selfplay.play_game(shipped_network(), lineup_of(hoarders=hoarders))
    network = after_learning(played, Batch(hoarders, np.arange(len(played.sizes)), np.arange(0)))
    changed = (network.second != shipped_network().second).any(axis=(1, 2))
    assert changed.tolist() == [not hoarders, hoarders]


def test_luck_that_the_plans_of_a_trial_share_teaches_nothing():
    played, tried = selfplay.play_game(shipped_network(), lineup_of())
    rows = len(played.sizes)
    batch = Batch(False, np.arange(1), np.arange(rows, rows + len(tried.sizes), PLANS))
    usual = after_learning(joined([played, tried]), batch)
    lucky = after_learning(joined([played, tried._replace(targets=tried.targets + 3)]), batch)
    learned = np.abs(usual.first - shipped_network().first).max()
    assert np.abs(lucky.first - usual.first).max() < learned / 100


def test_a_unit_that_never_fires_is_nudged_back():
    played, _ = selfplay.play_game(shipped_network(), lineup_of())
    network = shipped_network()
    network.second_bias[0, 0] = -9
    network.last[0, :, 0] = 0
    after_learning(played, Batch(False, np.arange(len(played.sizes)), np.arange(0)), network)
    assert network.second_bias[0, 0] > -9 + 0.001


def test_the_league_is_mostly_standard_self_play_and_has_every_preset_at_every_table():
    random = Random(1)
    lineups = [pick_lineup(random, novice=False, trial_share=0.1) for _ in range(6000)]
    tables = {
        pack_rules(preset_rules(preset, seats), seats)
        for preset in PRESETS
        for seats in SEAT_COUNTS
    }
    assert tables < {lineup.rules for lineup in lineups}
    assert any(lineup.rules.draws_after_discard for lineup in lineups)
    standard = pack_rules(STANDARD, 2)
    usual = [each for each in lineups if each.rules == standard and not each.policy.hoarders]
    assert len(usual) > len(lineups) / 2


@pytest.mark.parametrize(("preset", "seats"), [("standard", 2), ("to-king", 3), ("long", 4)])
def test_compiled_levels_choose_the_moves_of_the_interpreted_ones(preset, seats):
    for state, _ in list(random_game(5, preset_rules(preset, seats), seats))[:-1:19]:
        view = mover_view(state)
        for level in ARENA_LEVELS:
            assert next_moves(level, view, COMPILED) == next_moves(level, view)
