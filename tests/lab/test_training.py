from random import Random

import numpy as np
import pytest

from spite_tui.bots.judgement import Prospect, plan_by_network
from spite_tui.bots.levels import ARENA_LEVELS, PLAIN, next_moves
from spite_tui.bots.network import HOARDER, RACER, SHIPPED, load, save
from spite_tui.bots.reading import read
from spite_tui.bots.search import DISCARD, PAYOFF, plan_to
from spite_tui.lab import LabError, selfplay, training
from spite_tui.lab.arena import play_deal
from spite_tui.lab.bare_game import bare_rules
from spite_tui.lab.fast import COMPILED, by_network
from spite_tui.lab.league import SEARCH, pick_lineup
from spite_tui.lab.learning import learn
from spite_tui.lab.lineup import DISCOUNT, options
from spite_tui.lab.starting import taken_up, untrained
from spite_tui.lab.trials import PLANS
from spite_tui.rules.house_rules import SEAT_COUNTS, STANDARD
from spite_tui.rules.presets import PRESETS, preset_rules
from tests.support.playouts import mover_view, random_game

# One process pays for compiling.
pytestmark = pytest.mark.xdist_group("numba")

UPPER = "second", "second_bias", "last", "last_bias"


def views(seats, every):
    return [
        mover_view(state)
        for state, _ in list(random_game(5, preset_rules("family", seats), seats))[:-1:every]
    ]


def player(file):
    planners = PLAIN._replace(by_network=lambda *turn: by_network(load(file), *turn))
    return lambda view: next_moves("master", view, planners)


def test_a_tiny_run_learns_to_beat_the_network_it_began_with(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 200)
    assert [games for games, _ in training.train(tmp_path, 400, seed=3, jobs=1)] == [200, 400]
    save(untrained(3), tmp_path / "untrained.npz")
    players = [player(tmp_path / "master.npz"), player(tmp_path / "untrained.npz")]
    winners = [
        winner for deal in range(10) for winner in play_deal(str(deal), STANDARD, players).winners
    ]
    assert winners.count(0) >= 4 * winners.count(1) + 4


def test_a_resumed_run_on_two_threads_gives_the_weights_of_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 20)
    list(training.train(tmp_path / "whole", 40, seed=3, jobs=1, start=SHIPPED))
    for games in (20, 40):
        list(training.train(tmp_path / "resumed", games, seed=3, jobs=2, start=SHIPPED))
    whole, resumed = (
        training.Trainee.resume(tmp_path / name / "checkpoint.npz", 3)
        for name in ("whole", "resumed")
    )
    assert all(
        map(np.array_equal, (*whole.learner, *whole.average), (*resumed.learner, *resumed.average))
    )
    assert not np.array_equal(whole.average.first, load().first)
    with pytest.raises(LabError, match="begun with seed 3"):
        list(training.train(tmp_path / "whole", 60, seed=4, jobs=1))


def test_files_that_are_not_weights_or_a_checkpoint_are_named_and_left_alone(tmp_path):
    checkpoint = tmp_path / "checkpoint.npz"
    checkpoint.write_text("notes")
    with pytest.raises(LabError, match="is not a training checkpoint"):
        list(training.train(tmp_path, 1, seed=1, jobs=1))
    with pytest.raises(LabError, match="does not hold weights"):
        list(training.train(tmp_path / "new", 1, seed=1, jobs=1, start=checkpoint))
    assert checkpoint.read_text() == "notes"


def layers_of_an_earlier_release():
    """Fewer inputs, one set of upper layers and no suspicion, as whole numbers."""
    with np.load(SHIPPED) as saved:
        return {"first": saved["first"][:2340]} | {name: saved[name][RACER] for name in UPPER}


def test_weights_of_an_earlier_release_are_taken_up_unchanged_for_each_kind_of_opponent(tmp_path):
    np.savez(tmp_path / "old.npz", **layers_of_an_earlier_release())
    net, taken = load(), training.Trainee.begin(1, tmp_path / "old.npz").learner
    assert (
        taken.first.shape == net.first.shape
        and not taken.first[2340:].any()
        and not taken.suspicion.any()
    )
    assert np.array_equal(taken.first[:2340], net.first[:2340])
    assert all((getattr(taken, name) == getattr(net, name)[RACER]).all() for name in UPPER)


def test_a_checkpoint_of_release_2_0_resumes(tmp_path):
    old = layers_of_an_earlier_release()
    parts = {"learner": 1, "average": 2, "origin": 3}
    layers = {
        f"{who}_{name}": layer / part for who, part in parts.items() for name, layer in old.items()
    }
    np.savez(tmp_path / "checkpoint.npz", run=np.array([7, 500, 250_000]), **layers)
    trainee = training.Trainee.resume(tmp_path / "checkpoint.npz", 7)
    assert trainee.games == 500
    assert (trainee.learner.last == old["last"]).all() and (
        trainee.average.last == old["last"] / 2
    ).all()


def lineup_of(seats=2, **changes):
    usual = pick_lineup(Random(1), novice=False)._replace(
        rules=bare_rules(preset_rules("standard", seats), seats)
    )
    return usual._replace(**{"learners": 1, "kind": RACER, "handicap": 1.0} | changes)


@pytest.mark.parametrize("kind", [RACER, HOARDER])
@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_without_its_exploring_training_plays_the_plan_that_master_does_whoever_it_faces(
    seats, kind, monkeypatch
):
    monkeypatch.setattr(np.random, "random", lambda: 0.5)
    for view in views(seats, 15):
        context, start = read(view)
        choice = options(load(), lineup_of(seats, kind=kind), 0, context, start)
        plan = plan_to(choice.tree, choice.tree.leaves[selfplay._explore(context, choice)])
        assert plan == plan_by_network(load(), context, start, SEARCH, None).plan


@pytest.mark.parametrize(("learners", "their_card"), [(2, 1.0), (1, 1.5)])
def test_a_weaker_player_s_payoff_card_counts_for_more(learners, their_card):
    # Seat 0 discards, seat 1 plays a payoff card and discards, and the game is won.
    guess = Prospect(0.0, 0.5)
    decisions = [
        selfplay._Decision(*made, guess, guess)
        for made in ((0, DISCARD), (1, PAYOFF), (1, DISCARD))
    ]
    ends = [Prospect(2.0, 1.0), Prospect(-2.0, 0.0)]
    targets = selfplay._returns(decisions, ends, lineup_of(learners=learners, handicap=1.5))
    assert targets[0] == pytest.approx(((2.0 - their_card) * DISCOUNT, 1.0))


@pytest.mark.parametrize(
    ("learners", "kind", "taught"), [(2, RACER, True), (1, HOARDER, True), (1, RACER, False)]
)
def test_the_chance_is_learned_only_among_equals_and_against_a_hoarder(learners, kind, taught):
    for examples in selfplay.play_game(taken_up(SHIPPED), lineup_of(learners=learners, kind=kind)):
        assert set(examples.kinds) == {kind}
        assert set(examples.targets[:, 1] != selfplay.NO_TARGET) == {taught}


def test_a_game_against_a_hoarder_raises_suspicion_and_leaves_the_racer_s_layers_alone():
    net, before = taken_up(SHIPPED), taken_up(SHIPPED)
    played, tried = selfplay.play_game(net, lineup_of(kind=HOARDER))
    learn(net, played, tried, np.arange(len(played.kinds) + len(tried.kinds) // PLANS), 0.001)
    for name in UPPER:
        assert (getattr(net, name) != getattr(before, name)).reshape(2, -1).any(
            axis=1
        ).tolist() == [False, True]
    assert (net.suspicion - before.suspicion).min() == 0 < (net.suspicion - before.suspicion).max()


def test_luck_that_the_plans_of_a_trial_share_teaches_nothing():
    plain, lucky = taken_up(SHIPPED), taken_up(SHIPPED)
    played, tried = selfplay.play_game(plain, lineup_of(learners=2))
    trials = len(played.kinds) + np.arange(len(tried.kinds) // PLANS)
    learn(plain, played, tried, trials, 0.001)
    learn(lucky, played, tried._replace(targets=tried.targets + 3), trials, 0.001)
    assert np.abs(lucky.first - plain.first).max() < np.abs(plain.first - load().first).max() / 100


def test_the_league_has_every_preset_at_every_table_and_every_opponent():
    random = Random(1)
    lineups = [pick_lineup(random, novice=False) for _ in range(3000)]
    tables = {
        bare_rules(preset_rules(preset, seats), seats)
        for preset in PRESETS
        for seats in SEAT_COUNTS
    }
    assert tables < {lineup.rules for lineup in lineups}
    met = {lineup.habits.eagerness for lineup in lineups if lineup.learners < lineup.rules.seats}
    assert met == {level.habits.eagerness for level in ARENA_LEVELS.values() if level.habits}


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_compiled_levels_choose_the_moves_of_the_plain_ones(seats):
    for view in views(seats, 9):
        for level in ARENA_LEVELS:
            assert next_moves(level, view, COMPILED) == next_moves(level, view)
