"""Editing a line, as a terminal shows it."""

import pyte
import pytest
from hypothesis import given, strategies

from spite_tui.line_mode.editor import LineEditor
from spite_tui.line_mode.lines import LONGEST_LINE

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
HOME, END, DELETE = "\x1b[H", "\x1b[4~", "\x1b[3~"


class Desk:
    def __init__(self, columns=40):
        self.screen = pyte.Screen(columns, 8)
        self.sent = ""
        self._stream = pyte.Stream(self.screen)
        self.editor = LineEditor(self._show, lambda: columns)

    def _show(self, text):
        self.sent += text
        self._stream.feed(text.replace("\n", "\r\n"))

    def type(self, keys):
        """A character at a time, as over a slow link."""
        return [line for character in keys for line in self.editor.feed(character)]

    @property
    def rows(self):
        return [row.rstrip() for row in self.screen.display if row.strip()]


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (f"hnd{LEFT * 2}a", "hand"),
        ("hnd\x1bOD\x1b[1;5Da", "hand"),
        (f"and{HOME}h{END}s\x7f", "hand"),
        (f"xhand\x01{DELETE}{LEFT}{RIGHT * 9}", "hand"),
        ("say oh no\x17\x17yes", "say yes"),
        (f"7\x15table{LEFT * 2}\x0b", "tab"),
        ("\x1bh\x1b[15~a\x07nd", "hand"),
        ("say 日本\x7fé", "say 日é"),
    ],
)
def test_keys_edit_the_line_and_the_terminal_shows_it(keys, line):
    desk = Desk()
    assert desk.type(f"{keys}\r") == desk.rows == [line]
    assert "\x1b" not in desk.sent


def test_up_and_down_recall_earlier_lines_and_keep_the_one_begun():
    desk = Desk()
    desk.type("hand\rtable\r\rtable\r")
    assert desk.type(f"{UP * 2}\r") == ["hand"]
    assert desk.type(f"{UP * 9}{DOWN}\r") == ["table"]
    assert desk.type(f"sto{UP}{DOWN * 3}ck\r") == ["stock"]


def test_news_is_written_above_the_line_and_editing_goes_on_where_it_was():
    desk = Desk()
    desk.type(f"say well plyed{LEFT * 3}")
    desk.editor.write_line("Sam left.")
    assert desk.rows == ["Sam left.", "say well plyed"]
    assert desk.type("a\r") == desk.rows[1:] == ["say well played"]


def test_the_line_is_shown_again_after_the_shell_has_had_the_terminal():
    desk = Desk()
    desk.type("sto")
    desk.screen.reset()
    desk.editor.redraw()
    assert desk.type("ck\r") == desk.rows == ["stock"]


def test_ctrl_d_ends_the_input_only_on_an_empty_line():
    assert Desk().type("ab\x02\x04\r\x04") == ["a", None]


def test_a_line_that_is_too_long_stays_too_long():
    (line,) = Desk().editor.feed("x" * 999 + "\r")
    assert len(line) == LONGEST_LINE + 1


_KEYS = strategies.sampled_from([*"abc日", "word " * 3, LEFT, RIGHT, HOME, END, DELETE, "\x7f"])


@given(strategies.lists(_KEYS, min_size=30, max_size=60))
def test_a_long_line_stays_on_one_row_and_news_leaves_none_of_it_behind(keys):
    desk = Desk(columns=12)
    for key in keys:
        desk.editor.feed(key)
        assert desk.screen.cursor.y == 0
    shown = desk.rows
    desk.editor.write_line("News.")
    assert desk.rows == ["News.", *shown]
