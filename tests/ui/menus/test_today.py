"""Today's deal."""

import asyncio
import re
from datetime import date, timedelta
from functools import partial

from spite_tui.play.background import in_other_process
from spite_tui.play.record import daily_code
from spite_tui.profile.daily_result import Score
from tests.support.playouts import bot_game, last_state, stored
from tests.support.processes import never_finishing
from tests.support.profiles import new_profile
from tests.support.seeing import FACE
from tests.support.sitting import PATIENCE, sitting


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
    stored(games, bot_game(f"daily {date.today() - timedelta(days=1)}"))
    game = stored(games, bot_game(daily_code()))
    state = last_state(game)
    score = Score.of(state.outcome, 0, state.turn)
    async with sitting() as sitter:
        await sitter.until(" par, 2-day streak")
        assert f"Today's deal you {score.margin}" in sitter.words
        await sitter.press("t", "c")
        par = new_profile(games).daily.result().par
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
    assert new_profile(games).daily.result().score == score


async def test_keys_do_not_wait_for_par_and_quitting_ends_its_process(games, monkeypatch):
    started = never_finishing(monkeypatch)
    stored(games, bot_game(daily_code()))
    async with sitting() as sitter:
        await sitter.until(lambda: started)
        await sitter.press("t")
        assert "is playing it now" in sitter.words
    (process,) = started
    # Left alone, it would outlast the wait.
    assert await asyncio.wait_for(process.wait(), PATIENCE) != 0


async def test_a_process_that_fails_gives_no_result():
    assert await in_other_process(partial(int, "par")) is None


async def test_cards_already_shown_are_dealt_only_when_asked_for(games):
    games.mark_deal_seen(daily_code())
    async with sitting() as sitter:
        await sitter.press("t", "enter")
        assert games.summaries() == []
        await sitter.press("t", "y")
        assert sitter.table.record.practice
