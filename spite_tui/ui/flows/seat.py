"""The ways from any app to a table and to a replay.

What lies beyond is imported as it opens, since the dialogs would delay a table's first frame, and
the table the menu's.
"""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING

from spite_tui.play.client import Client, FinishedGame
from spite_tui.ui.seat_app import SeatApp

if TYPE_CHECKING:
    from spite_tui.ui.flows.surroundings import Surroundings
    from spite_tui.ui.flows.table import TableFlows


def sit_down(app: SeatApp, client: Client, surroundings: Callable[[], "Surroundings"]) -> None:
    """Leave every open screen for that client's table."""
    from spite_tui.ui.table.screen import TableScreen

    def flows_for(table: TableScreen) -> "TableFlows":
        from spite_tui.ui.flows.table import TableFlows

        return TableFlows(app, table, surroundings())

    app.go(TableScreen(client, app.settings, app.gate, flows_for))


async def look_back(
    app: SeatApp,
    game: FinishedGame,
    *,
    review: bool,
    reviews_folder: Path | None = None,
    play_on: Callable[[FinishedGame, int], Awaitable[None]] | None = None,
) -> None:
    """Show a replay or a review. `play_on` starts a practice game after so many actions."""
    from spite_tui.ui.flows.replay import ReplayFlows

    flows = ReplayFlows(
        app, game, reviews_folder, review_first=review, can_play_on=play_on is not None
    )
    actions = await app.push_screen_wait(flows.replay)
    if play_on and actions is not None:
        await play_on(game, actions)
