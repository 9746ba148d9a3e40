from dataclasses import replace

import pytest

from spite_tui.coach.lesson import TASKS
from spite_tui.play.record import Match, Record, Setup, daily_code
from spite_tui.rules.actions import Resign
from spite_tui.rules.events import Discarded, Drew, Played, Revealed, StackFinished
from spite_tui.rules.house_rules import Rules
from spite_tui.storage.folders import settings_file
from spite_tui.storage.settings import load_settings
from spite_tui.ui import gestures
from spite_tui.ui.screens.menu import MenuScreen
from tests.support.playouts import bot_game, stored
from tests.support.seeing import direct_keys
from tests.support.sitting import sitting

PAIR = Setup.hot_seat("Ann", "Sam")


async def test_continue_comes_first_and_other_unfinished_games_are_listed(games):
    stored(games, Record(Setup.against("master", "Ann"), "older"))
    stored(games, Record(PAIR, "latest"))
    async with sitting() as sitter:
        assert "► Continue Ann v Sam, turn 1" in sitter.words
        assert "or Ann v master bot" in sitter.words
        await sitter.press("enter")
        assert (sitter.game.record.id, sitter.game.behind_curtain) == (2, True)


async def test_a_match_resumes_at_its_score_sheet(games):
    stored(games, Record(PAIR, "a match", (Resign(),), Match(50)))
    async with sitting() as sitter:
        await sitter.press("enter")
        assert "Match to 50" in sitter.text
        await sitter.pick("Next game")
        assert sum(sitter.game.match.points) == 20
        assert "To 50: " in sitter.lines[0]


async def test_the_new_game_screen_sets_every_house_rule_and_remembers():
    async with sitting() as sitter:
        await sitter.click("New game")
        for label in (
            "Length",
            "Payoff cards",
            "Center stacks",
            "King starts",
            "Aces must",
            "Finished",
            "If the stock",
        ):
            await sitter.click(label)
        for label in ("◄ casual", "◄ beginner", "Hints allowed", "Friend's name"):
            await sitter.click(label)
        await sitter.press(*"[/]", "enter")
        await sitter.click("Deal the cards")
        rules = Rules(21, 4, False, True, "when-empty", "fewer-wins")
        setup = Setup.hot_seat("Player 1", "[/]", rules, hints_allowed=False)
        assert (sitter.game.record.setup, sitter.game.match.target) == (setup, 25)
    async with sitting() as sitter:
        await sitter.pick("New game")
        await sitter.press("enter")
        assert (sitter.game.record.id, sitter.game.record.setup) == (2, setup)


async def test_a_bad_name_is_refused_with_the_reason():
    async with sitting() as sitter:
        await sitter.pick("New game")
        await sitter.pick("Your name")
        await sitter.press("backspace", "enter")
        assert "a name may not be empty" in sitter.text
        await sitter.press("escape")
        assert "Your name You" in sitter.words


async def test_the_second_half_of_a_double_click_does_not_land_on_the_next_page(monkeypatch):
    monkeypatch.setattr(gestures, "ECHO", 60)
    async with sitting() as sitter:
        point = sitter.point("Settings")
        await sitter.click("Settings")
        before = sitter.text
        await sitter.pilot.click(offset=point)
        assert sitter.text == before


async def test_todays_deal_is_resumed_and_not_dealt_twice():
    for _ in range(2):
        async with sitting() as sitter:
            await sitter.click("Today's deal")
            record = sitter.game.record
            assert (record.id, record.deal_code, record.practice) == (1, daily_code(), False)


async def test_settings_take_effect_and_are_saved():
    async with sitting() as sitter:
        for label in ("Settings", "Theme", "ASCII cards", "side1"):
            await sitter.click(label)
        await sitter.press("u")
        assert "both on the key 'u'" in sitter.text
        await sitter.press("y")
        assert sitter.text.isascii()
        assert sitter.app.palette == "light"
    saved = load_settings(settings_file())
    assert (saved.theme, saved.ascii_cards, saved.keys.sides, saved.speed) == ("light", True, "y x c v", "normal")


async def test_a_settings_file_broken_meanwhile_is_named_and_left_alone(home):
    async with sitting() as sitter:
        home.mkdir()
        settings_file().write_text("theme = ")
        for label in ("Settings", "Theme"):
            await sitter.click(label)
        assert "not valid TOML" in sitter.words
    assert settings_file().read_text() == "theme = "


async def test_history_resumes_unfinished_games_and_deals_finished_ones_again(games):
    stored(games, bot_game("finished"))
    stored(games, replace(bot_game("under way"), actions=()))
    async with sitting() as sitter:
        await sitter.click("Statistics")
        assert "Against casual" in sitter.text
        await sitter.press("escape")
        await sitter.click("History")
        assert "under way" not in sitter.text
        await sitter.pick("1")
        await sitter.pick("From the other seat")
        record = sitter.game.record
        assert (record.deal_code, record.setup.human, record.practice) == ("finished", 1, True)


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_the_lesson_is_offered_first_and_can_be_completed(by_mouse):
    async with sitting() as sitter:
        assert "► Lesson new here?" in sitter.words
        await (sitter.click("Lesson") if by_mouse else sitter.press("enter"))
        await sitter.press("d", "7", "z")
        assert "follow the lesson" in sitter.text
        for task in TASKS:
            await sitter.my_turn()
            assert " ".join(task.point.split()[-2:]) in sitter.words or task.point.split()[-1] in sitter.words
            move = task.moves(sitter.game.view)[-1]
            await (
                sitter.drag(move.source, move.target)
                if by_mouse
                else sitter.press(*direct_keys(sitter.game.view, move))
            )
        assert "Lesson complete" in sitter.text
        assert {Played, Revealed, Discarded, StackFinished, Drew} <= set(map(type, sitter.game.events))
        assert Drew(0, 5, refill=True) in sitter.game.events
        await sitter.click("Main menu")
        assert isinstance(sitter.page, MenuScreen)
        assert ("new here?" in sitter.text, sitter.app.games.summaries()) == (False, [])
