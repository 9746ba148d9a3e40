"""The settings, and what New game remembers."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from spite_tui.profile.background import Changes
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings

if TYPE_CHECKING:
    from spite_tui.storage.last_choices import LastChoices

# It is given only what changed, shaped like the settings file.
SaveSettings = Callable[[Mapping[str, Any]], object]


class Preferences:
    def __init__(
        self,
        settings: Settings,
        save: SaveSettings,
        games: SavedGames,
        changes: Changes,
        *,
        may_rename: bool = True,
    ) -> None:
        self._may_rename = may_rename
        self.settings = settings
        self._save = save
        self._games = games
        self._changes = changes

    def change(self, changes: Mapping[str, Any]) -> Settings:
        """Change some settings, given as the file would hold them.

        A bad one raises ValueError and changes nothing. Good ones take effect even if saving them
        then fails.
        """
        if "name" in changes and not self._may_rename:
            raise ValueError("only the organiser names the club's members")
        self.settings = self.settings.changed(changes)
        try:
            self._save(changes)
        finally:
            self._changes.announce()
        return self.settings

    def last_choices(self, *, hosting: bool = False) -> "LastChoices":
        # Only New game needs it, and the table opens sooner without.
        from spite_tui.storage.last_choices import LastChoices

        return LastChoices.recall(self._games, self.settings, hosting=hosting)

    def keep_choices(self, choices: "LastChoices", *, hosting: bool = False) -> None:
        choices.keep(self._games, self.settings, hosting=hosting)
