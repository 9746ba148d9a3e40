"""Games that come from a file, or are only watched. This is no part of a Profile."""

from datetime import date

from spite_tui.play.record import Record, day_of
from spite_tui.play.store import StoreError
from spite_tui.profile.answers import NeedsConsent
from spite_tui.profile.spoiling import ask_before_spoiling
from spite_tui.storage.games import SavedGames


class Imports:
    """Adds records to the saved games, and notes the deals that they show.

    Any method may raise StoreError.
    """

    def __init__(self, games: SavedGames) -> None:
        self._games = games

    def ask_to_add(self, record: Record) -> NeedsConsent[Record] | None:
        return ask_before_spoiling(self._games, record.deal_code, "importing this", then=record)

    def add(self, record: Record) -> tuple[Record, bool]:
        """The stored record, and whether it is new."""
        return self._games.add_import(record)

    def ask_to_review(self, record: Record) -> NeedsConsent[Record] | None:
        return ask_before_spoiling(self._games, record.deal_code, "reviewing this", then=record)

    def ask_to_watch(self, record: Record, *, today: date) -> NeedsConsent[Record] | None:
        code = record.deal_code
        if question := ask_before_spoiling(self._games, code, "watching this", then=record):
            return question
        day = day_of(code)
        if day is None or day < today or self._games.is_known(code):
            return None
        which = "today's deal" if day == today else f"the deal of {day}"
        return NeedsConsent(
            title="Show its cards?",
            text=f"That is {which}, so watching it makes your own game of it practice.",
            decline="Leave it",
            accept="Watch it",
            then=record,
        )

    def mark_seen(self, record: Record) -> None:
        """Before its review is shown, or it is watched. Its deal is practice from then on."""
        try:
            self._games.mark_deal_seen(record.deal_code)
        except StoreError:
            # A read-only history stops a review only if a game in it would go on counting.
            if self._games.spoiled_by(record.deal_code):
                raise
