import pytest

from spite_tui.play.history import history
from spite_tui.words.cards import face
from tests.support.playouts import bot_game, stored
from tests.support.sitting import sitting


@pytest.fixture
def record(games):
    return stored(games, bot_game("review", ("beginner", "casual")))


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


async def test_the_review_shows_a_chart_totals_and_the_better_line_on_the_table(record):
    async with sitting(record) as sitter:
        await sitter.pick("Review")
        await sitter.until("Chance of winning")
        assert sitter.text.count("luck ") >= 2
        await sitter.press("enter")
        worst = sitter.screen.review.mistakes(0)[0]
        assert f"Better: {worst.better.text}" in sitter.words
        before = sitter.lines[1:-3]
        await sitter.press("b")
        assert sitter.lines[1:-3] != before
