"""A member's first screen: their games with the others, above the usual menu."""

from contextlib import suppress
from functools import partial

from spite_tui.play.store import StoreError
from spite_tui.server.club.bulletin import Bulletin
from spite_tui.server.club.lobby import Lobby, who_is_here
from spite_tui.server.club.membership import Membership
from spite_tui.storage.club.members import MemberNotice
from spite_tui.ui.club.screens import ClubHeading, StandingsDialog
from spite_tui.ui.club.shared_games import SharedGameFlows
from spite_tui.ui.dialogs import Choose, Item
from spite_tui.ui.flows.menus import Menus
from spite_tui.ui.flows.seating import Seating
from spite_tui.ui.flows.surroundings import Items
from spite_tui.ui.menus.start import StartScreen
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.workers import Flow

_GAMES_LISTED = 6
_NOTICES_AT_ONCE = 5


class ClubMenus(Menus):
    def __init__(self, app: SeatApp, membership: Membership) -> None:
        seating = Seating(app, membership.profile)
        super().__init__(seating)
        self._own_app = app
        self._membership = membership
        self._shared = SharedGameFlows(seating, self.games, membership, self.main_menu)
        self._heading = ClubHeading(membership.member.name)
        self._bulletin: Bulletin | None = None
        self._last_notice = 0
        seating.surround = self._shared.surround
        membership.profile.changes.subscribe(self._tell_news)
        membership.company.subscribe(self._show_company)

    def start_screen(self, items: Items) -> StartScreen:
        self._heading = ClubHeading(self._membership.member.name)
        self._show_company()
        return StartScreen(items, self._heading)

    def _show_company(self) -> None:
        self._heading.show(who_is_here(self._membership.here()))

    def items(self) -> Items:
        lobby = Lobby([], [])
        # History says that the saved games cannot be read.
        with suppress(StoreError):
            lobby = self._membership.lobby()
            self._note_shown(lobby)
        club: list[Item[Flow]] = [
            Item(self._shared.new_game, "n", "New game", "with members, here or not"),
            Item(self._shared.choose_to_watch, "w", "Watch", "a game between others"),
            Item(self._standings, "g", "Standings", "and the results of today's deal"),
        ]
        usual = [_in_a_club(item) for item in super().items()]
        return [*self._game_items(lobby), *club, *usual]

    def _game_items(self, lobby: Lobby) -> Items:
        entries = lobby.entries
        items = [
            self._shared.item(entry, str(number))
            for number, entry in enumerate(entries[:_GAMES_LISTED], 1)
        ]
        if len(entries) > _GAMES_LISTED:
            items[-1] = Item(self._shared.choose_among_all, "a", f"All {len(entries)} games")
        if notices := lobby.notices[:_NOTICES_AT_ONCE]:
            items.append(Item(partial(self._read, notices), "e", "News", notices[0].text))
        return items

    async def _read(self, notices: list[MemberNotice]) -> None:
        said = "\n\n".join(notice.text for notice in notices)
        await self._own_app.push_screen_wait(Choose("News", said, [Item(None, "o", "OK")]))
        self._membership.forget_notices(notices[-1])

    async def _standings(self) -> None:
        membership = self._membership
        today = membership.profile.daily.today
        dialog = StandingsDialog(
            membership.standings(),
            membership.daily_results(today),
            day=today,
            own_name=membership.member.name,
            here=membership.here(),
        )
        await self._own_app.push_screen_wait(dialog)

    # News, for a member who is not looking at the list

    def _note_shown(self, lobby: Lobby) -> None:
        if self._bulletin is None:
            self._bulletin = Bulletin(self._membership, lobby)
            self._last_notice = max((notice.id for notice in lobby.notices), default=0)

    def _tell_news(self) -> None:
        if self._bulletin is None:
            return
        with suppress(StoreError):
            lobby = self._membership.lobby()
            notices = [notice for notice in lobby.notices if notice.id > self._last_notice]
            news = [*self._bulletin.news(lobby), *(notice.text for notice in notices)]
            if notices:
                self._last_notice = notices[-1].id
            if news:
                self._own_app.bell()
            if news and not isinstance(self._own_app.screen, StartScreen):
                self._own_app.clear_notifications()
                self._own_app.notify("\n".join(news), markup=False)


def _in_a_club(item: Item[Flow]) -> Item[Flow]:
    if item.key == "n":
        return item._replace(key="b", label="Play the bots", detail="two to four seats")
    return item
