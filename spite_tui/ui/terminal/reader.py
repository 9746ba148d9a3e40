"""From a terminal's bytes to events.

Only a key is a key: no part of a report becomes one, wherever it is torn. And a sequence that is
never finished holds up typing only for a moment.
"""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterator
from time import monotonic

from textual import events
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from spite_tui.ui.terminal.keys import KeyDecoder
from spite_tui.ui.terminal.private import MouseDecoder

ESC = b"\x1b"
# Seconds after which an ESC with nothing behind it is the Esc key.
ESC_DELAY = 0.08
# Seconds for which a sequence may pause, and for which it may go on coming a byte at a time.
# After that, only what could not be typed is taken for its rest.
MOMENT = 0.5
_LONGEST_TRICKLE = 1.2
# More keys than this in one read were pasted by a terminal that does not say so.
_MOST_KEYS = 64
_LONGEST_PASTE = 4096
_LONGEST_SEQUENCE = 64
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_QUITTING = (b"\x03", b"\x11")

# What a string such as a colour report opens with. Letters after Esc and P are only letters.
_STRING = rb"(?: \] (?:[0-9]+;|[lL]) | P [01]? [$+>!=] | _G ) [^\x00-\x1f]*"
_WHOLE = re.compile(
    rb"""\x1b(?:
        \[M [^\x1b]{3}                          # an old-style pointer report, in raw bytes
      | \[\[ [A-E]                              # a function key on the Linux console
      | \[ [0-9]+ \$                            # a key with Shift, in rxvt
      | \[< [-0-9;]* [Mm]                       # a pointer report
      | \[ (?![M\[<]) [0-?]* [ -/]* [0-?]* [@-~]  # any other; a coordinate can be negative
      | O [0-9;]* [@-~]                         # a keypad or function key
      | [\]PX^_] [^\x00-\x1f]* (?:\x07|\x1b\\)  # a string
    )""",
    re.VERBOSE,
)
_BEGUN = re.compile(
    rb"""\x1b(?:
        \[M [^\x1b]{0,2} | \[\[ | \[< [-0-9;]* | \[ [ -?]* | O [0-9;]*
      | %s (?:\x1b\Z)? | \] [0-9]* \Z | P [01]? \Z | _ \Z
    )"""
    % _STRING,
    re.VERBOSE,
)
# What terminals really send, which a few letters typed after an unfinished sequence are not.
_USUAL = re.compile(
    rb"""\x1b(?:
        \[M [^\x1b]{3} | \[< [-0-9;]* [Mm] | \[ [?>] [0-9;]+ (?:\$y|[cuR])
      | \[ [0-9;:]* [A-IOP-SZ] | \[ [0-9][0-9;:]* [Mu~$^@] | \[\[ [A-E] | O [A-DFHMP-S]
      | %s (?:\x07|\x1b\\)
    )"""
    % _STRING,
    re.VERBOSE,
)
_ALT = re.compile(rb"\x1b[^\x1b\x03\x11][\x80-\xbf]*")
_SYNCHRONISED = re.compile(r"\x1b\[\?2026;[12]\$y")


class FalseEscape(events.InputEvent):
    """The last Esc was no key, but the start of a sequence whose rest came late."""


class InputReader:
    """Call `feed` with whatever arrives, and `tick` once nothing has for ESC_DELAY seconds."""

    def __init__(self) -> None:
        self._keys = KeyDecoder()
        self._mouse = MouseDecoder()
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._pending = b""
        self._given = 0  # how many of the pending bytes have been given out as keys
        self._paste: bytes | None = None
        self._began_at = 0.0
        self._fed_at = 0.0

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which to call `tick`, or None if it would do nothing."""
        return ESC_DELAY if self._may_be_keys else None

    def feed(self, data: bytes) -> list[Message]:
        found: list[Message] = []
        if self._is_unfinished and not self._goes_on_with(data):
            found += self._give_up()
        self._fed_at = monotonic()
        if not self._is_unfinished:
            self._began_at = self._fed_at
        self._pending += data
        if self._given and (len(self._pending) > 2 or _WHOLE.match(self._pending)):
            self._given = 0
            found.append(FalseEscape())
        return [*found, *self._take_whole()]

    def tick(self) -> list[Message]:
        if not self._may_be_keys:
            return []
        if self._given == 0:
            self._given = 1
            return [events.Key("escape", None)]
        if monotonic() - self._fed_at < MOMENT:
            return []
        self._given = 2
        return list(self._typed(self._pending[1:]))

    # Sequences that are not finished

    @property
    def _is_unfinished(self) -> bool:
        return bool(self._pending) or self._paste is not None

    @property
    def _may_be_keys(self) -> bool:
        """Whether what is pending is an Esc, or a key that came well after one."""
        return self._paste is None and len(self._pending) == self._given + 1 <= 2

    def _goes_on_with(self, data: bytes) -> bool:
        now = monotonic()
        trickles = len(data) == 1 and now - self._began_at > _LONGEST_TRICKLE
        is_late = trickles or now - self._fed_at > MOMENT
        joined = self._pending + data
        if self._paste is not None:
            return not is_late or len(data) > _MOST_KEYS or _PASTE_END in joined
        if not (is_late or self._given):
            return True
        if is_late and len(data) == 1:
            return joined.startswith(b"\x1b[<") and data in b"Mm"
        if is_late and data.isalnum():
            return bool(_USUAL.match(joined))
        return bool(_USUAL.match(joined) or _BEGUN.fullmatch(joined))

    def _give_up(self) -> list[Message]:
        typed = self._pending[self._given :] if self._given else b""
        found = self.tick() if self._pending == ESC else list(self._typed(typed))
        self._pending = b""
        self._given = 0
        self._paste = None
        return found

    # Whole ones

    def _take_whole(self) -> Iterator[Message]:
        while self._pending and self._pending != ESC:
            data = self._pending
            if self._paste is not None:
                yield from self._take_paste()
                if self._paste is not None:
                    return
            elif not data.startswith(ESC):
                text, escape, rest = data.partition(ESC)
                self._pending = escape + rest
                yield from self._typed(text)
            elif whole := _WHOLE.match(data):
                self._pending = data[whole.end() :]
                yield from self._sequence(whole[0])
            elif _BEGUN.fullmatch(data):
                if len(data) > _LONGEST_SEQUENCE:
                    # Keep only what shows its kind and its end.
                    self._pending = data[: _LONGEST_SEQUENCE - 1] + data[-1:]
                return
            elif broken := _BEGUN.match(data):
                self._pending = data[broken.end() :]
            elif alt := _ALT.match(data):
                self._pending = data[alt.end() :]
                character = alt[0][1:].decode(errors="replace")[0]
                yield events.Key(f"alt+{character}", None)
            else:
                self._pending = data[1:]
                yield events.Key("escape", None)
            self._began_at = self._fed_at

    def _take_paste(self) -> Iterator[Message]:
        text, end, self._pending = self._pending.partition(_PASTE_END)
        if not end:
            # The end mark may be torn too.
            self._pending = text[-len(_PASTE_END) :]
            text = text[: -len(_PASTE_END)]
        self._paste = ((self._paste or b"") + text)[:_LONGEST_PASTE]
        if end:
            yield events.Paste(self._paste.decode(errors="replace"))
            self._paste = None
        elif self._pending.endswith(_QUITTING):
            # A paste whose end is lost must not take the keys that quit.
            self._paste = None
            self._pending = self._pending[-1:]

    def _typed(self, data: bytes) -> Iterator[Message]:
        text = self._decode(data)
        if len(text) > _MOST_KEYS and len(set(text)) > 2:
            yield events.Paste(text[:_LONGEST_PASTE])
        else:
            for character in text:
                yield from self._keys.keys(character)

    def _sequence(self, whole: bytes) -> Iterator[Message]:
        sequence = whole.decode("latin-1")
        if whole == _PASTE_START:
            self._paste = b""
        elif sequence == "\x1b[I":
            yield events.AppFocus()
        elif sequence == "\x1b[O":
            yield events.AppBlur()
        elif _SYNCHRONISED.fullmatch(sequence):
            yield TerminalSupportsSynchronizedOutput()
        elif len(sequence) >= _LONGEST_SEQUENCE:
            return
        elif not sequence.startswith("\x1b[<"):
            yield from self._keys.keys(sequence)
        elif report := self._mouse.decode(sequence):
            yield report
