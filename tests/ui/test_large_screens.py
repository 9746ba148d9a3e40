"""A large window is put to use: no name is cut, and no menu is a small box on an empty field."""

import re

from spite_tui.ui.dialogs.choices import Confirm
from spite_tui.ui.input.intent import is_within_reach
from tests.support.sitting import sitting
from tests.support.tables import table_at
from tests.support.tour import store_some_games, through_the_menus

LARGE = (200, 54)
# These say that more is to come.
MEANT_DOTS = re.compile(r"(Choose|Name|usual|to go|now)…")
LONG_NAME = "Great-aunt Wilhelmina Featherstonehaugh"


async def test_every_menu_fills_half_the_height_and_nothing_is_cut(games):
    store_some_games(games)
    async with sitting(size=LARGE) as sitter:
        async for name in through_the_menus(sitter):
            text = sitter.text
            assert "…" not in MEANT_DOTS.sub("", text), name
            if sitter.screen.has_class("alone"):
                assert text.strip().count("\n") >= LARGE[1] // 2, name


async def test_the_longest_name_is_whole_in_the_message_and_the_log():
    async with sitting(table_at("hand: A 5", LONG_NAME, "Sam"), LARGE) as sitter:
        await sitter.press("g", "a")
        assert f"{LONG_NAME} played an Ace." in sitter.words
        assert "…" not in sitter.text


async def test_a_long_name_leaves_a_small_table_room_for_the_message():
    async with sitting(table_at("hand: A 5", LONG_NAME, "Sam")) as sitter:
        await sitter.press("g", "a")
        assert "Great-aunt Wilhel…gh played an Ace." in sitter.words


async def test_under_the_games_name_a_grave_question_still_dodges_the_last_click():
    async with sitting(size=LARGE) as sitter:
        question = Confirm("Sure?", "", "No", "Yes", grave=True)
        await sitter.app.push_screen(question)
        await sitter.until("Yes")
        click = sitter.point("Yes")
        question.keep_clear_of(click)
        await sitter.until(lambda: not is_within_reach(click, question.menu.region))
        assert question.frame.region in sitter.screen.region
        assert question.has_class("titled")
