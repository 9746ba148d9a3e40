"""Editing a line at a terminal that shows only what it is sent, while news may arrive above it.

It draws with backspaces and spaces alone. A screen reader copes badly with the escape codes of a
full editor such as prompt_toolkit, and readline cannot put its cursor back after another's output.
"""

import re
from collections import deque
from collections.abc import Callable

from rich.cells import cell_len

from spite_tui.line_mode.lines import LONGEST_LINE

_LINES_RECALLED = 200
# A key's escape sequence, or else one character.
_KEY = re.compile(r"\x1b(?:\[[0-9;]*[@-~$]|O[A-Z])|.", re.DOTALL)
_UNFINISHED_KEY = re.compile(r"\x1b(?:\[[0-9;]{0,16}|O)?\Z")
# Without their escape, and whatever they say of Shift or Ctrl.
_SEQUENCES = {
    "A": "earlier",
    "B": "later",
    "C": "right",
    "D": "left",
    "H": "home",
    "1~": "home",
    "7~": "home",
    "F": "end",
    "4~": "end",
    "8~": "end",
    "3~": "delete",
}
_CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x01": "home",
    "\x02": "left",
    "\x04": "delete",
    "\x05": "end",
    "\x06": "right",
    "\x0b": "cut to end",
    "\x0e": "later",
    "\x10": "earlier",
    "\x15": "cut to start",
    "\x17": "cut word",
}
_END_OF_INPUT = "\x04"


class LineEditor:
    """Turns keys into lines, and echoes them.

    `send` writes to the terminal, which is `columns` wide.
    """

    def __init__(self, send: Callable[[str], object], columns: Callable[[], int]) -> None:
        self._send = send
        self._columns = columns
        self._before = ""  # the text on either side of the cursor
        self._after = ""
        self._earlier: deque[str] = deque(maxlen=_LINES_RECALLED)
        self._steps_back = 0
        self._draft = ""  # what was typed before a line was recalled
        self._unfinished_key = ""
        # What the terminal shows on either side of its cursor.
        self._shown_before = ""
        self._shown_after = ""

    def feed(self, typed: str) -> list[str | None]:
        """The lines that those keys finish. None is the end of input."""
        typed = self._unfinished_key + typed
        unfinished = _UNFINISHED_KEY.search(typed)
        self._unfinished_key = unfinished[0] if unfinished else ""
        lines: list[str | None] = []
        for key in _KEY.findall(typed.removesuffix(self._unfinished_key)):
            if key == _END_OF_INPUT and not self._text:
                lines.append(None)
            elif _name_of(key) == "enter":
                lines.append(self._finish_line())
            else:
                self._edit(key)
        self._draw()
        return lines

    def write_line(self, line: str) -> None:
        """Write it above what is being typed."""
        self._show("", "")
        self._send(f"{line}\n")
        self._draw()

    def redraw(self) -> None:
        """For when something else has had the terminal, and left its cursor on a fresh row."""
        self._shown_before = ""
        self._shown_after = ""
        self._draw()

    @property
    def _text(self) -> str:
        return self._before + self._after

    def _edit(self, key: str) -> None:
        cursor = len(self._before)
        match _name_of(key):
            case "left":
                self._move_to(max(cursor - 1, 0))
            case "right":
                self._move_to(cursor + 1)
            case "home":
                self._move_to(0)
            case "end":
                self._move_to(len(self._text))
            case "earlier":
                self._recall(self._steps_back + 1)
            case "later":
                self._recall(self._steps_back - 1)
            case None:
                self._insert(key)
            case cut:
                self._cut(cut)

    def _insert(self, key: str) -> None:
        key = key.replace("\t", " ")
        # One more than fits, so that the line is refused and not cut short.
        if key.isprintable() and len(self._text) <= LONGEST_LINE:
            self._before += key

    def _cut(self, name: str) -> None:
        match name:
            case "backspace":
                self._before = self._before[:-1]
            case "delete":
                self._after = self._after[1:]
            case "cut word":
                self._before = re.sub(r"\S*\s*\Z", "", self._before, count=1)
            case "cut to start":
                self._before = ""
            case "cut to end":
                self._after = ""

    def _move_to(self, cursor: int) -> None:
        text = self._text
        self._before = text[:cursor]
        self._after = text[cursor:]

    def _recall(self, steps_back: int) -> None:
        if not 0 <= steps_back <= len(self._earlier):
            return
        if self._steps_back == 0:
            self._draft = self._text
        self._steps_back = steps_back
        self._before = self._earlier[-steps_back] if steps_back else self._draft
        self._after = ""

    def _finish_line(self) -> str:
        line = self._text
        self._show(line, "")
        self._send("\n")
        if line.strip() and line not in list(self._earlier)[-1:]:
            self._earlier.append(line)
        self._before = ""
        self._after = ""
        self._shown_before = ""
        self._shown_after = ""
        self._steps_back = 0
        return line

    def _draw(self) -> None:
        """A long line slides sideways, since a backspace does not go up a row."""
        room = max(self._columns() - 1, 1)
        before = self._before
        while cell_len(before) > room:
            before = before[max(room // 2, 1) :]
        after = self._after
        while cell_len(before + after) > room:
            after = after[:-1]
        self._show(before, after)

    def _show(self, before: str, after: str) -> None:
        """Send as little as makes the terminal show that, so that little is read out again."""
        old = self._shown_before + self._shown_after
        new = before + after
        kept = before
        while not self._shown_before.startswith(kept):
            kept = kept[:-1]
        output = _back_over(self._shown_before.removeprefix(kept)) + before.removeprefix(kept)
        if new != old:
            rest = after + " " * max(cell_len(old) - cell_len(new), 0)
            output += rest + _back_over(rest)
        self._shown_before = before
        self._shown_after = after
        if output:
            self._send(output)


def _name_of(key: str) -> str | None:
    if len(key) == 1:
        return _CONTROLS.get(key)
    return _SEQUENCES.get(re.sub(r"^1;\d+(?=[A-Z])|;\d+", "", key[2:]))


def _back_over(text: str) -> str:
    return "\b" * cell_len(text)
