"""A member's app, at the far end of a link."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from spite_tui.server.club.membership import Membership
from spite_tui.server.terminal import Terminal
from spite_tui.storage.settings import Settings
from spite_tui.ui.club.menus import ClubMenus
from spite_tui.ui.guest.app import GuestApp
from spite_tui.ui.strain import mark_sharing
from spite_tui.ui.workers import in_worker

# What a player's own program imports only when it is first needed.
_NEEDED_LATER = (
    "openskill.models",
    "spite_tui.coach.course.lesson",
    "spite_tui.coach.review.latest_games",
    "spite_tui.line_mode.reports",
    "spite_tui.profile.puzzles",
    "spite_tui.ui.flows.exercises",
    "spite_tui.ui.flows.history",
    "spite_tui.ui.flows.replay",
    "spite_tui.ui.flows.table",
    "spite_tui.ui.menus.settings",
    "spite_tui.ui.menus.statistics",
    "spite_tui.ui.table.screen",
)


class MemberApp(GuestApp):
    PLAYS_BOTS = True

    def __init__(self, terminal: Terminal, membership: Membership) -> None:
        self.membership = membership
        self.profile = membership.profile
        super().__init__(terminal, self.profile.settings, lambda _: self._open())
        mark_sharing(self)

    def _open(self) -> None:
        self.profile.changes.subscribe(lambda: self.use_settings(self.profile.settings))
        in_worker(self, self.membership.run)
        self.menus = ClubMenus(self, self.membership)
        self.menus.show()

    def change_settings(self, changes: Mapping[str, Any]) -> Settings:
        """They take effect even if they cannot be saved, which raises BadFileError."""
        return self.profile.preferences.change(changes)


def import_ahead() -> None:
    """Before a club opens, so that nobody waits while another member is the first to need it."""
    for module in _NEEDED_LATER:
        import_module(module)


async def show_club(terminal: Terminal, membership: Membership) -> None:
    await MemberApp(terminal, membership).attend()
