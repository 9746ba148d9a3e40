"""Keeps a host's own stalled terminal from stalling the guests, who share its event loop."""

import asyncio
from typing import Any

from textual.app import App

from spite_tui.ui.terminal.private import unbounded_output

_SECONDS_BETWEEN_LOOKS = 0.25
_WRITES_BEHIND = 30


async def skip_frames_while_stalled(app: App[Any]) -> None:
    """Until cancelled. Textual would block the loop as soon as that many writes were waiting."""
    unwritten = unbounded_output(app)
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if unwritten() > _WRITES_BEHIND:
            with app.batch_update():
                while unwritten():
                    await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            app.screen.refresh()
