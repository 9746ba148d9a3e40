"""History: the saved games, and where each thing that can be done with one leads."""

from collections.abc import Mapping
from functools import partial

from spite_tui.play.store import StoreError
from spite_tui.profile.answers import GiveUp, NeedsConsent, Refused, Remove
from spite_tui.profile.history import Deed
from spite_tui.rules.presets import standard
from spite_tui.storage.summary import Summary
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.games import GameFlows, other_seat_label
from spite_tui.ui.flows.seating import Seating
from spite_tui.ui.flows.surroundings import Items
from spite_tui.ui.menus.history import GAMES_A_PAGE, HistoryDialog, Listing
from spite_tui.ui.table.pages import RulesDialog
from spite_tui.ui.workers import Flow

# The rest of a long history is read only if the cursor goes there.
_GAMES_AT_FIRST = 3 * GAMES_A_PAGE


class HistoryFlows:
    def __init__(self, seating: Seating, games: GameFlows) -> None:
        self._app = seating.app
        self._profile = seating.profile
        self._history = seating.profile.history
        self._games = games
        self._most: int | None = _GAMES_AT_FIRST

    async def open(self) -> None:
        listing = self._listing()
        if not listing.games:
            await self._app.tell("History", "No games yet.")
            return
        dialog = HistoryDialog(listing, self._items, self._whole_listing)
        with self._profile.changes.listening(lambda: dialog.show(self._listing())):
            await self._app.push_screen_wait(dialog)

    def _listing(self) -> Listing:
        return Listing(
            games=self._history.games(self._most),
            total=self._history.count(),
            todays=self._profile.daily.todays_games(),
            playing_out=self._history.playing_out,
            presets=self._profile.settings.presets,
        )

    def _whole_listing(self) -> Listing | None:
        """None if the games cannot be read just now."""
        self._most = None
        try:
            return self._listing()
        except StoreError:
            return None

    def _items(self, game: Summary) -> Items:
        games = self._games
        resume = partial(games.resume, game.id)
        review = partial(games.look_back_at_saved, game.id, review=True)
        replay = partial(games.look_back_at_saved, game.id, review=False)
        again = partial(games.deal_saved_again, game.id)
        other_seat = partial(games.deal_saved_again, game.id, other_seat=True)
        daily = partial(games.show_daily, game.deal_code)
        items: Mapping[Deed, Item[Flow]] = {
            Deed.RESUME: Item(resume, "r", "Resume"),
            Deed.NEXT_GAME: Item(resume, "n", "Go on with the match"),
            Deed.REOPEN: Item(resume, "n", "Open the table again"),
            Deed.SCORE_SHEET: Item(resume, "s", "Score sheet"),
            Deed.REVIEW: Item(review, "v", "Review"),
            Deed.REPLAY: Item(replay, "r", "Replay"),
            Deed.DAILY_RESULT: Item(daily, "t", "Par and line to share"),
            Deed.AGAIN: Item(again, "a", "Same deal again"),
            Deed.OTHER_SEAT: Item(other_seat, "o", other_seat_label(len(game.setup.seats))),
            Deed.GIVE_UP: Item(partial(self._give_up, game), "g", "Give up"),
            Deed.REMOVE: Item(partial(self._remove, game), "x", "Remove"),
        }
        offered = [items[deed] for deed in self._history.deeds(game)]
        if offered and game.setup.rules != standard(len(game.setup.seats)):
            offered.append(Item(partial(self._show_rules, game), "?", "Its rules in full"))
        return offered

    async def _show_rules(self, game: Summary) -> None:
        setup = game.setup
        await self._app.push_screen_wait(RulesDialog(setup.rules, len(setup.seats)))

    async def _give_up(self, game: Summary) -> None:
        await self._end(self._history.ask_to_give_up(game))

    async def _remove(self, game: Summary) -> None:
        await self._end(self._history.ask_to_remove(game))

    async def _end(self, question: NeedsConsent[Remove | GiveUp] | Refused) -> None:
        ending: Remove | GiveUp | None = await self._games.agreed(question)
        if isinstance(ending, Remove):
            self._history.remove(ending.game_id)
        elif isinstance(ending, GiveUp):
            with self._app.ordered_input.released():
                await self._history.give_up(ending.game_id, ending.engines)
