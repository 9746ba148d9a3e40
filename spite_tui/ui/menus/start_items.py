"""What the start menu's first items say, which depends on the saved games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spite_tui.storage.daily import Today
from spite_tui.storage.summary import Summary
from spite_tui.ui.dialogs import Item
from spite_tui.words.names import shortened

if TYPE_CHECKING:
    from spite_tui.play.table import Table


def continue_item(unsaved: Sequence["Table"], game: Summary | None) -> Item[str] | None:
    if unsaved:
        return Item("continue", "c", "Continue", f"NOT SAVED: {unsaved[-1].record.setup.title}")
    if game is None:
        return None
    facts = (
        shortened(game.setup.title, 28),
        "next game" if game.outcome else game.standing,
        game.remarks,
    )
    return Item("continue", "c", "Continue", ", ".join(filter(None, facts)))


def today_item(today: Today | None, level: str) -> Item[str]:
    facts = [f"the same cards for everyone, against {level}"]
    if today and today.score:
        facts = [f"you {today.score.margin}", today.against_par]
    elif today and today.game:
        facts = [f"under way, {today.game.standing}"]
    elif today and today.streak:
        facts = [f"against {level}", f"make it {today.streak + 1} days in a row"]
    if today and today.game and today.streak > 1:
        facts.append(f"{today.streak}-day streak")
    return Item("today", "t", "Today's deal", ", ".join(filter(None, facts)))
