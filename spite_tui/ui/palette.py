"""The themes. Drawing code names an ink, such as "bold red on card"; a palette gives its colours."""

from functools import cache

from rich.style import Style

_DARK = {
    "felt": "#174a36",
    "well": "#123c2c",
    "rail": "#0c241b",
    "panel": "#10302a",
    "text": "#eae6d6",
    "soft": "#a3c4b1",
    "faint": "#4b8168",
    "gold": "#f2c75c",
    "alarm": "#ffa98f",
    "good": "#8fdca8",
    "card": "#f8f4e8",
    "card2": "#ece7d6",
    "buried": "#d3cebb",
    "buried2": "#c5c0ac",
    "glow": "#ffe9a3",
    "edge": "#a9a28a",
    "black": "#1c1c22",
    "red": "#b81f28",
    "green": "#14783f",
    "amber": "#9a5b00",
    "blue": "#1c58b8",
    "sky": "#8cc4ff",
    "back": "#7d2231",
    "weave": "#d08c86",
    "select": "#f2c75c",
}
_LIGHT = _DARK | {
    "felt": "#bcd8c1",
    "well": "#a9cbb0",
    "rail": "#eef2e6",
    "panel": "#f7f6ec",
    "text": "#17291f",
    "soft": "#36553f",
    "faint": "#6a9477",
    "gold": "#744300",
    "alarm": "#a01616",
    "good": "#14682f",
    "card": "#ffffff",
    "card2": "#f0ede2",
    "buried": "#e6e3d6",
    "buried2": "#dcd8c8",
    "sky": "#124799",
}
# Each of these is one of the sixteen colours that every terminal has.
_BLACK, _WHITE, _SILVER, _GREY, _YELLOW = "#000000", "#ffffff", "#aaaaaa", "#555555", "#ffff55"
_HIGH_CONTRAST = {
    **dict.fromkeys(("felt", "well", "rail", "panel", "black", "amber"), _BLACK),
    **dict.fromkeys(("text", "soft", "card", "card2", "buried", "buried2", "weave"), _WHITE),
    **dict.fromkeys(("gold", "glow", "select"), _YELLOW),
    **dict.fromkeys(("blue", "back", "green"), "#0000aa"),
    "faint": _SILVER,
    "edge": _GREY,
    "alarm": "#ff5555",
    "good": "#55ff55",
    "red": "#aa0000",
    "sky": "#55ffff",
}
_PLAIN_LIGHT = _HIGH_CONTRAST | {
    **dict.fromkeys(("felt", "well", "rail", "panel"), _WHITE),
    **dict.fromkeys(("text", "soft"), _BLACK),
    **dict.fromkeys(("gold", "sky", "good"), "#0000aa"),
    "faint": _GREY,
    "alarm": "#aa0000",
}
PALETTES = {"dark": _DARK, "light": _LIGHT, "high-contrast": _HIGH_CONTRAST, "plain-light": _PLAIN_LIGHT}


def palette_for(theme: str, *, sixteen_colours: bool) -> str:
    """Rounded to sixteen colours, the soft shades would run together."""
    if not sixteen_colours:
        return theme
    return "plain-light" if theme == "light" else "high-contrast"


@cache
def style(palette: str, ink: str, ground: str) -> Style:
    colours = PALETTES[palette]
    front, _, back = ink.partition(" on ")
    *weight, colour = front.split()
    return Style(color=colours[colour], bgcolor=colours[back or ground], bold=bool(weight))
