"""Settings, in a TOML file that people may edit."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from spite_tui.bots.levels import DEFAULT_LEVEL, LEVELS
from spite_tui.rules.house_rules import Choice
from spite_tui.storage.toml_files import BadFileError, read_text, read_toml
from spite_tui.words.commands import Keys
from spite_tui.words.names import YOU, clean_name


class Pace(NamedTuple):
    """Seconds that the bot takes."""

    after_discard: float
    per_card: float


SPEEDS = {
    "slow": Pace(1.0, 0.8),
    "normal": Pace(1.0, 0.35),
    "fast": Pace(1.0, 0.12),
    "instant": Pace(0, 0),
}
CHOICES = {
    choice.key: choice
    for choice in (
        Choice("bot", "Bot level", tuple(LEVELS)),
        Choice("speed", "Bot speed", tuple(SPEEDS)),
        Choice("theme", "Theme", ("dark", "light", "high-contrast")),
        Choice("ascii-cards", "ASCII cards", (False, True)),
        Choice("confirm-discards", "Confirm every discard", (False, True)),
    )
}


@dataclass(frozen=True)
class Settings:
    name: str = YOU
    bot: str = DEFAULT_LEVEL
    speed: str = "normal"
    theme: str = "dark"
    ascii_cards: bool = False
    confirm_discards: bool = False
    keys: Keys = field(default_factory=Keys)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """`changes` is shaped like the file. Raises ValueError, naming what is wrong."""
        fields: dict[str, Any] = {}
        for key, value in changes.items():
            if key in CHOICES:
                fields[CHOICES[key].field] = CHOICES[key].parse(value)
            elif key == "name" and isinstance(value, str):
                fields[key] = clean_name(value)
            elif key == "keys" and isinstance(value, dict):
                fields[key] = self.keys.rebound(value)
            elif key in ("name", "keys"):
                raise ValueError(
                    f"{key} must be {'text in quotes' if key == 'name' else 'a table'}, not {value!r}"
                )
            else:
                raise ValueError(
                    f"there is no setting {key!r}; there are name, {', '.join(CHOICES)}, keys"
                )
        return replace(self, **fields)


def load_settings(file: Path) -> Settings:
    try:
        return Settings().changed(read_toml(file) if file.exists() else {})
    except (ValueError, OSError) as error:
        raise BadFileError(file, error) from error


def save_settings(file: Path, changes: Mapping[str, Any]) -> None:
    """Write only what changed, so comments and edits made meanwhile stay. A file that does not load is left alone."""
    import tomlkit

    try:
        load_settings(file).changed(changes)
        document = tomlkit.parse(read_text(file) if file.exists() else "")
        for key, value in changes.items():
            if key == "keys":
                document.setdefault(key, tomlkit.table()).update(value)
            else:
                document[key] = value
        target = file.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        fresh = target.with_suffix(".new")
        with fresh.open("wb") as stream:
            stream.write(tomlkit.dumps(document).encode())
            stream.flush()
            # Or a power cut could leave the new name on an empty file.
            os.fsync(stream.fileno())
        fresh.replace(target)
    except (ValueError, OSError) as error:
        raise BadFileError(file, error) from error
