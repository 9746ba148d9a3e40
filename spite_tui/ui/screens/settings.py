"""Settings and key bindings. Each change takes effect and is saved at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from spite_tui.rules.house_rules import Choice, spell
from spite_tui.storage.settings import CHOICES
from spite_tui.ui.screens.dialogs import TypeIn
from spite_tui.ui.screens.sheets import BLANK, SheetPage, heading, paragraph, turned
from spite_tui.ui.widgets.sheet import Item, Row
from spite_tui.words.commands import COMMANDS, BadKeyError


class SettingsScreen(SheetPage):
    DEFAULT_CLASSES = ""
    HEADING = "Settings"
    WIDTH = 72

    def rows(self, width: int) -> list[Row]:  # noqa: ARG002
        settings = self.spite.settings
        usual = {name: COMMANDS[name].key for name in settings.keys.changed()}
        return [
            Item("Name", settings.name, self._ask_name),
            *map(self._choice, CHOICES.values()),
            BLANK,
            heading("Keys"),
            Item("Put back the usual keys", pick=partial(self.change, {"keys": usual})),
            *(
                Item(name, key, partial(self._ask_key, name), remark=COMMANDS[name].does)
                for name, key in settings.keys.of.items()
            ),
        ]

    def _choice(self, choice: Choice) -> Item:
        value = getattr(self.spite.settings, choice.field)
        return Item(
            choice.title, spell(value), turn=lambda step: self.change({choice.key: turned(choice.values, value, step)})
        )

    def change(self, changes: Mapping[str, Any]) -> None:
        try:
            self.spite.change_settings(changes)
        finally:
            self.reload()

    def _ask_name(self) -> None:
        self.app.push_screen(TypeIn("Name", self.spite.settings.name, lambda text: self.change({"name": text.strip()})))

    def _ask_key(self, command: str) -> None:
        self.app.push_screen(_NewKey(self, command))


class _NewKey(SheetPage):
    HEADING = "Press the new key"

    def __init__(self, settings: SettingsScreen, command: str) -> None:
        super().__init__()
        self._settings, self._command, self._complaint = settings, command, ""

    def rows(self, width: int) -> list[Row]:
        return [*paragraph(COMMANDS[self._command].does, width), *paragraph(self._complaint, width, "alarm")]

    async def typed(self, character: str) -> None:
        change = {self._command: character.lower()}
        try:
            self.spite.settings.keys.rebound(change)
        except BadKeyError as error:
            self._complaint = f"Not accepted: {error}."
            self.reload()
        else:
            self.close()
            self._settings.change({"keys": change})
