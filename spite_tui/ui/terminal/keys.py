"""The keys that an escape sequence stands for, with what the keyboard protocol adds.

The protocol is described at https://sw.kovidgoyal.net/kitty/keyboard-protocol/.
"""

import re

from textual import events

from spite_tui.ui.terminal.private import keys_named_by

# Asks for keys without ambiguity, their repeats and releases, their places, and all with text.
_WHOLE_PROTOCOL = "\x1b[>31u"
_PROTOCOL_REQUEST = re.compile(r"\x1b\[>\d+u")

# The protocol names a key by its letter in the layout in force, then by its place on a US keyboard.
_EXTENDED = re.compile(
    r"""\x1b\[
    (?P<code>\d+) (?: :\d* (?: :(?P<place>\d+) )? )?
    (?: ;(?P<modifiers>\d*) (?: :(?P<kind>\d) )? )?
    (?P<text>;[\d:]*)?
    (?P<end>[u~A-Z])""",
    re.VERBOSE,
)
_REPEAT = "2"
_RELEASE = "3"
_CTRL = 4
# The locks, and Shift, Ctrl and their like, pressed alone.
_MODIFIER_KEYS = (*range(57358, 57361), *range(57441, 57455))
# For terminals that give only the letter: C, L, Q and Z in Cyrillic, Greek, Hebrew and Arabic.
_ON_US_KEY = {
    ord(letter): ord(key)
    for key, letters in {"c": "сцψבؤ", "l": "длλךم", "q": "йљض", "z": "яζזئ"}.items()
    for letter in letters
}


def with_whole_protocol(output: str) -> str:
    """A driver's output, in which a request for part of the protocol asks for all of it."""
    return _WHOLE_PROTOCOL if _PROTOCOL_REQUEST.fullmatch(output) else output


class ReportedKey(events.Key):
    """A key from a terminal that says whether it is a fresh press or a held key's repeat."""

    def __init__(self, key: events.Key, *, is_repeat: bool) -> None:
        super().__init__(key.key, key.character)
        self.is_repeat = is_repeat


# Textual names a handler after the class, and this is a key like any other.
ReportedKey.handler_name = events.Key.handler_name


class KeyDecoder:
    """Decodes one terminal's keys. Its first repeat or release shows that it reports them."""

    def __init__(self) -> None:
        self._reports_repeats = False

    def keys(self, sequence: str) -> list[events.Key]:
        try:
            if extended := _EXTENDED.fullmatch(sequence):
                return self._extended_keys(extended)
            return keys_named_by(sequence)
        except (ValueError, OverflowError):
            # Its numbers name no character.
            return []

    def _extended_keys(self, extended: re.Match[str]) -> list[events.Key]:
        kind = extended["kind"]
        self._reports_repeats |= kind in (_REPEAT, _RELEASE)
        if kind == _RELEASE or int(extended["code"]) in _MODIFIER_KEYS:
            return []
        keys = keys_named_by(_as_textual_knows_it(extended))
        if self._reports_repeats:
            return [ReportedKey(key, is_repeat=kind == _REPEAT) for key in keys]
        return keys


def _as_textual_knows_it(extended: re.Match[str]) -> str:
    """The sequence without its kind of event, and with Ctrl on the key's Latin letter."""
    parts = extended.groupdict("")
    code = int(parts["code"])
    with_ctrl = (int(parts["modifiers"] or 1) - 1) & _CTRL
    if with_ctrl and code > 127:
        code = int(parts["place"] or _ON_US_KEY.get(code, code))
    modifiers = "" if parts["modifiers"] == "1" else parts["modifiers"]
    details = f";{modifiers}{parts['text']}".rstrip(";")
    return f"\x1b[{code}{details}{parts['end']}"
