"""Telling how far slow work has got.

It goes by the work that is done and not by the clock, so that a pipe always gets the same lines.
"""

import asyncio

from spite_tui.line_mode.console import Console
from spite_tui.play.background import OnProgress
from spite_tui.play.client import FinishedGame

# A few seconds' work. A usual game is shorter.
MOVES_BETWEEN_REPORTS = 400


def review_progress(console: Console, game: FinishedGame) -> OnProgress:
    """What a review is to call, from any thread, with the moves that it has been through."""
    loop = asyncio.get_running_loop()
    total = len(game.actions)
    due = MOVES_BETWEEN_REPORTS

    def note(done: int) -> None:
        nonlocal due
        if due <= done < total:
            loop.call_soon_threadsafe(console.say, f"{due} of {total} moves reviewed.")
            due += MOVES_BETWEEN_REPORTS

    return note
