"""Guests who come by link, in Chromium: as a phone, and as a desktop."""

import re
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from spite_tui.rules.actions import Center, Side
from spite_tui.rules.notation import parse_card
from tests.support.browser import DESKTOP, ON_ITS_SIDE, UPRIGHT, Tab, by_finger, chromium
from tests.support.hosts import Headless, hosting, play_out, wait_until
from tests.support.relay import Relay
from tests.support.seeing import point_at_text, point_of
from tests.support.terminal import by_keys

pytestmark = pytest.mark.xdist_group("browser")

MID_GAME = "center: 4 - -; hand: 5h 6d 9c Jh Qd; their hand: 2c 3c 4c 8c 8d"
# The expert ends this deal in the fourth turn.
SHORT_GAME = "--deal", "two369", "--rule", "payoff-size=5", "--speed", "instant"
TWO = "--guest", "Ann", "--guest", "Sam"
NAMES_OF_KEYS = re.compile(r"\b(Enter|Esc|Tab|Space|[Pp]ress|[Cc]lick)\b")
MARKUP = "<img src=x onerror=alert(1)> http://x.example"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def actions(host):
    return len(host.hosted.table.record.actions)


def test_a_whole_game_by_finger_against_an_ssh_guest_and_then_its_review(browser):
    with (
        Headless("host", *TWO, *SHORT_GAME, "--web") as table,
        Tab(browser, table.links[0]) as ann,
    ):
        sam = table.on_screen(1, "-C")

        def by_finger_with_no_keys_named(tab, view, move):
            assert not NAMES_OF_KEYS.search(tab.text)
            tab.until(lambda: "Your turn" in tab.page.title())
            by_finger(tab, view, move)

        play_out([(ann, by_finger_with_no_keys_named), (sam, by_keys)])
        ann.look("Review")
        ann.until(lambda: "Your turn" not in ann.page.title())
        assert not NAMES_OF_KEYS.search(ann.text)
        ann.tap("Review")
        ann.until("Chance of winning")
        assert not NAMES_OF_KEYS.search(ann.text)
        assert ann.page.evaluate("document.activeElement.tagName") == "BODY"
    own = f"//127.0.0.1:{table.opening['web_port']}/"
    assert all(own in address and table.codes[0] not in address for address in ann.addresses)


def test_a_phone_undoes_takes_a_hint_chats_is_turned_scrolls_and_resigns(browser):
    with (
        hosting(MID_GAME, hints=True, web=True) as host,
        Tab(browser, host.links[0], ON_ITS_SIDE) as ann,
    ):
        sam = host.do(host.hosted.table.sit, 1)
        view = host.do(sam.take_updates)[0].view
        ann.look("YOUR TURN")
        five, nine = (point_of(ann.lines, view, parse_card(card)) for card in ("5h", "9c"))
        ann.tap(five)
        ann.tap(point_of(ann.lines, view, Center(0)))
        ann.until("needs 6")
        ann.tap("Undo")
        ann.until("needs 5")
        ann.swipe(nine, point_of(ann.lines, view, Side(0)), lift="touchCancel")
        ann.tap("Hint")
        ann.until("Hint:")
        assert actions(host) == 0
        ann.tap("Cancel")

        ann.tap("Chat")
        field = ann.page.get_by_role("textbox", name="Chat")
        field.fill("merry \U0001f0a1 " + MARKUP)
        ann.page.get_by_role("button", name="Send").tap()
        ann.until(lambda: not field.is_visible())
        assert host.do(sam.take_updates)[-1].chat[-1].text == "merry \U0001f0a1 " + MARKUP
        ann.look("Undo")
        host.do(host.terminal(0).take, '{"type": "typed", "text": "5d9z"}')

        ann.page.set_viewport_size(UPRIGHT["viewport"])
        ann.until(lambda: 44 <= len(ann.lines[0]) < 80 and "Menu" in "".join(ann.lines[33:]))
        ann.tap("Menu")
        ann.look("Resign")
        ann.tap("How to play")
        ann.look(lambda: "Resign" not in ann.text)
        top = ann.lines[5]
        ann.swipe((20, 25), (20, 22))
        ann.until(lambda: ann.lines[2][:40] == top[:40])
        ann.tap("Back")
        ann.look("Undo")
        ann.tap("Menu")
        ann.look("Resign")
        ann.tap("Resign")
        ann.look("Resign?")
        assert actions(host) == 0
        ann.tap("Resign")
        ann.until("resigned")


def test_on_a_desktop_keys_need_no_click_and_the_first_click_counts(browser):
    with hosting(MID_GAME, web=True) as host, Tab(browser, host.links[0], DESKTOP) as ann:
        ann.look("YOUR TURN")
        ann.page.keyboard.press("5")
        ann.until("needs 6")
        ann.page.evaluate("document.activeElement.blur()")
        ann.page.mouse.click(**ann.pixel(point_at_text(ann.lines, "[Menu]")))
        ann.look("Resign")
        ann.page.keyboard.press("q")
        ann.until_told("You have left the table.")
        ann.page.keyboard.press("Enter")
        ann.until_seated("needs 6")


def test_the_page_comes_back_after_a_dead_link_but_does_not_fight_a_newer_tab(browser):
    with ExitStack() as stack:
        host = stack.enter_context(hosting(MID_GAME, web=True))
        relay = stack.enter_context(Relay(host.hosted.listener.directions.web_port))
        phone = stack.enter_context(Tab(browser, relay.leading_to(host.links[0])))
        phone.until_seated("YOUR TURN")
        first = host.terminal(0)
        relay.go_down()
        phone.until_told("Waiting for the table")
        relay.come_back()
        phone.until(lambda: not phone.notice and host.terminal(0) is not first)

        relay.go_down()
        laptop = stack.enter_context(Tab(browser, host.links[0], DESKTOP))
        laptop.until_seated("YOUR TURN")
        newer = host.terminal(0)
        relay.come_back()
        phone.until_told("A newer connection")
        assert host.terminal(0) is newer
        phone.page.get_by_role("button", name="Play here instead").tap()
        phone.until_seated("YOUR TURN")
        laptop.until_told("A newer connection")
    assert host.codes[0].encode() not in relay.requests


def test_the_page_waits_out_a_killed_host_and_a_closed_table(browser):
    with Headless("host", *TWO, "--deal", "look", "--web") as table:
        sam = table.enter_context(Tab(browser, table.links[1]))
        sam.until_seated("YOUR TURN")
        table.host.process.kill()
        sam.until_told("Waiting for the table")
        with Headless("resume", "1", "--web") as again:
            assert again.links == table.links
            sam.until_seated("YOUR TURN")
            again.host.process.terminate()
            sam.until_told("The host has closed the table.")


def test_each_refusal_is_shown_in_words(browser):
    with hosting(MID_GAME, web=True, wrong_code_seconds=0, presses=20) as host:
        page_alone, _, _ = host.links[0].partition("#")
        with Tab(browser, page_alone, DESKTOP) as tab:
            tab.until_told("lost its end")
            tab.page.goto(page_alone + "?#00000-00000")
            tab.until_told("not an invitation")
            tab.page.goto(host.links[0] + ".")
            tab.until_seated("YOUR TURN")
            tab.page.keyboard.insert_text("b" * 30)
            tab.until_told("more than 20 keys")
            tab.page.get_by_role("button", name="Back to my seat").click()
            tab.until_seated("YOUR TURN")
            host.do(host.hosted.replace_invitation, 0)
            tab.until_told("has replaced your invitation")
            assert not tab.page.get_by_role("button").count()


def test_a_browser_that_fails_on_compression_gets_in_without(browser):
    fails = """
        const listener = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
        Object.defineProperty(WebSocket.prototype, "onmessage", { set(handle) {
            listener.set.call(this, (event) => this.extensions ? this.close() : handle(event));
        }});
    """
    with hosting(MID_GAME, web=True) as host, Tab(browser, host.links[0], script=fails) as ann:
        ann.until_seated("YOUR TURN")
        sockets = [address for address in ann.addresses if "/socket" in address]
        assert len(sockets) > 1 and sockets[-1].endswith("?uncompressed")


def test_line_mode_is_ordinary_text_with_an_input_and_markup_stays_text(browser):
    with (
        hosting(MID_GAME, web=True) as host,
        Tab(browser, host.links[0], device_scale_factor=2) as ann,
    ):
        ann.look("YOUR TURN")
        # On the way: a dense screen is drawn at its own resolution.
        canvas = ann.page.locator(".xterm-text-layer")
        assert canvas.evaluate("(canvas) => Math.round(canvas.width / canvas.clientWidth)") == 2
        ann.page.get_by_role("link", name="Line mode").tap()
        log = ann.page.get_by_role("log")
        log.get_by_text("Your turn.").wait_for()
        ann.page.get_by_role("textbox").fill("5")
        ann.page.keyboard.press("Enter")
        log.get_by_text("You played a 5.").wait_for()
        host.do(host.do(host.hosted.table.sit, 1).say, MARKUP)
        log.get_by_text(f"Sam says: {MARKUP}").wait_for()
        assert log.locator("p *").count() == 0
        ann.until(lambda: "Your turn" in ann.page.title())


class AnotherSite(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()

    def log_message(self, *_):
        pass


def test_another_site_can_neither_frame_the_page_nor_open_its_socket(browser):
    attempt = """async (link) => {
        const frame = Object.assign(document.createElement("iframe"), { src: link });
        await new Promise((loaded) => { frame.onload = loaded; document.body.append(frame); });
        const socket = new WebSocket(new URL("socket", link.replace("http", "ws")));
        return new Promise((end) => { socket.onopen = socket.onerror = (e) => end(e.type); });
    }"""
    with hosting(MID_GAME, web=True) as host, HTTPServer(("127.0.0.1", 0), AnotherSite) as site:
        Thread(target=site.handle_request, daemon=True).start()
        with Tab(browser, f"http://127.0.0.1:{site.server_port}/", DESKTOP) as tab:
            assert tab.page.evaluate(attempt, host.links[0]) == "error"
            assert not any(address.endswith(".js") for address in tab.addresses)
        wait_until(lambda: not host.callers)
