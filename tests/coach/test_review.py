from dataclasses import replace
from random import Random

import pytest

from spite_tui.coach import report
from spite_tui.coach.analysis import TurnAnalysis
from spite_tui.coach.luck import luck
from spite_tui.coach.review import NOISE
from spite_tui.coach.review import review as review_of
from spite_tui.play.history import advance, finished
from spite_tui.rules.actions import Resign
from spite_tui.rules.house_rules import STANDARD
from tests.support.playouts import bot_game, mover_view, reshuffled
from tests.support.positions import action, attempt, position


def reviewed(record):
    return review_of(finished(record))


@pytest.fixture(scope="module")
def review():
    return reviewed(bot_game("review", ("beginner", "master"), STANDARD))


def cost_of(state, *moves):
    analysis, events = TurnAnalysis(mover_view(state)), []
    for move in moves:
        state, happened = advance(state, action(move))
        events += happened
    return analysis.cost(analysis.plan_of(events))


def test_master_makes_no_mistakes_in_its_own_eyes_and_the_beginner_does(review):
    assert review.cost(1) == 0 < review.cost(0)
    costs = [mistake.cost for mistake in review.mistakes(0)]
    assert costs == sorted(costs, reverse=True)
    assert min(costs) >= NOISE


def test_small_differences_are_not_called_mistakes(review):
    small = [better for decision, better in review.judged if 0 < decision.cost < NOISE]
    assert small
    assert not any(small)


def test_a_better_line_can_be_played_on_the_table_and_is_judged_on_the_view_alone(review):
    steps = review.game.steps
    for mistake in review.mistakes(0):
        state = reshuffled(steps[mistake.at].state, 0, Random(0))
        assert TurnAnalysis(mover_view(state)).best_moves == mistake.better.moves
        for move in mistake.better.moves:
            state = advance(state, move).state


def test_orders_of_play_that_reach_the_same_position_cost_the_same():
    state = position("center: 4 4 8; hand: 5 9 Q J; sides: 6")
    one = cost_of(state, "5 center1", "side1 center1", "9 center3", "Q side1")
    assert one == cost_of(state, "9 center3", "5 center2", "side1 center2", "Q side4")
    assert one != cost_of(state, "Q side2")


def test_the_chart_has_a_point_a_turn_and_ends_at_the_result(review):
    chances = review.chances(1)
    assert (len(chances), chances[-1]) == (review.turns(0) + review.turns(1), review.game.outcome.share(1))
    assert review.chances(0) == pytest.approx([1 - chance for chance in chances])
    assert report.chart([0, 0.25, 0.5, 1], 4, 2) == ["   █", " ▄██"]


def test_at_a_larger_table_the_chart_is_left_out():
    short = reviewed(bot_game("review", ("casual",) * 3))
    assert report.as_json(short)["chances"] is None
    assert report.NO_CHART in report.as_text(short)


@pytest.mark.parametrize("moves", [0, 7])
def test_a_resigned_game_is_reviewed_up_to_the_resignation(moves):
    game = bot_game("review", rules=STANDARD)
    review = reviewed(replace(game, actions=(*game.actions[:moves], Resign())))
    assert review.chances(review.game.outcome.winner)[-1] == 1
    assert "resigned" in report.as_text(review)[0]


@pytest.mark.parametrize(("turned_up", "others", "sign"), [("2", "9", 1), ("9", "2", -1)])
def test_a_payoff_card_that_fits_is_good_luck_and_one_that_does_not_is_bad(turned_up, others, sign):
    buried = " ".join(others + suit for suit in "cdh" * 2)
    before = position(f"payoff: A {turned_up} {buried}; hand: Q J")
    step = attempt(before, "payoff center1")
    assert sign * luck(before, step, TurnAnalysis(mover_view(step.state)), Random(1)) > 0.2
