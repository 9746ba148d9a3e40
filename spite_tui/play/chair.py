"""One seat's place at a table: the Client that binds requests to it, and holds its updates."""

import asyncio
from collections import deque
from dataclasses import replace
from typing import Protocol

from spite_tui.play.client import Client, Obstacle, Problem, Result
from spite_tui.play.finished import FinishedGame
from spite_tui.play.updates import Cause, Update
from spite_tui.rules.actions import Action

# A seat that falls further behind loses only motion, since each update is whole.
_UPDATES_KEPT = 200


class Requests(Protocol):
    """What a chair may ask of its table. `Client` describes each request."""

    revision: int
    dealt_at: int  # the revision at which the game under way was dealt

    def is_connected(self, chair: Client) -> bool: ...
    def act(self, seat: int, action: Action) -> Problem | None: ...
    def resign_now(self, seat: int) -> Problem | None: ...
    def undo(self, seat: int, *, as_practice: bool) -> Obstacle | None: ...
    def redo(self, seat: int) -> Obstacle | None: ...
    def note_hint(self) -> Obstacle | None: ...
    def hurry(self, seat: int) -> None: ...
    def next_game(self, seat: int) -> None: ...
    def withdraw_request(self, seat: int) -> None: ...
    def say(self, seat: int, text: str) -> None: ...
    def mark_chat_read(self, seat: int, number: int) -> None: ...
    def finished_game(self) -> FinishedGame | None: ...
    def missed_results(self, seat: int) -> list[Result]: ...
    def mark_result_seen(self, seat: int, deal_code: str) -> None: ...
    def leave(self, chair: Client) -> None: ...


class Chair:
    """`seat` is None for an onlooker."""

    def __init__(self, table: Requests, seat: int | None) -> None:
        self._table = table
        self.seat = seat
        self._updates: deque[Update] = deque(maxlen=_UPDATES_KEPT)
        self._waiting = asyncio.Event()

    @property
    def _acts_for(self) -> int | None:
        """None for an onlooker, and once this chair is left or replaced."""
        return self.seat if self._table.is_connected(self) else None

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
        if self._acts_for is None or revision != self._table.revision:
            return Obstacle.STALE
        return self._table.act(self._acts_for, action)

    def resign(self, revision: int) -> Problem | None:
        if self._acts_for is None or revision < self._table.dealt_at:
            return Obstacle.STALE
        return self._table.resign_now(self._acts_for)

    def undo(self, *, as_practice: bool = False) -> Obstacle | None:
        if self._acts_for is None:
            return Obstacle.STALE
        return self._table.undo(self._acts_for, as_practice=as_practice)

    def redo(self) -> Obstacle | None:
        if self._acts_for is None:
            return Obstacle.STALE
        return self._table.redo(self._acts_for)

    def note_hint(self, revision: int) -> Obstacle | None:
        if self._acts_for is None or revision != self._table.revision:
            return Obstacle.STALE
        return self._table.note_hint()

    def hurry(self) -> None:
        if self._acts_for is not None:
            self._table.hurry(self._acts_for)

    def lift_curtain(self) -> None:
        """One seat has no curtain."""

    def next_game(self) -> None:
        if self._acts_for is not None:
            self._table.next_game(self._acts_for)

    def withdraw_request(self) -> None:
        if self._acts_for is not None:
            self._table.withdraw_request(self._acts_for)

    def say(self, text: str) -> None:
        if self._acts_for is not None:
            self._table.say(self._acts_for, text)

    def mark_chat_read(self, number: int) -> None:
        if self._acts_for is not None:
            self._table.mark_chat_read(self._acts_for, number)

    def finished_game(self) -> FinishedGame | None:
        return self._table.finished_game()

    def missed_results(self) -> list[Result]:
        if self._acts_for is None:
            return []
        return self._table.missed_results(self._acts_for)

    def mark_result_seen(self, deal_code: str) -> None:
        if self._acts_for is not None:
            self._table.mark_result_seen(self._acts_for, deal_code)

    def leave(self) -> None:
        self._table.leave(self)


class Spectator(Chair):
    """An onlooker who is none of the party: no chat, and no hidden card even after the game."""

    def __init__(self, table: Requests) -> None:
        super().__init__(table, None)

    def send(self, update: Update) -> None:
        if update.cause != Cause.CHAT:
            public = replace(update, chat=(), deal_code=None, unsaved_because=None)
            super().send(replace(public, spectating=True))

    def finished_game(self) -> None:
        return None
