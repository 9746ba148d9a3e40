"""The saved games."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from sqlite3 import Connection

from spite_tui.play.history import history
from spite_tui.play.record import Record
from spite_tui.play.store import MovedElsewhereError, StoreError
from spite_tui.rules.deal import clean_deal_code
from spite_tui.rules.house_rules import SEAT_COUNTS
from spite_tui.rules.view import View, view
from spite_tui.storage import rows
from spite_tui.storage.database import Database
from spite_tui.storage.puzzles import PuzzleResults
from spite_tui.storage.rows import (
    BRIEF,
    LATEST_FIRST,
    UNREADABLE,
    WHOLE,
    GameRows,
    as_record,
    as_summary,
    by_game,
)
from spite_tui.storage.series import SavedSeries
from spite_tui.storage.summary import Summary

_KNOWN = (
    "SELECT 1 FROM games WHERE deal_code = ? UNION SELECT 1 FROM shown_deals WHERE deal_code = ?"
)
_GOES_ON = """goes_on AND NOT EXISTS (SELECT 1 FROM games AS later
              WHERE match_key = games.match_key AND match_game > games.match_game)"""
_REMOVAL = (
    "INSERT INTO shown_deals SELECT deal_code, id, match_key, match_game FROM games WHERE id = ?",
    """UPDATE games SET goes_on = 0 WHERE EXISTS (SELECT 1 FROM games AS gone
       WHERE id = ? AND match_key = games.match_key AND match_game > games.match_game)""",
    "DELETE FROM moves WHERE game = ?",
    "DELETE FROM seats WHERE game = ?",
    "DELETE FROM games WHERE id = ?",
)
_NEXT_ID = """SELECT CAST(coalesce(max(id), 0) AS INTEGER) + 1
              FROM (SELECT max(id) AS id FROM games UNION SELECT max(game) FROM shown_deals)"""


class UnreadableGameError(StoreError):
    """One game that this version cannot read. The cause could name a hidden card, so is untold."""

    def __init__(self, game_id: int) -> None:
        super().__init__(
            f"Game {game_id} cannot be read: it is from a newer version of spite, or damaged. "
            "It was left as it is."
        )


class SavedGames:
    """Any method may raise StoreError."""

    def __init__(self, file: Path) -> None:
        self._database = Database(file)
        self.puzzles = PuzzleResults(self._database)
        self.series = SavedSeries(self._database)

    # Reading

    def any_played(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM games LIMIT 1"))

    def load(self, game_id: int) -> Record:
        # As text, since a typed number may not fit SQLite's integers.
        for game in self._read(WHOLE, "id = ?", str(game_id)):
            return _record(game)
        raise _no_such_game(game_id)

    def load_finished(self, game_id: int) -> Record:
        record = self.load(game_id)
        if history(record)[-1].state.outcome is None:
            raise StoreError(
                f"Game {game_id} is unfinished, and showing it would show hidden cards."
            )
        return record

    def latest_of_series(self, record: Record) -> Record:
        """The game that a hosted table has gone on to, which may be this one."""
        newest = self._read(
            WHOLE, "id = (SELECT max(id) FROM games WHERE sitting = ?)", record.series_id
        )
        return next(map(_record, newest), record)

    def game_of_series(self, series_id: str, deal_code: str) -> Record | None:
        games = self._read(WHOLE, "sitting = ? AND deal_code = ?", series_id, deal_code)
        return next(_readable(games), None)

    def under_way(self, deal_code: str) -> list[Record]:
        """Unfinished games of that deal, latest first."""
        return list(_readable(self._read(WHOLE, "deal_code = ? AND ending IS NULL", deal_code)))

    def summaries(self) -> list[Summary]:
        """Every game, latest first, those that cannot be read included."""
        return list(self._summaries("TRUE"))

    def resumable(self, most: int) -> list[Summary]:
        """Unfinished games, and the last of each match that waits for its next. Latest first."""
        readable = (game for game in self._summaries(_GOES_ON) if game.readable)
        return list(islice(readable, most))

    def goes_on(self, game_id: int) -> bool:
        """Whether it is one of the `resumable` games."""
        query = f"SELECT 1 FROM games WHERE id = ? AND {_GOES_ON}"
        return bool(self._database.rows(query, game_id))

    def spoiled_by(self, deal_code: str) -> list[Summary]:
        """The unfinished counted games that become practice if that deal is seen."""
        counted = "deal_code = ? AND ending IS NULL AND NOT practice"
        return list(self._summaries(counted, clean_deal_code(deal_code)))

    def of_deal(self, deal_code: str) -> list[Summary]:
        """Every game of that deal, latest first."""
        return list(self._summaries("deal_code = ?", deal_code))

    def finished_dailies(self) -> list[Summary]:
        """The finished games of any day's deal, latest first."""
        games = self._summaries("deal_code GLOB 'daily *' AND ending IS NOT NULL")
        return [game for game in games if game.daily]

    def own_games(self, most: int) -> list[Record]:
        """The latest finished games that count for the one person who played here, latest first.

        There are up to `most` of any size, and as many for two. Their actions are not checked,
        which would take long.
        """
        latest = """
            SELECT id FROM games WHERE ending IS NOT NULL AND NOT practice AND NOT imported
                AND (SELECT sum(bot IS NULL AND NOT guest) = 1 AND count(*) <= {seats}
                     FROM seats WHERE game = id)
            ORDER BY id DESC LIMIT ?1"""
        for_two = latest.format(seats=2)
        of_any_size = latest.format(seats=max(SEAT_COUNTS))
        records = []
        for game in self._read(WHOLE, f"id IN ({for_two}) OR id IN ({of_any_size})", most):
            with suppress(*UNREADABLE):
                records.append(as_record(game))
        return records

    def is_known(self, deal_code: str) -> bool:
        """Whether that deal's cards have been seen here, so that a new game of it is practice."""
        return bool(self._database.rows(_KNOWN, deal_code, deal_code))

    def note(self, key: str) -> str | None:
        for (value,) in self._database.rows("SELECT value FROM notes WHERE key = ?", key):
            return str(value)
        return None

    def _summaries(self, condition: str, *values: object) -> Iterator[Summary]:
        return map(as_summary, self._read(BRIEF, condition, *values))

    def _read(self, select: str, condition: str, *values: object) -> Iterator[GameRows]:
        return by_game(self._database.rows(f"{select} WHERE {condition} {LATEST_FIRST}", *values))

    # Writing

    def save(self, record: Record, table: View) -> Record:
        with self._database.writing() as connection:
            prepare = _admit if record.id is None else _merge
            record = prepare(connection, record)
            rows.write(connection, record, table)
        return record

    def add_import(self, record: Record) -> tuple[Record, bool]:
        """The stored record, and whether it is new: importing a file twice adds it once."""
        table = view(history(record)[-1].state, None)
        with self._database.writing() as connection:
            imports = _find(connection, "deal_code = ? AND imported", record.deal_code)
            for earlier in _readable(imports):
                if earlier.setup.same_table(record.setup) and earlier.actions == record.actions:
                    return earlier, False
            record = _admit(connection, record)
            rows.write(connection, record, table)
        return record, True

    def mark_deal_seen(self, deal_code: str) -> None:
        """Note that a deal was seen outside any game, which makes practice of its games."""
        with self._database.writing() as connection:
            _make_practice_of_unfinished(connection, deal_code)
            if not _is_known(connection, deal_code):
                connection.execute("INSERT INTO shown_deals (deal_code) VALUES (?)", (deal_code,))

    def remove(self, game_id: int) -> None:
        """Remove a `removable` game. Its deal stays known, and its match is no longer offered."""
        which = (str(game_id),)
        with self._database.writing() as connection:
            game = connection.execute(f"{BRIEF} WHERE id = ? ORDER BY seat", which).fetchall()
            if not game:
                raise _no_such_game(game_id)
            if not as_summary(game).removable:
                raise StoreError(
                    f"Game {game_id} is kept: "
                    "only an import, a practice game or a game with no move can be removed."
                )
            for statement in _REMOVAL:
                connection.execute(statement, which)

    def keep_note(self, key: str, value: str) -> None:
        with self._database.writing() as connection:
            connection.execute("REPLACE INTO notes VALUES (?, ?)", (key, value))


def _admit(connection: Connection, record: Record) -> Record:
    """A new game as it is to be stored."""
    practice = record.practice
    if match := record.match:
        condition = "match_key = ? AND match_game = ?"
        place = (match.key, len(match.results) + 1)
        for twin in _find(connection, condition, *place):
            raise MovedElsewhereError(_record(twin))
        # Removing a match's game must not be a way to get better cards for it.
        if connection.execute(f"SELECT 1 FROM shown_deals WHERE {condition}", place).fetchone():
            practice = True
    if _is_known(connection, record.deal_code) and not record.imported:
        practice = True
    _make_practice_of_unfinished(connection, record.deal_code)
    (game_id,) = connection.execute(_NEXT_ID).fetchone()
    return replace(record, id=game_id, practice=practice)


def _is_known(connection: Connection, deal_code: str) -> bool:
    return bool(connection.execute(_KNOWN, (deal_code, deal_code)).fetchone())


def _make_practice_of_unfinished(connection: Connection, deal_code: str) -> None:
    """That deal's cards are about to be seen."""
    statement = "UPDATE games SET practice = 1 WHERE deal_code = ? AND ending IS NULL"
    connection.execute(statement, (deal_code,))


def _merge(connection: Connection, record: Record) -> Record:
    """A changed game as it is to be stored, with the marks that other terminals put on it."""
    stored = _stored(connection, record)
    if stored is None:
        # The file was moved away or restored, or the game was removed in another terminal.
        connection.execute(
            "DELETE FROM shown_deals WHERE game = ? AND deal_code = ?",
            (record.id, record.deal_code),
        )
        return _admit(connection, record)
    # A stored game that is behind is from a backup, put back during the game.
    if stored.revision > record.revision:
        raise MovedElsewhereError(_checked(stored))
    revision = record.revision
    if stored.actions != record.actions:
        revision += 1
    return replace(
        record,
        id=stored.id,
        revision=revision,
        practice=record.practice or stored.practice,
        hints=max(record.hints, stored.hints),
        hinted=frozenset(min(at, len(record.actions)) for at in record.hinted | stored.hinted),
    )


def _stored(connection: Connection, record: Record) -> Record | None:
    """The record as it was last saved. In a file that was moved away and back, its id differs."""
    for game in _find(connection, "id = ? AND deal_code = ?", record.id, record.deal_code):
        try:
            stored = as_record(game)
        except UNREADABLE as error:
            raise UnreadableGameError(game[0]["id"]) from error
        if stored.setup == record.setup:
            return stored
    begun = _find(connection, "deal_code = ? AND ending IS NULL", record.deal_code)
    for stored in _readable(begun):
        same_start = stored.actions == record.actions[: len(stored.actions)]
        if same_start and stored.setup == record.setup and stored.revision <= record.revision:
            return stored
    return None


def _find(connection: Connection, condition: str, *values: object) -> Iterator[GameRows]:
    return by_game(
        connection.execute(f"{WHOLE} WHERE {condition} {LATEST_FIRST}", values).fetchall()
    )


def _record(game: GameRows) -> Record:
    try:
        return _checked(as_record(game))
    except UNREADABLE as error:
        raise UnreadableGameError(game[0]["id"]) from error


def _checked(record: Record) -> Record:
    """The record, if the rules allow its actions."""
    try:
        history(record)
    except ValueError as error:
        raise UnreadableGameError(record.id or 0) from error
    return record


def _readable(games: Iterator[GameRows]) -> Iterator[Record]:
    for game in games:
        with suppress(UnreadableGameError):
            yield _record(game)


def _no_such_game(game_id: int) -> StoreError:
    return StoreError(f"There is no game {game_id}. `spite games` lists them.")
