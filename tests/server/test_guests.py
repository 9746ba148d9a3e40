"""What a guest sees and can do."""

import re
import signal
import sys
from threading import Event

import pytest

from spite_tui.play.client import Obstacle
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.server.private_files import private_file
from spite_tui.storage.folders import settings_file
from spite_tui.ui.guest.app import GuestApp
from spite_tui.words.news import CHOSEN_DEAL
from tests.support.hosts import LEAVES_SCREEN, hosting, wait_until
from tests.support.seeing import point_at_text
from tests.support.tables import Player, seated, table_at

MID_GAME = "center: 4 - -; hand: 5h 6d 9c Jh Qd; their hand: 2c 3c 4c 8c 8d"


def cells(terminal):
    """A blank is only its ground: the table writes it with whatever ink it last used."""
    assert terminal.lines
    written = (terminal.screen.buffer[y][x] for y in range(24) for x in range(80))
    return [cell.bg if cell.data == " " else cell for cell in written]


def is_idle(app):
    nodes = app.screen.walk_children(with_self=True)
    busy = (
        node.message_queue_size or node._layout_required or node._repaint_required for node in nodes
    )
    return not (
        app.ordered_input.is_busy or app.pacer.is_holding or app.screen._dirty_widgets or any(busy)
    )


def rings(terminal):
    """The same byte also ends a string, such as the pointer's shape."""
    return terminal.output.count(b"\a") - terminal.output.count(b"\x1b]")


def test_each_guest_has_their_own_colours_whatever_the_host_has(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    streams = sys.stdout, sys.stderr
    with hosting(MID_GAME) as host:

        def colours(*options, **environment):
            guest = host.on_screen(0, *options, **environment)
            guest.until("? help")
            guest.send("m")
            guest.until("Resign")
            codes = {code.decode() for code in re.findall(rb"\x1b\[([\d;]+)m", guest.output)}
            return set(re.findall(r"[34]8;2;(\d+);(\d+);(\d+)", " ".join(codes))), any(
                "8;5;" in code for code in codes
            )

        assert colours(TERM="xterm-256color") == (set(), True)
        exact, indexed = colours("-oSendEnv=COLORTERM")
        assert ("23", "81", "58") in exact and not indexed
        assert colours(TERM="vt100") == (set(), False)
        greys, _ = colours("-oSendEnv=NO_COLOR", TERM="foot")
        assert greys and all(red == green == blue for red, green, blue in greys)
        assert (sys.stdout, sys.stderr) == streams


def test_without_true_colour_the_felt_behind_a_dialog_is_dimmed():
    with hosting(MID_GAME) as host:
        ann = host.on_screen(0)
        ann.until("? help")
        felt = ann.screen.buffer[3][79].bg
        ann.send("m")
        ann.until("Esc back")
        assert sum(bytes.fromhex(ann.screen.buffer[3][79].bg)) < sum(bytes.fromhex(felt))


def test_a_guest_has_the_mouse_resizing_escape_and_settings_of_their_own_and_nothing_of_the_hosts(
    home,
):
    home.mkdir()
    settings_file().write_text(kept := 'theme = "light"\n[keys]\nmenu = "y"\n')
    with hosting(MID_GAME) as host:
        ann = host.on_screen(0)
        ann.look("m menu")
        felt = ann.screen.buffer[3][36].bg
        ann.send("\x1a")
        ann.click(point_at_text(ann.lines, "[Menu]"))
        ann.until("Leave the table")
        assert "Main menu" not in ann.text and "Guests" not in ann.text
        ann.send("o")
        ann.until("Theme")
        assert "settings.toml" not in ann.text
        ann.send("tl\r")
        ann.until(lambda: "Light" in ann.text and "Dark" not in ann.text)
        ann.send("\x1b")
        ann.until(lambda: "Theme" not in ann.text and "? help" in ann.text)
        ann.resize(120, 30)
        ann.until(lambda: "[Menu]" in ann.lines[0][110:] and "? help" in ann.lines[29])
        ann.send("\x11")
        assert ann.exit_status() == 0 and b"You have left" in ann.output.partition(LEAVES_SCREEN)[2]
        back = host.on_screen(0)
        back.until("? help")
        assert back.screen.buffer[3][36].bg != felt
    assert settings_file().read_text() == kept


def test_everyone_sees_who_is_here_and_chat_as_text_and_hears_their_turn_even_behind_a_dialog():
    with hosting(MID_GAME, speed="fast") as host:
        sam = host.on_screen(1)
        sam.look("Ann ○ away")
        ann = host.by_lines(0)
        ann.type("say [@click=app.quit]hi[/] \x1b[2J")
        sam.until(r"Ann: [@click=app.quit]hi[/] \x1b[2J")
        assert "► Ann ●" in sam.text and "Ann's turn" in sam.text
        sam.send("\t")
        sam.until("Say something to the table")
        ann.type("say [b]your go", "5")
        sam.until("Ann: [b]your go")
        ann.until("You played a 5.")
        assert rings(sam) == 0
        ann.type("d 9 z")
        sam.until(lambda: rings(sam))
        sam.send("[/] so\r")
        ann.until("Sam says: [/] so")
        sam.look("YOUR TURN")
        sam.send("d8z")
        ann.until("Your turn.", times=2)
        assert "\a" in ann.finish()[1] and "\a" not in ann.text
        assert rings(sam) == 1


def test_a_drop_in_mid_turn_loses_nothing_and_a_new_connection_replaces_a_stale_one():
    with hosting(MID_GAME) as host:
        first = host.on_screen(0)
        first.look("YOUR TURN")
        first.send("5d9")
        first.until("needs 6")
        first.child.kill(signal.SIGKILL)
        wait_until(lambda: 0 in host.hosted.absent)
        stale = host.on_screen(0)
        stale.until("needs 6")
        stale.child.kill(signal.SIGSTOP)
        fresh = host.on_screen(0)
        fresh.look("needs 6")
        stale.send("d9z")
        stale.child.kill(signal.SIGCONT)
        assert (
            stale.exit_status() == 1
            and b"A newer connection" in stale.output.partition(LEAVES_SCREEN)[2]
        )
        fresh.send("6")
        fresh.until("needs 7")
        assert len(host.hosted.table.record.actions) == 2 and host.hosted.absent == [1]


def test_a_stalled_guest_holds_up_nobody_is_sent_next_to_nothing_and_then_sees_the_present():
    with hosting(MID_GAME) as host:
        sam, ann = host.on_screen(1), host.on_screen(0)
        sam.look("Ann ●")
        ann.look("YOUR TURN")
        sam.child.kill(signal.SIGSTOP)
        link = host.terminal(1)

        def play_and_undo():
            for key, shown in (("5", "needs 6"), ("u", "needs 5")):
                ann.send(key)
                ann.until(shown)
            return link.behind

        wait_until(play_and_undo)
        play_and_undo()
        sent = link.bytes_sent
        for _ in range(3):
            play_and_undo()
        ann.send("56")
        ann.until("needs 7")
        assert link.behind and link.bytes_sent == sent
        sam.child.kill(signal.SIGCONT)
        sam.until(
            lambda: (
                "needs 7" in sam.text and "Ann played a 6." in sam.text and "3 in hand" in sam.text
            )
        )


def test_a_key_pressed_before_the_turn_has_reached_the_guest_makes_no_move():
    with hosting(MID_GAME) as host:
        ann = Player(host.do(host.hosted.table.sit, 0))
        sam = host.on_screen(1)
        sam.look("Ann ●")
        link, held = host.terminal(1), []
        link.when_received = lambda then, ask=link.when_received: ask(lambda: held.append(then))
        host.do(ann.make, "9c side1")
        sam.look("YOUR TURN")
        sam.send("d8zl")
        sam.until("Moves, latest first")
        assert len(host.hosted.table.record.actions) == 1
        del link.when_received
        # An ssh whose terminal is not being read cannot answer.
        sam.until(lambda: not link._receipts)
        for receipt in filter(None, held):
            host.do(receipt)
        sam.send("\x1b")
        sam.look(lambda: "Moves, latest first" not in sam.text)
        sam.send("d8z")
        sam.until("Ann's turn")


def test_a_hint_holds_up_nobody_and_a_failure_ends_only_that_guests_connection(monkeypatch, capfd):
    go_on = Event()

    def failing_hint(*_):
        go_on.wait()
        raise RuntimeError("the coach fell over")

    monkeypatch.setattr("spite_tui.coach.advice._coachs_hint", failing_hint)
    with hosting(MID_GAME, hints=True) as host:
        ann, sam = host.on_screen(0), host.by_lines(1)
        ann.look("YOUR TURN")
        ann.send("h")
        ann.until("thinking")
        sam.type("say still here")
        sam.until("You say: still here")
        go_on.set()
        assert ann.exit_status() == 1
        farewell = ann.output.partition(LEAVES_SCREEN)[2]
        assert b"Your screen failed" in farewell and b"fell over" not in ann.output
        sam.until("Ann has left.")
        host.on_screen(0).until("YOUR TURN")
    assert "the coach fell over" in private_file("last-failure.txt").read_text()
    assert capfd.readouterr() == ("", "")


def test_with_other_hidden_cards_a_guest_gets_the_same_updates_screens_and_lines(monkeypatch):
    """Sam plays a 5 and discards an 8. All else that is hidden differs."""
    shared = "center: 4 - -; to move: 2; hand: 6d 9c Jh Qd Qs;"
    hidden = {
        "one": "their hand: 5c 8c 2c 3c Kd; payoff: 9h 2d 3d; their payoff: Jc Ad Ah;"
        "stock: 2h 3h 4h 5h 6h 7h 8h 9h",
        "other": "their hand: 5c 8c Ac Qc Td; payoff: 9h Ks 7s; their payoff: Jc 4s 4d;"
        "stock: Kh Qh Jd Th As 7d 2s 3s",
    }

    apps = []
    attend = GuestApp.attend
    monkeypatch.setattr(GuestApp, "attend", lambda app: apps.append(app) or attend(app))

    def seen(deal_code):
        with hosting(
            shared + hidden[deal_code], record=Record(seated("@Ann", "@Sam"), deal_code)
        ) as host:
            sam, ann = Player(host.do(host.hosted.table.sit, 1)), host.on_screen(0)
            updates = []
            screens = []

            def settled(text):
                ann.until(text)
                for _ in range(3):
                    ann.until(lambda: host.do(is_idle, apps[-1]))
                host.do(host.terminal(0).write, mark := f"\x1b]0;mark {len(screens)}\a")
                ann.until(lambda: mark.encode() in ann.output)
                screens.append(cells(ann))

            settled("Sam's turn")
            chair = apps[-1].table_screen.client
            chair.send = lambda update, send=chair.send: (updates.append(update), send(update))
            for move, shown in (("5c center1", "Sam played a 5"), ("8c side2", "YOUR TURN")):
                host.do(sam.make, move)
                settled(shown)
            for key, shown in (
                ("h", "Hint:"),
                ("s", "Every stack"),
                ("\x1b[27ul", "Moves, latest"),
            ):
                ann.send(key)
                settled(shown)
            assert chair.finished_game() is None
            return (
                updates[:3],
                screens,
                host.by_lines(0).finish(b"table\nstacks\nothers\nlook Sam\nlog\nhint\n"),
            )

    one, other = map(seen, hidden)
    assert len(one[0]) == 3
    assert one == other


def test_every_guest_is_told_of_a_chosen_deal_but_its_rematch_is_secret():
    with hosting(record=Record(seated("@Ann", "@Sam"), "look", deal_chosen=True)) as host:
        ann = host.on_screen(0)
        ann.until(lambda: CHOSEN_DEAL in ann.text and "Chosen deal" in ann.text)
        ann.send("\x11")
        assert ann.exit_status() == 0
        sam = host.by_lines(1)
        sam.type("resign", "yes")
        sam.until("resigned")
        host.do(host.hosted.deal_next_game)
        sam.until("A new deal.")
        before, _, after = sam.finish()[1].partition("A new deal.")
        assert CHOSEN_DEAL in before and after and CHOSEN_DEAL not in after


def test_a_guest_hears_that_the_game_is_not_saved_but_not_the_hosts_path():
    class Full:
        def save(self, *_):
            raise StoreError("/home/ann/games.db: disk full")

    table = Table(Record(seated("Ann", "@Sam")), Full())
    ann, sam = (Player(table.sit(seat)).now for seat in (0, 1))
    assert "/home/ann" in ann.unsaved_because
    assert sam.unsaved_because and "/home/ann" not in repr(sam)


@pytest.mark.parametrize("other", ["casual", "@Sam"])
def test_undo_never_passes_a_revealed_card_even_as_practice(other):
    ann = Player(table_at("center: 8 - -", "@Ann", other).sit(0)).make("payoff center1")
    assert ann.client.undo(as_practice=True) == Obstacle.CARD_REVEALED
