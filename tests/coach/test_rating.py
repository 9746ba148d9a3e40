from dataclasses import replace

import pytest

from spite_tui.bots.levels import LEVELS
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.calibration import calibration
from spite_tui.coach.review.findings import Assessment, Form
from spite_tui.coach.review.judging import assess
from spite_tui.coach.review.progress import Progress
from spite_tui.coach.review.rating import (
    LOWEST,
    level_to_play,
    levels,
    nearest_preset,
    plays_like,
    rating,
)
from spite_tui.play.history import finished
from spite_tui.rules.actions import Resign
from spite_tui.rules.presets import PRESETS, preset_rules
from tests.support.playouts import bot_game, stored
from tests.support.tables import seated


def form_of(level, preset="standard"):
    return Form(preset, 40, 40 * calibration().losses[preset][level])


@pytest.mark.parametrize("preset", PRESETS)
def test_a_player_who_loses_what_a_level_loses_gets_its_rating(preset):
    assert list(levels()) == list(LEVELS) and list(levels().values()) == sorted(
        set(levels().values())
    )
    for level, rated in levels().items():
        assert (rating([form_of(level, preset), form_of(level)]), plays_like(rated)) == (
            rated,
            level,
        )
    assert nearest_preset(preset_rules(preset, 2, [("king-starts", "no")])) == preset


def test_the_rating_falls_as_losses_grow_and_needs_some_decisions():
    ratings = [rating([Form("standard", 10, loss)]) for loss in range(41)]
    assert ratings == sorted(ratings, reverse=True) and ratings[0] == levels()["master"]
    assert LOWEST <= ratings[-1] < levels()["beginner"]
    assert rating([Form("standard", 3, 0)]) is rating([]) is None


def test_the_level_to_play_is_the_next_one_up():
    assert [level_to_play(rated) for rated in (LOWEST, *levels().values())] == [*LEVELS, "master"]


def test_hinted_and_undone_decisions_do_not_count():
    record = bot_game("review", ("beginner", "casual"))
    own = [made for made in decisions(finished(record).steps) if made.view.to_move == 0]
    long = next(made for made in own[2:] if made.end - made.at > 1)
    aided = replace(record, hints=1, hinted=frozenset({long.at + 1}), undone=frozenset({own[0].at}))
    assert assess(finished(record), 0).form.decisions == len(own)
    assert assess(finished(aided), 0).form.decisions == len(own) - 2
    # Release 1.0 did not note where its hints were given.
    assert assess(finished(replace(record, hints=1)), 0) == Assessment(Form("quick", 0, 0), {}, [])


def test_progress_is_over_the_latest_twenty_games_for_two():
    def games(level, number, theme):
        return [Assessment(form_of(level), {theme: 1, "close call": 2}, [])] * number

    larger = [Assessment(None, {"thin stock": 99}, [])]
    latest_first = (
        games("expert", 8, "held back")
        + larger
        + games("casual", 12, "wasted King")
        + games("beginner", 30, "too hasty")
    )
    progress = Progress.of(latest_first)
    assert (progress.games, progress.habit) == (20, "wasted King")
    assert (
        levels()["casual"]
        == progress.trend[0]
        < progress.rating
        < progress.trend[-1]
        == levels()["expert"]
    )
    assert (
        f"up from {levels()['casual']} to {levels()['expert']}" in dict(progress.lines())["Trend"]
    )
    assert (
        "provisional" in Progress.of(latest_first[:4]).lines()[0][1] and Progress.of(larger) is None
    )


def test_only_a_persons_own_counted_games_are_rated(games):
    def ended(code, *who, **marks):
        record = replace(
            bot_game("seen"),
            setup=seated(*who, rules=preset_rules("quick", len(who))),
            deal_code=code,
        )
        return stored(games, replace(record, actions=(Resign(),) * (len(who) - 1), **marks)).id

    first, hosted = ended("a", "Ann", "casual"), ended("b", "Ann", "@Sam")
    (
        ended("c", "Ann", "Sam"),
        ended("d", "Ann", "casual", practice=True),
        ended("e", "Ann", "casual", imported=True),
    )
    larger = [ended(code, "Ann", "casual", "casual") for code in "fgh"]
    stored(games, replace(bot_game("under way"), actions=()))
    assert [record.id for record in games.own_games(2)] == [larger[2], larger[1], hosted, first]
