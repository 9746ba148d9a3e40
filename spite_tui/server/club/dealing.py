"""What a member may deal."""

from spite_tui.bots.roster import LEVELS
from spite_tui.play.record import Record, day_of
from spite_tui.profile.answers import Refused
from spite_tui.rules.deal import clean_deal_code
from spite_tui.server.club.storage import ClubStorage
from spite_tui.storage.club.members import Member
from spite_tui.storage.games import SavedGames

TITLE = "That cannot be dealt"
_FINISH_ONE = "Finish or give up one first."


class DealingRules:
    """The checks on a game that one member deals.

    Each answer is why not, or None. Any method may raise StoreError.
    """

    def __init__(self, storage: ClubStorage, member: Member, games: SavedGames, limit: int) -> None:
        self._storage = storage
        self._member = member
        self._games = games
        self._limit = limit

    def alone(self, record: Record) -> Refused | None:
        """For a game that is only the member's own."""
        if record.setup.hosted:
            return Refused(TITLE, "A club has no guests. Play its members.")
        cause = self._bots(record) or self._cards_alone(record) or self.room()
        return Refused(TITLE, cause) if cause else None

    def together(self, record: Record, members: list[Member]) -> Refused | None:
        cause = self._bots(record) or self._cards_together(record, members) or self.room()
        return Refused(TITLE, cause) if cause else None

    def room(self) -> str | None:
        """An invitation that the member has not taken up takes none."""
        places = [
            place
            for place in self._storage.tables.places(self._member.id)
            if place.under_way and place.goes_on
        ]
        own = [game for game in self._games.unfinished() if not game.hosted]
        begun = sum(place.moved for place in places) + sum(game.person_moved for game in own)
        if begun >= self._limit:
            return f"You have {begun} open games, and may have {self._limit}. {_FINISH_ONE}"
        dealt = sum(not place.moved and place.dealer == self._member.id for place in places)
        dealt += sum(not game.person_moved for game in own)
        if dealt >= self._limit:
            return (
                f"You have dealt {dealt} open games in which you have not moved, "
                f"and may have {self._limit}. {_FINISH_ONE}"
            )
        return None

    def _bots(self, record: Record) -> str | None:
        if any(seat.bot not in (None, *LEVELS) for seat in record.setup.seats):
            return "A club runs no engines."
        return None

    def _cards_alone(self, record: Record) -> str | None:
        code = clean_deal_code(record.deal_code)
        if day_of(code) and not any(game.outcome for game in self._games.of_deal(code)):
            return "A day's deal is not dealt by its code. Play today's from the menu."
        if self._storage.tables.is_in_play(code, [self._member.id], shared_only=True):
            return "You have those cards still to play against another member."
        return None

    def _cards_together(self, record: Record, members: list[Member]) -> str | None:
        code = clean_deal_code(record.deal_code)
        if day_of(code):
            return "A day's deal is played alone, against the bots."
        players = [member.id for member in members]
        if self._storage.tables.is_in_play(code, players, shared_only=False):
            return "One of you has those cards still to play in another game."
        return None
