import pytest
from msgspec.structs import replace

from spite_tui.bots.roster import LEVELS
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.calibration import calibration, nearest_preset
from spite_tui.coach.explain.themes import Theme
from spite_tui.coach.review.findings import Assessment, Performance
from spite_tui.coach.review.judging import assess
from spite_tui.coach.review.progress import Progress
from spite_tui.coach.review.rating import (
    LOWEST,
    level_to_play,
    levels,
    performance,
    plays_like,
    rating,
)
from spite_tui.play.game import finished
from spite_tui.rules.actions import Resign
from spite_tui.rules.presets import PRESETS, preset_rules
from tests.support.playouts import bot_game, stored
from tests.support.tables import seated


def playing_like(level, preset="standard"):
    return Performance(preset, 40, 40 * calibration().losses[preset][level])


def games_like(level, number, theme=Theme.HELD_BACK, *, against=None, share=1.0, wild="King"):
    themes = {theme: 1, Theme.WEAKER_PLAN: 2}
    game = Assessment(playing_like(level), themes, [], wild, against, share)
    return [game for _ in range(number)]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_player_who_loses_what_a_level_loses_gets_its_rating(preset):
    assert list(levels()) == list(LEVELS)
    assert list(levels().values()) == sorted(set(levels().values()))
    for level, rated in levels().items():
        assert rating([playing_like(level, preset), playing_like(level)]) == rated
        assert plays_like(rated) == level
    changes = [("king-starts", "no"), ("win-bonus", 5), ("refill", "after-discard")]
    assert nearest_preset(preset_rules(preset, 2, changes)) == preset


def test_the_rating_falls_as_losses_grow_and_waits_for_enough_decisions():
    ratings = [rating([Performance("standard", 30, loss)]) for loss in range(121)]
    assert ratings == sorted(ratings, reverse=True) and ratings[0] == levels()["master"]
    assert LOWEST <= ratings[-1] < levels()["beginner"]
    assert rating([Performance("standard", 29, 0)]) is rating([]) is None


def test_one_blunder_does_not_outweigh_a_game():
    def rated(blunder):
        return rating([performance("standard", [blunder, *(0.0 for _ in range(59))])])

    assert rated(3.0) > rated(4.0) == rated(40.0) > levels()["casual"]


@pytest.mark.parametrize(
    ("like", "results", "level"),
    [
        ("expert", {"casual": [0, 0]}, "casual"),
        ("expert", {"expert": [0, 0]}, "expert"),
        ("expert", {"master": [0, 0]}, "expert"),
        ("expert", {}, "expert"),
        ("expert", {"expert": [1, 0, 1]}, "master"),
        ("expert", {"expert": [1], "master": [0, 0, 0]}, "expert"),
        ("expert", {"casual": [0, 0], "expert": [1, 1]}, "master"),
        ("master", {}, "expert"),
        ("casual", {"casual": [1, 0]}, "expert"),
        ("casual", {"expert": [1]}, "expert"),
        ("beginner", {"casual": [0, 0]}, "beginner"),
        ("beginner", {"beginner": [0, 0]}, "beginner"),
        ("beginner", {"beginner": [0.5, 0.5]}, "beginner"),
    ],
)
def test_the_level_to_play_heeds_results(like, results, level):
    assert level_to_play(levels()[like] + 10, results) == level


def test_two_losses_and_no_win_do_not_earn_master():
    assert Progress.of(games_like("master", 2, against="expert", share=0)).play_next == "expert"
    assert Progress.of(games_like("master", 2, against="expert", share=1)).play_next == "master"


def test_hinted_and_undone_decisions_do_not_count():
    record = bot_game("review", ("beginner", "casual"))
    own = [made for made in decisions(finished(record).steps) if made.view.to_move == 0]
    long = next(made for made in own[2:] if made.end - made.at > 1)
    aided = replace(record, hints=1, hinted=frozenset({long.at + 1}), undone=frozenset({own[0].at}))
    assert assess(finished(record), 0).performance.decisions == len(own)
    assert assess(finished(aided), 0).performance.decisions == len(own) - 2
    # Release 1.0 did not note where its hints were given.
    assert assess(finished(replace(record, hints=1)), 0).performance == Performance("quick", 0, 0)


def test_progress_is_over_the_latest_twenty_games_for_two():
    larger = [Assessment(None, {Theme.THIN_STOCK: 99}, [], "King", None, 1.0)]
    latest_first = [
        *games_like("expert", 8, Theme.HELD_BACK),
        *larger,
        *games_like("casual", 12, Theme.WASTED_WILD),
        *games_like("beginner", 30, Theme.TOO_HASTY),
    ]
    progress = Progress.of(latest_first)
    casual = levels()["casual"]
    expert = levels()["expert"]
    assert progress.games == 20 and progress.as_json()["commonest_mistake"] == "wasted King"
    assert casual == progress.trend[0] < progress.rating < progress.trend[-1] == expert
    lines = dict(progress.lines())
    assert f"up from {casual} to {expert}" in lines["Trend"]
    assert "Make wild cards count" in lines["Study"]
    assert "provisional" in dict(Progress.of(latest_first[:4]).lines())["Rating"]
    assert Progress.of(larger) is None


def test_a_trend_waits_for_ten_games():
    assert "Trend" not in dict(Progress.of(games_like("casual", 9)).lines())
    assert "steady" in dict(Progress.of(games_like("casual", 10)).lines())["Trend"]


def test_progress_over_games_with_other_wild_cards_names_no_king():
    games = [games_like("casual", 1, Theme.WASTED_WILD, wild=wild)[0] for wild in ("King", "joker")]
    assert "spending a wild card" in dict(Progress.of(games).lines())["Mistakes"]


def test_only_a_persons_own_counted_games_are_rated(games):
    def ended(code, *who, **marks):
        record = replace(
            bot_game("seen"),
            setup=seated(*who, rules=preset_rules("quick", len(who))),
            deal_code=code,
        )
        return stored(games, replace(record, actions=(Resign(),) * (len(who) - 1), **marks)).id

    first = ended("a", "Ann", "casual")
    hosted = ended("b", "Ann", "@Sam")
    ended("c", "Ann", "Sam")
    ended("d", "Ann", "casual", practice=True)
    ended("e", "Ann", "casual", imported=True)
    larger = [ended(code, "Ann", "casual", "casual") for code in "fgh"]
    stored(games, replace(bot_game("under way"), actions=()))
    assert [record.id for record in games.own_games(2)] == [larger[2], larger[1], hosted, first]
