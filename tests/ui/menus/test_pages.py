"""What holds for every menu."""

import pytest

from spite_tui.play.record import daily_code
from spite_tui.play.seats import Seat
from spite_tui.profile.daily_result import Score
from spite_tui.storage.last_choices import LastChoices
from spite_tui.storage.settings import Settings
from spite_tui.ui.input.intent import Gate
from tests.support.playouts import bot_game, stored
from tests.support.profiles import keep_par
from tests.support.sitting import key_event, sitting
from tests.support.tables import table_at
from tests.support.terminal import Terminal

# The keys that open each page, and the last thing on it.
PAGES = {
    "nm": "in the stock",
    "n": "in the stock",
    "h": "From the other",
    "s": "streak",
    "o": "Saved",
    "t": "Same deal",
}


@pytest.fixture
def played(games):
    stored(games, bot_game(daily_code()))
    keep_par(games, Score("won", 1, 9))
    LastChoices((Seat("名" * 40), Seat("[" * 40), Seat.of_bot("master"))).keep(games, Settings())


@pytest.mark.usefixtures("played")
async def test_every_page_is_whole_in_the_smallest_window_and_after_a_resize():
    async with sitting() as sitter:
        for keys, last in PAGES.items():
            await sitter.press(*keys)
            for size in ((240, 70), (80, 24)):
                assert last in sitter.words and "Esc back" in sitter.text
                await sitter.pilot.resize_terminal(*size)
            assert last in sitter.words
            await sitter.press(*["escape"] * len(keys))
        assert "Quit" in sitter.text


@pytest.mark.usefixtures("played")
def test_ascii_cards_draws_the_menus_in_ascii(home):
    (home / "settings.toml").write_text("ascii-cards = true")
    with Terminal() as terminal:
        terminal.until("Quit")
        for keys, last in (
            ("h", "From the other"),
            ("s", "streak"),
            ("t", "Same deal"),
            ("oe", "side stack"),
        ):
            terminal.send(keys)
            terminal.until(lambda last=last: last in terminal.text and "Quit" not in terminal.text)
            if keys != "oe":
                terminal.send("\x1b")
                terminal.until("Quit")
        assert terminal.output.isascii()


def held(key, repeats=8):
    """One press, the delay, and then 30 a second."""
    presses = [key_event(key) for _ in range(repeats + 1)]
    for number, press in enumerate(presses[1:]):
        press.time = presses[0].time + 0.4 + number / 30
    return presses


@pytest.mark.usefixtures("played")
async def test_a_held_enter_opens_new_game_and_does_not_deal():
    async with sitting(gate=Gate()) as sitter:
        await sitter.send(*held("enter"))
        assert "Who sits down" in sitter.text
        assert sitter.table is None


@pytest.mark.usefixtures("played")
async def test_a_held_letter_neither_closes_its_page_nor_is_typed_into_it():
    async with sitting(gate=Gate()) as sitter:
        await sitter.send(*held("s", 7))
        assert "Against casual" in sitter.text
        await sitter.press("escape", "o")
        await sitter.send(*held("n"))
        assert sitter.app.focused.value == "You"


@pytest.mark.usefixtures("played")
async def test_the_second_half_of_a_double_click_does_not_land_on_the_next_page():
    async with sitting(gate=Gate()) as sitter:
        await sitter.click("Today's deal", times=2)
        assert "Copy that line" in sitter.text and not sitter.app.clipboard
        await sitter.press("escape")
        await sitter.click("Statistics", times=2)
        assert "Against casual" in sitter.text


async def test_paging_a_list_that_has_no_room_does_nothing():
    async with sitting(size=(1, 1)) as sitter:
        await sitter.press("down", "pageup", "pagedown")
        assert sitter.app.focused.highlighted == 1


@pytest.mark.parametrize(("repeats", "shown"), [(1, "Today's deal"), (8, "Back to the game")])
async def test_m_twice_leaves_the_table_but_m_held_down_does_not(repeats, shown):
    async with sitting(table_at("hand: 7h"), gate=Gate()) as sitter:
        presses = held("m", repeats)
        for press in presses:
            press.time += 5  # well after the table came up
        await sitter.send(*presses)
        assert shown in sitter.words
