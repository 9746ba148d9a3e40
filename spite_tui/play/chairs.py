"""The table's Clients: one seat's chair, and several of them behind a curtain."""

import asyncio
from collections import deque
from collections.abc import Mapping
from typing import Protocol

from msgspec.structs import replace

from spite_tui.play.client import Cause, Client, FinishedGame, Obstacle, Problem, Result, Update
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
    """One seat's `Client`. `seat` is None for an onlooker."""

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


class HotSeat:
    """A Client that shows a hand only from the lifting of its curtain to the end of that turn."""

    def __init__(self, clients: Mapping[int, Client]) -> None:
        self._clients = clients
        self._any = next(iter(clients.values()))
        self._shown: int | None = None
        # Whose discard can still be taken back, because no hand has been shown since.
        self._discarder: int | None = None
        self._latest = {seat: client.take_updates()[-1] for seat, client in clients.items()}
        self._untaken = [replace(self._on_show(), cause=Cause.OPENED)]

    def _on_show(self) -> Update:
        if self._shown is not None:
            return self._latest[self._shown]
        update = next(iter(self._latest.values()))
        may_undo = self._discarder is not None and self._latest[self._discarder].may_undo
        hidden = replace(update, view=update.view._replace(seat=None, hand=()), may_undo=may_undo)
        if update.view.to_move in self._clients and not update.over:
            return replace(hidden, curtain_for=update.view.to_move)
        return hidden

    def _catch_up(self) -> None:
        # The table sends every seat the same run of updates.
        for updates in zip(
            *(client.take_updates() for client in self._clients.values()), strict=True
        ):
            self._latest = dict(zip(self._clients, updates, strict=True))
            if updates[0].cause in (Cause.OPENED, Cause.MOVED_ELSEWHERE):
                self._shown = None
                self._discarder = None
            elif self._shown is not None and not self._latest[self._shown].may_move:
                has_resigned = updates[0].view.players[self._shown].resigned
                self._discarder = None if has_resigned else self._shown
                self._shown = None
            self._untaken.append(self._on_show())

    def take_updates(self) -> list[Update]:
        self._catch_up()
        updates = self._untaken
        self._untaken = []
        return updates

    async def wait(self) -> None:
        if not self._untaken:
            await self._any.wait()

    def lift_curtain(self) -> None:
        self._catch_up()
        if (seat := self._on_show().curtain_for) is not None:
            self._shown = seat
            self._discarder = None
            self._untaken.append(replace(self._on_show(), cause=Cause.STATUS))

    @property
    def _at_keyboard(self) -> Client | None:
        self._catch_up()
        return None if self._shown is None else self._clients[self._shown]

    def act(self, action: Action, revision: int) -> Problem | None:
        if client := self._at_keyboard:
            return client.act(action, revision)
        return Obstacle.BEHIND_CURTAIN

    def resign(self, revision: int) -> Problem | None:
        if client := self._at_keyboard:
            return client.resign(revision)
        return Obstacle.BEHIND_CURTAIN

    def undo(self, *, as_practice: bool = False) -> Obstacle | None:
        if client := self._at_keyboard:
            return client.undo(as_practice=as_practice)
        if self._discarder is None:
            return Obstacle.GAME_OVER if self._on_show().over else Obstacle.BEHIND_CURTAIN
        discarder = self._clients[self._discarder]
        self._discarder = None
        return discarder.undo()

    def redo(self) -> Obstacle | None:
        if client := self._at_keyboard:
            return client.redo()
        return Obstacle.BEHIND_CURTAIN

    def note_hint(self, revision: int) -> Obstacle | None:
        if client := self._at_keyboard:
            return client.note_hint(revision)
        return Obstacle.BEHIND_CURTAIN

    def say(self, text: str) -> None:
        (self._at_keyboard or self._any).say(text)

    def finished_game(self) -> FinishedGame | None:
        return self._any.finished_game()

    def missed_results(self) -> list[Result]:
        return self._any.missed_results()

    # What one of them does, all of them do.

    def hurry(self) -> None:
        for client in self._clients.values():
            client.hurry()

    def next_game(self) -> None:
        for client in self._clients.values():
            client.next_game()

    def withdraw_request(self) -> None:
        for client in self._clients.values():
            client.withdraw_request()

    def mark_chat_read(self, number: int) -> None:
        for client in self._clients.values():
            client.mark_chat_read(number)

    def mark_result_seen(self, deal_code: str) -> None:
        for client in self._clients.values():
            client.mark_result_seen(deal_code)

    def leave(self) -> None:
        for client in self._clients.values():
            client.leave()
