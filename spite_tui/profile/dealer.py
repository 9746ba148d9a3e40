"""The ways to a table: a new deal, the same deal again, or a saved game."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import structs
from msgspec.structs import replace

from spite_tui.play.client import FinishedGame
from spite_tui.play.record import Record
from spite_tui.play.seats import Setup
from spite_tui.play.store import StoreError
from spite_tui.profile import engines
from spite_tui.profile.answers import GoToTable, Host, NeedsConsent, Opening, Refused, Resume, Start
from spite_tui.profile.history import History
from spite_tui.profile.preferences import Preferences
from spite_tui.profile.spoiling import ask_before_spoiling
from spite_tui.profile.tables import Tables
from spite_tui.storage.games import SavedGames

# What a host is told before they agree to open a saved game to its guests again.
DescribeListening = Callable[[Record], str]

_NO_HOSTING = Refused("That could not be done", "A game with guests cannot be opened from here.")
_NO_ENGINES = Refused("That could not be done", "A game with an engine cannot be opened from here.")


class Dealer:
    """Answers a wish to play with a game, a question or a refusal.

    Any method may raise StoreError. With no `describe_listening`, nothing is hosted.
    """

    def __init__(
        self,
        games: SavedGames,
        tables: Tables,
        history: History,
        preferences: Preferences,
        *,
        describe_listening: DescribeListening | None,
        runs_engines: bool,
    ) -> None:
        self._games = games
        self._tables = tables
        self._history = history
        self._preferences = preferences
        self._describe_listening = describe_listening
        self._runs_engines = runs_engines

    def usual_setup(self, level: str | None = None) -> Setup:
        """The player against one bot, of the level in the settings unless another is given."""
        settings = self._preferences.settings
        return Setup.against(level or settings.bot, settings.name)

    def deal(self, record: Record) -> Opening:
        """A new game, but only with consent if it shows the cards of an unfinished one.

        So too if it would run a command that was not given just now, or lacks one for an engine.
        """
        if record.setup.engine_seats and not (record.engines and self._runs_engines):
            with_levels, said = engines.with_stand_ins(record)
            accept = f"Play {engines.STAND_IN}"
            return _asking(self._deal(with_levels), "Play without the engine?", said, accept)
        if engines.needs_asking(record):
            return _asking_to_run(self._deal(engines.allowed(record)), record)
        return self._deal(record)

    def _deal(self, record: Record) -> Opening:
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
        if game.setup.engine_seats and game.id is not None:
            record = replace(record, engines=self._games.load(game.id).engines)
        return self.deal(record.again(actions=actions))

    def resume(self, game_id: int) -> Opening:
        """That game as it now stands, which may be further on than what is stored."""
        if table := self._tables.ahead_of(game_id):
            return self.resume_record(table.record)
        record = self._games.load(game_id)
        setup = record.setup
        if record.imported and (setup.hosted or setup.engine_seats or not setup.people):
            text = f"Game {game_id} was imported, and its players are not here. You can review it."
            return Refused("Continue", text)
        if setup.hosted:
            record = self._games.latest_of_series(record)
        return self.resume_record(record)

    def resume_latest(self) -> Opening:
        """The game that Continue names."""
        if unsaved := self._tables.unsaved:
            return self.resume_record(unsaved[-1].record)
        if latest := self._history.latest_unfinished():
            return self.resume(latest.id)
        return Refused("Continue", "There is no unfinished game.")

    def resume_record(self, record: Record, *, may_listen: bool = False) -> Opening:
        """A hosted game never opens as hot-seat. Listening and running engines need consent."""
        if record.setup.engine_seats and not self._runs_engines:
            return _NO_ENGINES
        if engines.needs_asking(record):
            opening = self._resume(engines.allowed(record), may_listen=may_listen)
            return _asking_to_run(opening, record)
        return self._resume(record, may_listen=may_listen)

    def _resume(self, record: Record, *, may_listen: bool) -> Opening:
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


def _asking_to_run(opening: Opening, record: Record) -> Opening:
    return _asking(opening, "Run a program?", engines.what_would_run(record), "Run it")


def _asking(opening: Opening, title: str, text: str, accept: str) -> Opening:
    """The same opening behind a question, which takes in any that it had."""
    if isinstance(opening, Refused):
        return opening
    if isinstance(opening, NeedsConsent):
        return structs.replace(opening, text=f"{opening.text} {text}")
    play: GoToTable = opening
    return NeedsConsent(
        title, text, decline="Not now", accept=accept, then=play, game_id=play.record.id
    )
