"""The settings in sentences, and a change to one out of typed words."""

from collections.abc import Iterator
from typing import Any

from spite_tui.line_mode.moves import BadLineError
from spite_tui.rules.house_rules import spell
from spite_tui.storage.settings import CHOICES, Settings
from spite_tui.words.cards import listed
from spite_tui.words.commands import COMMANDS, Keys

_HOW = "Type set, a setting and its value, such as set bot expert."


def describe(settings: Settings) -> Iterator[str]:
    yield describe_one(settings, "name")
    for key, choice in CHOICES.items():
        values = listed([spell(value) for value in choice.values], "or")
        yield f"{describe_one(settings, key)} It can be {values}."
    usual = Keys().of
    own = {command: key for command, key in settings.keys.of.items() if key != usual[command]}
    keys = ", ".join(f"{command} is {key}" for command, key in own.items())
    yield f"Your own keys: {keys}." if keys else "The keys are the usual ones."
    if settings.presets.own:
        yield f"Your own presets: {listed(list(settings.presets.own))}."
    yield f"{_HOW} A key is set by its command, as in set side1 y."


def describe_one(settings: Settings, key: str) -> str:
    if key in COMMANDS:
        return f"The key for {key} is {settings.keys.of[key]}."
    value = settings.name if key == "name" else spell(getattr(settings, CHOICES[key].field))
    return f"{key} is {value}."


def read_change(typed: str) -> tuple[str, dict[str, Any]]:
    """The key that is named, and the change as the settings file would hold it."""
    key, _, value = " ".join(typed.split()).partition(" ")
    key = key.lower().removeprefix("keys.").replace("_", "-")
    if not value:
        raise BadLineError(_HOW)
    if key == "name":
        return key, {key: value}
    if key in CHOICES:
        return key, {key: CHOICES[key].parse(value)}
    if key in COMMANDS:
        return key, {"keys": {key: value.lower()}}
    known = listed(["name", *CHOICES, "a key's command such as side1"], "or")
    raise BadLineError(f"There is no setting {key}. You can set {known}.")
