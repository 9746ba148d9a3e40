"""What hosted tables keep beside their games: the chat, and each seat's requests and marks."""

from sqlite3 import Connection

import msgspec

from spite_tui.play.series import CHAT_KEPT, ChatLine, SeatNotes, Series
from spite_tui.storage.database import Database
from spite_tui.words.names import printable


class SavedSeries:
    """Loads and saves each `Series`.

    Any method may raise StoreError. A damaged row is passed over, so the game still opens.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, series_id: str) -> Series:
        said = self._database.rows(
            """SELECT CAST(seat AS INTEGER), CAST(text AS TEXT), CAST(number AS INTEGER) FROM chat
               WHERE series = ?1 AND seat IN (
                   SELECT seat FROM seats JOIN games ON game = id WHERE sitting = ?1)
               ORDER BY number""",
            series_id,
        )
        chat = tuple(ChatLine(seat, printable(text), number) for seat, text, number in said)
        seats = {}
        query = "SELECT seat, notes FROM series_seats WHERE series = ?"
        for seat, notes in self._database.rows(query, series_id):
            try:
                seats[seat] = msgspec.json.decode(str(notes), type=SeatNotes)
            except msgspec.DecodeError:
                continue
        return Series(chat, seats)

    def save(self, series_id: str, series: Series) -> None:
        with self._database.writing() as connection:
            self.write(connection, series_id, series)

    def write(self, connection: Connection, series_id: str, series: Series) -> None:
        """As a part of that transaction."""
        query = "SELECT coalesce(max(number), 0) FROM chat WHERE series = ?"
        (stored,) = connection.execute(query, (series_id,)).fetchone()
        connection.executemany(
            "INSERT INTO chat (series, seat, text, number) VALUES (?, ?, ?, ?)",
            [(series_id, *line) for line in series.chat if line.number > stored],
        )
        connection.execute(
            "DELETE FROM chat WHERE series = ? AND number <= ?",
            (series_id, series.lines_said - CHAT_KEPT),
        )
        connection.executemany(
            "REPLACE INTO series_seats (series, seat, notes) VALUES (?, ?, ?)",
            [
                (series_id, seat, msgspec.json.encode(notes).decode())
                for seat, notes in series.seats.items()
            ],
        )
