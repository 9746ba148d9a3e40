from random import Random

import pytest
from textual import events

from spite_tui.ui.terminal.colours import colour_depth
from spite_tui.ui.terminal.reader import FalseEscape, InputReader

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
    "a key that is no character": b"\x1b[99999999999u",
}


def keys_in(*reads, stalls=False):
    reader, found = InputReader(), []
    for data in reads:
        found += reader.feed(data) + (reader.tick() if stalls else [])
    names = []
    for event in found + reader.tick():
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


def test_a_torn_click_is_still_one_click():
    reader = InputReader()
    (click,) = reader.feed(b"\x1b[<0;4") + reader.tick() + reader.feed(b"2;10M")
    assert (type(click), click.screen_offset) == (events.MouseDown, (41, 9))


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"d2\x1b[B\x1bOA\r", ["d", "2", "down", "up", "enter"]),
        (b"\x1b", ["escape"]),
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
    random, reader = Random(1), InputReader()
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
        reader.feed(random.choice(pieces) + random.randbytes(random.randrange(2)))
        assert len(reader._pending) <= 64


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
