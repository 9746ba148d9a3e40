from random import Random

import numpy as np
import pytest

from spite_tui.bots.judgement import Prospect, plan_by_network
from spite_tui.bots.levels import ARENA_LEVELS, PLAIN, next_moves
from spite_tui.bots.network import SHIPPED, load, save
from spite_tui.bots.reading import read
from spite_tui.bots.search import DISCARD, PAYOFF
from spite_tui.lab import LabError, selfplay, training
from spite_tui.lab.arena import play_deal
from spite_tui.lab.bare_game import bare_rules
from spite_tui.lab.fast import COMPILED, by_network
from spite_tui.lab.league import SEARCH, pick_lineup
from spite_tui.lab.learning import extended, untrained
from spite_tui.rules.house_rules import SEAT_COUNTS, STANDARD
from spite_tui.rules.presets import PRESETS, preset_rules
from tests.support.playouts import mover_view, random_game

# One process pays for compiling.
pytestmark = pytest.mark.xdist_group("numba")


def views(seats, every):
    return [mover_view(state) for state, _ in list(random_game(5, preset_rules("family", seats), seats))[:-1:every]]


def player(file):
    planners = PLAIN._replace(by_network=lambda *turn: by_network(load(file), *turn))
    return lambda view: next_moves("master", view, planners)


def test_a_tiny_run_learns_to_beat_the_network_it_began_with(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 100)
    assert [games for games, _ in training.train(tmp_path, 200, seed=3, jobs=1)] == [100, 200]
    save(untrained(3), tmp_path / "untrained.npz")
    players = [player(tmp_path / "master.npz"), player(tmp_path / "untrained.npz")]
    winners = [winner for deal in range(10) for winner in play_deal(str(deal), STANDARD, players).winners]
    assert winners.count(0) >= 4 * winners.count(1) + 4


def test_a_resumed_run_on_two_threads_gives_the_weights_of_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 20)
    list(training.train(tmp_path / "whole", 40, seed=3, jobs=1, start=SHIPPED))
    for games in (20, 40):
        list(training.train(tmp_path / "resumed", games, seed=3, jobs=2, start=SHIPPED))
    whole, resumed = (training.Trainee.resume(tmp_path / name / "checkpoint.npz", 3) for name in ("whole", "resumed"))
    assert all(map(np.array_equal, (*whole.learner, *whole.average), (*resumed.learner, *resumed.average)))
    assert not np.array_equal(whole.average.first, load().first)
    with pytest.raises(LabError, match="begun with seed 3"):
        list(training.train(tmp_path / "whole", 60, seed=4, jobs=1))


def test_only_a_run_from_trained_weights_keeps_a_share_of_its_start():
    for start, kept in ((SHIPPED, training.KEPT), (None, 0.0)):
        trainee = training.Trainee.begin(1, start)
        trainee.average.last_bias[:] += 1
        assert trainee.result().last_bias == pytest.approx(trainee.origin.last_bias + 1 - kept)


def test_files_that_are_not_weights_or_a_checkpoint_are_named_and_left_alone(tmp_path):
    checkpoint = tmp_path / "checkpoint.npz"
    checkpoint.write_text("notes")
    with pytest.raises(LabError, match="is not a training checkpoint"):
        list(training.train(tmp_path, 1, seed=1, jobs=1))
    with pytest.raises(LabError, match="does not hold weights"):
        list(training.train(tmp_path / "new", 1, seed=1, jobs=1, start=checkpoint))
    assert checkpoint.read_text() == "notes"


def test_weights_with_fewer_inputs_are_taken_up_unchanged():
    net = load()
    older = net._replace(first=net.first[:2340])
    taken = extended(older)
    assert taken.first.shape == net.first.shape and not taken.first[2340:].any()
    assert np.array_equal(taken.first[:2340], older.first)
    assert np.array_equal(taken.last, net.last)


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_without_its_exploring_training_plays_the_plan_that_master_does(seats, monkeypatch):
    monkeypatch.setattr(np.random, "random", lambda: 0.5)
    for view in views(seats, 15):
        plan, chosen, best = selfplay._explore(load(), *read(view), SEARCH)
        assert (plan, chosen) == (plan_by_network(load(), *read(view), SEARCH, None).plan, best)


@pytest.mark.parametrize(("learners", "their_card", "chance"), [(2, 1.0, 1.0), (1, 1.5, selfplay.NO_TARGET)])
def test_a_weaker_player_s_payoff_card_counts_for_more_and_their_games_teach_no_chance(learners, their_card, chance):
    lineup = pick_lineup(Random(1), novice=False)._replace(learners=learners, handicap=1.5)
    # Seat 0 discards, seat 1 plays a payoff card and discards, and the game is won.
    guess = Prospect(0.0, 0.5)
    decisions = [selfplay._Decision(*made, guess, guess) for made in ((0, DISCARD), (1, PAYOFF), (1, DISCARD))]
    targets = selfplay._targets(decisions, [Prospect(2.0, 1.0), Prospect(-2.0, 0.0)], lineup, 3 if learners == 2 else 1)
    assert targets[0].tolist() == pytest.approx([(2.0 - their_card) * selfplay.DISCOUNT, chance])


def test_the_league_has_every_preset_at_every_table_and_every_opponent():
    random = Random(1)
    lineups = [pick_lineup(random, novice=False) for _ in range(3000)]
    tables = {bare_rules(preset_rules(preset, seats), seats) for preset in PRESETS for seats in SEAT_COUNTS}
    assert tables < {lineup.rules for lineup in lineups}
    met = {lineup.habits.eagerness for lineup in lineups if lineup.learners < lineup.rules.seats}
    assert met == {level.habits.eagerness for level in ARENA_LEVELS.values() if level.habits}


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_compiled_levels_choose_the_moves_of_the_plain_ones(seats):
    for view in views(seats, 9):
        for level in ARENA_LEVELS:
            assert next_moves(level, view, COMPILED) == next_moves(level, view)
