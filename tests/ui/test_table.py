import asyncio
import threading
from dataclasses import replace

import pytest
from rich.cells import cell_len
from textual import events

from spite_tui.play.game import Game
from spite_tui.play.record import Match, Record, Setup
from spite_tui.rules.actions import Center, Payoff, Side
from spite_tui.rules.legality import legal_moves
from spite_tui.storage.settings import SPEEDS, Pace
from spite_tui.ui import gestures
from spite_tui.ui.screens.table import TableScreen
from spite_tui.words.commands import Keys
from tests.support.positions import action, card, position
from tests.support.seeing import hand_on
from tests.support.sitting import drawn_game, sitting

TABLE = "center: 4 9 9; hand: 5 5d T 8 Q; payoff: 6 2 3; sides: Th Td | 3; their hand: 2c 3c Qc 7c"
PAIR = Setup.hot_seat("Ann", "Sam")


def table(drawing=TABLE, setup=None):
    return drawn_game(position(drawing), setup)


def made(sitter):
    return list(sitter.game.record.actions)


@pytest.fixture
def slow_bot(monkeypatch):
    """At normal speed it then waits until it is hurried."""
    monkeypatch.setitem(SPEEDS, "normal", Pace(600, 600))


async def test_an_illegal_move_changes_nothing_and_says_why():
    async with sitting(table()) as sitter:
        await sitter.drag(card("5"), Center(1))
        assert "That stack needs a 10, not a 5." in sitter.text
        await sitter.drag(Payoff(), Side(2))
        assert "A payoff card can only go to the center." in sitter.text
        assert made(sitter) == []


async def test_typing_10_and_capitals_and_a_double_click_all_play():
    async with sitting(table()) as sitter:
        await sitter.press("1", "0", "Z")
        await sitter.click(card("5"), times=2)
        assert made(sitter) == [action("T center2"), action("side1 center3"), action("5 center1")]


async def test_pressing_a_center_stack_twice_moves_one_card():
    async with sitting(table()) as sitter:
        await sitter.click(Side(0))
        await sitter.click(Center(1), times=2)
        await sitter.click(Center(2))
        assert made(sitter) == [action("side1 center2")]


@pytest.mark.parametrize("by_mouse", [True, False])
async def test_pressing_a_side_stack_twice_moves_one_card_even_if_the_bot_is_quicker(by_mouse, monkeypatch):
    monkeypatch.setattr(gestures, "ECHO", 60)
    async with sitting(table()) as sitter:
        await (sitter.click(card("T")) if by_mouse else sitter.press("d", "t"))
        for _ in range(3):
            await (sitter.click(Side(0)) if by_mouse else sitter.press("z"))
            await sitter.my_turn()
        assert sitter.game.view.players[0].sides[0][-1] == card("T")


async def test_while_a_hand_card_is_lifted_the_side_stacks_say_that_they_end_the_turn():
    async with sitting(table()) as sitter:
        await sitter.press("enter")
        assert sitter.text.count("ends turn") == 4


@pytest.mark.usefixtures("slow_bot")
async def test_a_discard_can_be_taken_back_while_the_bot_waits_and_redone_by_mouse():
    async with sitting(table(), speed="normal") as sitter:
        await sitter.press("d", "8", "c", "u")
        assert (made(sitter), sitter.game.record.practice) == ([], False)
        await sitter.click("redo")
        assert made(sitter) == [action("8 side3")]


@pytest.mark.usefixtures("slow_bot")
async def test_a_key_skips_the_bots_turn_and_never_becomes_a_move():
    async with sitting(table(), speed="normal") as sitter:
        await sitter.press("d", "8", "c", "z")
        await sitter.my_turn()
        assert len(sitter.game.view.players[0].sides[0]) == 2
        assert "discard" in sitter.lines[8]


async def test_the_bots_turn_is_shown_card_by_card_with_source_and_target_marked(monkeypatch):
    monkeypatch.setitem(SPEEDS, "normal", Pace(0, 600))
    async with sitting(table(f"{TABLE}; their payoff: 5c 9"), speed="normal") as sitter:
        await sitter.press("d", "8", "c")
        await sitter.until(lambda: len(made(sitter)) == 2)
        assert sitter.game.bot_to_move
        assert ("▼" in sitter.lines[6], sitter.lines[2][1]) == (True, "┏")


async def test_the_screen_works_while_the_bot_thinks(monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(TableScreen, "think", lambda _, view: may_finish.wait(30) and legal_moves(view)[-1])
    async with sitting(table()) as sitter:
        await sitter.press("d", "8", "c", "question_mark")
        assert "Rules and keys" in sitter.text
        may_finish.set()
        await asyncio.sleep(0.2)
        assert len(made(sitter)) == 1, "the bot waits while a sheet covers the table"
        await sitter.press("escape")
        await sitter.my_turn()


async def test_going_back_past_a_reveal_asks_and_makes_practice():
    async with sitting(table()) as sitter:
        await sitter.press("5", "p", "u", "enter")
        assert len(made(sitter)) == 2
        await sitter.press("u")
        await sitter.click("as practice")
        assert (len(made(sitter)), "Practice" in sitter.lines[0]) == (1, True)


async def test_resigning_asks_then_ends_the_game_and_does_not_exit():
    async with sitting(table()) as sitter:
        for label in ("[Menu]", "Resign", "  Resign"):
            await sitter.click(label)
        assert "You resigned. Bot scores 3 points." in sitter.text
        await sitter.press("escape", "5", "u")
        assert made(sitter) == [action("resign")]


async def test_a_long_side_stack_says_how_many_more_and_opens_in_full():
    async with sitting(table(f"sides: {'T ' * 24}3d")) as sitter:
        assert "3♦" not in sitter.text
        await sitter.click(" more")
        assert "3♦" in sitter.text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize("name", ["[/]", "[@click=app.quit]x", "Zoe\u0308", "李明", "李" * 40])
async def test_a_name_shows_as_typed_and_keeps_the_layout(name, size):
    async with sitting(Record(Setup.hot_seat(name, name[1:] + "!"), "names", match=Match(5)), size) as sitter:
        for keys in (
            [],
            ["space"],
            ["l"],
            ["escape", "s"],
            ["escape", "m"],
            ["end", "up", "up", "up", "enter"],
            ["down", "enter"],
        ):
            await sitter.press(*keys)
            assert {cell_len(line) for line in sitter.lines} == {size[0]}
        assert "wins the match" in sitter.text or len(name) == 40
        await sitter.press("escape")
        assert name[:20] in sitter.text


async def test_labels_and_help_show_the_keys_in_force():
    async with sitting(table(), keys=Keys().rebound({"side1": "y", "undo": "b"})) as sitter:
        await sitter.press("z", "y")
        assert made(sitter) == [action("side1 center2")]
        assert ("y [" in sitter.text or "y ►" in sitter.text, "b undo" in sitter.text) == (True, True)
        await sitter.press("question_mark")
        assert "y x c v" in sitter.text


async def test_nothing_pressed_at_the_curtain_shows_a_hand():
    async with sitting(table(setup=PAIR)) as sitter:
        frames = []
        await sitter.press("space", "h", "d", "8", "c")
        sitter.app.post_display_hook = lambda: frames.append(sitter.text)
        for key in [*"hdprz5k", "enter", "left", "escape", *"llss", "m", "escape", *"uurhu", "enter"]:
            await sitter.press(key)
        await sitter.click(Center(0))
        assert "Pass the keyboard to Ann" in sitter.text
        assert frames
        assert not [face for face in ("5♠", "5♦", "Q♠", "2♣", "3♣", "Q♣", "7♣", "Hint") if face in "".join(frames)]


async def test_input_typed_ahead_does_not_lift_the_curtain(monkeypatch):
    async with sitting(table(setup=PAIR)) as sitter:
        await sitter.press("space")
        monkeypatch.setattr(gestures, "TYPED_AHEAD", 60)
        await sitter.press("d", "8", "c", "space", "space")
        assert hand_on(sitter.lines, sitter.game.view) == set()
        await sitter.click("Space: show my hand")
        assert sitter.game.behind_curtain


@pytest.mark.parametrize(
    ("setup", "keys", "label"), [(PAIR, ["space", "h"], "make this"), (None, [*"d8", "right"], "place")]
)
@pytest.mark.usefixtures("slow_bot")
async def test_a_double_click_on_a_button_does_not_press_the_one_that_takes_its_place(setup, keys, label, monkeypatch):
    monkeypatch.setattr(gestures, "ECHO", 60)
    async with sitting(table("hand: 8 Q", setup), speed="normal") as sitter:
        await sitter.press(*keys)
        await sitter.click(label, times=3)
        assert (len(made(sitter)), sitter.game.view.may_move) == (1, False)


async def test_in_hot_seat_hints_can_be_off():
    async with sitting(table(setup=replace(PAIR, hints_allowed=False))) as sitter:
        await sitter.press("space", "h")
        assert ("Hints are off" in sitter.text, sitter.game.record.hints) == (True, 0)


async def test_the_second_terminal_to_move_is_told(games):
    async with sitting(Record(PAIR, "two terminals")) as sitter:
        other = Game(games.load(1), games)
        other.lift_curtain()
        other.act(legal_moves(other.view)[-1])
        await sitter.press("space", "d", "enter", "x", "y")
        assert "another terminal" in sitter.text
        assert (games.load(1), sitter.game.record, sitter.game.behind_curtain) == (other.record, other.record, True)


async def test_a_game_that_is_not_being_saved_says_so_and_catches_up_even_from_the_menu(home):
    home.write_text("a file where the folder should be")
    async with sitting(Record(PAIR, "unsaved")) as sitter:
        await sitter.press("space", "d", "enter", "x", "y")
        assert "NOT SAVED" in sitter.lines[0]
        assert "not being saved" in sitter.words
        sitter.app.open_menu()
        await sitter.settle()
        await sitter.click("NOT SAVED: Ann v Sam")
        assert (len(made(sitter)), sitter.game.behind_curtain) == (1, True)
        sitter.app.open_menu()
        home.unlink()
        await sitter.until(lambda: "Continue Ann v Sam, turn 2" in sitter.words)
        assert len(sitter.app.games.load(1).actions) == 1


async def test_a_resize_to_20x5_and_back_in_the_middle_of_a_drag():
    async with sitting(table()) as sitter:
        await sitter.mouse((events.MouseDown, sitter.point(card("5"))))
        await sitter.pilot.resize_terminal(20, 5)
        await sitter.until(lambda: "too small" in sitter.text)
        await sitter.press("z")
        await sitter.pilot.resize_terminal(120, 36)
        await sitter.until(lambda: "Payoff" in sitter.text)
        await sitter.mouse((events.MouseUp, sitter.point(Center(0))))
        assert made(sitter) == [action("5 center1")]
