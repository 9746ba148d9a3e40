"""How the tables between members stand. Every question here is answered from an index."""

from collections.abc import Iterable
from typing import NamedTuple

from spite_tui.storage.club.members import Member
from spite_tui.storage.club.shared_games import SECONDS_IN_A_DAY, Terms
from spite_tui.storage.database import Database

# Word for word as in the index `club_seats_listed`, or SQLite would not use that.
_LISTED = "(club_seats.goes_on OR unread OR owed_result IS NOT NULL)"
_PLACES = """
    SELECT series, game, seat, under_way, club_seats.goes_on, mover, since, days, dealer, moved,
        lapses IS NOT NULL, unread,
        owed_result IS NOT NULL AND NOT (under_way AND owed_result = deal_code), member
    FROM club_seats JOIN club_tables USING (series) JOIN games ON id = game"""


class Place(NamedTuple):
    """One member's place at a table, whose latest game is `game`."""

    series_id: str
    game: int
    seat: int
    under_way: bool
    goes_on: bool  # for this member: the game, or its match
    mover: int | None  # the member whose turn it is
    since: float
    days: int | None
    dealer: int
    moved: bool
    lapses: bool  # at the deadline, since someone has never moved
    unread: int
    result_unseen: bool
    member: int

    @property
    def is_own_turn(self) -> bool:
        return self.mover == self.member

    @property
    def deadline(self) -> float | None:
        if self.days is None or self.mover is None:
            return None
        return self.since + self.days * SECONDS_IN_A_DAY

    @property
    def may_decline(self) -> bool:
        return bool(self.under_way and not self.moved and self.dealer != self.member)

    def may_claim(self, now: float) -> bool:
        is_overdue = self.deadline is not None and now > self.deadline
        return bool(is_overdue and self.goes_on and not (self.is_own_turn or self.lapses))


class NewTurn(NamedTuple):
    """It has become that member's turn."""

    member: Member
    game: int
    number: int
    others: tuple[str, ...]  # the names of the other members in the game
    deadline: float | None


class TableIndex:
    def __init__(self, database: Database) -> None:
        self._database = database

    def places(self, member: int) -> list[Place]:
        """Where the member has something to play or to see, the longest unchanged first."""
        query = f"{_PLACES} WHERE member = ? AND {_LISTED} ORDER BY since, game"
        return [Place(*row) for row in self._database.rows(query, member)]

    def place(self, member: int, series_id: str) -> Place | None:
        query = f"{_PLACES} WHERE series = ? AND member = ?"
        return next((Place(*row) for row in self._database.rows(query, series_id, member)), None)

    def terms(self, series_id: str) -> Terms | None:
        seats = self._database.rows(
            """SELECT seat, member, days, dealer FROM club_seats JOIN club_tables USING (series)
               WHERE series = ? ORDER BY seat""",
            series_id,
        )
        if not seats:
            return None
        members = {row["seat"]: row["member"] for row in seats}
        return Terms(series_id, members, days=seats[0]["days"], dealer=seats[0]["dealer"])

    def latest_game(self, series_id: str) -> int | None:
        query = "SELECT game FROM club_tables WHERE series = ?"
        return next((game for (game,) in self._database.rows(query, series_id)), None)

    def watchable(self, member: int, most: int, game_id: int | None = None) -> dict[int, str]:
        """Other people's unfinished games and their series, the liveliest first.

        A game is left out if the member has the same deal to play.
        """
        found = self._database.rows(
            """SELECT game, series FROM club_tables JOIN games AS shown ON shown.id = game
               WHERE under_way AND (?3 IS NULL OR game = ?3) AND NOT EXISTS (
                   SELECT 1 FROM games AS own CROSS JOIN member_games ON member_games.game = own.id
                   WHERE own.deal_code = shown.deal_code AND own.ending IS NULL AND member = ?1)
               ORDER BY shown.updated DESC LIMIT ?2""",
            member,
            most,
            None if game_id is None else str(game_id),
        )
        return {game: series for game, series in found}  # noqa: C416

    def is_in_play(self, deal_code: str, members: Iterable[int], *, shared_only: bool) -> bool:
        """Whether one of those members has an unfinished game of that deal."""
        playing = self._database.rows(
            """SELECT member FROM games JOIN member_games ON game = id
               WHERE deal_code = ? AND ending IS NULL AND (sitting IS NOT NULL OR NOT ?)""",
            deal_code,
            shared_only,
        )
        return not {member for (member,) in playing}.isdisjoint(members)

    def first_tries(self, deal_code: str) -> dict[int, Member]:
        """Each member's first game of that deal, by its id."""
        found = self._database.rows(
            """SELECT min(games.id), member, name
               FROM games JOIN member_games ON game = games.id JOIN members ON members.id = member
               WHERE deal_code = ? AND code IS NOT NULL GROUP BY member""",
            deal_code,
        )
        return {game: Member(member, name) for game, member, name in found}

    # For the club's housekeeping. Each gives series.

    def left_to_bots(self) -> list[str]:
        return self._series("SELECT series FROM club_tables WHERE under_way AND mover IS NULL")

    def lapsed(self, now: float) -> list[str]:
        return self._series("SELECT series FROM club_tables WHERE lapses < ?", now)

    def with_removed_members(self) -> list[str]:
        """Those at which a removed member has still to play."""
        return self._series(
            f"""SELECT DISTINCT series FROM members CROSS JOIN club_seats ON member = id
                WHERE code IS NULL AND {_LISTED} AND goes_on"""
        )

    def _series(self, query: str, *values: object) -> list[str]:
        return [series for (series,) in self._database.rows(query, *values)]

    # Turns to be told

    def movers_to_tell(self) -> set[int]:
        query = "SELECT mover FROM club_tables WHERE untold"
        return {mover for (mover,) in self._database.rows(query)}

    def take_untold(self, member: Member) -> list[NewTurn]:
        """The member's turns that nobody has taken before, even before a restart."""
        with self._database.writing() as connection:
            taken = connection.execute(
                """UPDATE club_tables SET untold = 0 WHERE untold AND mover = ?
                   RETURNING series, game, turn, since + days * ?""",
                (member.id, SECONDS_IN_A_DAY),
            ).fetchall()
            others = """SELECT name FROM club_seats JOIN members ON id = member
                        WHERE series = ? AND member != ? ORDER BY seat"""
            return [
                NewTurn(
                    member=member,
                    game=game,
                    number=turn,
                    others=tuple(
                        name for (name,) in connection.execute(others, (series, member.id))
                    ),
                    deadline=deadline,
                )
                for series, game, turn, deadline in taken
            ]
