"""Input that was not a decision, sent to the installed program as a terminal sends it."""

import time

from textual.geometry import Offset

from spite_tui.rules.actions import Side
from spite_tui.rules.notation import format_action
from spite_tui.storage.folders import settings_file
from spite_tui.ui.terminal.reader import ESC_DELAY
from tests.support.playouts import last_state, mover_view
from tests.support.seeing import point_at_text, point_of
from tests.support.terminal import Terminal, saved_record


def own_moves():
    record = saved_record()
    states = (last_state(record.taken_back_to(at)) for at in range(len(record.actions)))
    return [
        format_action(move)
        for move, state in zip(record.actions, states, strict=True)
        if state.to_move == 0
    ]


def caught_up(terminal):
    """Wait until everything sent so far has had its effect."""
    terminal.look()
    terminal.send("~")
    terminal.until("'~' has no meaning")


def test_a_held_enter_discards_once_and_plays_nothing_in_the_next_turn():
    with Terminal("play", "--deal", "e140", "--speed", "fast") as terminal:
        terminal.look("YOUR TURN")
        turn = last_state(saved_record()).turn
        terminal.send("d2\x1b[B")
        terminal.until("▼")
        terminal.hold("\r", until=f"Turn {turn + 2}  YOUR TURN")
        terminal.until("A held key counts once")
        caught_up(terminal)
        assert [move[0] + move[2:] for move in own_moves()] == ["2 side1"]


def test_a_key_that_the_terminal_calls_a_repeat_acts_once_at_any_pace():
    with Terminal("play", "--deal", "look", "--speed", "instant") as terminal:
        terminal.look("YOUR TURN")
        assert b"\x1b[>31u" in terminal.output
        terminal.send("\x1b[100;;100u\x1b[100;1:3u\x1b[13u")
        terminal.look("to which side stack")
        terminal.send("\x1b[13;1:2u")
        terminal.until("A held key counts once")


def test_esc_and_then_a_capital_p_leave_the_letter_keys_alive():
    with Terminal("play", "--deal", "look", "--speed", "instant") as terminal:
        terminal.look("YOUR TURN")
        terminal.send("D")
        terminal.until("Discard which card")
        terminal.send("\x1b")
        terminal.until("d discard")
        terminal.send("P")
        terminal.until("No center stack needs")
        terminal.send("\x1b[7$L")
        terminal.until("Moves, latest first")


def test_reports_torn_or_in_an_old_form_are_neither_moves_nor_fatal():
    with Terminal("play", "--deal", "look", "--speed", "instant") as terminal:
        terminal.look("YOUR TURN")
        for first, rest in (
            (b"\x1b[<35;4", b"2;10M"),
            (b"\x1b", b"[<35;42;10M"),
            (b"\x1b[MC\x85", b"&"),
        ):
            terminal.send(first)
            time.sleep(2 * ESC_DELAY)  # the tear itself; any longer does no harm
            terminal.send(rest)
        terminal.send("\x1b[200~a2345p\x1b[201~")
        caught_up(terminal)
        assert own_moves() == []
        terminal.send("d\r")
        terminal.until("to which side stack")
        terminal.send("\x1b")
        terminal.until("d discard")
        terminal.send("[<35;42;10M")
        terminal.until("to which side stack")


def test_the_side_key_of_a_refused_discard_plays_nothing_and_leaves_the_reason():
    with Terminal(
        "play", "--deal", "f75", "--rule", "forced-aces=yes", "--speed", "instant"
    ) as terminal:
        terminal.look("YOUR TURN")
        turn = last_state(saved_record()).turn
        terminal.send("d2z")
        terminal.look(f"Turn {turn + 2}  YOUR TURN")
        terminal.send("d8z")
        terminal.until("you must play your Ace")
        terminal.look()
        assert ("you must play your Ace" in terminal.text, len(own_moves())) == (True, 1)


def test_clicking_on_in_one_spot_never_lifts_the_curtain(home):
    home.mkdir()
    settings_file().write_text('confirm-discards = true\nspeed = "instant"')
    with Terminal("play", "--hotseat", "--deal", "look") as terminal:
        terminal.look("show my hand")
        terminal.send("g")
        terminal.until("d discard")
        terminal.send("d\rz")
        terminal.until("yes, discard it")
        yes = point_at_text(terminal.lines, "yes, discard it")
        terminal.click(yes)
        terminal.look("Pass the keyboard")
        terminal.click(yes)
        terminal.until("A second press does nothing")
        terminal.send(" ")
        terminal.until("Only g, or its button")
        assert ("Pass the keyboard" in terminal.text, len(saved_record().actions)) == (True, 1)


def test_bare_felt_puts_the_card_back_and_y_agrees_whatever_it_is_bound_to(home):
    home.mkdir()
    settings_file().write_text('confirm-discards = true\n[keys]\nside1 = "y"')
    with Terminal("play", "--deal", "look", "--speed", "instant", size=(160, 46)) as terminal:
        terminal.look("YOUR TURN")
        view = mover_view(last_state(saved_record()))
        card, stack = (point_of(terminal.lines, view, place) for place in (view.hand[0], Side(3)))
        for felt in (stack + Offset(13, 0), stack + Offset(0, 10)):
            terminal.mouse(card)
            terminal.until("put back")
            terminal.mouse(felt, code=32)
            terminal.mouse(felt, release=True)
            terminal.until("d discard")
        terminal.send("d\rcy")
        terminal.until(own_moves)
        assert [move[2:] for move in own_moves()] == [" side3"]
