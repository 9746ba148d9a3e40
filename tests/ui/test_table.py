import asyncio
import threading

import pytest
from rich.cells import cell_len
from textual import events
from textual.geometry import Offset

from spite_tui.play import table as table_module
from spite_tui.play.record import Record
from spite_tui.play.seats import Match, Seat, Setup
from spite_tui.play.table import Table
from spite_tui.rules.actions import Center, Payoff, Side
from spite_tui.rules.legality import legal_moves
from spite_tui.storage.settings import SPEEDS, Pace
from spite_tui.ui.drawing.faces import Mark
from spite_tui.ui.input.intent import SURPRISE, Gate
from spite_tui.ui.table import pointer
from spite_tui.words.commands import Keys
from tests.support.positions import action, card
from tests.support.seeing import hand_on
from tests.support.sitting import sitting
from tests.support.tables import Player, seated, table_at

TABLE = "center: 4 9 9; hand: 5 5d T 8 Q; payoff: 6 2 3; sides: Th Td | 3; their hand: 2c 3c Qc 7c"
PAIR = "Ann", "Sam"


def table(*who, drawing=TABLE, **options):
    return table_at(drawing, *who, **options)


@pytest.fixture(autouse=True)
def _patient_double_click(monkeypatch):
    monkeypatch.setattr(pointer, "DOUBLE_CLICK", 60)


@pytest.fixture
def slow_bot(monkeypatch):
    """At normal speed it then waits until it is hurried."""
    monkeypatch.setitem(SPEEDS, "normal", Pace(600, 600))


async def test_an_illegal_move_changes_nothing_and_says_why_in_terms_of_the_mouse():
    async with sitting(table()) as sitter:
        await sitter.drag(card("5"), Center(1))
        assert "That stack needs a 10, not a 5." in sitter.text
        await sitter.drag(Payoff(), Side(2))
        assert "A payoff card can only go to the center." in sitter.text
        await sitter.click(card("8"), times=2)
        assert "To discard it, click it and then a side stack." in sitter.text
        assert sitter.made == []


async def test_a_burst_of_keys_counts_whole_and_in_order_even_through_dialogs():
    async with sitting(table()) as sitter:
        await sitter.press("1", "0", "l", "l", "Z", "m", "down", "enter", "escape", "5")
        assert sitter.made == [action("T center2"), action("side1 center3"), action("5d center1")]


async def test_a_double_click_plays_and_a_second_press_on_a_center_stack_moves_nothing():
    async with sitting(table()) as sitter:
        await sitter.click(card("5"), times=2)
        await sitter.click(Side(0))
        await sitter.click(Center(1), times=2)
        await sitter.click(Center(2))
        assert sitter.made == [action("5 center1"), action("side1 center2")]


async def test_with_a_hand_card_lifted_a_double_click_plays_a_side_card_and_a_single_one_discards(
    monkeypatch,
):
    async with sitting(table()) as sitter:
        await sitter.click(card("8"))
        assert "ends your turn" in sitter.text
        await sitter.click(Side(0), times=2)
        monkeypatch.setattr(pointer, "DOUBLE_CLICK", 0.01)
        await sitter.click(card("8"))
        await sitter.click(Side(0))
        await sitter.until(lambda: len(sitter.made) > 1)
        assert sitter.made[:2] == [action("side1 center2"), action("8 side1")]


@pytest.mark.parametrize("beside", [Offset(0, 4), Offset(4, 0)])
async def test_a_click_on_bare_felt_beside_a_side_stack_puts_the_card_back(beside):
    async with sitting(table()) as sitter:
        await sitter.click(card("8"))
        await sitter.click(sitter.point(Side(3)) + beside)
        assert (sitter.made, sitter.screen.selection.lifted) == ([], None)


async def test_picking_a_card_up_again_after_a_drag_to_nowhere_is_no_double_click():
    async with sitting(table()) as sitter:
        await sitter.drag(card("5"), Offset(70, 8))
        await sitter.click(card("5"))
        assert (sitter.made, sitter.screen.selection.lifted.index) == ([], 1)


async def test_the_widgets_follow_their_values_and_the_cursor_hides_while_the_mouse_is_in_use():
    async with sitting(table()) as sitter:
        board = sitter.screen.board
        assert (board.hand.shown.faces[0].mark, board.payoff.shown.left) == (Mark.CURSOR, 3)
        await sitter.click(Offset(70, 8))
        assert {face.mark for face in board.hand.shown.faces} == {Mark.PLAIN}
        board.payoff.shown = board.payoff.shown._replace(left=17)
        await sitter.until("17 left")


async def test_every_item_in_the_key_bar_can_be_clicked():
    async with sitting(table()) as sitter:
        for keys in ([], ["enter"], ["escape", "h"]):
            await sitter.press(*keys)
            assert all(
                span.click for span in sitter.screen.board.key_bar.shown if span.text.strip()
            )
        await sitter.click("no, thanks")
        await sitter.click("→")
        await sitter.click("lift")
        assert sitter.screen.selection.lifted.index == 1


async def test_the_rest_of_a_hint_stays_on_offer_also_while_its_card_is_lifted():
    async with sitting(table(drawing="center: 4 9 9; hand: 5 6 7 2; payoff: 8")) as sitter:
        await sitter.press("h")
        await sitter.click(card("5"))
        assert ("Hint:" in sitter.text, sitter.screen.board.centers[0].shown.top.mark) == (
            True,
            Mark.HINTED,
        )
        await sitter.click(Center(0))
        await sitter.press("enter", "enter", "enter")
        assert (sitter.update.view.outcome.winner, sitter.table.record.hints) == (0, 1)


@pytest.mark.usefixtures("slow_bot")
async def test_a_discard_can_be_taken_back_while_the_bot_waits_and_redone_by_mouse():
    async with sitting(table(), speed="normal") as sitter:
        await sitter.press("d", "8", "c", "u")
        assert (sitter.made, sitter.table.record.practice) == ([], False)
        await sitter.click("redo")
        assert sitter.made == [action("8 side3")]


@pytest.mark.usefixtures("slow_bot")
async def test_a_key_skips_the_bots_turn_and_neither_it_nor_the_rest_of_its_command_is_a_move():
    async with sitting(table(), speed="normal") as sitter:
        await sitter.press("d", "8", "c", "d")
        await sitter.my_turn()
        made = sitter.made
        await sitter.press("t", "z")
        assert (sitter.made, "began too early" in sitter.text) == (made, True)


async def test_the_bots_turn_is_shown_card_by_card(monkeypatch):
    monkeypatch.setitem(SPEEDS, "normal", Pace(0, 600))
    async with sitting(table(drawing=f"{TABLE}; their payoff: 5c 9"), speed="normal") as sitter:
        await sitter.press("d", "8", "c")
        await sitter.until(lambda: len(sitter.made) > 2)
        assert sitter.update.view.center[0][-1].rank == 4
        sitter.screen.pacer.due = 0
        sitter.screen.catch_up()
        assert (sitter.update.view.center[0][-1].rank, sitter.update.may_move) == (5, False)


async def test_the_screen_works_while_the_bot_thinks_and_its_turn_waits_behind_a_dialog(
    monkeypatch,
):
    may_finish = threading.Event()
    monkeypatch.setattr(
        "spite_tui.play.players.think",
        lambda _, view, *__: may_finish.wait(30) and legal_moves(view)[-1],
    )
    async with sitting(table()) as sitter:
        await sitter.press("d", "8", "c", "?")
        assert "Rules and keys" in sitter.text
        may_finish.set()
        await sitter.until(lambda: len(sitter.made) == 2)
        assert not sitter.update.may_move
        await sitter.press("escape")
        await sitter.my_turn()


@pytest.mark.parametrize(
    ("who", "hastening"),
    [
        (("Ann", "casual"), ["d", "8", "c", "space"]),
        (("Ann", "casual", "expert"), ["m", "r", "y"]),
    ],
    ids=["skipped", "resigned"],
)
async def test_a_hastened_bot_waits_too_so_the_page_of_stacks_keeps_no_card_that_has_gone(
    monkeypatch, who, hastening
):
    """The bot finishes the center stack, whose cards go back into the stock."""
    may_begin = threading.Event()
    monkeypatch.setattr(
        "spite_tui.play.players.think",
        lambda _, view, *__: may_begin.wait(30) and legal_moves(view)[0],
    )
    drawing = "center: J - -; hand: 8 9; their hand: Qc 7c; their payoff: 9c 9d"
    if len(who) > 2:
        drawing += "; third payoff: 9s; third hand: 7s"
    async with sitting(table(*who, drawing=drawing)) as sitter:
        await sitter.press(*hastening, "s")
        assert "Every stack" in sitter.text
        listed = sitter.update.view
        may_begin.set()
        await sitter.until(lambda: len(sitter.made) > 2)
        assert sitter.update.view == listed
        await sitter.press("escape")
        await sitter.until(lambda: sitter.update.view.center != listed.center)


async def test_nothing_gives_away_a_win_that_is_not_yet_shown_and_undo_skips_to_it(monkeypatch):
    monkeypatch.setitem(SPEEDS, "normal", Pace(0, 600))
    winning = table(drawing=f"{TABLE}; their payoff: 5c")
    async with sitting(winning, speed="normal") as sitter:
        await sitter.press("d", "8", "c")
        await sitter.until(winning.finished_game)
        await sitter.press("m")
        assert "Resign" in sitter.words and not sitter.update.over
        await sitter.press("escape", "u")
        assert sitter.update.over


async def test_going_back_past_a_reveal_asks_and_makes_practice():
    async with sitting(table()) as sitter:
        await sitter.press("5", "p", "u", "enter")
        assert len(sitter.made) == 2
        await sitter.press("u")
        await sitter.click("as practice")
        assert (len(sitter.made), "Practice" in sitter.lines[0]) == (1, True)


async def test_resigning_asks_then_ends_the_game_and_does_not_exit():
    async with sitting(table()) as sitter:
        for label in ("[Menu]", "Resign", "y  Resign"):
            await sitter.click(label)
        await sitter.until("You resigned. Casual scores 3 points.")
        await sitter.press("escape", "5", "u")
        assert sitter.made == [action("resign")]


async def test_the_result_names_the_last_run_the_margin_and_the_match_score():
    async with sitting(table(drawing="payoff: A 2 3", match=Match(3))) as sitter:
        await sitter.press("p", "p", "p")
        await sitter.until(
            "You went out with a run of 3 payoff cards, while Casual had 3 left. "
            "You score 3 points."
        )
        assert all(
            row in sitter.words for row in ("You win the match 1 Total", "Ann 3 3", "Casual - 0")
        )


@pytest.mark.parametrize("whose", ["", "their "])
async def test_a_full_column_folds_its_deepest_cards_and_pointing_at_it_shows_them(whose):
    fold = "+6"
    async with sitting(table(drawing=f"{whose}sides: 2 9 9 9 T J Q 8 7 6 5 4 3d")) as sitter:
        assert ("9×3" in sitter.text, "3♦" in sitter.text) == (True, False)
        await sitter.mouse((events.MouseMove, sitter.point(fold)))
        assert "side stack, from the top: 2 9 9 9 10 J Q 8 7 6 5 4 3" in sitter.text
        await sitter.click(fold)
        assert "3♦" in sitter.text


@pytest.mark.parametrize("name", ["[/]", "[@click=app.quit]x", "Zoe\u0308", "李" * 40])
async def test_a_name_shows_as_typed_and_keeps_the_layout(name):
    setup = Setup((Seat(name), Seat(name[1:] + "!")))
    async with sitting(Record(setup, "names", match=Match(5))) as sitter:
        for keys in (
            [],
            ["g", "d", "enter", "z", "y"],
            ["l"],
            ["escape", "s"],
            ["escape", "g", "m"],
            ["r", "y"],
        ):
            await sitter.press(*keys)
            assert {cell_len(line) for line in sitter.lines} == {80}
        await sitter.until("wins the match")
        await sitter.press("escape")
        assert name[:4] in sitter.text


async def test_labels_and_help_show_the_keys_in_force():
    async with sitting(table(), keys=Keys().rebound({"side1": "y", "undo": "b"})) as sitter:
        await sitter.press("z", "y")
        assert sitter.made == [action("side1 center2")]
        assert ("payoff y x c v" in sitter.words, "b undo" in sitter.text) == (True, True)
        await sitter.press("?")
        assert "y x c v" in sitter.text


@pytest.mark.parametrize("speed", ["instant", "fast"])
async def test_nothing_pressed_at_the_curtain_shows_a_hand(speed):
    async with sitting(table(*PAIR), speed=speed) as sitter:
        frames = []
        await sitter.press("g", "h", "d", "8", "c")
        sitter.app.post_display_hook = lambda: frames.append(sitter.text)
        await sitter.until(lambda: not sitter.screen.in_motion)
        for key in [
            *"hdprz5k",
            "enter",
            "left",
            "escape",
            *"llss",
            "m",
            "escape",
            *"uurhu",
            "enter",
        ]:
            await sitter.press(key)
        await sitter.click(Center(0))
        assert (sitter.update.curtain_for, "Pass the keyboard" in sitter.text, bool(frames)) == (
            0,
            True,
            True,
        )
        assert not [
            face
            for face in ("5♠", "5♦", "Q♠", "2♣", "3♣", "Q♣", "7♣", "Hint")
            if face in "".join(frames)
        ]


async def until_a_press_is_fresh(sitter):
    """The gate's times run from the frame that was shown, so a longer wait does no harm."""
    await sitter.until(lambda: not sitter.app.gate.unshown)
    await asyncio.sleep(SURPRISE.first_repeat)


async def test_input_typed_ahead_gets_past_neither_a_curtain_nor_a_question_nor_a_result():
    async with sitting(
        table(*PAIR, drawing="hand: K 8; payoff: 2; their payoff: A"), gate=Gate()
    ) as sitter:
        for keys in (["g"], ["d", "k", "right", "enter", "enter"]):
            await until_a_press_is_fresh(sitter)
            await sitter.press(*keys)
        assert (sitter.made, "yes, discard it" in sitter.text) == ([], True)
        await sitter.press("y", "g", "g")
        assert (len(sitter.made), hand_on(sitter.lines, sitter.update.view)) == (1, set())
        await until_a_press_is_fresh(sitter)
        await sitter.press("g", "p", "enter", "enter")
        assert (sitter.update.over, "Rematch" in sitter.text) == (True, True)


async def test_a_key_in_another_persons_turn_is_not_dropped_in_silence():
    async with sitting(table("Ann", "@Sam")) as sitter:
        await sitter.press("d", "8", "c", "5")
        assert "It is not your turn." in sitter.text


async def test_hints_can_be_off():
    async with sitting(table(*PAIR, hints_allowed=False)) as sitter:
        await sitter.press("g", "h")
        assert ("Hints are off" in sitter.text, sitter.table.record.hints) == (True, 0)


async def test_the_second_terminal_to_move_is_told(games):
    async with sitting(Record(seated(*PAIR), "two terminals")) as sitter:
        other = Player(Table(games.load(1), games).sit_at_keyboard())
        other.client.lift_curtain()
        other.make(legal_moves(other.now.view)[-1])
        await sitter.press("g", "d", "enter", "x", "y")
        assert "another terminal" in sitter.text
        assert (sitter.table.record, sitter.update.curtain_for is None) == (games.load(1), False)


async def test_a_game_that_is_not_being_saved_says_so_and_catches_up(home, monkeypatch):
    monkeypatch.setattr(table_module, "RETRY_SAVING", 0.02)
    home.write_text("a file where the folder should be")
    async with sitting(Record(seated(*PAIR), "unsaved"), confirm_discards=True) as sitter:
        await sitter.press("g", "d", "enter", "x", "y")
        assert ("NOT SAVED" in sitter.lines[0], "not being saved" in sitter.words) == (True, True)
        home.unlink()
        await sitter.until(lambda: "NOT SAVED" not in sitter.text)
        assert len(sitter.games.load(1).actions) == 1


async def test_a_resize_in_the_middle_of_a_drag_drops_nothing_where_the_stacks_have_moved_to():
    async with sitting(table()) as sitter:
        await sitter.mouse((events.MouseDown, sitter.point(card("5"))))
        await sitter.pilot.resize_terminal(20, 5)
        await sitter.until("too small")
        await sitter.press("z")
        await sitter.pilot.resize_terminal(120, 36)
        await sitter.until("payoff")
        await sitter.mouse((events.MouseUp, sitter.point(Side(3))))
        assert sitter.made == []


async def test_a_hosted_table_shows_who_is_here_and_their_chat_and_rings_when_the_turn_comes(
    monkeypatch,
):
    hosted = table("Ann", "@Sam")
    rings = []
    async with sitting(hosted) as sitter:
        monkeypatch.setattr(sitter.app, "bell", lambda: rings.append(1))
        await sitter.press("d", "8", "c")
        assert ("Sam ○ away" in sitter.text, "Waiting for Sam to connect" in sitter.words) == (
            True,
            True,
        )
        sam = Player(hosted.sit(1))
        sam.client.say("[b]hello")
        await sitter.until("Sam: [b]hello")
        await sitter.press("tab", "h", "i", "enter")
        sam.make("2c side1")
        await sitter.my_turn()
        assert (sam.now.chat[-1][:2], rings, "Sam ●" in sitter.text) == ((0, "hi"), [1], True)


@pytest.mark.parametrize(("size", "undo"), [((80, 24), "u undo"), ((44, 36), "Undo")])
async def test_a_curtain_offers_undo_only_while_a_discard_can_be_taken_back(size, undo):
    async with sitting(table_at("hand: 5 9", "Ann", "Sam"), size) as sitter:
        assert undo not in sitter.text
        await sitter.press("g", "d", "9", "z")
        assert ("show my hand" in sitter.text, undo in sitter.text) == (True, True)
        await sitter.press("u")
        assert ("show my hand" in sitter.text, undo in sitter.text) == (True, False)


@pytest.mark.parametrize("size", [(80, 24), (44, 40)])
async def test_a_seat_that_has_resigned_says_so_however_long_its_name(size):
    drawing = f"{TABLE}; third payoff: 9s; resigned: 1; to move: 2"
    grandma = "Grandma Josephine of the Hill"
    resigned = table(grandma, "@Ann", "@Sam", drawing=drawing)
    async with sitting(resigned, size=size) as sitter:
        assert " resigned " in sitter.lines[sitter.screen.board.name.place.y]
