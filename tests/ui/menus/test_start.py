"""The start menu, the lesson, and the ways on from a table."""

from msgspec.structs import replace

from spite_tui.coach.course.lesson import TASKS
from spite_tui.play.record import Record
from spite_tui.play.seats import Match, Seat, Setup
from spite_tui.rules.actions import Resign
from spite_tui.storage.folders import database_file
from tests.support.playouts import bot_game, stored
from tests.support.seeing import direct_keys
from tests.support.sitting import sitting

PAIR = Setup((Seat("Ann"), Seat("Sam")))


async def test_there_is_one_continue_and_it_is_for_the_latest_game(games):
    stored(games, Record(Setup.against("master", "Ann"), "older"))
    stored(games, Record(PAIR, "latest"))
    async with sitting() as sitter:
        assert "► c Continue Ann v Sam, turn 1" in sitter.words
        assert "Master" not in sitter.text
        for keys, item in (
            ("end", "q Quit"),
            ("home j j k", "n New game"),
            ("tab", "t Today"),
            ("home", "c Cont"),
        ):
            await sitter.press(*keys.split())
            assert f"► {item}" in sitter.words
        await sitter.press("enter")
        assert sitter.table.record.id == 2
        assert sitter.update.curtain_for is not None


async def test_a_match_continues_at_its_score_sheet(games):
    stored(games, Record(PAIR, "a match", (Resign(),), Match(50)))
    async with sitting() as sitter:
        await sitter.press("c")
        await sitter.until("Match to 50")
        await sitter.press("n")
        assert (sitter.table.record.id, sum(sitter.update.match.points)) == (2, 20)


async def test_a_hosted_game_never_opens_as_hot_seat(games):
    stored(games, Record(Setup((Seat("Ann"), Seat("Sam", guest=True))), "hosted"))
    for keys in ("c", "hr"):
        async with sitting() as sitter:
            await sitter.press(*keys)
            assert sitter.table is None
            assert sitter.screen.is_modal


async def test_the_lesson_is_offered_first_until_it_is_done():
    async with sitting() as sitter:
        assert "► l Lesson new here?" in sitter.words
        await sitter.press("enter")
        for task in TASKS:
            await sitter.my_turn()
            await sitter.press(*direct_keys(sitter.update.view, task.moves(sitter.update.view)[-1]))
        await sitter.until("Play the beginner bot")
        await sitter.press("m")
        assert "► n New game" in sitter.words
        assert sitter.games.summaries() == []


async def test_a_result_leads_to_the_same_deal_from_the_other_seat_and_the_menu_leads_home(games):
    async with sitting(stored(games, bot_game("over"))) as sitter:
        await sitter.until("From the other seat")
        await sitter.press("o")
        record = sitter.table.record
        assert (record.deal_code, record.setup.solo, record.practice) == ("over", 1, True)
        await sitter.press("m", "m")
        assert sitter.table is None
        assert "► c Continue Ann v Casual" in sitter.words


async def test_a_replay_is_played_on_as_practice(games):
    game = stored(games, bot_game("over"))
    async with sitting() as sitter:
        await sitter.press("h", "r", "right", "right", "p")
        record = sitter.table.record
        assert (record.id, record.actions[:2], record.practice) == (2, game.actions[:2], True)
    assert games.load(1) == replace(game, practice=False)


async def test_a_damaged_file_is_named_and_a_game_can_still_be_played(home):
    home.mkdir()
    database_file().write_bytes(b"not a database" * 100)
    async with sitting() as sitter:
        assert "saved games cannot be read" in sitter.text
        await sitter.press("h")
        assert "damaged" in sitter.words
        await sitter.press("escape", "n", "d")
        await sitter.until("NOT SAVED")
        await sitter.press("m", "m")
        assert "Continue NOT SAVED" in sitter.words
