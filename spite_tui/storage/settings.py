"""Settings, in a TOML file that people may edit."""

from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from spite_tui.bots.roster import DEFAULT_LEVEL, LEVELS
from spite_tui.files import replacing
from spite_tui.rules.house_rules import Choice
from spite_tui.rules.presets import Presets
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
        Choice("speed", "Speed of play", tuple(SPEEDS)),
        Choice("theme", "Theme", ("dark", "light", "high-contrast")),
        Choice("ascii-cards", "ASCII cards", (False, True)),
        Choice("confirm-discards", "Confirm every discard", (False, True)),
    )
}
_TABLES = ("keys", "presets")


class Settings(Struct, frozen=True):
    name: str = YOU
    bot: str = DEFAULT_LEVEL
    speed: str = "normal"
    theme: str = "dark"
    ascii_cards: bool = False
    confirm_discards: bool = False
    keys: Keys = field(default_factory=Keys)
    presets: Presets = field(default_factory=Presets)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """`changes` is shaped like the file, and a preset that is None is deleted.

        Raises ValueError, naming what is wrong.
        """
        fields: dict[str, Any] = {}
        for key, value in changes.items():
            if key in CHOICES:
                fields[CHOICES[key].field] = CHOICES[key].parse(value)
            elif key == "name":
                if not isinstance(value, str):
                    raise ValueError(f"name must be text in quotes, not {value!r}")
                fields[key] = clean_name(value)
            elif key == "keys":
                fields[key] = self.keys.rebound(_table(key, value))
            elif key == "presets":
                fields[key] = self.presets.changed(_table(key, value))
            else:
                known = ", ".join(["name", *CHOICES, *_TABLES])
                raise ValueError(f"there is no setting {key!r}; there are {known}")
        return replace(self, **fields)


def _table(key: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{key} must be a table, not {value!r}")
    return value


def load_settings(file: Path) -> Settings:
    try:
        return Settings().changed(read_toml(file) if file.exists() else {})
    except (ValueError, OSError) as error:
        raise BadFileError(file, error) from error


def save_settings(file: Path, changes: Mapping[str, Any]) -> None:
    """Write only what changed, so comments and edits made meanwhile stay.

    A file that does not load is left alone.
    """
    # It is slow to import, and only a change needs it.
    import tomlkit

    try:
        load_settings(file).changed(changes)
        document = tomlkit.parse(read_text(file) if file.exists() else "")
        for key, value in changes.items():
            if key in _TABLES:
                _update(document.setdefault(key, {}), value)
            else:
                document[key] = value
        with replacing(file) as stream:
            stream.write(tomlkit.dumps(document).encode())
    except (ValueError, OSError) as error:
        raise BadFileError(file, error) from error


def _update(table: MutableMapping[str, Any], changes: Mapping[str, Any]) -> None:
    for name, value in changes.items():
        if value is None:
            table.pop(name, None)
        else:
            table[name] = value
