"""The curtain: several people's clients at one keyboard, of which at most one is shown."""

from collections.abc import Mapping
from dataclasses import replace

from spite_tui.play.client import Client, Obstacle, Problem, Result
from spite_tui.play.finished import FinishedGame
from spite_tui.play.updates import Cause, Update
from spite_tui.rules.actions import Action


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
        hidden = replace(update, view=update.view._replace(seat=None, hand=()))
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
                self._discarder = self._shown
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
