"""The dialogs that open over a game: its menu, two questions, and a line of chat."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Input

from spite_tui.play.client import LONGEST_CHAT, Obstacle
from spite_tui.play.updates import Update
from spite_tui.ui.dialogs import Choose, Confirm, Dialog, Item, NavigationMenu, Notice
from spite_tui.ui.table.reference import HelpDialog, LogDialog, StacksDialog
from spite_tui.ui.table.screen import TableScreen
from spite_tui.words.cards import counted


def dialog_for(
    what: str, table: TableScreen, more_items: Callable[[], Sequence[Item[str]]]
) -> Dialog[Any] | None:
    """The dialog of that name, if there is one."""
    update, keys = table.update, table.settings.keys
    dialogs: dict[str, Callable[[], Dialog[Any]]] = {
        "help": lambda: HelpDialog(update.setup.rules, len(update.setup.seats), keys),
        "log": lambda: LogDialog(update.log, update.voice, keys, update.chat),
        "stacks": lambda: StacksDialog(update.view, update.setup.names, keys),
        "chat": lambda: ChatDialog(table.client.say),
        "menu": lambda: _menu(update, more_items()),
    }
    return dialogs[what]() if what in dialogs else None


def _menu(update: Update, more: Sequence[Item[str]]) -> Choose[str]:
    items = [
        Item("back", "b", "Back to the game"),
        Item("help", "h", "Rules and keys"),
        Item("log", "l", "Move log"),
        Item("stacks", "s", "Every stack in full"),
        Item("settings", "o", "Settings"),
        *([] if update.over or update.brief else [Item("resign", "r", "Resign")]),
        *more,
        Item("quit", "q", "Quit"),
    ]
    # Main menu closes a hosted table, which a key pressed twice by mistake must not do.
    dialog = Choose if update.setup.hosted else NavigationMenu
    return dialog("Menu", "This game is not being saved." if update.unsaved_because else "", items)


async def ask_to_resign(table: TableScreen) -> None:
    update = table.update
    view = update.view
    if not update.may_move:
        behind_curtain = update.curtain_for is not None
        said = "Show your hand first." if behind_curtain else "You can resign when it is your turn."
        table.app.push_screen(Notice("Resign", said))
        return
    said = "The others play on, and your payoff pile counts for the winner."
    if len(view.opponents) == 1:
        points = sum(player.payoff_left for player in view.players) - view.opponent.payoff_left
        said = f"You lose this game by {counted(points, 'point')}."
    if await table.app.push_screen_wait(Confirm("Resign?", said, "Play on", "Resign", grave=True)):
        table.resign(update.revision)


async def ask_to_take_back(table: TableScreen) -> None:
    question = Confirm(
        "Take it back?",
        Obstacle.MAKES_PRACTICE.value,
        no="Keep playing",
        yes="Take it back, as practice",
        grave=True,
    )
    if await table.app.push_screen_wait(question):
        table.take_back_as_practice()


class ChatDialog(Dialog[None]):
    FOOTER = "Enter send  Esc back"

    def __init__(self, say: Callable[[str], object]) -> None:
        super().__init__("Say to the table")
        self._say = say

    def body(self) -> ComposeResult:
        line = Input(max_length=LONGEST_CHAT)
        line.cursor_blink = False
        yield line

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.is_active:
            self._say(event.value)
            self.finish(None)
