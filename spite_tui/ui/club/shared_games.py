"""The ways into a game between members, and what surrounds its table."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from spite_tui.play.client import Update
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.profile.answers import Refused
from spite_tui.server.club.lobby import Entry
from spite_tui.server.club.membership import Membership
from spite_tui.ui.club.draft import ClubDraft
from spite_tui.ui.dialogs.choices import Choose, Confirm, NavigationMenu
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.games import GameFlows
from spite_tui.ui.flows.seating import Seating
from spite_tui.ui.flows.surroundings import Items, Surroundings
from spite_tui.ui.menus.new_game import NewGameDialog
from spite_tui.ui.window import ROOMY
from spite_tui.ui.workers import Flow
from spite_tui.words.cards import counted
from spite_tui.words.names import shortened

# What a game's label leaves for its state, where the two share a line.
_ROOM_BESIDE_LABEL = 48
_WIDEST_MENU = 100


class SharedGameFlows:
    """`your_games` leaves the table for the member's first screen."""

    def __init__(
        self, seating: Seating, games: GameFlows, membership: Membership, your_games: Flow
    ) -> None:
        self._seating = seating
        self._app = seating.app
        self._games = games
        self._membership = membership
        self._your_games = your_games

    def item(self, entry: Entry, key: str = "") -> Item[Flow]:
        label = self._label(entry.game.id, entry.opponents)
        detail = ", ".join([entry.state, *entry.remarks])
        return Item(partial(self._enter, entry.place.series_id), key, label, detail)

    def _label(self, game_id: int, players: str) -> str:
        label = f"Game {game_id}: {players}"
        width = min(self._app.size.width, _WIDEST_MENU)
        if width < ROOMY:
            return label
        return shortened(label, width - _ROOM_BESIDE_LABEL)

    async def choose_among_all(self) -> None:
        items = [self.item(entry) for entry in self._membership.lobby().entries]
        await self._choose("Your games", items, "You have no games with other members.")

    async def _choose(self, title: str, items: Items, if_none: str) -> None:
        if not items:
            await self._app.tell(title, if_none)
            return
        dialog = NavigationMenu(title, "", items).add_class("wide", update=False)
        if chosen := await self._app.push_screen_wait(dialog):
            await chosen()

    async def _enter(self, series_id: str) -> None:
        """By way of a question, if the game can be declined or claimed."""
        entry = self._membership.entry(series_id)
        if entry is None:
            return
        play: Flow = partial(self._games.resume, entry.game.id)
        chosen: Flow | None = play
        if others := self._early_ends(entry):
            label = "Play" if entry.place.may_decline else "Look at the table"
            said = entry.describe(self._app.settings.presets)
            question = Choose(f"Game {entry.game.id}", said, [Item(play, "p", label), *others])
            chosen = await self._app.push_screen_wait(question)
        if chosen:
            await chosen()

    async def new_game(self) -> None:
        if not self._membership.others():
            await self._app.tell("New game", "The club has no other member yet.")
            return
        draft = ClubDraft(self._membership)
        while record := await self._app.push_screen_wait(NewGameDialog(draft)):
            if await self._games.follow(self._membership.deal(record, days=draft.days)):
                return

    # Ending a game early

    def _early_ends(self, entry: Entry) -> Items:
        items: list[Item[Flow]] = []
        if entry.place.may_decline:
            items.append(Item(partial(self._decline, entry), "d", "Decline", "the game is void"))
        if entry.may_claim:
            claim = partial(self._claim, entry)
            items.append(Item(claim, "a", "Claim the game", "the turn is overdue"))
        return items

    async def _decline(self, entry: Entry) -> None:
        said = f"Your game with {entry.opponents} is void, and costs you nothing."
        question = Confirm("Decline the game?", said, "Keep it", "Decline it", grave=True)
        if await self._end(question, self._membership.decline, entry) and self._seating.table:
            await self._your_games()

    async def _claim(self, entry: Entry) -> None:
        limit = counted(entry.place.days or 0, "day")
        said = f"{entry.mover} has taken over {limit} for this turn. They resign, and lose."
        question = Confirm("Claim the game?", said, "Wait", "Claim it", grave=True)
        if await self._end(question, self._membership.claim, entry) and not self._seating.table:
            await self._games.resume(entry.game.id)

    async def _end(
        self, question: Confirm, end_game: Callable[[int], str | Refused], entry: Entry
    ) -> bool:
        if not await self._app.push_screen_wait(question):
            return False
        return await self._games.agreed(end_game(entry.game.id)) is not None

    # Watching

    async def choose_to_watch(self) -> None:
        items: list[Item[Flow]] = [
            Item(
                partial(self._watch, game.id),
                "",
                self._label(game.id, game.setup.title),
                game.standing,
            )
            for game in self._membership.games_to_watch()
        ]
        await self._choose("Watch", items, "No game between other members is under way.")

    async def _watch(self, game_id: int) -> None:
        table: Table | None = await self._games.agreed(self._membership.watch(game_id))
        if table:
            self._seating.sit(table, self._games.surroundings)

    # Around the table

    def surround(self, table: Table, usual: Surroundings) -> Surroundings:
        menu_items = partial(self._menu_items, table)
        return replace(usual, menu_items=menu_items, result_items=lambda _: [self._leaving_item()])

    def _menu_items(self, table: Table, update: Update) -> Items:
        early_ends: Items = []
        with suppress(StoreError):
            if entry := self._membership.entry(table.record.series_id):
                early_ends = self._early_ends(entry)
        leave = self._leaving_item()
        if not update.over and update.takes_part:
            leave = leave._replace(detail="this one waits for you")
        return [*early_ends, leave, Item(self._app.action_quit, "q", "Quit")]

    def _leaving_item(self) -> Item[Flow]:
        return Item(self._your_games, "m", "Your games")
