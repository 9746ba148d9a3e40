"""The saved games."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection, Row
from typing import TypeVar

from spite_tui.play.history import history
from spite_tui.play.record import Record
from spite_tui.play.store import MovedElsewhereError, StoreError
from spite_tui.rules.notation import format_action
from spite_tui.rules.view import View, view
from spite_tui.storage.database import Database
from spite_tui.storage.rows import as_record, as_summary, columns
from spite_tui.storage.summary import Summary

T = TypeVar("T")
_WHOLE = "SELECT * FROM games JOIN moves ON game = id"


class SavedGames:
    def __init__(self, file: Path) -> None:
        self._database = Database(file)

    def close(self) -> None:
        self._database.close()

    def any_played(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM games LIMIT 1"))

    def save(self, record: Record, table: View) -> Record:
        actions = "\n".join(map(format_action, record.actions))
        with self._database.writing() as connection:
            record = self._admit(connection, record) if record.id is None else self._merge(connection, record, actions)
            values = columns(record, table)
            query = f"REPLACE INTO games ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
            game_id = connection.execute(query, list(values.values())).lastrowid
            connection.execute("REPLACE INTO moves VALUES (?, ?)", (game_id, actions))
        return replace(record, id=game_id)

    def _admit(self, connection: Connection, record: Record) -> Record:
        if match := record.match:
            place = match.key, len(match.results) + 1
            if twin := connection.execute(f"{_WHOLE} WHERE match_key = ? AND match_game = ?", place).fetchone():
                raise MovedElsewhereError(self._checked(twin))
        # Games of one deal show each other's cards.
        code = (record.deal_code,)
        connection.execute("UPDATE games SET practice = 1 WHERE deal_code = ? AND ending IS NULL", code)
        shown = connection.execute("SELECT 1 FROM games WHERE deal_code = ?", code).fetchone()
        return replace(record, practice=True) if shown and not record.imported else record

    def _merge(self, connection: Connection, record: Record, actions: str) -> Record:
        stored = connection.execute(f"{_WHOLE} WHERE id = ?", (record.id,)).fetchone()
        if stored is None or stored["deal_code"] != record.deal_code:
            # The file was moved away during the game.
            return self._admit(connection, replace(record, id=None))
        if stored["revision"] != record.revision:
            raise MovedElsewhereError(self._checked(stored))
        return replace(
            record,
            revision=record.revision + (stored["actions"] != actions),
            practice=record.practice or bool(stored["practice"]),
            hints=max(record.hints, stored["hints"]),
        )

    def add_import(self, record: Record) -> tuple[Record, bool]:
        """The stored record, and whether it is new: importing a file twice adds it once."""
        for row in self._database.rows(f"{_WHOLE} WHERE deal_code = ? AND imported", record.deal_code):
            earlier = self._checked(row)
            if (earlier.setup, earlier.actions) == (record.setup, record.actions):
                return earlier, False
        return self.save(record, view(history(record)[-1].state, None)), True

    def load(self, game_id: int) -> Record:
        # As text, since a typed number may not fit SQLite's integers.
        for row in self._database.rows(f"{_WHOLE} WHERE id = ?", str(game_id)):
            return self._checked(row)
        raise StoreError(f"There is no game {game_id}. `spite games` lists them.")

    def load_finished(self, game_id: int) -> Record:
        record = self.load(game_id)
        if history(record)[-1].state.outcome is None:
            raise StoreError(f"Game {game_id} is unfinished, and showing it would show hidden cards.")
        return record

    def under_way(self, deal_code: str) -> list[Record]:
        """Unfinished games of that deal, latest first. Dealing it again would make practice of them."""
        query = f"{_WHOLE} WHERE deal_code = ? AND ending IS NULL ORDER BY updated DESC"
        return list(map(self._checked, self._database.rows(query, deal_code)))

    def summaries(self) -> list[Summary]:
        """Latest first."""
        rows = self._database.rows("SELECT * FROM games ORDER BY updated DESC, id DESC")
        return [self._read(row, as_summary) for row in rows]

    def resumable(self, most: int) -> list[Summary]:
        """Unfinished games, and the last game of each match that waits for its next. Latest first."""
        query = """SELECT * FROM games AS this WHERE goes_on AND NOT EXISTS
                   (SELECT 1 FROM games WHERE match_key = this.match_key AND match_game > this.match_game)
                   ORDER BY updated DESC, id DESC LIMIT ?"""
        return [self._read(row, as_summary) for row in self._database.rows(query, most)]

    def note(self, key: str) -> str | None:
        return next((row[0] for row in self._database.rows("SELECT value FROM notes WHERE key = ?", key)), None)

    def keep_note(self, key: str, value: str) -> None:
        with self._database.writing() as connection:
            connection.execute("REPLACE INTO notes VALUES (?, ?)", (key, value))

    def _checked(self, row: Row) -> Record:
        record = self._read(row, as_record)
        self._read(row, lambda _: history(record))
        return record

    def _read(self, row: Row, reader: Callable[[Row], T]) -> T:
        try:
            return reader(row)
        except (ValueError, TypeError, AttributeError, IndexError) as error:
            # The cause could name a hidden card.
            raise self._database.damaged(f"game {row['id']} cannot be read") from error
