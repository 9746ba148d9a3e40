"""A table's games and its series, each saved before it changes, and saved again if that failed."""

from contextlib import suppress

from spite_tui.play.game import Game
from spite_tui.play.record import Record
from spite_tui.play.series import Series
from spite_tui.play.store import MovedElsewhereError, Store, StoreError
from spite_tui.rules.state import State


class Ledger:
    """What a table has to save.

    Play goes on where saving fails, and `unsaved_because` says why. Only a series with an id, which
    is a hosted table's, is saved.
    """

    def __init__(self, record: Record, store: Store | None, dealt: State | None = None) -> None:
        self._store = store
        self._series_id = record.series_id
        self._series_unsaved_because: str | None = None
        self.series = Series()
        if store and record.series_id and record.id is not None:
            self.series = store.series.load(record.series_id)
        # Earlier games, oldest first, that are not saved yet or whose result is still to be seen.
        self._earlier: list[Game] = []
        self.game = Game(record, store, dealt)
        self._await_result()

    @property
    def unsaved_because(self) -> str | None:
        causes = [game.unsaved_because for game in (self.game, *self._earlier)]
        return next(filter(None, [*causes, self._series_unsaved_because]), None)

    @property
    def unsaved_ids(self) -> set[int]:
        unsaved = (game for game in (self.game, *self._earlier) if game.unsaved_because)
        return {game.record.id for game in unsaved if game.record.id is not None}

    def deal(self, record: Record) -> None:
        """Go on to the next game."""
        earlier = self.game
        self._earlier.append(earlier)
        self.game = Game(record, self._store, after=earlier)
        self._forget_earlier_games()
        self._await_result()

    def keep(self, series: Series) -> None:
        if series is not self.series:
            self.series = series
            self._save_series()

    def save_again(self) -> None:
        """Raises MovedElsewhereError, as any change to the game does."""
        if self._series_unsaved_because:
            self._save_series()
        for game in self._earlier:
            with suppress(MovedElsewhereError):
                game.save_again()
        self._forget_earlier_games()
        self.game.save_again()

    def missed_games(self, seat: int) -> list[Game]:
        """The earlier games whose result the seat has not seen, oldest first."""
        games = map(self._earlier_game, self.series.notes(seat).unseen_results)
        return [game for game in games if game and game.state.outcome]

    def _earlier_game(self, deal_code: str) -> Game | None:
        if deal_code == self.game.record.deal_code:
            return None
        for game in self._earlier:
            if game.record.deal_code == deal_code:
                return game
        with suppress(StoreError):
            if self._store and self._series_id:
                record = self._store.game_of_series(self._series_id, deal_code)
                if record:
                    self._earlier.append(Game(record, self._store))
                    return self._earlier[-1]
        return None

    def _await_result(self) -> None:
        record = self.game.record
        if record.setup.hosted and not self.game.state.outcome:
            self.keep(self.series.awaiting_result(record.setup.people, record.deal_code))

    def _save_series(self) -> None:
        self._series_unsaved_because = None
        if self._store and self._series_id:
            try:
                self._store.series.save(self._series_id, self.series)
            except StoreError as error:
                self._series_unsaved_because = str(error)

    def _forget_earlier_games(self) -> None:
        unseen = {code for notes in self.series.seats.values() for code in notes.unseen_results}
        self._earlier = [
            game
            for game in self._earlier
            if game.unsaved_because or game.record.deal_code in unseen
        ]
