"""The ways to a table: a new deal, the same deal again, or a saved game."""

from collections.abc import Callable
from contextlib import suppress

from spite_tui.play.finished import FinishedGame
from spite_tui.play.record import Record
from spite_tui.play.seats import Setup
from spite_tui.play.store import StoreError
from spite_tui.profile.answers import Host, NeedsConsent, Opening, Refused, Resume, Start
from spite_tui.profile.history import History
from spite_tui.profile.preferences import Preferences
from spite_tui.profile.spoiling import ask_before_spoiling
from spite_tui.profile.tables import Tables
from spite_tui.storage.games import SavedGames

# What a host is told before they agree to open a saved game to its guests again.
DescribeListening = Callable[[Record], str]

_NO_HOSTING = Refused("That could not be done", "A game with guests cannot be opened from here.")


class Dealer:
    """Any method may raise StoreError. With no `describe_listening`, nothing is hosted."""

    def __init__(
        self,
        games: SavedGames,
        tables: Tables,
        history: History,
        preferences: Preferences,
        describe_listening: DescribeListening | None,
    ) -> None:
        self._games = games
        self._tables = tables
        self._history = history
        self._preferences = preferences
        self._describe_listening = describe_listening

    def usual_setup(self, level: str | None = None) -> Setup:
        """The player against one bot, of the level in the settings unless another is given."""
        settings = self._preferences.settings
        return Setup.against(level or settings.bot, settings.name)

    def deal(self, record: Record) -> Opening:
        """A new game, but only with consent if it shows the cards of an unfinished one."""
        shared = self._tables.shared
        if shared and (refused := shared.objection(record)):
            return refused
        begin: Start | Host = Start(record)
        if record.setup.hosted:
            if not self._describe_listening:
                return _NO_HOSTING
            begin = Host(record)
        # Where nothing can be read, nothing can be saved or spoiled. The table says so.
        with suppress(StoreError):
            question = ask_before_spoiling(
                self._games, record.deal_code, "dealing them again", begin
            )
            return question or begin
        return begin

    def again(self, record: Record, *, other_seat: bool = False) -> Opening:
        """A finished game's deal, as practice."""
        return self.deal(record.again(other_seat=other_seat))

    def play_on(self, game: FinishedGame, actions: int) -> Opening:
        """A practice game that starts after so many of a finished game's actions."""
        record = Record(game.setup, game.deal_code, game.actions)
        return self.deal(record.again(actions=actions))

    def resume(self, game_id: int) -> Opening:
        """That game as it now stands, which may be further on than what is stored."""
        if table := self._tables.ahead_of(game_id):
            return self.resume_record(table.record)
        record = self._games.load(game_id)
        if record.setup.hosted:
            record = self._games.latest_of_series(record)
        return self.resume_record(record)

    def resume_latest(self) -> Opening:
        """The game that Continue names."""
        if unsaved := self._tables.unsaved:
            return self.resume_record(unsaved[-1].record)
        shared = self._tables.shared
        if shared and (waiting := shared.longest_waiting()):
            return self.resume(waiting)
        if latest := self._history.latest_unfinished():
            return self.resume(latest.id)
        return Refused("Continue", "There is no unfinished game.")

    def resume_record(self, record: Record, *, may_listen: bool = False) -> Opening:
        """A hosted game never opens as hot-seat, and listens only with consent."""
        if self._tables.shared or not record.setup.hosted:
            return Resume(record)
        if not self._describe_listening:
            return _NO_HOSTING
        if may_listen:
            return Host(record)
        return NeedsConsent(
            title="Open the table again?",
            text=self._describe_listening(record),
            decline="Not now",
            accept="Open it to the guests",
            then=Host(record),
            game_id=record.id,
        )
