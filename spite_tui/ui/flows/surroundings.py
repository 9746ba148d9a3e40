"""What the place around a table adds to it: a guest's seat, the player's own menus, or a review."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from msgspec import Struct

from spite_tui.play.client import FinishedGame, Update
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.workers import Flow

Items = Sequence[Item[Flow]]


class LookBack(Protocol):
    def __call__(self, game: FinishedGame, *, review: bool) -> Awaitable[None]:
        """Show the game's replay, or its review, until the player leaves it."""


class Surroundings(Struct, frozen=True):
    """The items end the table's menu and its result. They are given the latest update."""

    menu_items: Callable[[Update], Items]
    result_items: Callable[[Update], Items]
    look_back: LookBack | None = None


async def stay() -> None:
    """The flow of an item that only closes its dialog."""


def looking_back_items(*, review: Flow, replay: Flow) -> Items:
    return [
        Item(review, "v", "Review", "the turns that mattered, and why"),
        Item(replay, "r", "Replay", "move by move, every hand open"),
    ]
