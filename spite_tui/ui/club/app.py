"""A member's app, at the far end of a link."""

from collections.abc import Mapping
from typing import Any

from spite_tui.server.club.membership import Membership
from spite_tui.server.terminal import Terminal
from spite_tui.storage.settings import Settings
from spite_tui.ui.club.menus import ClubMenus
from spite_tui.ui.guest.app import GuestApp
from spite_tui.ui.workers import in_worker


class MemberApp(GuestApp):
    PLAYS_BOTS = True

    def __init__(self, terminal: Terminal, membership: Membership) -> None:
        self.membership = membership
        self.profile = membership.profile
        super().__init__(terminal, self.profile.settings, lambda _: self._open())

    def _open(self) -> None:
        self.profile.changes.subscribe(lambda: self.use_settings(self.profile.settings))
        in_worker(self, self.membership.run)
        self.menus = ClubMenus(self, self.membership)
        self.menus.show()

    def change_settings(self, changes: Mapping[str, Any]) -> Settings:
        """They take effect even if they cannot be saved, which raises BadFileError."""
        return self.profile.preferences.change(changes)


async def show_club(terminal: Terminal, membership: Membership) -> None:
    await MemberApp(terminal, membership).attend()
