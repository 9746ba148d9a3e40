"""From a profile's answer to a screen, and what surrounds a game at the player's own table."""

from functools import partial
from typing import TYPE_CHECKING, TypeVar

from spite_tui.play.client import FinishedGame, Update
from spite_tui.play.record import Record
from spite_tui.profile.answers import Host, NeedsConsent, Opening, Refused, Resume, Start
from spite_tui.profile.daily_result import DailyResult
from spite_tui.ui.dialogs.choices import Confirm
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.seat import look_back
from spite_tui.ui.flows.seating import Seating
from spite_tui.ui.flows.surroundings import Items, Surroundings, looking_back_items
from spite_tui.ui.menus.today import TodayDialog, daily_label
from spite_tui.ui.workers import Flow
from spite_tui.words.cards import listed

if TYPE_CHECKING:
    from spite_tui.server.hosted_table import HostedTable

T = TypeVar("T")


class GameFlows:
    """`main_menu` leaves the table for the start menu."""

    def __init__(self, seating: Seating, main_menu: Flow) -> None:
        self._seating = seating
        self._app = seating.app
        self._profile = seating.profile
        self._main_menu = main_menu

    async def agreed(self, answer: T | NeedsConsent[T] | Refused) -> T | None:
        """What an answer leads to, unless it is a refusal or the player declines."""
        if isinstance(answer, Refused):
            await self._app.tell(answer.title, answer.text)
            return None
        if not isinstance(answer, NeedsConsent):
            return answer
        question = Confirm(answer.title, answer.text, answer.decline, answer.accept, grave=True)
        if await self._app.push_screen_wait(question):
            then: T = answer.then
            return then
        return None

    async def follow(self, opening: Opening) -> bool:
        """Returns whether it led to a table."""
        play: Start | Resume | Host | None = await self.agreed(opening)
        tables = self._profile.tables
        if isinstance(play, Host) and self._seating.hosting:
            hosted = await self._seating.hosting.listen_for(play.record, tables.open)
            if hosted is None:
                return False
            await self.host(hosted)
        elif isinstance(play, Start | Resume):
            self._seating.sit(tables.open(play.record), self.surroundings)
        return play is not None

    async def host(self, hosted: "HostedTable") -> None:
        """Sit at a table that already listens."""
        assert self._seating.hosting
        self._seating.sit(hosted.table, self.surroundings)
        self._seating.hosting.serve(hosted)
        await self._seating.hosting.show_guests(waiting=True)

    async def resume(self, game_id: int) -> None:
        await self.follow(self._profile.dealer.resume(game_id))

    # Finished games

    async def look_back(self, game: FinishedGame, *, review: bool) -> None:
        # Playing on would close a hosted table on its guests.
        play_on = None if self._seating.is_hosting else self._play_on
        folder = self._profile.reviews_folder
        await look_back(self._app, game, review=review, reviews_folder=folder, play_on=play_on)

    async def look_back_at_saved(self, game_id: int, *, review: bool) -> None:
        await self.look_back(self._profile.history.finished_game(game_id), review=review)

    async def deal_saved_again(self, game_id: int, *, other_seat: bool = False) -> None:
        record = self._profile.history.finished_record(game_id)
        await self._deal_again(record, other_seat=other_seat)

    async def _deal_again(self, record: Record, *, other_seat: bool) -> None:
        await self.follow(self._profile.dealer.again(record, other_seat=other_seat))

    async def _play_on(self, game: FinishedGame, actions: int) -> None:
        await self.follow(self._profile.dealer.play_on(game, actions))

    async def show_daily(self, deal_code: str | None) -> None:
        """The result of the day whose deal that is."""
        daily = self._profile.daily
        result = daily.result_of(deal_code)
        if not (result and result.game):
            return
        daily.find_par(result)
        dialog = TodayDialog(result, self._daily_items(result.game.id), today=daily.today)

        def refresh() -> None:
            dialog.show(daily.result(result.day), today=daily.today)

        with self._profile.changes.listening(refresh):
            chosen = await self._app.push_screen_wait(dialog)
        if chosen:
            await chosen()

    def _daily_items(self, game_id: int) -> Items:
        review = partial(self.look_back_at_saved, game_id, review=True)
        replay = partial(self.look_back_at_saved, game_id, review=False)
        again = partial(self.deal_saved_again, game_id)
        return [
            *looking_back_items(review=review, replay=replay),
            Item(again, "a", "Same deal again", "as practice: your result stands"),
        ]

    # Around the table

    def surroundings(self) -> Surroundings:
        return Surroundings(self.menu_items, self._result_items, self.look_back)

    def menu_items(self, _update: Update) -> Items:
        quit_item: Item[Flow] = Item(partial(self._leave_for, self._app.action_quit), "q", "Quit")
        return [*self.leaving_items(), quit_item]

    def leaving_items(self) -> Items:
        main_menu = partial(self._leave_for, self._main_menu)
        if not (self._seating.hosting and self._seating.is_hosting):
            return [Item(main_menu, "m", "Main menu")]
        return [
            Item(self._seating.hosting.show_guests, "i", "Guests", "invitations, an absent seat"),
            Item(main_menu, "m", "Main menu", "closes the table"),
        ]

    def _result_items(self, update: Update) -> Items:
        if self._seating.is_hosting:
            return [*self._host_items(update), *self.leaving_items()]
        assert self._seating.table
        record = self._seating.table.record
        again = partial(self._deal_again, record, other_seat=False)
        other_seat = partial(self._deal_again, record, other_seat=True)
        items: list[Item[Flow]] = [
            Item(again, "a", "Same deal again", "as practice"),
            Item(other_seat, "o", other_seat_label(len(record.setup.seats)), "as practice"),
        ]
        if result := self._own_daily(update):
            show = partial(self.show_daily, update.deal_code)
            label = daily_label(result.day, today=self._profile.daily.today)
            items.append(Item(show, "t", label, "par, your streak, a line to share"))
        return [*items, *self.leaving_items()]

    def _own_daily(self, update: Update) -> DailyResult | None:
        if update.setup.solo is None or update.unsaved_because:
            return None
        return self._profile.daily.result_of(update.deal_code)

    def _host_items(self, update: Update) -> Items:
        guests = [seat for seat in update.awaited if seat not in update.own_seats]
        if not (update.over and guests):
            return []
        names = listed([update.setup.names[seat] for seat in guests])
        deal = partial(self._deal_regardless, update, names)
        return [Item(deal, "d", "Deal now", f"without waiting for {names}")]

    async def _deal_regardless(self, update: Update, names: str) -> None:
        said = f"The next game begins, though {names} did not ask for it."
        question = Confirm("Deal now?", said, "Wait", "Deal", grave=True)
        table = self._seating.table
        agreed = await self._app.push_screen_wait(question)
        if agreed and table and table.record.deal_code == update.deal_code:
            table.deal_next_game()

    async def _leave_for(self, flow: Flow) -> None:
        """Leaving closes a hosted table, so the host is asked."""
        if self._seating.is_hosting:
            said = "Your guests are sent away. Their invitations work again when you reopen it."
            question = Confirm("Close the table?", said, "Stay", "Close it", grave=True)
            if not await self._app.push_screen_wait(question):
                return
        await flow()


def other_seat_label(seats: int) -> str:
    return "From the other seat" if seats == 2 else "From the next seat"
