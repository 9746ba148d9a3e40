"""The sheets that open over a game."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from spite_tui.rules.actions import Resign
from spite_tui.ui.screens.dialogs import Choose, Deed
from spite_tui.ui.screens.page import Page
from spite_tui.ui.screens.reference import HelpScreen, LogScreen, StacksScreen
from spite_tui.ui.screens.settings import SettingsScreen
from spite_tui.words.cards import counted

if TYPE_CHECKING:
    from spite_tui.ui.screens.table import TableScreen


def open_sheet(table: "TableScreen", name: str) -> None:
    game, setup = table.game, table.game.record.setup
    sheets: dict[str, Callable[[], Page]] = {
        "help": lambda: HelpScreen(setup.rules),
        "log": lambda: LogScreen(game.events, setup),
        "stacks": lambda: StacksScreen(game.view, setup, table.near),
        "menu": lambda: _menu(table),
    }
    table.app.push_screen(sheets[name]())


def _menu(table: "TableScreen") -> Choose:
    app = table.spite
    choices: dict[str, Deed | None] = {
        "Back to the game": None,
        "Rules and keys": partial(open_sheet, table, "help"),
        "Move log": partial(open_sheet, table, "log"),
        "Every stack in full": partial(open_sheet, table, "stacks"),
        "Settings": lambda: app.push_screen(SettingsScreen()),
    }
    if table.game.view.outcome is None:
        choices["Resign"] = partial(_ask_about_resigning, table)
    text = "This game is not being saved." if table.game.unsaved_because else ""
    return Choose("Menu", text, choices | {"Main menu": app.open_menu, "Quit": app.exit})


def _ask_about_resigning(table: "TableScreen") -> None:
    view = table.game.view
    if not view.may_move:
        table.say("You can resign on your own turn, with your hand showing.")
        return
    text = f"You lose this game by {counted(view.mover.payoff_left, 'point')}: the cards left in your payoff pile."
    table.app.push_screen(Choose("Resign?", text, {"Play on": None, "Resign": partial(table.make, Resign())}))


def ask_about_practice(table: "TableScreen") -> None:
    text = "You have seen new cards or the bot's reply since that move. Taking it back makes this a practice game."
    choices = {"Keep playing": None, "Take it back, as practice": partial(table.take_back, as_practice=True)}
    table.app.push_screen(Choose("Take it back?", text, choices))
