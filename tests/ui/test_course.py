import pytest

from spite_tui.coach.course.ideas import IDEAS
from spite_tui.coach.course.syllabus import syllabus, what_it_is_worth
from spite_tui.rules.notation import parse_action
from tests.support.playouts import bot_game, stored
from tests.support.sitting import sitting


async def make(sitter, moves):
    screen = sitter.screen
    for move in moves:
        before = screen.update
        assert screen.client.act(parse_action(move), before.revision) is None
        await sitter.until(lambda before=before: screen.update is not before)


@pytest.mark.parametrize("size", [(80, 24), (44, 36)])
async def test_an_idea_is_read_missed_answered_and_solved_and_that_is_kept(games, size):
    stored(games, bot_game("played"))
    idea = IDEAS[-1]
    drill = syllabus().drills[idea.key][0]
    async with sitting(size=size) as sitter:
        await sitter.pick("Lesson")
        await sitter.pick(idea.title)
        assert idea.teaching in sitter.words and what_it_is_worth(idea) in sitter.words
        await sitter.pick("Position 1")
        await sitter.until("1 of 3")
        await make(sitter, drill.tempting)
        await sitter.until("Show the answer")
        assert "not yet" in sitter.text
        await sitter.pick("Show the answer")
        await sitter.until("The right plan wins")
        await sitter.pick("OK")
        await make(sitter, drill.answer)
        await sitter.until("Next position")
        await sitter.pick("Next position")
        await sitter.until("2 of 3")
    async with sitting(size=size) as sitter:
        await sitter.pick("Lesson")
        assert sitter.text.count("1 of 3") == 1
        await sitter.pick(idea.title)
        assert "► 2  Position 2" in sitter.text
        await sitter.press("escape")
        await sitter.until("How to play")
