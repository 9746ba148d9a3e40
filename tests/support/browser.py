"""Guests who come by link, in a real Chromium."""

import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.programs import require
from tests.support.seeing import asks_first, point_at_text, point_of
from tests.support.terminal import PATIENCE

_PHONE = {"is_mobile": True, "has_touch": True}
UPRIGHT = {"viewport": {"width": 390, "height": 660}, **_PHONE}
ON_ITS_SIDE = {"viewport": {"width": 844, "height": 390}, **_PHONE}
DESKTOP = {"viewport": {"width": 1100, "height": 700}}
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]
# Longer than the gate keeps a press off a screen that has only just come up.
_REACTION = 0.45

_READ_SCREEN = """async () => {
    const { terminal } = (await import("./table.js")).screen;
    const { cols, buffer } = terminal;
    const line = (row) => buffer.active.getLine(row).translateToString(false, 0, cols);
    return Array.from({ length: terminal.rows }, (_, row) => line(row).replaceAll("\\ufe0e", ""));
}"""


@contextmanager
def chromium():
    path = require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_OFFLINE)
        yield browser
        browser.close()


class Tab:
    """A page with the table. It can stand in for a terminal in `play_out`."""

    def __init__(self, browser, link, device=UPRIGHT, *, script=None, **context):
        self.context = browser.new_context(**device, **context)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.errors = []
        self.addresses = []
        self.page.on("pageerror", self.errors.append)
        self.page.on("request", lambda request: self.addresses.append(request.url))
        self.page.on("websocket", lambda socket: self.addresses.append(socket.url))
        if script:
            self.page.add_init_script(script)
        self.devtools = self.context.new_cdp_session(self.page)
        if link:
            self.page.goto(link)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert self.errors == []

    @property
    def lines(self):
        return self.page.evaluate(_READ_SCREEN)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def notice(self):
        """What the page itself says, over the table."""
        notice = self.page.locator("#notice")
        return notice.inner_text() if notice.is_visible() else ""

    def read(self, seconds=0.02):
        self.page.wait_for_timeout(seconds * 1000)

    def until(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not (wanted in self.text if isinstance(wanted, str) else wanted()):
            assert time.monotonic() < deadline, f"no {wanted!r}: {self.notice}\n{self.text}"
            self.read()

    def until_told(self, words):
        self.until(lambda: words in self.notice)

    def until_seated(self, showing):
        self.until(lambda: not self.notice and showing in self.text)

    def look(self, at=None):
        """Wait for a text, and then as long as a player would, so that the next press is fresh."""
        if at:
            self.until(at)
        self.read(_REACTION)

    def pixel(self, point):
        box = self.page.locator(".xterm-screen").bounding_box()
        lines = self.lines
        return {
            "x": box["x"] + (point[0] + 0.5) * box["width"] / len(lines[0]),
            "y": box["y"] + (point[1] + 0.5) * box["height"] / len(lines),
        }

    def tap(self, where):
        """At a cell, or on a text once it shows."""
        if isinstance(where, str):
            self.until(where)
            where = point_at_text(self.lines, where)
        self.page.touchscreen.tap(**self.pixel(where))

    def swipe(self, start, end, *, lift="touchEnd"):
        first = self.pixel(start)
        last = self.pixel(end)
        self._touch("touchStart", [first])
        for share in (0.3, 0.6, 1):
            between = {axis: first[axis] + share * (last[axis] - first[axis]) for axis in "xy"}
            self._touch("touchMove", [between])
        self._touch(lift, [])

    def _touch(self, kind, points):
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def by_finger(tab, view, move):
    """Tap and tap, or drag, by turns."""
    start, end = (point_of(tab.lines, view, place) for place in (move.source, move.target))
    if view.turn % 4 < 2:
        tab.tap(start)
        tab.tap(end)
    else:
        tab.swipe(start, end)
    if asks_first(view, move):
        tab.look(" Yes ")
        tab.tap(" Yes ")
