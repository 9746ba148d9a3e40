from msgspec.structs import replace

from spite_tui.coach.puzzles.book import Book, shipped
from spite_tui.rules.actions import Resign
from spite_tui.rules.presets import preset_rules
from tests.support.playouts import bot_game, stored
from tests.support.processes import never_finishing
from tests.support.sitting import sitting

QUICK = preset_rules("standard", 2)


async def follow_the_answer(sitter):
    while (update := sitter.update).brief.solved is None:
        sitter.screen.client.act(update.brief.answer[0], update.revision)
        await sitter.until(lambda update=update: sitter.update is not update)
    await sitter.until("Next puzzle")


async def test_a_puzzle_counts_as_solved_only_without_a_hint_and_at_the_first_go(games):
    async with sitting() as sitter:
        await sitter.pick("Puzzles")
        await sitter.pick("Easy")
        await sitter.until("Easy puzzle 1")
        await follow_the_answer(sitter)
        assert "1 of " in sitter.text
        await sitter.pick("Next puzzle")
        await sitter.until("Easy puzzle 2")
        await sitter.press("h")
        await sitter.until("Hint:")
        await follow_the_answer(sitter)
        assert "this one will come back" in sitter.text
        await sitter.pick("Try it again")
        await follow_the_answer(sitter)
        await sitter.pick("Next puzzle")
        await sitter.press("m")
        await sitter.pick("Skip")
        await sitter.until("Easy puzzle 4")
    assert [games.puzzles.all()[puzzle.text].solved for puzzle in shipped()[:3]] == [
        True,
        False,
        False,
    ]
    assert not games.any_played()


async def test_statistics_rate_the_latest_games_in_the_background_and_their_mistakes_become_puzzles(
    games,
):
    stored(games, bot_game("review", ("beginner", "casual"), QUICK))
    async with sitting() as sitter:
        await sitter.pick("Statistics")
        await sitter.until("Play next")
        assert "from 1 game" in sitter.words and "Commonest:" in sitter.words
        await sitter.press("escape", "p")
        await sitter.until("Your own mistakes")
    assert Book(games.puzzles.all()).next(None).title == "Your own mistake 1"


async def test_rating_gives_way_to_a_game(games, monkeypatch):
    started = never_finishing(monkeypatch)
    stored(games, replace(bot_game("review"), actions=(Resign(),)))
    async with sitting() as sitter:
        await sitter.pick("Statistics")
        await sitter.until(lambda: started)
        assert "1 to go" in sitter.text
        await sitter.press("escape", "l", "l")
        await sitter.until(lambda: started[0].returncode is not None)
