"""How many colours a terminal has."""

from collections.abc import Mapping
from typing import Literal

Depth = Literal["truecolor", "256", "standard"]

# These say so only in COLORTERM, which ssh and sudo drop.
_TRUE_COLOUR_TERMS = (
    "alacritty",
    "foot",
    "ghostty",
    "kitty",
    "wezterm",
    "contour",
    "rio",
    "iterm2",
    "direct",
)


def colour_depth(environment: Mapping[str, str]) -> Depth:
    words = environment.get("TERM", "").lower().split("-")
    says_so = environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if says_so or any(word in _TRUE_COLOUR_TERMS for word in words):
        return "truecolor"
    return "256" if "256color" in words else "standard"
