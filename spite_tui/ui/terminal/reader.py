"""From a terminal's bytes to events. Only a key is a key: no part of a report becomes one, however it is torn."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterator
from time import monotonic

from textual import events
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from spite_tui.ui.terminal.private import SequenceNames

ESC = b"\x1b"
# Seconds after which an ESC with nothing behind it is the Esc key, and for which it may yet prove not to have been.
ESC_DELAY, _TORN_FOR = 0.08, 2.0
# More keys than this in one read were pasted by a terminal that does not say so.
_MOST_KEYS = 64
_LONGEST_PASTE, _LONGEST_SEQUENCE = 4096, 64
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"

_WHOLE = re.compile(
    rb"""\x1b(?:
        \[M[^\x1b]{3}                         # an old-style pointer report, in raw bytes
      | \[\[[A-E]                             # a function key on the Linux console
      | \[(?![M\[])[0-?]*[ -/]*[0-?]*[@-~]    # a control sequence; the last digits are of a negative coordinate
      | \[<[-0-9;]*[Mm]
      | O[0-9;]*[@-~]                         # a keypad or function key
      | [\]PX^_][^\x00-\x1f]*(?:\x07|\x1b\\)  # a string, such as a colour report
    )""",
    re.VERBOSE,
)
_BEGUN = re.compile(
    rb"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[ -?]*|O[0-9;]*|[\]PX^_][^\x00-\x1f]*(?:\x1b\Z)?)"
)
_ALT = re.compile(rb"\x1b[^\x1b\x03\x11][\x80-\xbf]*")
_SYNCHRONISED = re.compile(r"\x1b\[\?2026;[12]\$y")
# The keyboard protocol names a key by its letter in the layout in force, and then by its place on a US keyboard.
_EXTENDED = re.compile(r"\x1b\[(\d+)(?::\d*(?::(\d+))?)?(?:;(\d*)(?::(\d))?)?(;[\d:]*)?u")
_CTRL = 4
# For terminals that give only the letter: what lies on C, L, Q and Z in Cyrillic, Greek, Hebrew and Arabic.
_ON_US_KEY = {
    ord(letter): ord(key)
    for key, letters in {"c": "сцψבؤ", "l": "длλךم", "q": "йљض", "z": "яζזئ"}.items()
    for letter in letters
}


class FalseEscape(events.InputEvent):
    """The last Esc was no key, but the start of a sequence whose rest came late."""


class InputReader:
    """Call `feed` with whatever arrives, and `tick` once nothing has for ESC_DELAY seconds."""

    def __init__(self) -> None:
        self._names = SequenceNames()
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._pending = b""
        self._paste: bytes | None = None
        self._lone_escape_at: float | None = None

    def feed(self, data: bytes) -> list[Message]:
        found: list[Message] = []
        escape_at, self._lone_escape_at = self._lone_escape_at, None
        if (
            escape_at
            and data[:1] in b"[O]P"
            and (len(data) > 1 or monotonic() - escape_at < _TORN_FOR)
        ):
            found.append(FalseEscape())
            data = ESC + data
        self._pending += data
        return [*found, *self._take_whole()]

    def tick(self) -> list[Message]:
        if self._pending != ESC or self._paste is not None:
            return []
        self._pending, self._lone_escape_at = b"", monotonic()
        return [events.Key("escape", None)]

    def _take_whole(self) -> Iterator[Message]:
        while self._pending and (self._pending != ESC):
            data = self._pending
            if self._paste is not None:
                yield from self._take_paste()
                if self._paste is not None:
                    return
            elif not data.startswith(ESC):
                text, escape, rest = data.partition(ESC)
                self._pending = escape + rest
                yield from self._typed(self._decode(text))
            elif whole := _WHOLE.match(data):
                self._pending = data[whole.end() :]
                yield from self._sequence(whole[0])
            elif begun := _BEGUN.match(data):
                if begun.end() == len(data):
                    # The rest may be any time in coming. An overlong one keeps only what shows its kind and its end.
                    self._pending = (
                        data
                        if len(data) <= _LONGEST_SEQUENCE
                        else data[: _LONGEST_SEQUENCE - 1] + data[-1:]
                    )
                    return
                self._pending = data[begun.end() :]
            elif alt := _ALT.match(data):
                self._pending = data[alt.end() :]
                character = alt[0][1:].decode(errors="replace")[0]
                yield events.Key(f"alt+{character}", None)
            else:
                self._pending = data[1:]
                yield events.Key("escape", None)

    def _take_paste(self) -> Iterator[Message]:
        text, end, self._pending = self._pending.partition(_PASTE_END)
        if not end:
            # The end mark may be torn too.
            text, self._pending = text[: -len(_PASTE_END)], text[-len(_PASTE_END) :]
        pasted = ((self._paste or b"") + text)[:_LONGEST_PASTE]
        self._paste = None if end else pasted
        if end:
            yield events.Paste(pasted.decode(errors="replace"))
        elif self._pending[-1:] in (b"\x03", b"\x11"):
            # A paste whose end is lost must not take the keys that quit.
            self._paste, self._pending = None, self._pending[-1:]

    def _typed(self, text: str) -> Iterator[Message]:
        if len(text) > _MOST_KEYS and len(set(text)) > 2:
            yield events.Paste(text[:_LONGEST_PASTE])
        else:
            for character in text:
                yield from self._names.keys(character)

    def _sequence(self, whole: bytes) -> Iterator[Message]:
        sequence = whole.decode("latin-1")
        if whole == _PASTE_START:
            self._paste = b""
        elif sequence in ("\x1b[I", "\x1b[O"):
            yield events.AppFocus() if sequence.endswith("I") else events.AppBlur()
        elif _SYNCHRONISED.fullmatch(sequence):
            yield TerminalSupportsSynchronizedOutput()
        elif len(sequence) >= _LONGEST_SEQUENCE:
            return
        elif sequence.startswith("\x1b[<"):
            yield from filter(None, [self._names.mouse(sequence)])
        else:
            try:
                yield from self._names.keys(_in_us_layout(sequence))
            except (ValueError, OverflowError):
                # Numbers that name no character.
                return


def _in_us_layout(sequence: str) -> str:
    """A key of the keyboard protocol with Ctrl on its Latin letter, and nothing for a key's release."""
    extended = _EXTENDED.fullmatch(sequence)
    if not extended:
        return sequence
    letter, place, modifiers, kind, text = extended.groups("")
    code = int(letter)
    if (int(modifiers or 1) - 1) & _CTRL and code > 127:
        code = int(place) if place else _ON_US_KEY.get(code, code)
    return "" if kind == "3" else f"\x1b[{code};{modifiers}{text}u"
