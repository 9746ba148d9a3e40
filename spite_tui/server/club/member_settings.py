"""A member's settings, which the club's file keeps in place of a file of their own."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from spite_tui.play.store import StoreError
from spite_tui.storage.club.members import Member, Roll
from spite_tui.storage.settings import CHOICES, Settings
from spite_tui.storage.toml_files import BadFileError

_TABLES = ("keys", "presets")
# Messages name it where they would name a file.
_WHERE = Path("your settings")


class MemberSettings:
    def __init__(self, roll: Roll, member: Member, most_bytes: int) -> None:
        self._roll = roll
        self._member = member
        self._most_bytes = most_bytes

    def load(self, usual: Settings) -> Settings:
        """Any that this version cannot read are as usual. Raises StoreError."""
        settings = usual.changed({"name": self._member.name})
        for key, value in self._roll.settings(self._member).items():
            with suppress(ValueError):
                settings = settings.changed({key: value})
        return settings

    def save(self, changes: Mapping[str, Any]) -> None:
        """Raises BadFileError, as saving a file does."""
        try:
            kept = self._roll.settings(self._member)
            for key, value in changes.items():
                if key in _TABLES:
                    table = {**kept.get(key, {}), **value}
                    kept[key] = {name: one for name, one in table.items() if one is not None}
                elif key in CHOICES:
                    kept[key] = value
            if len(msgspec.json.encode(kept)) > self._most_bytes:
                raise StoreError(f"they may take {self._most_bytes // 1024} KB at most")
            self._roll.keep_settings(self._member, kept)
        except StoreError as error:
            raise BadFileError(_WHERE, error) from error
