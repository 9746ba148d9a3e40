"""The small dialogs that open over a game: its menu, two questions, and a line of chat."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.widgets import Input

from spite_tui.play.client import LONGEST_CHAT, Obstacle
from spite_tui.play.updates import Update
from spite_tui.ui.dialogs import Choose, Confirm, Dialog, Item, Notice
from spite_tui.words.cards import counted


def table_menu(update: Update, more: Sequence[Item]) -> Choose:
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
    return Choose("Menu", "This game is not being saved." if update.unsaved_because else "", items)


def resign_question(update: Update, resign: Callable[[], object]) -> Choose:
    view = update.view
    if not update.may_move:
        return Notice("Resign", "You can resign on your own turn, with your hand showing.")
    said = "The others play on, and your payoff pile counts for the winner."
    if len(view.opponents) == 1:
        points = sum(player.payoff_left for player in view.players) - view.opponent.payoff_left
        said = f"You lose this game by {counted(points, 'point')}."
    return Confirm("Resign?", said, "Play on", "Resign", resign)


def practice_question(take_back: Callable[[], object]) -> Choose:
    return Confirm(
        "Take it back?", Obstacle.MAKES_PRACTICE.value, "Keep playing", "Take it back, as practice", take_back
    )


class ChatDialog(Dialog[str]):
    FOOTER = "Enter send  Esc back"

    def __init__(self) -> None:
        super().__init__("Say to the table")

    def body(self) -> ComposeResult:
        line = Input(max_length=LONGEST_CHAT)
        line.cursor_blink = False
        yield line

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.finish(event.value)
