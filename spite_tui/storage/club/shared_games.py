"""The `Store` of one table between members.

Each save also writes how the table now stands, in the same transaction, so that members' lists,
the turns to be told and the standings are never behind the games, and never ahead.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from spite_tui.play.game import history
from spite_tui.play.record import Record
from spite_tui.play.series import Series
from spite_tui.rules.actions import Resign
from spite_tui.rules.view import View
from spite_tui.storage.club import standings
from spite_tui.storage.club.members import add_notices
from spite_tui.storage.database import Database
from spite_tui.storage.games import SavedGames, delete_game
from spite_tui.storage.series import SavedSeries

SECONDS_IN_A_DAY = 24 * 60 * 60


@dataclass
class Terms:
    series_id: str
    members: Mapping[int, int]  # by seat
    days: int | None  # for each turn
    dealer: int  # the member who dealt the latest game, or is dealing the next


class _SharedSeries(SavedSeries):
    def write(self, connection: Connection, series_id: str, series: Series) -> None:
        super().write(connection, series_id, series)
        query = "SELECT seat FROM club_seats WHERE series = ?"
        for (seat,) in connection.execute(query, (series_id,)).fetchall():
            owed = next(iter(series.notes(seat).unseen_results), None)
            connection.execute(
                "UPDATE club_seats SET unread = ?, owed_result = ? WHERE series = ? AND seat = ?",
                (len(series.unread_by(seat)), owed, series_id, seat),
            )


class SharedGames(SavedGames):
    """The saved games of one table between members. `now` gives the time in seconds."""

    def __init__(self, database: Database, terms: Terms, now: Callable[[], float]) -> None:
        super().__init__(database)
        self.series = _SharedSeries(database)
        self.terms = terms
        self._now = now

    def has_been_seen(self, connection: Connection, deal_code: str) -> bool:  # noqa: ARG002
        """One member's games never make another's practice."""
        return False

    def make_practice(self, connection: Connection, deal_code: str) -> None:
        """Nor does this game make practice of anybody's."""

    def write(self, connection: Connection, record: Record, public_view: View) -> None:
        super().write(connection, record, public_view)
        query = "SELECT game, under_way FROM club_tables WHERE series = ?"
        latest = connection.execute(query, (self.terms.series_id,)).fetchone()
        if latest is None or record.id > latest["game"]:
            self._note_deal(connection, record)
        elif record.id < latest["game"] or not latest["under_way"]:
            return
        moved = _seats_that_moved(record, public_view)
        self._note_turn(connection, record, public_view, all_moved=moved >= set(self.terms.members))
        self._note_seats(connection, record, public_view, moved)
        if public_view.outcome and standings.counts(record):
            standings.add_result(connection, self.terms.members, public_view)

    def void(self, record: Record, public_view: View, notice: str, to: Iterable[int]) -> None:
        """Take back the table's latest game, and tell those members.

        It is as if it was never dealt, except that a resignation stays in the standings.
        """
        assert record.id is not None
        series_id = self.terms.series_id
        series = self.series.load(series_id)
        for seat in self.terms.members:
            series = series.with_result_seen(seat, record.deal_code)
        with self.database.writing() as connection:
            delete_game(connection, record.id)
            # Should the match be taken up again, its next game counts.
            connection.execute(
                "UPDATE shown_deals SET match_key = NULL WHERE game = ?", (record.id,)
            )
            query = "SELECT max(id) FROM games WHERE sitting = ?"
            (earlier,) = connection.execute(query, (series_id,)).fetchone()
            if earlier is None:
                for name in ("club_seats", "club_tables", "chat", "series_seats"):
                    connection.execute(f"DELETE FROM {name} WHERE series = ?", (series_id,))
            else:
                self._end_at(connection, earlier)
                self.series.write(connection, series_id, series)
            add_notices(connection, to, notice)
            self._keep_resignations(connection, record, public_view)

    def _keep_resignations(self, connection: Connection, record: Record, public_view: View) -> None:
        members = self.terms.members
        resigned = [
            member for seat, member in members.items() if public_view.players[seat].resigned
        ]
        if resigned and standings.counts(record):
            standings.add_result(connection, members, public_view)
            notice = f"You had resigned game {record.id}, so the standings keep it as your loss."
            add_notices(connection, resigned, notice)

    def end_match(self, record: Record) -> None:
        """That finished game is the last at this table."""
        assert record.id is not None
        with self.database.writing() as connection:
            self._end_at(connection, record.id)

    def _end_at(self, connection: Connection, game_id: int) -> None:
        series_id = self.terms.series_id
        connection.execute("UPDATE games SET goes_on = 0 WHERE id = ?", (game_id,))
        connection.execute("UPDATE club_seats SET goes_on = 0 WHERE series = ?", (series_id,))
        connection.execute(
            """UPDATE club_tables SET game = ?, under_way = 0, mover = NULL, untold = 0,
               lapses = NULL WHERE series = ?""",
            (game_id, series_id),
        )

    def _note_deal(self, connection: Connection, record: Record) -> None:
        terms = self.terms
        connection.execute(
            """REPLACE INTO club_tables (series, game, dealer, days, under_way, turn, since, untold)
               VALUES (?, ?, ?, ?, 1, 0, 0, 0)""",
            (terms.series_id, record.id, terms.dealer, terms.days),
        )
        for seat, member in terms.members.items():
            connection.execute(
                "INSERT OR IGNORE INTO club_seats (series, seat, member) VALUES (?, ?, ?)",
                (terms.series_id, seat, member),
            )
            connection.execute(
                "INSERT INTO member_games (member, game, seat) VALUES (?, ?, ?)",
                (member, record.id, seat),
            )

    def _note_turn(
        self, connection: Connection, record: Record, public_view: View, *, all_moved: bool
    ) -> None:
        terms = self.terms
        under_way = public_view.outcome is None
        mover = terms.members.get(public_view.to_move) if under_way else None
        query = "SELECT turn, mover, since, untold FROM club_tables WHERE series = ?"
        *last_turn, since, untold = connection.execute(query, (terms.series_id,)).fetchone()
        if last_turn != [public_view.turn, mover]:
            since = self._now()
            untold = mover is not None
        elif not (record.actions and isinstance(record.actions[-1], Resign)):
            # Only the mover can have made this change, and so knows whose turn it is.
            untold = False
        lapses = None
        if under_way and terms.days and not all_moved:
            lapses = since + terms.days * SECONDS_IN_A_DAY
        connection.execute(
            """UPDATE club_tables SET under_way = ?, turn = ?, since = ?, mover = ?, untold = ?,
               lapses = ? WHERE series = ?""",
            (under_way, public_view.turn, since, mover, untold, lapses, terms.series_id),
        )

    def _note_seats(
        self, connection: Connection, record: Record, public_view: View, moved: set[int]
    ) -> None:
        match_goes_on = record.match_goes_on(public_view.outcome)
        for seat in self.terms.members:
            plays_on = not (public_view.outcome or public_view.players[seat].resigned)
            connection.execute(
                "UPDATE club_seats SET moved = ?, goes_on = ? WHERE series = ? AND seat = ?",
                (seat in moved, plays_on or match_goes_on, self.terms.series_id, seat),
            )


def _seats_that_moved(record: Record, public_view: View) -> set[int]:
    """To resign is to move. After the first round everyone has."""
    seats = len(record.setup.seats)
    if public_view.turn > seats:
        return set(range(seats))
    return {step.actor for step in history(record) if step.actor is not None}
