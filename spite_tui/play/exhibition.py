"""A game between bots, to be watched with every hand open. Nothing of it is saved."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from spite_tui.play.client import FinishedGame
from spite_tui.play.game import advance, finished, history
from spite_tui.play.players import LevelPlayer, OutsidePlayer, Player, PlayerError
from spite_tui.play.record import Record
from spite_tui.rules.actions import Move
from spite_tui.rules.state import State
from spite_tui.rules.view import view

# Engines that only discard can go round for ever. The arena stops there too.
LAST_TURN = 1000


class Exhibition:
    """Plays the bots' moves at the viewer's pace.

    Nothing moves unless `run` is running. `engines` are the players of the engine seats.
    """

    def __init__(self, record: Record, engines: Mapping[int, OutsidePlayer]) -> None:
        self.record = record
        self.steps = history(record)
        self.paused = False
        self.failure: str | None = None  # why the bot to move could not, which paused the game
        self._engines = engines
        # While it is paused, it goes on until it has so many steps, and has come to that turn.
        self._steps_wanted = 0
        self._turn_wanted = 0
        self._changed = asyncio.Event()

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @property
    def over(self) -> bool:
        return self.state.outcome is not None or self.state.turn > LAST_TURN

    @property
    def is_stepping(self) -> bool:
        """Whether a step that was asked for has yet to be made."""
        is_behind = len(self.steps) < self._steps_wanted or self.state.turn < self._turn_wanted
        return is_behind and not self.over

    def finished_game(self) -> FinishedGame | None:
        return finished(self.record, self.steps)

    def play(self) -> None:
        self._go_on(paused=False)

    def pause(self) -> None:
        self._go_on(paused=True)

    def step(self) -> None:
        """Pause after one more move."""
        self._go_on(paused=True, steps=max(self._steps_wanted, len(self.steps)) + 1)

    def step_turn(self) -> None:
        """Pause at the start of the next turn."""
        self._go_on(paused=True, turn=max(self._turn_wanted, self.state.turn) + 1)

    async def until_stepped(self) -> None:
        await self._until(lambda: not self.is_stepping)

    async def run(self, show: Callable[[], float]) -> None:
        """Play to the end. `show` is told of the deal, each move and each failure.

        It returns the seconds for which that is to be left on show.
        """
        try:
            seconds = show()
            while not self.over:
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._until(lambda: self.is_stepping)
                await self._move()
                seconds = show()
                self._announce()
        finally:
            for engine in self._engines.values():
                engine.close()

    async def _move(self) -> None:
        await self._until(self._may_move)
        seat = self.state.to_move
        try:
            move = await self._player(seat).choose(view(self.state, seat))
        except PlayerError as error:
            self.pause()
            self.failure = f"Paused, as {self.record.setup.names[seat]} cannot move. {error}"
            return
        # It may have been paused while the bot was thinking.
        await self._until(self._may_move)
        self._make(move)

    def _make(self, move: Move) -> None:
        self.steps.append(advance(self.state, move))
        self.record = replace(self.record, actions=(*self.record.actions, move))

    def _player(self, seat: int) -> Player:
        if level := self.record.setup.seats[seat].level:
            return LevelPlayer(level)
        return self._engines[seat]

    def _may_move(self) -> bool:
        return self.is_stepping or not self.paused

    def _go_on(self, *, paused: bool, steps: int = 0, turn: int = 0) -> None:
        self.paused = paused
        self._steps_wanted = steps
        self._turn_wanted = turn
        if self._may_move():
            self.failure = None
        self._announce()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _until(self, holds: Callable[[], bool]) -> None:
        while not holds():
            await self._changed.wait()
