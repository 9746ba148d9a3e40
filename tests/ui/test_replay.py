import threading

import pytest

from spite_tui.play.history import history
from spite_tui.rules.house_rules import STANDARD
from spite_tui.ui.screens import review
from spite_tui.ui.screens.replay import ReplayScreen
from spite_tui.words.cards import face
from tests.support.playouts import bot_game, stored
from tests.support.sitting import sitting


@pytest.fixture
def record(games):
    return stored(games, bot_game("review", ("beginner", "casual"), STANDARD))


async def test_the_replay_steps_both_ways_by_key_and_mouse_with_both_hands_open(record):
    steps = history(record)
    third_turn = next(at for at, step in enumerate(steps) if step.state.turn == 3)
    async with sitting(record) as sitter:
        await sitter.pick("Replay")
        await sitter.press("down", "down", "right")
        assert f"move {third_turn + 1} of" in sitter.text
        await sitter.click("←")
        hands = [card for player in steps[third_turn].state.players for card in player.hand]
        assert all(face(card) in sitter.text for card in hands)
        await sitter.click("↑")
        assert "Turn 2," in sitter.text
        await sitter.click("[End]")
        assert f"move {len(record.actions)} of" in sitter.text


async def test_play_on_from_here_starts_a_practice_game(record):
    async with sitting(record) as sitter:
        await sitter.pick("Replay")
        await sitter.press("right", "right", "right", "p")
        fresh = sitter.game.record
        assert (fresh.id, fresh.actions[:3], fresh.practice) == (2, record.actions[:3], True)
        assert sitter.app.games.load(1) == record


async def test_the_review_shows_a_chart_totals_and_the_better_line_on_the_table(record):
    async with sitting(record) as sitter:
        await sitter.pick("Review")
        await sitter.until(lambda: "Chance of winning" in sitter.text)
        assert sitter.text.count("luck ") >= 2
        await sitter.press("enter")
        worst = sitter.page.review.mistakes(0)[0]
        assert f"Better: {worst.better.text}" in sitter.words
        assert f"Turn {worst.turn} cost {worst.cost:.1f}" in sitter.text
        before = sitter.lines[1:-3]
        await sitter.click("step through")
        assert sitter.lines[1:-3] != before
        await sitter.press("n")
        assert f"Turn {worst.turn} cost" not in sitter.text


async def test_the_review_shows_progress_and_can_be_cancelled(record, monkeypatch):
    go_on, real, asked = threading.Event(), review.decisions, []

    def held_up(record):
        for found in real(record):
            asked.append(found)
            yield found
            go_on.wait(30)

    monkeypatch.setattr(review, "decisions", held_up)
    async with sitting(record) as sitter:
        await sitter.pick("Review")
        assert "going through the game" in sitter.text
        await sitter.click("cancel")
        await sitter.until(lambda: not sitter.app.workers)
        go_on.set()
        assert isinstance(sitter.page, ReplayScreen)
        assert sitter.page.review is None
    assert len(asked) <= 2
