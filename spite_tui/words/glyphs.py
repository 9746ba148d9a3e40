"""ASCII cards: every glyph that the program draws has a stand-in of the same width."""

_STAND_INS = {
    "-": "─━╌–▔",
    "|": "│▌▐▎▊▏▕▍▋▉",
    ".": "╭╮·…▁▂░",
    "'": "╰╯",
    "+": "┌┐└┘├┤┬┴┼",
    "=": "▀▃▄▅",
    "#": "▆▇█",
    ":": "╏▒",
    "o": "○",
    "*": "●★",
    "x": "×",
    "c": "♣",
    "d": "♦",
    "h": "♥",
    "s": "♠",
    "<": "←◄",
    ">": "→►",
    "^": "↑▲",
    "v": "↓▼",
}
_TABLE = {ord(glyph): stand_in for stand_in, glyphs in _STAND_INS.items() for glyph in glyphs}


def as_ascii(text: str) -> str:
    return text.translate(_TABLE)
