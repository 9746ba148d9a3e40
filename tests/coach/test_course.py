"""The course's positions. If new weights fail these, `make course` finds others."""

import pytest

from spite_tui.coach.course.ideas import IDEAS, idea_behind
from spite_tui.coach.course.practice import Practice
from spite_tui.coach.course.syllabus import SETUP, syllabus
from spite_tui.coach.explain.themes import Theme
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.rules.actions import Resign
from spite_tui.rules.notation import parse_action
from tests.support.tables import Player

by_idea = pytest.mark.parametrize("idea", IDEAS, ids=lambda idea: idea.key)


def verdict_on(practice, actions):
    player = Player(Table(Record(SETUP, practice=True), exercise=practice).sit_at_keyboard())
    return player.make(*actions).now.brief


@by_idea
def test_an_idea_is_worth_having_and_has_three_answers_that_won_by_a_clear_margin(idea):
    worth = syllabus().worths[idea.key]
    assert worth.score + worth.interval < 0.5
    drills = syllabus().drills[idea.key]
    assert len({drill.position for drill in drills}) == 3
    assert all(drill.gain >= max(0.03, 3 * drill.error) for drill in drills)


@by_idea
def test_the_answer_is_accepted_and_the_tempting_plan_is_told_why_not(idea):
    for number, drill in enumerate(syllabus().drills[idea.key]):
        practice = Practice(idea, number)
        answer = list(map(parse_action, drill.answer))
        assert verdict_on(practice, answer).solved is True
        refused = verdict_on(practice, map(parse_action, drill.tempting))
        assert refused.solved is False and "chance of winning from" in refused.instruction


def test_a_position_that_is_given_up_is_not_solved():
    assert verdict_on(Practice(IDEAS[0], 0), [Resign()]).solved is False


def test_every_common_kind_of_mistake_points_to_an_idea():
    without = {theme for theme in Theme if idea_behind(theme) is None}
    assert without == {Theme.THIN_STOCK, Theme.WEAKER_PLAN}
