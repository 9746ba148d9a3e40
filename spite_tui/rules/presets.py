"""Named sets of house rules, and the standard game for each number of seats."""

from collections.abc import Iterable
from dataclasses import replace

from spite_tui.rules.house_rules import Rules, RuleValue

DEFAULT_PRESET = "standard"
PRESETS: dict[str, dict[str, RuleValue]] = {
    DEFAULT_PRESET: {},
    "quick": {"payoff-size": 10},
    "family": {
        "jokers": True,
        "payoff-size": 13,
        "forced-aces": True,
        "recycle": "when-empty",
        "center-stacks": 4,
    },
    "long": {
        "packs": 3,
        "jokers": True,
        "payoff-size": 30,
        "center-stacks": 4,
        "recycle": "when-empty",
    },
    "to-king": {
        "top-rank": "king",
        "jokers": True,
        "packs": 4,
        "payoff-size": 13,
        "center-stacks": 4,
        "forced-aces": True,
        "forced-twos": True,
        "recycle": "when-empty",
    },
}


def standard(seats: int) -> Rules:
    """A pack for each seat, and one center stack more."""
    return Rules(packs=seats, center_stacks=seats + 1)


def preset_rules(preset: str, seats: int, changes: Iterable[tuple[str, object]] = ()) -> Rules:
    """The preset at that table, then `changes`. A preset never has fewer packs or center stacks than the standard."""
    least = standard(seats)
    rules = least.with_keys(PRESETS[preset].items())
    packs, stacks = max(rules.packs, least.packs), max(rules.center_stacks, least.center_stacks)
    return replace(rules, packs=packs, center_stacks=stacks).with_keys(changes)


def preset_of(rules: Rules, seats: int) -> str | None:
    """The preset that gives exactly these rules, if one does."""
    return next((preset for preset in PRESETS if preset_rules(preset, seats) == rules), None)
