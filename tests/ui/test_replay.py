import threading
from functools import cache

import pytest
from msgspec import structs
from msgspec.structs import replace
from textual.geometry import Offset

from spite_tui.bots import stop_if_set
from spite_tui.coach.review import judging as reviewing
from spite_tui.coach.review import report
from spite_tui.coach.review.stored import review_of
from spite_tui.play.game import finished, history
from spite_tui.rules.actions import Resign
from spite_tui.rules.notation import parse_action
from spite_tui.rules.presets import preset_rules
from spite_tui.ui.replay.screen import ReplayScreen
from spite_tui.words.cards import face
from tests.support.playouts import bot_game, stored
from tests.support.sitting import sitting

_review = cache(lambda record, made=reviewing.review: made(finished(record)))


@pytest.fixture
def record(games):
    return stored(games, bot_game("review", ("beginner", "casual"), preset_rules("quick", 2)))


@pytest.fixture
def review(record, monkeypatch):
    """Made once for all the tests."""
    monkeypatch.setattr(reviewing, "review", lambda *_: _review(record))
    return _review(record)


async def open_review(sitter):
    await sitter.pick("Review")
    await sitter.until("Overview")


async def make(sitter, moves):
    for move in moves:
        screen = sitter.screen
        assert screen.client.act(parse_action(move), screen.update.revision) is None
        await sitter.until(lambda screen=screen, before=screen.update: screen.update is not before)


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
        await sitter.press("home", "right", "right", "right", "p")
        fresh = sitter.table.record
        assert (fresh.id, fresh.actions[:3], fresh.practice) == (2, record.actions[:3], True)
        assert sitter.games.load(1) == record


async def test_the_review_opens_on_the_key_turns_with_no_answer_and_a_key_shows_the_rest(
    record, review, monkeypatch
):
    first = review.players[0].misplays[0]
    further = [
        structs.replace(first, at=first.at + n, turn=90 + n, opportunity=str(n)) for n in range(6)
    ]
    player = structs.replace(review.players[0], misplays=review.players[0].misplays + further)
    many = structs.replace(review, players=[player, review.players[1]])
    monkeypatch.setattr(reviewing, "review", lambda *_: many)
    rest = [mistake for some in player.other_mistakes.values() for mistake in some]
    async with sitting(record) as sitter:
        await open_review(sitter)
        assert "Chance of winning" in sitter.text and "Better" not in sitter.text
        assert sitter.text.count("→") == len(player.key_mistakes)
        await sitter.press("a")
        assert report.heading(many, rest[0].worst.theme) in sitter.text
        for mistake in player.key_mistakes + rest:
            await sitter.press("down")
            detail = " ".join(" ".join(line[30:] for line in sitter.lines[2:-1]).split())
            assert report.headline(many, mistake) in detail
            assert all(text in detail for _, text in report.explanation(mistake))
        await sitter.press("a")
        assert sitter.text.count("→") == len(player.key_mistakes) and "► Overview" in sitter.text
        await sitter.press("f")
        assert "►Casual" in sitter.text
        await sitter.press("escape")
        await sitter.until("Rematch")


async def test_the_chart_gives_way_to_a_mistake_that_needs_its_room(record, review, monkeypatch):
    player = review.players[0]
    long = structs.replace(player.misplays[0], why="A long story. " * 40 + "The end.")
    wordy = structs.replace(
        review, players=[structs.replace(player, misplays=[long]), review.players[1]]
    )
    monkeypatch.setattr(reviewing, "review", lambda *_: wordy)
    async with sitting(record) as sitter:
        await open_review(sitter)
        await sitter.press("down")
        await sitter.until(lambda: "100%" not in sitter.text and "end." in sitter.text)
        await sitter.press("up")
        await sitter.until("100%")


async def test_a_mistake_is_shown_on_the_table_and_the_chart_jumps_to_a_turn(record, review):
    worst = review.players[0].mistakes[0].worst
    async with sitting(record) as sitter:
        await open_review(sitter)
        await sitter.press("down", "enter")
        assert f"Better: {worst.advice}" in sitter.words and f"Turn {worst.turn}," in sitter.text
        before = sitter.lines[1:-3]
        await sitter.click("step through")
        assert sitter.lines[1:-3] != before
        await sitter.press("n")
        assert sitter.screen.misplay != worst
        await sitter.press("escape", "f", "f")
        player = review.players[0]
        marked = player.mistakes if "fewer" in sitter.text else player.key_mistakes
        await sitter.click(Offset(sitter.lines[7].index("▲"), 7))
        assert f"Turn {min(each.worst.turn for each in marked)}," in sitter.text
        await sitter.click(Offset(sitter.lines[8].index(" 10") + 1, 4))
        assert "Replay  Turn 10," in sitter.text


async def test_a_mistake_can_be_tried_again_before_its_answer_is_seen(record, review):
    worst = review.players[0].mistakes[0].worst
    async with sitting(record) as sitter:
        await open_review(sitter)
        await sitter.press("t")
        await sitter.until(f"Turn {worst.turn} again")
        await make(sitter, worst.played.moves)
        await sitter.until("Show the answer")
        assert "Not yet" in sitter.text and f"from {worst.loss.briefly}." in sitter.words
        await sitter.press("t")
        await sitter.until(f"Turn {worst.turn} again")
        await make(sitter, worst.better.moves)
        await sitter.until("Back to the review")
        assert "That is the best plan." in sitter.words
        await sitter.press("v")
        await sitter.until(f"Turn {worst.turn},")
        assert [game.id for game in sitter.games.summaries()] == [
            1
        ] and sitter.table.record == record


async def test_a_larger_table_has_no_chart(games):
    played = bot_game("three", ("beginner",) * 3, preset_rules("family", 3, [("payoff-size", 5)]))
    record = stored(games, replace(played, actions=(*played.actions[:20], Resign(), Resign())))
    async with sitting(record) as sitter:
        await open_review(sitter)
        assert "Chance of winning" not in sitter.text and "Beginner 2" in sitter.text


async def test_the_review_can_be_cancelled_and_is_not_made_twice(record, review, monkeypatch):
    begun, stopped, quick = threading.Event(), threading.Event(), reviewing.review

    def endless(_game, cancel, _progress):
        begun.set()
        if cancel.wait(30):
            stopped.set()
        stop_if_set(cancel)

    monkeypatch.setattr(reviewing, "review", endless)
    async with sitting(record) as sitter:
        await sitter.pick("Replay")
        await sitter.press("v")
        await sitter.until(begun.is_set)
        assert "going through the game" in sitter.text
        await sitter.press("escape")
        await sitter.until(stopped.is_set)
        assert isinstance(sitter.screen, ReplayScreen) and sitter.screen.review is None
        monkeypatch.setattr(reviewing, "review", quick)
        assert review_of(finished(record), sitter.app.profile.reviews_folder) == review
        monkeypatch.setattr(reviewing, "review", endless)
        await sitter.press("v")
        assert "Overview" in sitter.text
