"""Today's deal, by the player's own date. A date's cards are the same everywhere."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

import msgspec
from msgspec.structs import replace

from spite_tui.play.background import in_other_process
from spite_tui.play.record import Record, day_of
from spite_tui.play.store import StoreError
from spite_tui.profile.answers import NeedsConsent, Opening, Start
from spite_tui.profile.background import Background, Changes
from spite_tui.profile.clock import Clock
from spite_tui.profile.daily_result import DailyResult, Score, play_for_par
from spite_tui.profile.dealer import Dealer
from spite_tui.profile.streak import Streak, is_own
from spite_tui.profile.tables import Tables
from spite_tui.storage.games import SavedGames
from spite_tui.storage.summary import Summary

# Each day's note has this and the day for its key. Release 2.0 kept one note, under this alone.
_PAR = "daily-par"
# The deal code and the game's id, and par.
_KeptPar = tuple[tuple[str, int], Score]
# Not one long sleep until midnight: a laptop may be shut meanwhile, or change its time zone.
SECONDS_BETWEEN_LOOKS = 1.0


class Daily:
    """Opens today's deal, and tells any day's result. Any method may raise StoreError."""

    def __init__(
        self,
        *,
        games: SavedGames,
        tables: Tables,
        dealer: Dealer,
        streak: Streak,
        clock: Clock,
        deal_of_day: Callable[[date], str],
        background: Background,
        changes: Changes,
    ) -> None:
        self._games = games
        self._tables = tables
        self._dealer = dealer
        self._streak = streak
        self._clock = clock
        self._deal_of_day = deal_of_day
        self._background = background
        self._changes = changes
        # By the game's id. They are held here too, for when they cannot be saved.
        self._pars: dict[int, Score] = {}
        self._finding_par: dict[int, asyncio.Task[None]] = {}

    @property
    def today(self) -> date:
        return self._clock().date()

    def result(self, day: date | None = None) -> DailyResult:
        """How that day's deal stands, or today's."""
        day = day or self.today
        own = filter(is_own, self._games.of_deal(self._deal_of_day(day)))
        game = min(own, key=lambda game: game.id, default=None)
        par = self._known_par(day, game) if game else None
        return DailyResult(day, game, self._streak.length(day), par)

    def result_of(self, deal_code: str | None) -> DailyResult | None:
        """The result of the day whose deal that is, if it is a day's and the player finished it."""
        day = day_of(deal_code or "")
        if day is None:
            return None
        result = self.result(day)
        return result if result.score else None

    def todays_games(self) -> set[int]:
        """The ids of all games of today's deal."""
        return {game.id for game in self._games.of_deal(self._deal_of_day(self.today))}

    def open(self) -> Opening | DailyResult:
        """Today's deal: to start, to go on with, or once it is finished to look back on."""
        today = self.today
        fresh = Record(self._dealer.usual_setup(), self._deal_of_day(today))
        for table in self._tables.unsaved:
            if table.record.deal_code == fresh.deal_code:
                return self._dealer.resume_record(table.record)
        try:
            result = self.result(today)
            cards_seen = self._games.is_known(fresh.deal_code)
        except StoreError:
            # It is dealt all the same, and the table says that it is not saved.
            return Start(fresh)
        if result.score:
            return result
        if result.game:
            return self._dealer.resume(result.game.id)
        if not cards_seen:
            return Start(fresh)
        if under_way := self._games.under_way(fresh.deal_code):
            return self._dealer.resume_record(under_way[0])
        return NeedsConsent(
            title="Today's deal",
            text="Its cards have been shown here already, so it would be a practice game.",
            decline="Leave it",
            accept="Deal it as practice",
            then=Start(fresh),
        )

    def open_as(self, record: Record) -> Opening:
        """Today's deal for that new game's table, or the game of it that is under way there."""
        deal_code = self._deal_of_day(self.today)
        for game in self._games.under_way(deal_code):
            if game.setup.same_table(record.setup) and _target(game) == _target(record):
                # Whoever asks for a table has agreed to listen, and to the commands that they gave.
                agreed = record.may_run_engines and game.engines == record.engines
                resumed = replace(game, may_run_engines=agreed)
                return self._dealer.resume_record(resumed, may_listen=True)
        chosen = record.setup.hosted
        return self._dealer.deal(replace(record, deal_code=deal_code, deal_chosen=chosen))

    def find_par(self, result: DailyResult) -> None:
        """Have par played out in another process, if a result lacks it. A change is announced."""
        game = result.game
        if game and result.awaits_par and game.id not in self._finding_par:
            self._finding_par[game.id] = self._background.start(self._find_par(result.day, game))

    async def with_par(self, result: DailyResult) -> DailyResult:
        """The same result once par is known, or finding it has failed."""
        self.find_par(result)
        if result.game and (finding := self._finding_par.get(result.game.id)):
            await asyncio.wait([finding])
        return self.result(result.day)

    async def watch_for_midnight(self, day: date) -> None:
        """From that day on, announce a change whenever the date does."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if self.today != day:
                day = self.today
                self._changes.announce()

    async def _find_par(self, day: date, game: Summary) -> None:
        deal_code = self._deal_of_day(day)
        try:
            par = await in_other_process(partial(play_for_par, deal_code, game.setup))
        finally:
            del self._finding_par[game.id]
        if par is None:
            return
        self._pars[game.id] = par
        with suppress(StoreError):
            kept = msgspec.json.encode([[deal_code, game.id], par])
            self._games.keep_note(f"{_PAR} {day}", kept.decode())
        self._changes.announce()

    def _known_par(self, day: date, game: Summary) -> Score | None:
        for key in (f"{_PAR} {day}", _PAR):
            with suppress(msgspec.DecodeError):
                kept_for, par = msgspec.json.decode(self._games.note(key) or "", type=_KeptPar)
                if kept_for == (self._deal_of_day(day), game.id):
                    return par
        return self._pars.get(game.id)


def _target(record: Record) -> int | None:
    return record.match.target if record.match else None
