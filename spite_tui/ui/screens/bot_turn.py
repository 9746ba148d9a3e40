"""The bot's turn, card by card. It thinks in a thread while the card before is still on show."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from spite_tui.storage.settings import SPEEDS, Pace

if TYPE_CHECKING:
    from spite_tui.ui.screens.table import TableScreen


class BotTurn:
    def __init__(self, table: "TableScreen") -> None:
        self._table = table
        self._hurry = asyncio.Event()

    @property
    def _pace(self) -> Pace:
        return SPEEDS[self._table.spite.settings.speed]

    def skip(self) -> None:
        self._hurry.set()

    async def play(self) -> None:
        table, pause = self._table, self._pace.after_discard
        while table.game.bot_to_move:
            seen = table.game.bots_view
            move, _ = await asyncio.gather(asyncio.to_thread(table.think, seen), self._wait(pause))
            await self._until_watched()
            if table.game.bots_view == seen:
                table.bot_moves(move)
            pause = self._pace.per_card
        if table.game.view.outcome:
            await self._wait(2 * pause)
            table.show_result()

    async def _until_watched(self) -> None:
        while not self._table.watched:
            await asyncio.sleep(0.1)
            await self._wait(self._pace.per_card)

    async def _wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._hurry.wait()
