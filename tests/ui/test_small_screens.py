"""Every screen fits the least upright window, and can be worked by a finger."""

import re

import pytest
from textual.widgets import DataTable, Static

from spite_tui.coach.course import lesson
from spite_tui.rules.actions import Center, Side
from spite_tui.ui.dialogs.menu import Menu
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.menus.form import Link, Picker
from spite_tui.ui.remote import mark_remote
from spite_tui.words.briefs import worded
from spite_tui.words.commands import Keys
from tests.support.playouts import bot_game, stored
from tests.support.positions import action, card
from tests.support.sitting import sitting
from tests.support.tables import table_at
from tests.support.tour import after_the_game, round_the_table, store_some_games, tour

UPRIGHT = (44, 36)
ON_ITS_SIDE = (105, 24)
KEY_NAMES = re.compile(r"\b(Enter|Esc|Tab|Space|Ctrl|[Pp]ress|[Cc]lick|key|keys)\b|[←→↑↓]")
# Only a name may be cut, which keeps its last two letters. These say that more is to come.
MEANT_DOTS = re.compile(r"…(ne| \d)|(Choose|Name|usual|to go|now|invitation|seat)…")
WORDS = re.compile(r"[^\W_]+")


def shown_widgets(sitter):
    screen = sitter.screen
    return [widget for widget in screen.walk_children() if widget.region and widget.visible]


def drawn_text(widget):
    return " ".join(strip.text for strip in widget.render_lines(widget.outer_size.region))


def cut_off(sitter):
    """Whatever on the screen is clipped or shortened, and cannot be scrolled to."""
    faults = []
    for widget in shown_widgets(sitter):
        room = widget.parent.region
        beside = widget.region.x < room.x or widget.region.right > room.right
        beyond = widget.region not in room and not widget.parent.allow_vertical_scroll
        if beside or beyond:
            faults.append(f"{widget} sticks out of {widget.parent}")
        drawn = drawn_text(widget)
        if isinstance(widget, DataTable):
            # Its players are given in full below it, but the standing must be whole.
            drawn = " ".join(cell.plain for cell in widget.get_column_at(2))
        if "…" in MEANT_DOTS.sub("", drawn):
            faults.append(f"{widget} is shortened: {drawn}")
        if isinstance(widget, Static):
            letters = "".join(WORDS.findall(str(widget.visual)))
            if letters not in "".join(WORDS.findall(drawn)):
                faults.append(f"{widget} lacks some of {widget.visual}")
    return faults


async def test_upright_nothing_on_any_screen_is_cut_off(games):
    store_some_games(games)
    async with sitting(size=UPRIGHT) as sitter:
        faults = {name: cut_off(sitter) async for name in tour(sitter)}
    assert len(faults) > 25
    assert {name: found for name, found in faults.items() if found} == {}


async def test_upright_nothing_is_cut_off_in_inviting_a_guest():
    async with sitting(size=UPRIGHT) as sitter:
        await sitter.press("f", "d")
        assert cut_off(sitter) == []
        await sitter.press("s")
        await sitter.until("ssh -")
        assert cut_off(sitter) == []


def thin_targets(sitter):
    """What can be tapped, but has fewer than two rows."""
    thin = []
    for widget in shown_widgets(sitter):
        if isinstance(widget, Menu):
            thin += [option.prompt for option in widget.options if "\n" not in str(option.prompt)]
        elif isinstance(widget, Link | Picker) or widget.id == "back":
            thin += [widget] if widget.region.height < 2 else []
        elif isinstance(widget, Painted):
            commands = [pair for pair in widget.canvas._clickable if isinstance(pair[1], str)]
            thin += [command for region, command in commands if region.height < 2]
    return thin


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE])
async def test_for_a_finger_no_key_is_named_and_no_target_is_thin(games, size):
    store_some_games(games)
    async with sitting(table_at("hand: A 5 9; payoff: 2 8"), size, touch=True) as sitter:
        for walk in (round_the_table, after_the_game):
            async for name in walk(sitter):
                assert KEY_NAMES.findall(sitter.words) == [], name
                assert thin_targets(sitter) == [], name
                if name == "review" and size == ON_ITS_SIDE:
                    assert "►Grandma Josephine" in sitter.text


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE])
async def test_a_finger_can_play_take_back_ask_look_things_up_and_resign(size):
    table = table_at("center: 4 - -; hand: 5 6 7 Kd; payoff: 8 9")
    async with sitting(table, size, touch=True) as sitter:
        await sitter.click(card("5"))
        await sitter.click(Center(0))
        await sitter.drag(card("6"), Center(0))
        await sitter.click("Undo")
        assert sitter.made == [action("5 center1")]
        await sitter.click("Hint")
        await sitter.until("Hint:")
        await sitter.click("Do it")
        assert sitter.made[1:] == [action("6 center1")]
        await sitter.click("Cancel")
        await sitter.click(card("Kd"))
        await sitter.click(Side(0))
        await sitter.click(" No ")
        await sitter.click("Log")
        assert "You played 5 and 6 on the 1st stack" in sitter.words
        for label in ("Back", "Menu", "Resign", " Resign  "):
            await sitter.click(label)
        assert sitter.made[2:] == [action("resign")]


async def test_a_finger_can_go_to_either_end_of_a_replay_and_play_on_from_there(games):
    game = stored(games, bot_game("replay"))
    async with sitting(game, UPRIGHT, touch=True) as sitter:
        await sitter.until("Deal code")
        for label in ("Replay", "More", "End"):
            await sitter.click(label)
        assert f"move {len(game.actions)} of" in sitter.words
        for label in ("More", "Start", "►►"):
            await sitter.click(label)
        assert "Turn 2" in sitter.words
        for label in ("More", "Play on"):
            await sitter.click(label)
        assert sitter.table.record.practice
        assert sitter.update.view.turn >= 2


def test_for_a_finger_the_lesson_names_no_key():
    told = [
        worded(task.how.replace("{side}", "{side1}"), Keys(), touch=True) for task in lesson.TASKS
    ]
    assert told[0] == "Start a stack: tap your Ace and then the empty center stack."
    assert "Play the Jack." in told
    assert KEY_NAMES.findall(" ".join(told)) == []


async def test_for_a_finger_the_lesson_and_a_puzzle_speak_of_taps_and_buttons():
    async with sitting(size=UPRIGHT, touch=True) as sitter:
        await sitter.click("Lesson")
        assert "tap your Ace" in sitter.words
        await sitter.press("m", "m", "p", "p")
        assert "use the menu." in sitter.words


async def test_with_three_others_each_takes_two_lines_and_a_tap_shows_all():
    drawing = "their sides: 7 8 3d; third payoff: 9h 2; fourth payoff: 6h 7 8"
    table = table_at(drawing, "Ann", "casual", "expert", "master", packs=4)
    async with sitting(table, UPRIGHT) as sitter:
        assert "Expert · 2 left" in sitter.lines[3]
        assert "9♥" in sitter.lines[4]
        assert "3♦" not in sitter.text
        await sitter.click("Expert")
        assert "3♦" in sitter.text


@pytest.mark.parametrize("size", [(43, 40), (79, 35), (80, 23), (20, 10)])
async def test_a_window_that_fits_neither_shape_names_both_sizes_and_line_mode(size):
    async with sitting(table_at("hand: A"), size) as sitter:
        assert f"{size[0]}x{size[1]}, needs 80x24 or 44x36" in sitter.words
        assert "spite --plain" in sitter.words


async def test_a_guest_is_told_their_own_way_to_line_mode():
    async with sitting(table_at("hand: A")) as sitter:
        mark_remote(sitter.app)
        await sitter.pilot.resize_terminal(60, 20)
        await sitter.until("ssh -T")
        assert "--plain" not in sitter.words
