"""Input that was not a decision, sent to the installed program as a terminal sends it."""

import time

from textual.geometry import Offset

from spite_tui.rules.actions import Side
from spite_tui.rules.notation import format_action
from spite_tui.storage.folders import settings_file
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
        terminal.hold("\r", 3)
        terminal.until(f"Turn {turn + 2}  YOUR TURN")
        caught_up(terminal)
        assert [move[0] + move[2:] for move in own_moves()] == ["2 side1"]


def test_reports_torn_or_in_an_old_form_are_neither_moves_nor_fatal():
    with Terminal("play", "--deal", "look", "--speed", "instant") as terminal:
        terminal.look("YOUR TURN")
        for first, rest in (
            (b"\x1b[<35;4", b"2;10M"),
            (b"\x1b", b"[<35;42;10M"),
            (b"\x1b[MC\x85", b"&"),
        ):
            terminal.send(first)
            time.sleep(0.3)
            terminal.send(rest)
        terminal.send("\x1b[200~a2345p\x1b[201~")
        caught_up(terminal)
        assert own_moves() == []
        terminal.send("d\r\x1b")
        time.sleep(0.3)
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
        terminal.read(0.3)
        assert ("you must play your Ace" in terminal.text, len(own_moves())) == (True, 1)


def test_clicking_on_in_one_spot_never_lifts_the_curtain(home):
    home.mkdir()
    settings_file().write_text('confirm-discards = true\nspeed = "instant"')
    with Terminal("play", "--hotseat", "--deal", "look") as terminal:
        terminal.look("show my hand")
        button = point_at_text(terminal.lines, "show my hand")
        terminal.send("g")
        terminal.until("d discard")
        terminal.send("d\rz")
        terminal.until("yes, discard it")
        for spot in (point_at_text(terminal.lines, "yes, discard it"), button):
            terminal.click(spot)
            if spot == button:
                break
            terminal.until("Pass the keyboard")
            time.sleep(0.5)
            terminal.click(spot)
        terminal.read(0.3)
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
