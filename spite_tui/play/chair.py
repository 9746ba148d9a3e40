"""One seat's place at a table: the Client that binds requests to that seat, and holds its updates."""

import asyncio
from collections import deque
from typing import Protocol

from spite_tui.play.client import Client, Obstacle, Problem
from spite_tui.play.finished import FinishedGame
from spite_tui.play.updates import Update
from spite_tui.rules.actions import Action

# A seat that falls further behind loses only motion, since each update is whole.
_UPDATES_KEPT = 200


class Requests(Protocol):
    """What a chair may ask of its table."""

    revision: int

    def seats(self, chair: Client) -> bool: ...
    def act(self, seat: int, action: Action) -> Problem | None: ...
    def undo(self, seat: int, *, as_practice: bool) -> Obstacle | None: ...
    def redo(self, seat: int) -> Obstacle | None: ...
    def note_hint(self) -> Obstacle | None: ...
    def hurry(self, seat: int) -> None: ...
    def next_game(self, seat: int) -> None: ...
    def say(self, seat: int, text: str) -> None: ...
    def finished_game(self) -> FinishedGame | None: ...
    def leave(self, seat: int | None) -> None: ...


class Chair:
    def __init__(self, table: Requests, seat: int | None) -> None:
        self._table, self._sat_at = table, seat
        self._updates: deque[Update] = deque(maxlen=_UPDATES_KEPT)
        self._waiting = asyncio.Event()

    @property
    def _seat(self) -> int | None:
        """None for an onlooker, and once this chair is left or replaced."""
        return self._sat_at if self._table.seats(self) else None

    def send(self, update: Update) -> None:
        self._updates.append(update)
        self._waiting.set()

    def take_updates(self) -> list[Update]:
        updates = list(self._updates)
        self._updates.clear()
        self._waiting.clear()
        return updates

    async def wait(self) -> None:
        await self._waiting.wait()

    def act(self, action: Action, revision: int) -> Problem | None:
        if self._seat is None or revision != self._table.revision:
            return Obstacle.STALE
        return self._table.act(self._seat, action)

    def undo(self, *, as_practice: bool = False) -> Obstacle | None:
        return (
            Obstacle.STALE
            if self._seat is None
            else self._table.undo(self._seat, as_practice=as_practice)
        )

    def redo(self) -> Obstacle | None:
        return Obstacle.STALE if self._seat is None else self._table.redo(self._seat)

    def note_hint(self, revision: int) -> Obstacle | None:
        return (
            Obstacle.STALE
            if self._seat is None or revision != self._table.revision
            else self._table.note_hint()
        )

    def hurry(self) -> None:
        if self._seat is not None:
            self._table.hurry(self._seat)

    def lift_curtain(self) -> None:
        """One seat has no curtain."""

    def next_game(self) -> None:
        if self._seat is not None:
            self._table.next_game(self._seat)

    def say(self, text: str) -> None:
        if self._seat is not None:
            self._table.say(self._seat, text)

    def finished_game(self) -> FinishedGame | None:
        return self._table.finished_game()

    def leave(self) -> None:
        if self._table.seats(self):
            self._table.leave(self._sat_at)
