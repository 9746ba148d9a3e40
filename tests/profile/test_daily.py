"""Today's deal: whose today it is, par, and the streak."""

import json
import time
from datetime import date, datetime

import pytest
from msgspec.structs import replace

from spite_tui.play.record import Record, daily_code, day_of
from spite_tui.profile.answers import NeedsConsent, Resume, Start
from spite_tui.profile.daily_result import DailyResult, Score, play_for_par
from spite_tui.profile.history import Deed
from spite_tui.rules.actions import Resign
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.storage.summary import Summary
from tests.support.playouts import SHORT, bot_game, last_state, stored
from tests.support.profiles import SetClock, new_profile, running, until
from tests.support.saving import sql
from tests.support.tables import Player, seated

EVENING = "2026-03-10T21:00-08:00"  # the next morning in UTC
SOLO = seated("Ann", "casual", rules=SHORT)


def code(day):
    return f"daily 2026-03-{day:02}"


def finish(games, day, at):
    """Play that day's deal to its end, at that time."""
    new_profile(games, clock=SetClock(at)).tables.open(bot_game(code(day)))


def finished_before_this_release(games, record, at):
    game = stored(games, record)
    sql(f"UPDATE games SET updated = {datetime.fromisoformat(at).timestamp()} WHERE id = {game.id}")


def streak(games, at):
    return new_profile(games, clock=SetClock(at)).daily.result().streak


def resigned_unplayed(day):
    """The record stops where the person is first to move, and they resign."""
    whole = bot_game(code(day))
    for count in range(len(whole.actions)):
        begun = replace(whole, actions=whole.actions[:count])
        if last_state(begun).to_move == 0:
            return replace(begun, actions=(*begun.actions, Resign()))
    raise AssertionError("the person never moves")


@pytest.mark.parametrize("at", [EVENING, "2026-03-10T00:30+13:00"])
def test_today_is_the_players_own_date(games, at):
    answer = new_profile(games, clock=SetClock(at)).daily.open()
    assert answer.record.deal_code == "daily 2026-03-10"


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
def test_the_usual_clock_and_the_table_follow_the_machines_zone(games, monkeypatch):
    days = []
    with monkeypatch.context() as patched:
        for zone in ("WEST+12", "EAST-12"):
            patched.setenv("TZ", zone)
            time.tzset()
            profile = new_profile(games)
            table = profile.tables.open(profile.daily.open().record)
            days.append((profile.daily.today, Player(table.sit(0)).now.daily))
    time.tzset()
    (west, west_labelled), (east, east_labelled) = days
    assert (east - west).days == 1 and west_labelled and east_labelled


@pytest.mark.parametrize("typed", ["daily 2026-02-31", "daily 20260301", "2026-03-01", "daily"])
def test_a_typed_code_may_look_like_a_days_and_be_none(typed):
    assert day_of(typed) is None
    assert day_of(daily_code(date(2026, 3, 1))) == date(2026, 3, 1)


def test_it_is_started_then_resumed_and_never_dealt_twice(games):
    profile = new_profile(games, clock=SetClock(EVENING))
    answer = profile.daily.open()
    assert isinstance(answer, Start)
    table = profile.tables.open(answer.record)
    assert profile.daily.open() == Resume(table.record)
    assert profile.daily.open_as(Record(table.record.setup)) == Resume(table.record)
    assert isinstance(profile.daily.open_as(Record(SOLO)), NeedsConsent)


def test_cards_already_shown_need_consent(games):
    games.mark_deal_seen(code(10))
    assert isinstance(new_profile(games, clock=SetClock(EVENING)).daily.open(), NeedsConsent)


async def test_a_deal_finished_after_midnight_has_its_par_and_line_then_and_later(games):
    finish(games, 9, "2026-03-09T12:00-08:00")
    finish(games, 10, "2026-03-11T00:10-08:00")
    async with running(new_profile(games, clock=SetClock("2026-03-11T00:11-08:00"))) as profile:
        result = await profile.daily.with_par(profile.daily.result_of(code(10)))
    assert result.line_to_share.startswith("Spite & Malice 2026-03-10: ")
    assert result.line_to_share.endswith(" par, 2-day streak")
    later = new_profile(games, clock=SetClock("2026-06-01T12:00-08:00"))
    game = later.history.games()[0]
    assert Deed.DAILY_RESULT in later.history.deeds(game)
    assert later.daily.result_of(game.deal_code) == result
    assert later.daily.result().streak == 0


def test_the_par_that_an_earlier_release_found_stands(games):
    stored(games, bot_game(code(10)))
    games.keep_note("daily-par", json.dumps([[code(10), 1], ["won", 3, 20]]))
    assert new_profile(games, clock=SetClock(EVENING)).daily.open().par == Score("won", 3, 20)


async def test_a_new_day_is_announced(games, monkeypatch):
    monkeypatch.setattr("spite_tui.profile.daily.SECONDS_BETWEEN_LOOKS", 0.001)
    clock = SetClock(EVENING)
    async with running(new_profile(games, clock=clock)) as profile:
        days = []
        profile.changes.subscribe(lambda: days.append(profile.overview().today.day))
        clock.set("2026-03-11T00:00-08:00")
        await until(lambda: days)
    assert days == [date(2026, 3, 11)]


@pytest.mark.parametrize(
    ("finishes", "days"),
    [
        ({10: "10T20", 9: "09T23", 7: "07T12"}, 2),
        ({9: "09T12", 8: "09T23"}, 2),
        ({8: "08T12"}, 0),
        ({10: "10T12", 9: "09T12", 8: "10T00"}, 2),
        ({11: "10T20"}, 0),
    ],
)
def test_a_streak_is_days_in_a_row_finished_on_the_day_or_the_next(games, finishes, days):
    for day, hour in finishes.items():
        finish(games, day, f"2026-03-{hour}:00-08:00")
    assert streak(games, EVENING) == days


def test_imports_and_games_with_others_keep_no_streak(games):
    tables = new_profile(games, clock=SetClock(EVENING)).tables
    tables.open(replace(bot_game(code(10)), imported=True))
    tables.open(replace(bot_game(code(9)), setup=seated("@Sam", "casual", rules=SHORT)))
    assert streak(games, EVENING) == 0


def test_resigning_without_a_move_keeps_no_streak(games):
    finish(games, 9, "2026-03-09T12:00-08:00")
    new_profile(games, clock=SetClock(EVENING)).tables.open(resigned_unplayed(10))
    assert streak(games, EVENING) == 1
    assert streak(games, "2026-03-11T12:00-08:00") == 0


@pytest.mark.parametrize("now", [EVENING, "2026-03-11T05:00+00:00", "2026-03-11T19:00+14:00"])
def test_a_streak_stored_by_an_earlier_release_is_no_shorter_in_any_zone(games, now):
    finished_before_this_release(games, bot_game(code(8)), "2026-03-09T23:00+00:00")
    finished_before_this_release(games, resigned_unplayed(9), "2026-03-09T01:00+00:00")
    finished_before_this_release(games, bot_game(code(10)), "2026-03-10T01:00+00:00")
    finished_before_this_release(games, bot_game(code(11)), "2026-03-11T01:00+00:00")
    assert streak(games, now) == 4


def test_the_day_that_leaving_utc_skips_in_the_east_ends_no_streak(games):
    for day in (8, 9):
        finished_before_this_release(games, bot_game(code(day)), f"2026-03-0{day}T23:00+00:00")
    morning = "2026-03-11T08:00+09:00"  # still the 10th by UTC
    assert streak(games, morning) == 2
    assert streak(games, "2026-03-11T08:00+00:00") == 0
    finish(games, 11, morning)
    assert streak(games, morning) == 3
    assert streak(games, "2026-03-13T08:00+09:00") == 0


def test_a_journey_takes_no_day_from_a_streak(games):
    for day in (9, 10, 11):
        finish(games, day, f"2026-03-{day:02}T00:30+13:00")
    assert streak(games, EVENING) == 3


def test_par_is_masters_game_in_your_seat():
    setup = bot_game("par").setup.rotated()
    state = last_state(bot_game("par", ("casual", "master")))
    assert play_for_par("par", setup) == Score.of(state.outcome, 1, state.turn)


@pytest.mark.parametrize(
    ("winner", "points", "par", "said"),
    [
        (0, 5, ("won", 2), "3 better than par"),
        (1, 1, ("won", 2), "3 worse than par"),
        (None, 0, ("drew", 0), "level with par"),
    ],
)
def test_a_result_is_set_against_par_by_its_margin(winner, points, par, said):
    game = Summary(1, 0, SOLO, outcome=Outcome(Ending.RESIGNED, winner, points))
    assert DailyResult(date(2026, 3, 1), game, 1, Score(*par, 30)).against_par == said
