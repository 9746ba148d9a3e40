"""The saved games."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from sqlite3 import Connection, Row

from msgspec.structs import replace

from spite_tui.play.client import FinishedGame
from spite_tui.play.game import finished, history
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

_KNOWN = """SELECT 1 FROM games WHERE deal_code = ?1
            UNION SELECT 1 FROM shown_deals WHERE deal_code = ?1"""
_GOES_ON = """goes_on AND NOT EXISTS (SELECT 1 FROM games AS later
              WHERE match_key = games.match_key AND match_game > games.match_game)"""
_REMOVAL = (
    """UPDATE games SET goes_on = 0 WHERE EXISTS (SELECT 1 FROM games AS gone
       WHERE id = ? AND match_key = games.match_key AND match_game > games.match_game)""",
    "DELETE FROM member_games WHERE game = ?",
    "DELETE FROM moves WHERE game = ?",
    "DELETE FROM seats WHERE game = ?",
    "DELETE FROM games WHERE id = ?",
)
# These hide the tables of the same names from a query, which so cannot reach another's games.
# A member's own seat is no guest's to them, and no seat of theirs has an engine's command.
_MEMBER_SCOPE = """WITH
    games AS NOT MATERIALIZED (
        SELECT own.* FROM member_games JOIN main.games AS own ON own.id = member_games.game
        WHERE member_games.member = {member}),
    seats AS NOT MATERIALIZED (
        SELECT game, seat, name, bot, payoff_left, resigned, NULL AS command, NULL AS folder,
            guest AND NOT EXISTS (
                SELECT 1 FROM member_games
                WHERE member = {member} AND game = sat.game AND seat = sat.seat) AS guest
        FROM main.seats AS sat),
    shown_deals AS (SELECT * FROM main.shown_deals WHERE member = {member})"""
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
    """The games in a file or, in a club's, those of one `member`.

    Any method may raise StoreError.
    """

    def __init__(self, file: Path | Database, member: int | None = None) -> None:
        self.database = file if isinstance(file, Database) else Database(file)
        self._member = member
        self._scope = ""
        self._prefix = ""  # of the keys of notes and puzzles
        if member is not None:
            self._scope = _MEMBER_SCOPE.format(member=member)
            self._prefix = f"{member}:"
        self.puzzles = PuzzleResults(self.database, self._prefix)
        self.series = SavedSeries(self.database)

    # Reading

    def any_played(self) -> bool:
        """A game that another member has dealt counts only once this one has moved in it."""
        if self._member is None:
            return bool(self._rows("SELECT 1 FROM games LIMIT 1"))
        query = """SELECT 1 FROM games WHERE ending IS NOT NULL OR NOT EXISTS (
                       SELECT 1 FROM club_seats WHERE series = sitting AND member = ? AND NOT moved)
                   LIMIT 1"""
        return bool(self._rows(query, self._member))

    def load(self, game_id: int) -> Record:
        return _record(self._whole(game_id))

    def load_finished(self, game_id: int) -> Record:
        record, _ = self._finished(game_id)
        return record

    def finished_game(self, game_id: int) -> FinishedGame:
        """With every card open, for a replay or a review."""
        _, game = self._finished(game_id)
        return game

    def _finished(self, game_id: int) -> tuple[Record, FinishedGame]:
        """Its actions are run only once, since a club's other members wait meanwhile."""
        stored = self._whole(game_id)
        try:
            record = as_record(stored)
            game = finished(record)
        except UNREADABLE as error:
            raise UnreadableGameError(game_id) from error
        if game is None:
            raise StoreError(
                f"Game {game_id} is unfinished, and showing it would show hidden cards."
            )
        return record, game

    def _whole(self, game_id: int) -> GameRows:
        # As text, since a typed number may not fit SQLite's integers.
        for game in self._read(WHOLE, "id = ?", str(game_id)):
            return game
        raise self._no_such_game(game_id)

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

    def summaries(self, most: int | None = None) -> list[Summary]:
        """Every game or the latest so many, latest first, those that cannot be read included."""
        if most is None:
            return list(self._summaries("TRUE"))
        latest = "id IN (SELECT id FROM games ORDER BY updated DESC, id DESC LIMIT ?)"
        return list(self._summaries(latest, most))

    def count(self) -> int:
        return sum(count for (count,) in self._rows("SELECT count(*) FROM games"))

    def by_id(self, ids: Iterable[int]) -> dict[int, Summary]:
        listed = ", ".join(map(str, ids))
        if not listed:
            return {}
        return {game.id: game for game in self._summaries(f"id IN ({listed})")}

    def unfinished(self) -> list[Summary]:
        return list(self._summaries("ending IS NULL"))

    def resumable(self, most: int) -> list[Summary]:
        """Unfinished games, and the last of each match that waits for its next. Latest first.

        A member's games with others are the club's to list.
        """
        condition = _GOES_ON if self._member is None else f"{_GOES_ON} AND sitting IS NULL"
        readable = (game for game in self._summaries(condition) if game.readable)
        return list(islice(readable, most))

    def goes_on(self, game_id: int) -> bool:
        """Whether it is unfinished, or its match waits for the next game."""
        query = f"SELECT 1 FROM games WHERE id = ? AND {_GOES_ON}"
        return bool(self._rows(query, game_id))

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
        return bool(self._rows(_KNOWN, deal_code))

    def note(self, key: str) -> str | None:
        query = "SELECT value FROM notes WHERE key = ?"
        for (value,) in self.database.rows(query, self._prefix + key):
            return str(value)
        return None

    def _summaries(self, condition: str, *values: object) -> Iterator[Summary]:
        for game in self._read(BRIEF, condition, *values):
            yield as_summary(game, in_club=self._member is not None)

    def _read(self, select: str, condition: str, *values: object) -> Iterator[GameRows]:
        return by_game(self._rows(f"{select} WHERE {condition} {LATEST_FIRST}", *values))

    def _rows(self, query: str, *values: object) -> list[Row]:
        return self.database.rows(f"{self._scope} {query}", *values)

    def _no_such_game(self, game_id: int) -> StoreError:
        if self._member is None:
            return StoreError(f"There is no game {game_id}. `spite games` lists them.")
        return StoreError(f"You have no game {game_id}. Your history lists yours.")

    # Writing

    def save(self, record: Record, public_view: View) -> Record:
        with self.database.writing() as connection:
            prepare = self._admit if record.id is None else self._merge
            record = prepare(connection, record)
            self.write(connection, record, public_view)
        return record

    def add_import(self, record: Record) -> tuple[Record, bool]:
        """The stored record, and whether it is new: importing a file twice adds it once."""
        public_view = view(history(record)[-1].state, None)
        with self.database.writing() as connection:
            imports = self._find(connection, "deal_code = ? AND imported", record.deal_code)
            for earlier in _readable(imports):
                if earlier.setup.same_table(record.setup) and earlier.actions == record.actions:
                    return earlier, False
            record = self._admit(connection, record)
            self.write(connection, record, public_view)
        return record, True

    def mark_deal_seen(self, deal_code: str) -> None:
        """Note that a deal was seen outside any game, which makes practice of its games."""
        with self.database.writing() as connection:
            self.make_practice(connection, deal_code)
            if not self.has_been_seen(connection, deal_code):
                statement = "INSERT INTO shown_deals (deal_code, member) VALUES (?, ?)"
                connection.execute(statement, (deal_code, self._member))

    def remove(self, game_id: int) -> None:
        """Remove a `removable` game. Its deal stays known, and its match is no longer offered."""
        with self.database.writing() as connection:
            query = f"{self._scope} {BRIEF} WHERE id = ? ORDER BY seat"
            game = connection.execute(query, (str(game_id),)).fetchall()
            if not game:
                raise self._no_such_game(game_id)
            summary = as_summary(game)
            if summary.hosted and self._member is not None:
                raise StoreError(f"Game {game_id} is kept, since it is the others' too.")
            if not summary.removable:
                raise StoreError(
                    f"Game {game_id} is kept: "
                    "only an import, a practice game or a game with no move can be removed."
                )
            delete_game(connection, game_id, self._member)

    def keep_note(self, key: str, value: str) -> None:
        with self.database.writing() as connection:
            connection.execute("REPLACE INTO notes VALUES (?, ?)", (self._prefix + key, value))

    # Within a transaction. A club's subclasses change those with public names.

    def write(self, connection: Connection, record: Record, public_view: View) -> None:
        rows.write(connection, record, public_view)
        if self._member is not None:
            assert not record.setup.hosted, "the club saves the games between members"
            statement = "INSERT OR IGNORE INTO member_games (member, game) VALUES (?, ?)"
            connection.execute(statement, (self._member, record.id))

    def has_been_seen(self, connection: Connection, deal_code: str) -> bool:
        known = connection.execute(f"{self._scope} {_KNOWN}", (deal_code,))
        return bool(known.fetchone())

    def make_practice(self, connection: Connection, deal_code: str) -> None:
        """That deal's cards are about to be seen, so its unfinished games count no longer."""
        statement = f"""{self._scope} UPDATE main.games SET practice = 1 WHERE id IN (
                        SELECT id FROM games WHERE deal_code = ? AND ending IS NULL)"""
        connection.execute(statement, (deal_code,))

    def _admit(self, connection: Connection, record: Record) -> Record:
        """A new game as it is to be stored."""
        practice = record.practice
        if match := record.match:
            condition = "match_key = ? AND match_game = ?"
            place = (match.key, len(match.results) + 1)
            for twin in self._find(connection, condition, *place):
                raise MovedElsewhereError(_record(twin))
            # Removing a match's game must not be a way to get better cards for it.
            if connection.execute(f"SELECT 1 FROM shown_deals WHERE {condition}", place).fetchone():
                practice = True
        if self.has_been_seen(connection, record.deal_code) and not record.imported:
            practice = True
        self.make_practice(connection, record.deal_code)
        (game_id,) = connection.execute(_NEXT_ID).fetchone()
        return replace(record, id=game_id, practice=practice)

    def _merge(self, connection: Connection, record: Record) -> Record:
        """A changed game as it is to be stored, with the marks that other terminals put on it."""
        stored = self._stored(connection, record)
        if stored is None:
            # The file was moved away or restored, or the game was removed in another terminal.
            connection.execute(
                "DELETE FROM shown_deals WHERE game = ? AND deal_code = ?",
                (record.id, record.deal_code),
            )
            return self._admit(connection, record)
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

    def _stored(self, connection: Connection, record: Record) -> Record | None:
        """The record as last saved. In a file that was moved away and back, its id differs."""
        for game in self._find(connection, "id = ? AND deal_code = ?", record.id, record.deal_code):
            try:
                stored = as_record(game)
            except UNREADABLE as error:
                raise UnreadableGameError(game[0]["id"]) from error
            if stored.setup == record.setup:
                return stored
        begun = self._find(connection, "deal_code = ? AND ending IS NULL", record.deal_code)
        for stored in _readable(begun):
            same_start = stored.actions == record.actions[: len(stored.actions)]
            if same_start and stored.setup == record.setup and stored.revision <= record.revision:
                return stored
        return None

    def _find(self, connection: Connection, condition: str, *values: object) -> Iterator[GameRows]:
        query = f"{self._scope} {WHOLE} WHERE {condition} {LATEST_FIRST}"
        return by_game(connection.execute(query, values).fetchall())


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


def delete_game(connection: Connection, game_id: int, seen_by: int | None = None) -> None:
    """Its number is never given again, and its deal stays known, in a club to that member."""
    connection.execute(
        """INSERT INTO shown_deals
           SELECT deal_code, id, match_key, match_game, ? FROM games WHERE id = ?""",
        (seen_by, game_id),
    )
    for statement in _REMOVAL:
        connection.execute(statement, (game_id,))
