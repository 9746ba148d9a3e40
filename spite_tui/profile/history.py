"""The player's saved games: listing them, looking back at one, and ending one early."""

from contextlib import suppress
from enum import Enum, auto

from spite_tui.play.client import FinishedGame
from spite_tui.play.record import Record
from spite_tui.play.seats import NamedEngine
from spite_tui.play.store import StoreError
from spite_tui.profile.answers import GiveUp, NeedsConsent, Refused, Remove
from spite_tui.profile.background import Changes
from spite_tui.profile.engines import allowed, what_would_run
from spite_tui.profile.streak import is_own
from spite_tui.profile.tables import Tables
from spite_tui.storage.games import SavedGames
from spite_tui.storage.summary import Summary


class Deed(Enum):
    """Something that can be done with a saved game."""

    RESUME = auto()
    NEXT_GAME = auto()  # of its match; `Dealer.resume` leads there
    SCORE_SHEET = auto()  # likewise
    REOPEN = auto()  # its table to the guests; likewise
    REVIEW = auto()
    REPLAY = auto()
    DAILY_RESULT = auto()
    AGAIN = auto()
    OTHER_SEAT = auto()
    GIVE_UP = auto()
    REMOVE = auto()


class History:
    """The saved games as a player may use them. Any method may raise StoreError."""

    def __init__(self, games: SavedGames, tables: Tables, changes: Changes) -> None:
        self._games = games
        self._tables = tables
        self._changes = changes
        # Games given up, which their bots have yet to finish.
        self.playing_out: frozenset[int] = frozenset()

    def games(self, most: int | None = None) -> list[Summary]:
        """Every game or the latest so many, latest first. Reading thousands takes a moment."""
        return self._games.summaries(most)

    def count(self) -> int:
        return self._games.count()

    def game(self, game_id: int) -> Summary | None:
        return self._games.by_id([game_id]).get(game_id)

    def latest_unfinished(self) -> Summary | None:
        """It may be a finished game whose match waits for the next."""
        waiting = self._games.resumable(len(self.playing_out) + 1)
        return next((game for game in waiting if game.id not in self.playing_out), None)

    def finished_record(self, game_id: int) -> Record:
        return self._games.load_finished(game_id)

    def finished_game(self, game_id: int) -> FinishedGame:
        """With every card open, for a replay or a review."""
        return self._games.finished_game(game_id)

    def deeds(self, game: Summary) -> list[Deed]:
        """What can be done with a game, likeliest first."""
        if not game.readable or game.id in self.playing_out:
            return []
        if game.outcome is None:
            if is_own(game) and not game.practice:
                return [Deed.RESUME, Deed.GIVE_UP]
            deeds = [Deed.RESUME]
        else:
            deeds = self._deeds_when_finished(game)
        if game.removable and not (game.hosted and self._tables.shared):
            deeds.append(Deed.REMOVE)
        return deeds

    def _deeds_when_finished(self, game: Summary) -> list[Deed]:
        deeds = [Deed.REVIEW, Deed.REPLAY, Deed.AGAIN, Deed.OTHER_SEAT]
        if game.daily and is_own(game):
            deeds.append(Deed.DAILY_RESULT)
        if game.match and self._match_waits(game):
            deeds.insert(0, Deed.NEXT_GAME)
        elif game.hosted and not game.imported:
            deeds.append(Deed.REOPEN)
        elif game.match and not game.hosted:
            deeds.append(Deed.SCORE_SHEET)
        return deeds

    def _match_waits(self, game: Summary) -> bool:
        with suppress(StoreError):
            return self._games.goes_on(game.id)
        return False

    def ask_to_remove(self, game: Summary) -> NeedsConsent[Remove] | Refused:
        title = f"Remove game {game.id}?"
        return self._unsaved(game, title) or _removal(game, title, "It goes for good.")

    def ask_to_give_up(self, game: Summary) -> NeedsConsent[Remove | GiveUp] | Refused:
        """A game in which the player has not moved is removed instead."""
        title = f"Give up game {game.id}?"
        if refused := self._unsaved(game, title):
            return refused
        if game.removable:
            cause = "You have not moved, so it is removed and counts for nothing."
            return _removal(game, title, cause)
        text = f"{game.setup.title}, {game.standing}. You resign, and it counts as a loss."
        if game.match:
            text += " It scores in its match."
        then = GiveUp(game.id)
        is_played_out = len(game.setup.seats) - len(game.resigned) > 2
        if is_played_out and game.setup.engine_seats:
            record = self._games.load(game.id)
            text += f" The others play it out. {what_would_run(record)}"
            then = GiveUp(game.id, record.engines)
        return NeedsConsent(title, text, decline="Keep it", accept="Give it up", then=then)

    def _unsaved(self, game: Summary, title: str) -> Refused | None:
        if self._tables.ahead_of(game.id):
            return Refused(title, "Its last moves are not saved yet. Continue it from the menu.")
        return None

    def remove(self, game_id: int) -> None:
        self._games.remove(game_id)
        self._changes.announce()

    async def give_up(self, game_id: int, engines: tuple[NamedEngine, ...] = ()) -> None:
        """Resign. At a larger table the bots then play the game out, which takes a while.

        `engines` are those that the player has agreed to run.
        """
        record = self._games.load(game_id)
        table = self._tables.open(allowed(record) if record.engines == engines else record)
        self.playing_out |= {game_id}
        try:
            self._changes.announce()
            table.resign_now(table.record.setup.people[0])
            await table.play_bots()
        finally:
            self.playing_out -= {game_id}
            self._tables.leave(table)
        self._changes.announce()
        if table.unsaved_because:
            raise StoreError(table.unsaved_because)
        if table.paused_because:
            raise StoreError(f"You have resigned. {table.paused_because}")


def _removal(game: Summary, title: str, cause: str) -> NeedsConsent[Remove]:
    text = f"{cause} Playing its deal later is practice."
    if game.match and game.match.winner is None:
        text += " Its match ends with it."
    return NeedsConsent(title, text, decline="Keep it", accept="Remove it", then=Remove(game.id))
