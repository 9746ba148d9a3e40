"""What opens over a table: its menu, its questions, the chat and the result.

Nothing that happens at the table closes one of these. It is told in the dialog, or beside it.
"""

from collections.abc import Mapping
from functools import partial

from spite_tui.play.client import Cause, FinishedGame, Obstacle, Update
from spite_tui.ui.dialogs.choices import Choose, Confirm, NavigationMenu, Notice
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.settings import open_settings
from spite_tui.ui.flows.surroundings import Items, Surroundings, looking_back_items, stay
from spite_tui.ui.input.intent import QUESTION
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.table.board_screen import DialogKind
from spite_tui.ui.table.chat import ChatDialog
from spite_tui.ui.table.company import NEW_DEAL, chat_line, next_game_news, next_game_title
from spite_tui.ui.table.pages import HelpDialog, LogDialog, StacksDialog
from spite_tui.ui.table.result import ResultDialog
from spite_tui.ui.table.screen import TableScreen
from spite_tui.ui.touch import help_title
from spite_tui.ui.workers import Flow
from spite_tui.words.cards import counted


class TableFlows:
    def __init__(self, app: SeatApp, table: TableScreen, surroundings: Surroundings) -> None:
        self._app = app
        self._table = table
        self._client = table.client
        self._surroundings = surroundings
        self._busy = False
        self._has_noted = False  # something beside the dialog that is open
        self._result: ResultDialog | None = None  # the one that is open
        self._result_game: FinishedGame | None = None

    async def open(self, kind: DialogKind) -> None:
        """One at a time, since a result can fall due between two screens of another flow."""
        flows: Mapping[DialogKind, Flow] = {
            DialogKind.MENU: self._menu,
            DialogKind.HELP: self._help,
            DialogKind.LOG: self._log,
            DialogKind.STACKS: self._stacks,
            DialogKind.CHAT: self._chat,
            DialogKind.RESULT: partial(self._current_result, asked_for=True),
            DialogKind.DUE_RESULTS: self._due_results,
            DialogKind.TAKE_BACK: self._ask_to_take_back,
        }
        if kind == DialogKind.CHAT and self._result:
            # The result came up just as Tab was pressed.
            self._result.action_chat()
        if self._busy or not self._table.is_active:
            return
        self._busy = True
        try:
            await flows[kind]()
        finally:
            self._busy = False
        if self._at_table:
            self._drop_note()
            self._table.offer_results()

    @property
    def _at_table(self) -> bool:
        """False once a flow has led elsewhere."""
        return self._table.is_active and self._app.return_code is None

    # News

    def hear(self, earlier: Update, newest: Update) -> None:
        """Bring the open dialog up to date, or tell beside it what the table would have shown."""
        front = self._app.screen
        if self._result and self._result_game:
            self._result.show(*self._after_game(self._result.update, self._result_game))
        if isinstance(front, ChatDialog):
            front.show(newest)
        elif newest.cause == Cause.CHAT and newest.unread and front is not self._table:
            self._notify(chat_line(newest.unread[-1], newest.voice))
        if front in (self._table, self._result):
            return
        if newest.cause == Cause.OPENED:
            self._notify(NEW_DEAL)
        elif newest.over and not earlier.over:
            self._notify("The game has ended.")
        elif newest.ready - earlier.ready:
            self._notify(next_game_news(newest))
        elif newest.rings_after(earlier):
            self._notify("It is your turn.")

    def _notify(self, news: str) -> None:
        self._app.clear_notifications()
        self._app.notify(news, markup=False)
        self._has_noted = True

    def _drop_note(self) -> None:
        """The table now tells the same, and the note would cover its keys."""
        if self._has_noted:
            self._has_noted = False
            self._app.clear_notifications()

    # The menu, and where it leads

    async def _menu(self) -> None:
        update = self._table.newest
        items: list[Item[Flow]] = [
            Item(stay, "b", "Back to the game"),
            Item(self._help, "h", help_title(self._app)),
            Item(self._log, "l", "Move log"),
            Item(self._stacks, "s", "Every stack in full"),
            Item(partial(open_settings, self._app), "o", "Settings"),
        ]
        if update.has_chat:
            items.append(Item(self._chat, "c", "Chat", _unread(update)))
        # By the table on show, or the menu would give away an ending that is still to be seen.
        shown = self._table.update
        if update.takes_part and not (shown.over or shown.brief):
            items.append(Item(partial(self._ask_to_resign, shown), "r", "Resign"))
        items += self._surroundings.menu_items(update)
        said = "This game is not being saved." if update.unsaved_because else ""
        # Others wait at a hosted table, so there a key pressed twice must not lead away from it.
        dialog = Choose[Flow] if update.setup.hosted else NavigationMenu[Flow]
        menu = dialog("Menu", said, items).add_class("leads-back", update=False)
        if chosen := await self._app.push_screen_wait(menu):
            await chosen()

    async def _help(self) -> None:
        setup = self._table.update.setup
        keys = self._app.settings.keys
        await self._app.push_screen_wait(HelpDialog(setup.rules, len(setup.seats), keys))

    async def _log(self) -> None:
        update = self._table.update
        keys = self._app.settings.keys
        await self._app.push_screen_wait(LogDialog(update.log, update.voice, keys))

    async def _stacks(self) -> None:
        update = self._table.update
        keys = self._app.settings.keys
        await self._app.push_screen_wait(StacksDialog(update.view, update.setup.names, keys))

    async def _chat(self) -> None:
        self._app.clear_notifications()
        dialog = ChatDialog(self._table.newest, self._client.mark_chat_read)
        if line := await self._app.push_screen_wait(dialog):
            self._client.say(line)

    async def _ask_to_resign(self, update: Update) -> None:
        """`update` is of the game that was on show, and no later one is given up."""
        if cause := _why_not_resign(update):
            await self._app.push_screen_wait(Notice("Resign", cause))
            return
        question = Confirm("Resign?", _cost_of_resigning(update), "Play on", "Resign", grave=True)
        if await self._app.push_screen_wait(question):
            self._table.resign(update.revision)

    async def _ask_to_take_back(self) -> None:
        question = Confirm(
            "Take it back?",
            Obstacle.MAKES_PRACTICE.value,
            no="Keep playing",
            yes="Take it back, as practice",
            grave=True,
        )
        if await self._app.push_screen_wait(question):
            self._table.take_back_as_practice()

    # Results

    async def _due_results(self) -> None:
        for update, game in self._client.missed_results():
            if self._at_table:
                await self._show_result(update, game, missed=True)
        if self._at_table and self._table.result_is_due:
            await self._current_result()

    async def _current_result(self, *, asked_for: bool = False) -> None:
        update = self._table.update
        self._table.result_is_due = False
        if update.brief:
            await self._show_verdict(update)
        elif (game := self._client.finished_game()) and game.deal_code == update.deal_code:
            await self._show_result(update, game, asked_for=asked_for)

    async def _show_verdict(self, update: Update) -> None:
        """The end of an exercise."""
        items = self._surroundings.result_items(update)
        dialog = ResultDialog(update, items, self._app.settings)
        if chosen := await self._app.push_screen_wait(dialog):
            await chosen()

    async def _show_result(
        self, update: Update, game: FinishedGame, *, missed: bool = False, asked_for: bool = False
    ) -> None:
        """The review, the replay and the chat all lead back to it."""
        self._app.when_reached(partial(self._client.mark_result_seen, game.deal_code))
        self._result_game = game
        while self._at_table:
            items, news = self._after_game(update, game)
            chat = _Detour(self._chat) if update.setup.hosted else None
            self._result = ResultDialog(
                update, items, self._app.settings, news=news, chat=chat, missed=missed
            )
            if asked_for:
                # It is no surprise, so the next key may follow at once.
                self._result.BOUNDARY = QUESTION
            try:
                chosen = await self._app.push_screen_wait(self._result)
            finally:
                self._result = None
            if chosen:
                await chosen()
            if not isinstance(chosen, _Detour):
                return

    def _after_game(self, update: Update, game: FinishedGame) -> tuple[Items, str]:
        """What can be done after that game as the table now stands, and the news of the others."""
        newest = self._table.newest
        if newest.deal_code == update.deal_code:
            items = self._next_game_items(newest)
            news = next_game_news(newest)
        else:
            items = [Item(stay, "n", "Go on", "to the next game")]
            news = NEW_DEAL
        if look_back := self._surroundings.look_back:
            review = _Detour(partial(look_back, game, review=True))
            replay = _Detour(partial(look_back, game, review=False))
            items += looking_back_items(review=review, replay=replay)
        if newest.setup.hosted:
            items.append(Item(_Detour(self._chat), "c", "Chat", _unread(newest)))
        return [*items, *self._surroundings.result_items(newest)], news

    def _next_game_items(self, update: Update) -> list[Item[Flow]]:
        own_seats = update.own_seats
        if not own_seats:
            return [Item(stay, "n", "Wait for the next game")]
        if not update.ready.issuperset(own_seats):
            return [Item(self._ask_for_next_game, "n", next_game_title(update), "a new deal")]
        return [
            Item(stay, "n", "Wait", "for the others"),
            Item(self._withdraw_request, "w", "Withdraw", "your request"),
        ]

    async def _ask_for_next_game(self) -> None:
        self._client.next_game()

    async def _withdraw_request(self) -> None:
        self._client.withdraw_request()


class _Detour:
    """A flow after which the result comes up again."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow

    async def __call__(self) -> None:
        await self._flow()


def _unread(update: Update) -> str:
    return f"{len(update.unread)} unread" if update.unread else ""


def _why_not_resign(update: Update) -> str | None:
    seat = update.view.seat
    if seat is None:
        return "Show your hand first." if update.own_seats else "You have no seat in this game."
    if update.view.players[seat].resigned:
        return Obstacle.RESIGNED.value
    return None


def _cost_of_resigning(update: Update) -> str:
    view = update.view
    staying = [
        seat
        for seat, player in enumerate(view.players)
        if seat != view.seat and not player.resigned
    ]
    if len(staying) > 1:
        return "The others play on, and your payoff pile counts for the winner."
    cards = sum(player.payoff_left for player in view.players)
    cards -= view.players[staying[0]].payoff_left
    return f"You lose this game by {counted(view.rules.points_for(cards), 'point')}."
