from random import Random

import pytest
from textual import events

from spite_tui.ui.terminal import console, reader
from spite_tui.ui.terminal.colours import colour_depth
from spite_tui.ui.terminal.console import ConsoleParser
from spite_tui.ui.terminal.keys import ReportedKey, with_whole_protocol
from spite_tui.ui.terminal.reader import MOMENT, FalseEscape, InputReader

REPORTS = {
    "pointer move": b"\x1b[<35;42;10M",
    "pointer off the window": b"\x1b[<35;-2;10M",
    "old-style pointer": b"\x1b[MC\x85&",
    "old-style pointer on letters": b"\x1b[M zp",
    "urxvt pointer": b"\x1b[67;42;10M",
    "focus": b"\x1b[I",
    "cursor position": b"\x1b[?12;24R",
    "device attributes": b"\x1b[?62;22c",
    "mode report": b"\x1b[?2048;2$y",
    "colour report": b"\x1b]11;rgb:2a2a/2a2a/3a3a\x1b\\",
    "colour report with a bell": b"\x1b]10;rgb:dd/dd/dd\x07",
    "version report": b"\x1bP>|tmux 3.3a\x1b\\",
    "a long string": b"\x1b]52;c;" + b"d2z" * 40 + b"\x1b\\",
    "paste": b"\x1b[200~d 2 z\r\x1b[A\x1b[201~",
    "a key's release": b"\x1b[122;1:3u",
    "an arrow's release": b"\x1b[1;1:3A",
    "Shift alone": b"\x1b[57441;2u",
    "a key that is no character": b"\x1b[99999999999u",
}


@pytest.fixture(autouse=True)
def _no_time_passes(typist):
    """So that a busy machine cannot make a read late."""


def keys_in(*reads, stalls=False):
    terminal = InputReader()
    found = []
    for data in reads:
        found += terminal.feed(data)
        if stalls:
            found += terminal.tick()
    names = []
    for event in found + terminal.tick():
        if isinstance(event, FalseEscape):
            assert names.pop() == "escape"
        elif isinstance(event, events.Key):
            names.append(event.key)
    return names


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_a_report_is_never_a_key_wherever_it_is_torn(report):
    for at in range(1, len(report) + 1):
        assert keys_in(b"7" + report[:at], report[at:] + b"p", stalls=True) == ["7", "p"]
    assert keys_in(*(bytes([byte]) for byte in report + b"p"), stalls=True) == ["p"]


class Typist:
    """Sends bytes at times of its own, and ticks in between as a driver does."""

    def __init__(self, monkeypatch):
        self.now = 0.0
        self.reader = InputReader()
        for module in (reader, console):
            monkeypatch.setattr(module, "monotonic", lambda: self.now)

    def wait(self, seconds):
        end = self.now + seconds
        found = []
        while self.reader.patience and self.now + self.reader.patience <= end:
            self.now += self.reader.patience
            found += self.reader.tick()
        self.now = end
        return found

    def keys(self, *reads, gap):
        found = []
        for data in reads:
            found += self.reader.feed(data) + self.wait(gap)
        found += self.wait(2 * MOMENT)
        return [event.key for event in found if isinstance(event, events.Key)]


@pytest.fixture
def typist(monkeypatch):
    return Typist(monkeypatch)


@pytest.mark.parametrize("gap", [0.1, 0.3, 1, 5])
@pytest.mark.parametrize("opener", "PO[]X^_")
def test_esc_and_then_a_letter_that_could_open_a_report_are_keys(typist, opener, gap):
    keys = typist.keys(b"\x1b", opener.encode(), b"z", b"x", gap=gap)
    assert (keys[0], len(keys), keys[2:]) == ("escape", 4, ["z", "x"])


def test_such_a_letter_needs_no_key_after_it(typist):
    assert typist.keys(b"\x1b", b"P", gap=0.2) == ["escape", "P"]


@pytest.mark.parametrize("typed", [b"5", b"p", b"d2z"])
@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_a_report_that_is_never_finished_swallows_nothing_after_a_moment(typist, report, typed):
    for at in range(1, min(len(report), 20)):
        if report[:at].startswith(b"\x1b[M") and len(typed) > 1:
            continue  # any three bytes do finish an old-style pointer report
        typist.keys(report[:at], gap=0)
        assert "".join(typist.keys(typed, gap=0)) == typed.decode(), report[:at]


@pytest.mark.parametrize("opening", [b"\x1b]11;", b"\x1bP>|", b"\x1b[200~", b"\x1b[<3", b"\x1b["])
def test_typing_on_does_not_keep_an_unfinished_report_alive(typist, opening):
    assert len(typist.keys(opening, *[b"5"] * 20, gap=0.2)) >= 14


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_the_rest_of_a_report_is_no_key_however_late_it_comes(typist, report):
    for at in range(1, len(report) - 1):
        assert typist.keys(report[:at], report[at:], gap=30) in ([], ["escape"]), report[:at]


def test_the_keyboard_protocol_says_which_keys_are_repeats():
    held = b"\x1b[112;1:3u\x1b[112;;112u\x1b[112;1:2;112u\x1b[13;1:2u\x1b[1;1:2A\x1b[3;1:2~"
    keys = InputReader().feed(held)
    assert all(isinstance(key, ReportedKey) for key in keys)
    assert [(key.key, key.is_repeat) for key in keys] == [
        ("p", False),
        *((name, True) for name in ("p", "enter", "up", "delete")),
    ]
    assert with_whole_protocol("\x1b[>25u") == "\x1b[>31u"


def test_a_terminal_that_has_reported_no_repeat_or_release_is_not_taken_at_its_word():
    (key,) = InputReader().feed(b"\x1b[13u")
    assert not isinstance(key, ReportedKey)


def test_the_windows_console_is_read_the_same_way(typist):
    parser = ConsoleParser(debug=False)
    found = parser.feed("\x00é\x1b") + parser.tick() + parser.feed("[<35;4")
    typist.now += 0.3
    found += parser.tick() + parser.feed("2;10M\x1b")
    typist.now += 0.1
    found += parser.tick()
    assert [event.key for event in found if isinstance(event, events.Key)] == ["é", "escape"]


def test_a_torn_click_is_still_one_click():
    terminal = InputReader()
    (click,) = terminal.feed(b"\x1b[<0;4") + terminal.tick() + terminal.feed(b"2;10M")
    assert (type(click), click.screen_offset) == (events.MouseDown, (41, 9))


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"d2\x1b[B\x1bOA\r", ["d", "2", "down", "up", "enter"]),
        (b"\x1b", ["escape"]),
        (b"\x1b[7$p", ["shift+home", "p"]),
        (b"\x1bPz", ["alt+P", "z"]),
        (b"\x1b\x1b[C", ["escape", "right"]),
        (b"\x1b\r", ["alt+\r"]),
        (b"\x1b\x03", ["escape", "ctrl+c"]),
        (b"\x1b[<35;4\x11", ["ctrl+q"]),
        (b"\x1b[200~lost end\x03", ["ctrl+c"]),
        (b"\x1b[122;;122u\x1b[13u\x1b[27u", ["z", "enter", "escape"]),
        (b"\x1b[1089;5u\x1b[1081;5u", ["ctrl+c", "ctrl+q"]),
        (b"\x1b[4330::99;5u", ["ctrl+c"]),
        (b"\x1b[1089::99;;1089u", ["с"]),
        (b"d 2 z, and a good many more words that a terminal pasted without saying so", []),
    ],
)
def test_keys_are_named_in_any_layout_and_nothing_holds_up_those_that_quit(data, keys):
    assert keys_in(data) == keys


def test_a_letter_may_be_torn_between_reads():
    assert keys_in("é".encode()[:1], "é".encode()[1:], stalls=True) == ["é"]


def test_no_bytes_are_fatal_or_pile_up():
    random = Random(1)
    terminal = InputReader()
    pieces = [
        b"\x1b",
        b"\x1b[",
        b"\x1b[<",
        b"\x1b]",
        b"\x1bO",
        b";",
        b":",
        b"M",
        b"u",
        b"9" * 9,
        b"\xff",
        b"200~",
        b"201~",
    ]
    for _ in range(3000):
        terminal.feed(random.choice(pieces) + random.randbytes(random.randrange(2)))
        assert len(terminal._pending) <= 64


@pytest.mark.parametrize(
    ("term", "depth"),
    [
        *(
            (term, "truecolor")
            for term in ("alacritty", "foot", "xterm-ghostty", "xterm-kitty", "xterm-direct")
        ),
        ("tmux-256color", "256"),
        ("xterm", "standard"),
        ("linux", "standard"),
    ],
)
def test_colour_depth_follows_the_terminals_name(term, depth):
    assert (colour_depth({"TERM": term}), colour_depth({"TERM": term, "COLORTERM": "24bit"})) == (
        depth,
        "truecolor",
    )
