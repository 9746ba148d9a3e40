"""Settings and keys. Each change takes effect, and is saved, at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from spite_tui.storage.folders import settings_file
from spite_tui.storage.settings import CHOICES, Settings
from spite_tui.storage.toml_files import BadFileError
from spite_tui.ui.dialogs.frame import Dialog, text
from spite_tui.ui.dialogs.menu import Item, Menu
from spite_tui.ui.menus.form import Form, Link, Picker, Row, TypeIn, not_saved, spelled
from spite_tui.ui.menus.styles import MENU_STYLES
from spite_tui.ui.touch import is_touch_only
from spite_tui.words.cards import counted
from spite_tui.words.commands import COMMANDS, BadKeyError, Keys
from spite_tui.words.names import clean_name, printable

Change = Callable[[Mapping[str, Any]], Settings]
# The letter key and the remark of each.
_ROWS = {
    "bot": ("b", "for new games"),
    "speed": ("s", "cards fly at this pace"),
    "theme": ("t", ""),
    "ascii-cards": ("a", "for fonts without suits"),
    "confirm-discards": ("c", ""),
}


class SettingsDialog(Form[None]):
    """`change` puts changes into effect and returns the settings.

    A `guest` has only what concerns their terminal, and the level with `plays_bots`.
    """

    def __init__(
        self, settings: Settings, change: Change, *, guest: bool, plays_bots: bool
    ) -> None:
        super().__init__("Settings")
        self._settings = settings
        self._put_into_effect = change
        self._guest = guest
        self._plays_bots = plays_bots or not guest
        self._own_name = Link("", self._ask_name)
        self._keys = Link("", self._open_keys)
        self._show()

    def body(self) -> ComposeResult:
        if not self._guest:
            yield Row("n", "Your name", self._own_name)
        if self._plays_bots:
            yield self._row("bot")
        yield from (self._row(key) for key in CHOICES if key != "bot")
        if not is_touch_only(self.app):
            yield Row("e", "Keys at the table", self._keys)
        if not self._guest:
            yield text(f"Saved at once, in {printable(str(settings_file()))}", "aside path")

    def _row(self, key: str) -> Row:
        choice = CHOICES[key]
        letter, remark = _ROWS[key]
        value = getattr(self._settings, choice.field)
        picker = Picker(spelled(choice), value, partial(self._change, key))
        return Row(letter, choice.title, picker, remark=remark)

    def _show(self) -> None:
        changed = len(self._settings.keys.own)
        self._own_name.show(self._settings.name)
        self._keys.show(f"{counted(changed, 'key')} changed…" if changed else "The usual…")

    def _change(self, key: str, value: object) -> Settings:
        try:
            self._settings = self._put_into_effect({key: value})
        except BadFileError as error:
            self._settings = self._settings.changed({key: value})
            # The cause names a file of the host's.
            notice = not_saved(None if self._guest else error)
            # After whichever prompt asked for the change has closed.
            self.app.call_later(self.app.push_screen, notice)
        self._show()
        return self._settings

    def _ask_name(self) -> None:
        def rename(name: str | None) -> None:
            if name is not None:
                self._change("name", name)

        self.app.push_screen(TypeIn("Your name", self._settings.name, clean_name), rename)

    def _open_keys(self) -> None:
        def rebind(keys: dict[str, str]) -> Keys:
            return self._change("keys", keys).keys

        self.app.push_screen(_KeysDialog(self._settings.keys, rebind))


class _KeysDialog(Dialog[None]):
    CSS_PATH = MENU_STYLES
    DEFAULT_CLASSES = "keys step"
    FOOTER = "Enter change  Esc back"
    rows_wanted = 34

    def __init__(self, keys: Keys, rebind: Callable[[dict[str, str]], Keys]) -> None:
        super().__init__("Keys at the table")
        self._keys = keys
        self._rebind = rebind
        self._menu = Menu(self._items())

    def _items(self) -> list[Item[str]]:
        commands = (Item(name, key, COMMANDS[name].does) for name, key in self._keys.of.items())
        return [*commands, Item("usual", "", "Put back the usual keys")]

    def body(self) -> ComposeResult:
        yield self._menu

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        command = message.value
        if command in COMMANDS:
            self.app.push_screen(
                _NewKey(command, self._keys),
                lambda key: self._change({command: key} if key else {}),
            )
        else:
            self._change({name: COMMANDS[name].key for name in self._keys.own})

    def _change(self, keys: dict[str, str]) -> None:
        if keys:
            self._keys = self._rebind(keys)
            self._menu.replace_items(self._items())


class _NewKey(Dialog[str]):
    """Its result is a key that is free for the command."""

    def __init__(self, command: str, keys: Keys) -> None:
        super().__init__("Press the new key")
        self._command = command
        self._keys = keys
        self._complaint = text("", "complaint")

    def body(self) -> ComposeResult:
        yield text(
            f"{COMMANDS[self._command].does}: now on {self._keys.of[self._command]}.", "said"
        )
        yield self._complaint

    def on_key(self, event: events.Key) -> None:
        if not (event.is_printable and event.character):
            return
        key = event.character.lower()
        try:
            self._keys.rebound({self._command: key})
        except BadKeyError:
            owner = self._keys.command(key)
            taken = owner and f"{key} is taken: {COMMANDS[owner].does}."
            self._complaint.update(
                Content(taken or "Any one character will do, but for Space, 1 and 0.")
            )
        else:
            self.finish(key)
