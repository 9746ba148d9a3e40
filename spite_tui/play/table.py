"""The table: it owns the game, plays the bots' turns, and tells each seat what that seat may know."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from threading import Event

from spite_tui.bots.levels import choose
from spite_tui.play.chair import Chair
from spite_tui.play.client import LONGEST_CHAT, Client, Objection, Obstacle, Problem
from spite_tui.play.exercise import Exercise
from spite_tui.play.finished import FinishedGame
from spite_tui.play.game import Game
from spite_tui.play.history import advance, finished
from spite_tui.play.hot_seat import HotSeat
from spite_tui.play.record import Record, daily_code
from spite_tui.play.store import MovedElsewhereError, Store
from spite_tui.play.thinking import in_background
from spite_tui.play.undo import undo_for
from spite_tui.play.updates import Brief, Cause, ChatLine, Update
from spite_tui.rules.actions import Action, Move, Resign
from spite_tui.rules.legality import Refusal, Why
from spite_tui.rules.reducer import events_of, reduce
from spite_tui.rules.state import State
from spite_tui.rules.view import View, view
from spite_tui.words.names import printable

RETRY_SAVING = 3.0
_CHAT_KEPT = 50
# The true cause names a file of the host's.
_UNSAVED_TO_GUESTS = "the host's machine cannot write it just now"


class Table:
    """Nothing happens between requests unless `run` is running.

    `grace` is the seconds for which a bot lets the discard before its turn be taken back. `dealt` is a
    position to start from in place of the record's deal.
    """

    def __init__(
        self,
        record: Record,
        store: Store | None = None,
        *,
        grace: float = 0.0,
        dealt: State | None = None,
        exercise: Exercise | None = None,
    ) -> None:
        self.grace = grace
        self._store, self._exercise = store, exercise
        self._chairs: dict[int | None, Chair] = {}
        self._chat: deque[ChatLine] = deque(maxlen=_CHAT_KEPT)
        self._unsaved_earlier: list[Game] = []
        self.revision = 0
        self._changed = asyncio.Event()
        self._open(record, exercise.start if exercise else dealt)

    def _open(self, record: Record, dealt: State | None = None) -> None:
        self._game = Game(record, self._store, dealt)
        self._daily = record.deal_code == daily_code()
        self._redoable: list[tuple[Action, ...]] = []
        self._ready: set[int] = set()
        self._resigning: set[int] = set()
        self._in_grace: int | None = None

    @property
    def record(self) -> Record:
        return self._game.record

    @property
    def unsaved_because(self) -> str | None:
        return next(
            filter(None, (game.unsaved_because for game in (self._game, *self._unsaved_earlier))),
            None,
        )

    @property
    def public_view(self) -> View:
        return view(self._game.state, None)

    # For the table's owner

    def sit(self, seat: int | None) -> Client:
        """A client for that seat, or for an onlooker. The seat's earlier client stops working."""
        chair = self._chairs[seat] = Chair(self, seat)
        self._resigning -= {seat}
        for other, their_chair in self._chairs.items():
            their_chair.send(self._update(other, Cause.OPENED if other == seat else Cause.STATUS))
        return chair

    def sit_at_keyboard(self) -> Client:
        """One client for all who play at this machine: behind a curtain, if there are several."""
        seats = self.record.setup.at_keyboard
        return (
            HotSeat({seat: self.sit(seat) for seat in seats})
            if len(seats) > 1
            else self.sit(next(iter(seats), None))
        )

    def resign(self, seat: int) -> None:
        """Resign for a seat when its turn next comes, unless it sits down again first."""
        self._resigning.add(seat)
        self._changed.set()

    def retry_save(self) -> None:
        if self.unsaved_because:
            self._change(self._save_again, Cause.STATUS)

    def _save_again(self) -> None:
        for game in self._unsaved_earlier:
            with suppress(MovedElsewhereError):
                game.commit(game.record)
        self._unsaved_earlier = [game for game in self._unsaved_earlier if game.unsaved_because]
        self._game.commit(self.record)

    async def run(self) -> None:
        """Play the bots' turns as they come, and keep trying to save an unsaved game, until cancelled."""
        try:
            while True:
                await self.play_bots()
                if not await self._until_changed(RETRY_SAVING if self.unsaved_because else None):
                    self.retry_save()
        finally:
            self.retry_save()

    async def play_bots(self) -> None:
        """Until a person is to move, or the game is over."""
        while not self._over:
            revision, seat = self.revision, self._game.state.to_move
            level = self.record.setup.seats[seat].bot
            action: Action = Resign()
            if level:
                thought = in_background(partial(self._think, level, view(self._game.state, seat)))
                action, _ = await asyncio.gather(thought, self._grace())
            elif seat not in self._resigning:
                return
            if revision == self.revision:
                self.act(seat, action)

    def _think(self, level: str, seen: View, cancel: Event) -> Move:
        return self._exercise.reply(seen) if self._exercise else choose(level, seen, cancel)

    async def _grace(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.grace):
                while self._in_grace is not None:
                    await self._until_changed(None)

    async def _until_changed(self, seconds: float | None) -> bool:
        self._changed.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()
        return self._changed.is_set()

    # For a seat, by way of its chair. `Client` describes each request.

    def seats(self, chair: Client) -> bool:
        return chair in self._chairs.values()

    def finished_game(self) -> FinishedGame | None:
        return None if self._exercise else finished(self.record, self._game.steps)

    def act(self, seat: int, action: Action) -> Problem | None:
        step = Refusal(Why.GAME_OVER) if self._over else reduce(self._game.state, seat, action)
        if isinstance(step, Refusal):
            return step
        by_person = seat in self.record.setup.people
        if (
            by_person
            and self._exercise
            and (objection := self._exercise.objection(self._game.steps, action))
        ):
            return Objection(objection)
        self._redoable.clear()
        self._in_grace = seat if by_person and isinstance(action, Move) else None
        return self._change(partial(self._game.extend, (action,), [step]), Cause.MOVED)

    def undo(self, seat: int, *, as_practice: bool) -> Obstacle | None:
        record = self.record
        undo = undo_for(seat, record.setup, self._game.steps)
        if isinstance(undo, Obstacle):
            return undo
        if undo.makes_practice and not (as_practice or record.practice):
            return Obstacle.MAKES_PRACTICE
        self._redoable.append(record.actions[undo.kept :])
        self._in_grace = None
        earlier = replace(
            record.taken_back_to(undo.kept), practice=record.practice or undo.makes_practice
        )
        return self._change(partial(self._game.commit, earlier), Cause.UNDONE)

    def redo(self, seat: int) -> Obstacle | None:
        if not self._redoable or seat != self._game.state.to_move:
            return Obstacle.NOTHING_TO_REDO
        actions, steps = self._redoable.pop(), self._game.steps[-1:]
        for action in actions:
            steps.append(advance(steps[-1].state, action))
        self._in_grace = seat if len(actions) == 1 else None
        return self._change(partial(self._game.extend, actions, steps[1:]), Cause.REDONE)

    def note_hint(self) -> Obstacle | None:
        if not self.record.setup.hints_allowed:
            return Obstacle.NO_HINTS
        return self._change(partial(self._game.commit, self.record.with_hint()), Cause.STATUS)

    def hurry(self, seat: int) -> None:
        if self._in_grace == seat:
            self._in_grace = None
            self._changed.set()

    def next_game(self, seat: int) -> None:
        if self._game.state.outcome and not self._exercise:
            self._ready.add(seat)
            self._deal_if_all_are_ready()

    def _deal_if_all_are_ready(self) -> None:
        outcome = self._game.state.outcome
        if outcome and self._ready and self._present <= self._ready:
            self._unsaved_earlier += [self._game] if self._game.unsaved_because else []
            self._open(self.record.rematch(outcome))
            self._tell(Cause.OPENED)
        else:
            self._tell(Cause.STATUS)

    def say(self, seat: int, text: str) -> None:
        if line := printable(" ".join(text[:LONGEST_CHAT].split())):
            self._chat.append(ChatLine(seat, line))
            self._tell(Cause.CHAT)

    def leave(self, seat: int | None) -> None:
        del self._chairs[seat]
        self._ready -= {seat}
        self._deal_if_all_are_ready()

    # Telling the seats

    def _change(self, change: Callable[[], None], cause: Cause) -> Obstacle | None:
        """Make a change to the game, which saves it, and only then tell the seats."""
        try:
            change()
        except MovedElsewhereError:
            self._redoable.clear()
            self._in_grace = None
            self._tell(Cause.MOVED_ELSEWHERE)
            return Obstacle.MOVED_ELSEWHERE
        self._tell(cause)
        return None

    def _tell(self, cause: Cause) -> None:
        self.revision += cause not in (Cause.STATUS, Cause.CHAT)
        for seat, chair in self._chairs.items():
            chair.send(self._update(seat, cause))
        self._changed.set()

    def _update(self, seat: int | None, cause: Cause) -> Update:
        record, steps, state = self.record, self._game.steps, self._game.state
        is_guest = seat is not None and record.setup.seats[seat].guest
        return Update(
            cause=cause,
            revision=self.revision,
            view=view(state, seat),
            events=steps[-1].events,
            log=tuple(events_of(steps)),
            setup=record.setup,
            match=record.match and replace(record.match.after(state.outcome), key=""),
            practice=record.practice,
            daily=self._daily,
            deal_chosen=record.deal_chosen,
            unsaved_because=self.unsaved_because
            and (_UNSAVED_TO_GUESTS if is_guest else self.unsaved_because),
            present=self._present,
            ready=frozenset(self._ready),
            chat=tuple(self._chat),
            brief=self._brief,
            deal_code=record.deal_code if state.outcome and not self._exercise else None,
        )

    @property
    def _present(self) -> frozenset[int]:
        return frozenset(seat for seat in self._chairs if seat is not None)

    @property
    def _brief(self) -> Brief | None:
        return self._exercise.brief(self._game.steps) if self._exercise else None

    @property
    def _over(self) -> bool:
        brief = self._brief
        return self._game.state.outcome is not None or (
            brief is not None and brief.solved is not None
        )
