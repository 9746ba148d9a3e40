"""The streak: days in a row whose deal the player played, and finished on time."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

import msgspec

from spite_tui.play.game import history
from spite_tui.play.record import Record, day_of
from spite_tui.play.store import StoreError
from spite_tui.profile.clock import Clock
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View
from spite_tui.storage.games import SavedGames
from spite_tui.storage.summary import Summary

# Whether each finished daily game keeps the streak, by the game's id.
_VERDICTS = "daily-verdicts"
_DAY = timedelta(days=1)


class _Days(NamedTuple):
    kept: set[date]
    excused: date | None  # it neither adds to a streak nor ends one

    def run_up_to(self, last: date) -> int:
        run = 0
        day = last
        while day in self.kept or day == self.excused:
            if day in self.kept:
                run += 1
            day -= _DAY
        return run


class Streak:
    """Counts the streak.

    The player's tables save through it, so that it can judge each daily game as it ends. The
    verdict is kept, since a later time zone or a later rule must not take a day away.
    """

    def __init__(self, games: SavedGames, clock: Clock) -> None:
        self._games = games
        self._clock = clock

    def length(self, day: date) -> int:
        """The streak as it stood on that day. Today's lasts until today's deal is missed."""
        days = self._days()
        if day != self._clock().date():
            return days.run_up_to(day)
        # Tomorrow's deal may have been played further east, or by a release that went by UTC.
        return max(days.run_up_to(last) for last in (day - _DAY, day, day + _DAY))

    def save(self, record: Record, public_view: View) -> Record:
        ends_daily = public_view.outcome is not None and day_of(record.deal_code) is not None
        was_finished = ends_daily and self._is_finished(record)
        saved = self._games.save(record, public_view)
        if ends_daily and not was_finished:
            self._judge(saved)
        return saved

    def _is_finished(self, record: Record) -> bool:
        return any(
            game.id == record.id and game.outcome for game in self._games.of_deal(record.deal_code)
        )

    def _judge(self, record: Record) -> None:
        keeps_streak = _on_time(record.deal_code, self._clock()) and _person_played(record)
        # The game is saved. Without its verdict it is judged as an older release's is.
        with suppress(StoreError):
            verdicts = self._verdicts() | {str(record.id): keeps_streak}
            self._games.keep_note(_VERDICTS, msgspec.json.encode(verdicts).decode())

    def _verdicts(self) -> dict[str, bool]:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(self._games.note(_VERDICTS) or "{}", type=dict[str, bool])
        return {}

    def _days(self) -> _Days:
        verdicts = self._verdicts()
        judged = set()
        by_utc = set()
        for game in filter(is_own, self._games.finished_dailies()):
            day = day_of(game.deal_code or "")
            verdict = verdicts.get(str(game.id))
            if day and verdict:
                judged.add(day)
            elif day and verdict is None and self._kept_without_verdict(game):
                by_utc.add(day)
        # East of Greenwich, the change from UTC to the player's own date can skip a day's deal.
        is_east = (self._clock().utcoffset() or timedelta()) > timedelta()
        excused = max(by_utc) + _DAY if by_utc and is_east else None
        return _Days(judged | by_utc, excused)

    def _kept_without_verdict(self, game: Summary) -> bool:
        """Releases up to 2.0 counted any game that ended on time by UTC, with a move or without."""
        ended = datetime.fromtimestamp(game.updated, UTC)
        times = (ended, ended.astimezone(self._clock().tzinfo))
        return any(_on_time(game.deal_code or "", time) for time in times)


def is_own(game: Summary) -> bool:
    """Whether the player played it here, alone against bots."""
    return game.readable and not (game.imported or game.hosted) and game.setup.solo is not None


def _on_time(deal_code: str, ended: datetime) -> bool:
    day = day_of(deal_code)
    return day is not None and (ended.date() - day).days in (0, 1)


def _person_played(record: Record) -> bool:
    return any(
        isinstance(action, Move) and before.state.to_move in record.setup.people
        for before, action in zip(history(record), record.actions, strict=False)
    )
