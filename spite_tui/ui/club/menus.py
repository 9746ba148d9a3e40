"""A member's first screen: their games with the others, above the usual menu."""

from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from msgspec.structs import replace

from spite_tui.play.client import Update
from spite_tui.play.record import day_of
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.server.club.bulletin import Bulletin
from spite_tui.server.club.lobby import Lobby, who_is_here
from spite_tui.server.club.membership import Membership
from spite_tui.storage.club.members import MemberNotice
from spite_tui.ui.club.screens import ClubHeading, DailyResultsDialog, StandingsDialog
from spite_tui.ui.club.shared_games import SharedGameFlows
from spite_tui.ui.dialogs.choices import Choose, NavigationMenu
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.menus import Menus
from spite_tui.ui.flows.seating import Seating
from spite_tui.ui.flows.surroundings import Items, Surroundings
from spite_tui.ui.menus.start import StartScreen
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.touch import is_touch_only
from spite_tui.ui.window import ROOMY
from spite_tui.ui.workers import Flow

_GAMES_LISTED = 6
_NOTICES_AT_ONCE = 5


class ClubMenus(Menus):
    def __init__(self, app: SeatApp, membership: Membership) -> None:
        seating = Seating(app, membership.profile)
        super().__init__(seating)
        self._membership = membership
        self._shared = SharedGameFlows(seating, self.games, membership, self.main_menu)
        self._heading = ClubHeading(membership.member.name)
        self._bulletin: Bulletin | None = None
        self._last_notice = 0
        seating.surround = self._surround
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
        usual = {item.key: _in_a_club(item) for item in super().items()}
        items: list[Item[Flow]] = [
            *self._game_items(lobby),
            Item(self._shared.new_game, "n", "New game", "with members, here or not"),
            usual.pop("t"),
            Item(self._daily_results, "r", "Today's results", "side by side, and yesterday's"),
            Item(self._shared.choose_to_watch, "w", "Watch", "a game between others"),
            Item(self._standings, "g", "Standings", "and who is here"),
        ]
        # The usual menu begins with the lesson only for a newcomer.
        if next(iter(usual)) == "l":
            items.append(usual.pop("l"))
        if is_touch_only(self.app) or self.app.size.width < ROOMY:
            # On a phone the games would be lost among so many items.
            leave = usual.pop("q")
            more = partial(self._more, list(usual.values()))
            return [*items, Item(more, "m", "More", "bots, puzzles, history, settings"), leave]
        return [*items, *usual.values()]

    async def _more(self, items: Items) -> None:
        if chosen := await self.app.push_screen_wait(NavigationMenu("More", "", items)):
            await chosen()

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
        await self.app.push_screen_wait(Choose("News", said, [Item(None, "o", "OK")]))
        self._membership.forget_notices(notices[-1])

    async def _standings(self) -> None:
        membership = self._membership
        dialog = StandingsDialog(
            membership.standings(),
            own_name=membership.member.name,
            here=membership.here(),
        )
        await self.app.push_screen_wait(dialog)

    async def _daily_results(self, day: date | None = None) -> None:
        day = day or self._membership.profile.daily.today
        # Whoever plays in the morning would otherwise never see the evening's results.
        days = (day, day - timedelta(days=1))
        dialog = DailyResultsDialog({one: self._membership.daily_results(one) for one in days})
        await self.app.push_screen_wait(dialog)

    def _surround(self, table: Table, usual: Surroundings) -> Surroundings:
        if table.record.setup.hosted:
            return self._shared.surround(table, usual)

        def result_items(update: Update) -> Items:
            items = list(usual.result_items(update))
            if day := day_of(update.deal_code or ""):
                items.insert(-1, Item(partial(self._daily_results, day), "s", "The club's results"))
            return items

        return replace(usual, result_items=result_items)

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
                self.app.bell()
            if news and not isinstance(self.app.screen, StartScreen):
                self.app.clear_notifications()
                self.app.notify("\n".join(news), markup=False)


def _in_a_club(item: Item[Flow]) -> Item[Flow]:
    if item.key == "n":
        return item._replace(key="b", label="Play the bots", detail="two to four seats")
    if item.key == "t":
        return item._replace(
            detail=item.detail.replace("the same cards for everyone", "the club's own")
        )
    return item
