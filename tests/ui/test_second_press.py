"""The input that brought up a curtain or a grave question does nothing there, however late."""

import pytest
from textual import events
from textual.geometry import Offset, Region

from spite_tui.play.record import Record
from spite_tui.rules.actions import Side
from spite_tui.storage.last_choices import LastChoices
from spite_tui.storage.settings import SPEEDS, Pace, Settings
from spite_tui.ui.dialogs import frame
from spite_tui.ui.dialogs.choices import Confirm
from spite_tui.ui.dialogs.menu import Menu
from spite_tui.ui.input.intent import Gate, is_within_reach
from spite_tui.ui.touch import mark_touch_only
from tests.support import sitting as sitting_module
from tests.support.playouts import bot_game, stored
from tests.support.sitting import OpenGate, key_event, mouse_event, sitting
from tests.support.tables import seated, table_at

SIZES = [(80, 24), (120, 40), (44, 36)]
PHONES = [(44, 36), (80, 25)]
DELAYS = (0.05, 0.8, 3, 3600)
BUTTON = "show my hand"
HAND = "hand: Ks 8s 9; payoff: 7 7; their hand: 2c 3c; their payoff: 9"


class Click:
    """A step that clicks a text or a place, where other steps are keys."""

    def __init__(self, thing):
        self.thing = thing


class Hand:
    """Presses at times of its own, so that no test waits for a delay to pass."""

    def __init__(self, sitter):
        self._sitter = sitter
        self._ahead = 0.0
        self._last = None

    async def do(self, *steps):
        for step in steps:
            self._last = self._sitter.point(step.thing) if isinstance(step, Click) else step
            await self.again(after=3600)

    async def again(self, after):
        self._ahead += after
        if isinstance(self._last, Offset):
            presses = [mouse_event(kind, self._last) for kind in (events.MouseDown, events.MouseUp)]
        else:
            presses = [key_event(self._last)]
        for press in presses:
            press.time += self._ahead
        await self._sitter.send(*presses)


@pytest.fixture(autouse=True)
def _remarks_stay_up(monkeypatch):
    monkeypatch.setattr(frame, "_REMARK_SECONDS", 600)


def pair():
    return table_at(HAND, "Ann", "Sam")


def trio():
    return Record(seated("Ann", "Sam", "Kim"), "three")


LIFTED = ("g", "d", "8", "right")
ASKED = ("g", "d", "k", "z")
TO_A_CURTAIN = {
    "a discard by Space": (pair, *LIFTED, "space"),
    "a discard by Enter": (pair, *LIFTED, "enter"),
    "a discard by its key": (pair, *LIFTED, "z"),
    "a discard by a click": (pair, *LIFTED, Click(Side(3))),
    "a discard from the bar": (pair, *LIFTED, Click("place")),
    "yes by key": (pair, *ASKED, "y"),
    "yes by click": (pair, *ASKED, Click("yes, discard it")),
    "undo by key": (pair, *LIFTED, "z", "u"),
    "undo by click": (pair, *LIFTED, "z", Click("undo")),
    "redo": (pair, *LIFTED, "z", "u", "g", "r"),
    "closing a page by Space": (pair, "l", "space"),
    "leaving the menu": (pair, "m", Click("Back to the game")),
    "one of three resigning": (trio, "g", "m", "r", Click("y  Resign")),
    "a rematch by Space": (pair, "g", "m", "r", "y", "space"),
    "a rematch by click": (pair, "g", "m", "r", "y", Click("a new deal")),
}


async def stays_at_the_curtain(sitter, hand):
    await sitter.until(BUTTON)
    before = sitter.made, sitter.update.curtain_for
    for delay in DELAYS:
        await hand.again(after=delay)
        assert BUTTON in sitter.text
        assert (sitter.made, sitter.update.curtain_for) == before
    await hand.do(Click(BUTTON))
    assert sitter.update.view.hand


@pytest.mark.parametrize("way", TO_A_CURTAIN.values(), ids=TO_A_CURTAIN)
async def test_what_brought_up_a_curtain_neither_lifts_it_nor_takes_anything_back(way):
    first, *steps = way
    async with sitting(first(), gate=Gate()) as sitter:
        hand = Hand(sitter)
        await hand.do(*steps)
        await stays_at_the_curtain(sitter, hand)


TAPS_TO_A_CURTAIN = {
    "a discard": (pair, Click(BUTTON), Click("8♠"), Click(Side(3))),
    "yes": (pair, Click(BUTTON), Click("K♠"), Click(Side(0)), Click("Yes")),
    "undo": (pair, Click(BUTTON), Click("8♠"), Click(Side(3)), Click("Undo")),
    "a rematch": (pair, "g", "m", "r", "y", Click("Rematch")),
}


@pytest.fixture
def _phone(monkeypatch):
    new_app = sitting_module.new_app

    def touch_only(*arguments, **options):
        app = new_app(*arguments, **options)
        mark_touch_only(app)
        return app

    monkeypatch.setattr(sitting_module, "new_app", touch_only)


@pytest.mark.usefixtures("_phone")
@pytest.mark.parametrize("size", PHONES)
@pytest.mark.parametrize("way", TAPS_TO_A_CURTAIN.values(), ids=TAPS_TO_A_CURTAIN)
async def test_nor_does_a_tap_on_a_phone(way, size):
    first, *steps = way
    async with sitting(first(), size=size, gate=Gate()) as sitter:
        hand = Hand(sitter)
        await hand.do(*steps)
        await stays_at_the_curtain(sitter, hand)


@pytest.mark.parametrize(
    "steps",
    [("n", "space"), ("n", "m", Click("one game")), (Click("Continue"),), ("h", Click("Resume"))],
    ids=["Deal", "the words of the Deal row in More", "Continue", "Resume"],
)
async def test_nor_does_what_began_the_game_in_a_menu(games, steps):
    setup = seated("Ann", "Sam")
    stored(games, Record(setup, "begun"))
    LastChoices(setup.seats).keep(games, Settings())
    async with sitting(gate=Gate()) as sitter:
        hand = Hand(sitter)
        await hand.do(*steps)
        await stays_at_the_curtain(sitter, hand)


@pytest.mark.parametrize("by_click", [False, True])
async def test_what_skipped_a_bots_turn_does_not_lift_the_curtain(monkeypatch, by_click):
    monkeypatch.setitem(SPEEDS, "normal", Pace(600, 600))
    first = Record(seated("Ann", "casual", "Sam"), "skipping")
    async with sitting(first, gate=Gate(), speed="normal", confirm_discards=True) as sitter:
        hand = Hand(sitter)
        if sitter.update.curtain_for != 0:
            await hand.do("g", "d", "enter", "z", "y")
        button = sitter.point(BUTTON)
        await hand.do("g", "d", "enter", "z", "y", "g")
        assert "skip" in sitter.text
        await hand.do(Click(button) if by_click else "space")
        await stays_at_the_curtain(sitter, hand)


@pytest.mark.parametrize("size", SIZES)
async def test_the_curtains_button_never_lies_where_a_dialog_was_clicked_away(size):
    async with sitting(pair(), size=size, gate=OpenGate()) as sitter:
        usual = sitter.point(BUTTON)
        for y in range(usual.y - 4, usual.y + 2):
            click = Offset(usual.x + len(BUTTON) - 1, y)
            await sitter.press("l")
            await sitter.click(click)
            await sitter.press("escape")
            assert not is_within_reach(click, Region(*sitter.point(BUTTON), len(BUTTON), 1))


async def test_the_curtains_key_gives_way_to_a_command_that_has_it():
    keys = {"log": "g"}
    async with sitting(pair()) as sitter:
        sitter.app.change_settings({"keys": keys})
        await sitter.press("g", "g")
        assert f"i: {BUTTON}" in sitter.text
        await sitter.press("i")
        assert sitter.update.view.hand


async def test_a_repeated_click_does_not_undo_the_discard_that_it_made():
    async with sitting(pair(), gate=OpenGate()) as sitter:
        await sitter.press(*LIFTED, "z")
        undo = sitter.point("undo")
        await sitter.press("u", *ASKED)
        screen = sitter.app.screen
        under_the_thumb = type(screen.board.key_bar).thing_at
        screen.board.key_bar.thing_at = lambda at: (
            under_the_thumb(screen.board.key_bar, at) if sitter.made else "enter"
        )
        await sitter.click(undo, times=3)
        assert len(sitter.made) == 1


def alone():
    return table_at(HAND)


def revealed():
    return table_at("hand: 8 9; payoff: A 7")


TO_A_GRAVE_QUESTION = {
    "Resign by key": (alone, "m", "r"),
    "Resign by Enter": (alone, "m", *["down"] * 5, "enter"),
    "Resign by Space": (alone, "m", *["down"] * 5, "space"),
    "Resign by click": (alone, "m", Click("Resign")),
    "undo past a card by key": (revealed, "p", "u"),
    "undo past a card by click": (revealed, "p", Click("undo")),
    "Give up by Enter": (None, "h", "tab", "down", "enter"),
    "Give up by click": (None, "h", Click("Give up")),
    "Remove by click": (None, "h", "down", Click("Remove")),
}


@pytest.mark.parametrize("way", TO_A_GRAVE_QUESTION.values(), ids=TO_A_GRAVE_QUESTION)
async def test_what_brought_up_a_grave_question_does_not_answer_it(games, way):
    first, *steps = way
    if first is None:
        stored(games, Record(seated("Ann", "casual"), "practice", practice=True))
        stored(games, bot_game("unfinished").taken_back_to(9))
    async with sitting(first and first(), gate=Gate()) as sitter:
        hand = Hand(sitter)
        await hand.do(*steps)
        question = sitter.screen
        assert isinstance(question, Confirm)
        for delay in DELAYS:
            await hand.again(after=delay)
            assert sitter.screen is question
        assert "A second press does nothing" in sitter.text
        await hand.do(Click("y  "))
        assert sitter.screen is not question


@pytest.mark.usefixtures("_phone")
@pytest.mark.parametrize("size", PHONES)
async def test_resign_tapped_again_is_not_answered_and_its_yes_can_be_tapped(size):
    async with sitting(alone(), size=size, gate=Gate()) as sitter:
        hand = Hand(sitter)
        await hand.do("m", Click("Resign"))
        question = sitter.screen
        for delay in DELAYS:
            await hand.again(after=delay)
        assert sitter.screen is question
        assert not is_within_reach(sitter.app.gate.last_click, question.query_one(Menu).region)
        await hand.do(Click("Resign"))
        assert sitter.update.over


@pytest.mark.parametrize("size", SIZES)
async def test_a_grave_questions_answers_lie_clear_of_any_click(size):
    async with sitting(alone(), size=size) as sitter:
        for y in range(size[1] // 2 - 3, size[1] // 2 + 7):
            click = sitter.app.gate.last_click = Offset(size[0] // 2, y)
            sitter.app.push_screen(Confirm("Sure?", "It goes.", "No", "Yes", grave=True))
            await sitter.until("Sure?")
            answers = sitter.screen.query_one(Menu)
            await sitter.until(lambda c=click, menu=answers: not is_within_reach(c, menu.region))
            assert sitter.screen.region.contains_region(sitter.screen.query_one("#frame").region)
            await sitter.press("escape")


async def test_a_result_that_is_asked_for_takes_the_next_key_at_once(games):
    async with sitting(stored(games, bot_game("again")), gate=Gate()) as sitter:
        await sitter.until("Deal code")
        hand = Hand(sitter)
        await hand.do("escape")
        await sitter.press("enter", "n")
        assert not sitter.update.over
