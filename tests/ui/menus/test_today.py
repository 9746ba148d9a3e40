"""Today's deal."""

import asyncio
import re
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest

from spite_tui.play.other_process import in_other_process
from spite_tui.play.record import daily_code
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.storage.daily import Score, Today, play_for_par, streak
from spite_tui.storage.summary import Summary
from tests.support.playouts import bot_game, last_state, stored
from tests.support.seeing import FACE
from tests.support.sitting import PATIENCE, sitting

DAY = date(2026, 3, 1)


async def test_it_is_labelled_and_resumed_and_never_dealt_twice():
    async with sitting() as sitter:
        for _ in range(2):
            await sitter.press("t")
            record = sitter.table.record
            assert (record.id, record.deal_code, record.practice) == (1, daily_code(), False)
            assert "Today's deal" in sitter.lines[0]
            await sitter.press("m", "m")
        assert "Today's deal under way" in sitter.words
        await sitter.press("h")
        assert "left today's deal" in sitter.words


async def test_once_played_it_shows_the_result_par_the_streak_and_a_line_to_share(games):
    stored(games, bot_game(f"daily {datetime.now(UTC).date() - timedelta(days=1)}"))
    game = stored(games, bot_game(daily_code()))
    state = last_state(game)
    score = Score.of(state.outcome, 0, state.turn)
    async with sitting() as sitter:
        await sitter.until(" par, 2-day streak")
        assert f"Today's deal you {score.margin}" in sitter.words
        await sitter.press("t", "c")
        par = Today.read(games).par
        assert f"You {score} against casual" in sitter.words
        assert f"Par Master, in your seat, {par}" in sitter.words
        assert re.fullmatch(
            rf"Spite & Malice [\d-]+: {score} against casual, .* par, 2-day streak",
            sitter.app.clipboard,
        )
        assert not FACE.search(sitter.app.clipboard) and "Ann" not in sitter.app.clipboard
        assert len(games.summaries()) == 2
        await sitter.press("a")
        assert sitter.table.record.practice
    assert Today.read(games).score == score


async def test_keys_do_not_wait_for_par_and_quitting_ends_its_process(games, monkeypatch):
    started, start = [], subprocess.Popen

    def endless(_command, **pipes):
        started.append(
            start([sys.executable, "-c", f"import time; time.sleep({PATIENCE * 3})"], **pipes)
        )
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", endless)
    stored(games, bot_game(daily_code()))
    async with sitting() as sitter:
        await sitter.until(lambda: started)
        await sitter.press("t")
        assert "is playing it now" in sitter.words
    (process,) = started
    assert await asyncio.to_thread(process.wait, PATIENCE) != 0


async def test_a_process_that_fails_gives_no_result():
    assert await in_other_process(partial(int, "par")) is None


async def test_cards_already_shown_are_dealt_only_when_asked_for(games):
    games.mark_deal_seen(daily_code())
    async with sitting() as sitter:
        await sitter.press("t", "enter")
        assert games.summaries() == []
        await sitter.press("t", "y")
        assert sitter.table.record.practice


def test_par_is_masters_game_in_your_seat():
    setup = bot_game("par").setup.rotated()
    state = last_state(bot_game("par", ("casual", "master")))
    assert play_for_par("par", setup) == Score.of(state.outcome, 1, state.turn)


@pytest.mark.parametrize(
    ("mine", "par", "said"),
    [
        (("won", 5), ("won", 2), "3 better than par"),
        (("lost", 1), ("won", 2), "3 worse than par"),
        (("drew", 0), ("drew", 0), "level with par"),
    ],
)
def test_a_result_is_set_against_par_by_its_margin(mine, par, said):
    outcome = Outcome(
        ending=Ending.RESIGNED, winner={"won": 0, "lost": 1}.get(mine[0]), points=mine[1]
    )
    game = Summary(1, 0, Setup.against("casual", "Ann"), outcome=outcome)
    assert Today("daily 2026-03-01", game, 1, Score(*par, 30)).against_par == said


def finished(days_ago, late=0, **marks):
    day = DAY - timedelta(days=days_ago)
    when = datetime(day.year, day.month, day.day, 12, tzinfo=UTC) + timedelta(days=late)
    return Summary(
        1, when.timestamp(), Setup.against("casual", "Ann"), deal_code=f"daily {day}"
    )._replace(**marks)


@pytest.mark.parametrize(
    ("played", "days"),
    [
        ([finished(0), finished(0), finished(1), finished(3)], 2),
        ([finished(1), finished(2, late=1)], 2),
        ([finished(2)], 0),
        ([finished(0), finished(1), finished(2, late=2)], 2),
        ([finished(0), finished(1, imported=True)], 1),
        ([finished(0, setup=Setup((Seat("Sam", guest=True), Seat.of_bot("casual"))))], 0),
        ([finished(0, deal_code="daily 2026-02-31")], 0),
    ],
)
def test_a_streak_is_your_own_days_in_a_row_played_on_time(played, days):
    assert streak(played, DAY) == days
