"""The themes. Drawing names an ink, such as "bold red on card"; a palette gives its colours."""

from functools import cache

from rich.style import Style
from textual.theme import Theme

from spite_tui.ui.terminal.colours import Depth

_DARK = {
    "felt": "#17513a",
    "well": "#11402e",
    "shadow": "#092a1d",
    "rail": "#0b2219",
    "panel": "#0f2e24",
    "text": "#f0ecdc",
    "soft": "#a6c9b4",
    "faint": "#46836a",
    "gold": "#f4c95d",
    "alarm": "#ffa98f",
    "good": "#7fe3a4",
    "sky": "#8cc4ff",
    "card": "#fbf7ea",
    "buried": "#e2dcc7",
    "buried2": "#d2cbb4",
    "glow": "#ffe9a3",
    "chill": "#d5e8ff",
    "edge": "#6f6a58",
    "black": "#1c1c24",
    "red": "#bd1f2a",
    "green": "#14783f",
    "amber": "#d98a00",
    "blue": "#1c58b8",
    "back": "#8a2333",
    "weave": "#ab4450",
    "trim": "#e9d5b0",
    "select": "#f4c95d",
}
_LIGHT = _DARK | {
    "felt": "#aed2b7",
    "well": "#9bc4a6",
    "shadow": "#749f81",
    "rail": "#eef2e6",
    "panel": "#f7f6ec",
    "text": "#14261c",
    "soft": "#2c4a35",
    "faint": "#5d8a6b",
    "gold": "#6b3d00",
    "alarm": "#8f1111",
    "good": "#0d5a26",
    "sky": "#10408c",
    "card": "#ffffff",
    "buried": "#ece9dc",
    "buried2": "#dfdbcb",
}
# The grounds, picked from the 256 colours. Rounding turns the felt teal and the backs magenta.
_DARK_256 = _DARK | {
    **dict.fromkeys(("felt", "well"), "#005f00"),
    **dict.fromkeys(("shadow", "rail"), "#121212"),
    **dict.fromkeys(("text", "card"), "#ffffff"),
    "panel": "#1c1c1c",
    "faint": "#5faf5f",
    "buried": "#e4e4e4",
    "buried2": "#d0d0d0",
    "glow": "#ffd787",
    "back": "#870000",
    "weave": "#af5f5f",
}
_LIGHT_256 = _LIGHT | {
    **{name: _DARK_256[name] for name in ("buried", "buried2", "glow", "back", "weave")},
    **dict.fromkeys(("rail", "panel"), "#eeeeee"),
    "felt": "#afd7af",
    "well": "#afd7af",
    "text": "#121212",
    "soft": "#303030",
}
# Each of these is one of the sixteen colours that every terminal has.
_BLACK = "#000000"
_WHITE = "#ffffff"
_SILVER = "#aaaaaa"
_GREY = "#555555"
_YELLOW = "#ffff55"
_HIGH_CONTRAST = {
    **dict.fromkeys(("felt", "well", "shadow", "rail", "panel", "black", "edge"), _BLACK),
    **dict.fromkeys(("text", "soft", "card", "buried", "trim"), _WHITE),
    **dict.fromkeys(("gold", "glow", "select"), _YELLOW),
    **dict.fromkeys(("blue", "back", "green", "amber"), "#0000aa"),
    **dict.fromkeys(("sky", "chill"), "#55ffff"),
    **dict.fromkeys(("faint", "buried2"), _SILVER),
    "weave": "#5555ff",
    "alarm": "#ff5555",
    "good": "#55ff55",
    "red": "#aa0000",
}
_PLAIN_LIGHT = _HIGH_CONTRAST | {
    **dict.fromkeys(("rail", "panel", "buried2"), _WHITE),
    **dict.fromkeys(("felt", "well"), _SILVER),
    **dict.fromkeys(("text", "soft"), _BLACK),
    **dict.fromkeys(("gold", "sky", "good"), "#0000aa"),
    **dict.fromkeys(("faint", "shadow"), _GREY),
    "alarm": "#aa0000",
}
PALETTES = {
    "dark": _DARK,
    "light": _LIGHT,
    "dark-256": _DARK_256,
    "light-256": _LIGHT_256,
    "high-contrast": _HIGH_CONTRAST,
    "plain-light": _PLAIN_LIGHT,
}


def palette_for(theme: str, depth: Depth) -> str:
    """The palette for a theme. Rounded to sixteen colours, the soft shades would run together."""
    if depth == "truecolor" or theme == "high-contrast":
        return theme
    if depth == "256":
        return f"{theme}-256"
    return "plain-light" if theme == "light" else "high-contrast"


def textual_theme(palette: str) -> Theme:
    """The palette for Textual's own widgets. Style sheets name its colours too, as in `$felt`."""
    colours = PALETTES[palette]
    return Theme(
        name=palette,
        primary=colours["gold"],
        accent=colours["gold"],
        error=colours["alarm"],
        success=colours["good"],
        foreground=colours["text"],
        background=colours["felt"],
        surface=colours["panel"],
        panel=colours["panel"],
        dark="light" not in palette,
        variables=colours
        | {
            "block-cursor-background": colours["select"],
            "block-cursor-foreground": colours["black"],
            "block-cursor-blurred-background": colours["panel"],
            "block-cursor-blurred-foreground": colours["gold"],
            "block-hover-background": colours["felt"],
            "input-cursor-background": colours["blue"],
            "input-cursor-foreground": colours["card"],
            "input-selection-background": colours["chill"],
            "input-selection-foreground": colours["black"],
            "scrollbar": colours["faint"],
            "scrollbar-hover": colours["soft"],
            "scrollbar-active": colours["gold"],
            "scrollbar-background": colours["panel"],
            "scrollbar-background-hover": colours["panel"],
            "scrollbar-background-active": colours["panel"],
        },
    )


@cache
def style(palette: str, ink: str, ground: str) -> Style:
    colours = PALETTES[palette]
    front, _, back = ink.partition(" on ")
    *weight, colour = front.split()
    return Style(color=colours[colour], bgcolor=colours[back or ground], bold=bool(weight))
