"""What a member is told as it happens, wherever in the club they are."""

from spite_tui.server.club.lobby import Entry, Lobby
from spite_tui.server.club.membership import Membership


class Bulletin:
    """Finds the news in a member's lobby.

    It tells each thing once, and nothing of the table at which the member sits.
    """

    def __init__(self, membership: Membership, lobby: Lobby) -> None:
        self._membership = membership
        self._told = set(map(_subject, lobby.entries))
        self._unread = _unread(lobby)

    def news(self, lobby: Lobby) -> list[str]:
        lines = []
        for entry in lobby.entries:
            if self._membership.is_at(entry):
                continue
            game = f"game {entry.game.id}, with {entry.opponents}"
            if _subject(entry) not in self._told and (line := _line(entry, game)):
                lines.append(line)
            if entry.place.unread and not self._unread.get(entry.place.series_id):
                lines.append(f"There is chat in {game}.")
        self._told = set(map(_subject, lobby.entries))
        self._unread = _unread(lobby)
        return lines


def _subject(entry: Entry) -> tuple[object, ...]:
    place = entry.place
    return place.game, place.under_way, place.since if place.is_own_turn else None


def _unread(lobby: Lobby) -> dict[str, int]:
    return {entry.place.series_id: entry.place.unread for entry in lobby.entries}


def _line(entry: Entry, game: str) -> str | None:
    if entry.place.is_own_turn:
        return f"It is your turn in {game}."
    if entry.place.may_decline:
        return f"You have been dealt {game}."
    if entry.game.outcome and entry.place.result_unseen:
        return f"{entry.state}: {game}."
    return None
