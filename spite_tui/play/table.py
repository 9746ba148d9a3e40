"""The table: it owns the game, plays the bots' turns, and tells each seat what it may know."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from msgspec.structs import replace

from spite_tui.play.chairs import Chair, HotSeat, Spectator
from spite_tui.play.client import (
    LONGEST_CHAT,
    Brief,
    Cause,
    Client,
    FinishedGame,
    Objection,
    Obstacle,
    Problem,
    Result,
    Update,
    explain,
)
from spite_tui.play.game import Game, advance, finished, undo_for
from spite_tui.play.ledger import Ledger
from spite_tui.play.players import (
    Exercise,
    ExercisePlayer,
    LevelPlayer,
    Player,
    PlayerError,
    Players,
    RunEngine,
    outside_players,
)
from spite_tui.play.record import Record, day_of
from spite_tui.play.series import Series
from spite_tui.play.store import MovedElsewhereError, Store
from spite_tui.rules.actions import Action, Move, Resign
from spite_tui.rules.legality import Refusal, Why, resignation
from spite_tui.rules.reducer import Step, events_of, reduce
from spite_tui.rules.state import State
from spite_tui.rules.view import View, view
from spite_tui.words.names import printable

RETRY_SAVING = 3.0
# The true cause names a file of the host's.
_UNSAVED_TO_GUESTS = "the host's machine cannot write it just now"
_FAILURE_TO_GUESTS = "The host has been told why."


class Table:
    """Holds one game after another for the same seats.

    Nothing happens between requests unless `run` is running. `grace` is the seconds for which a bot
    lets the discard before its turn be taken back. `dealt` is a position to start from in place of
    the record's deal. With no `run_engine`, an engine's turn only pauses the game.
    """

    def __init__(
        self,
        record: Record,
        store: Store | None = None,
        *,
        grace: float = 0.0,
        dealt: State | None = None,
        exercise: Exercise | None = None,
        players: Players = LevelPlayer,
        run_engine: RunEngine | None = None,
        today: Callable[[], date] = date.today,
    ) -> None:
        self.grace = grace
        self.revision = 0
        self._exercise = exercise
        self._briefed: tuple[Step, Brief] | None = None
        self._players = players
        self._engines = outside_players(record, run_engine)
        self._today = today
        self._closed_because: str | None = None
        self._chairs: list[Chair] = []
        self._changed = asyncio.Event()
        self._ledger = Ledger(record, store, exercise.start if exercise else dealt)
        self._begin_game()

    def _begin_game(self) -> None:
        self.dealt_at = self.revision
        self._daily = day_of(self.record.deal_code) == self._today()
        self._redoable: list[tuple[Action, ...]] = []
        self._in_grace: int | None = None
        self._paused_because: str | None = None

    @property
    def _game(self) -> Game:
        return self._ledger.game

    @property
    def series(self) -> Series:
        return self._ledger.series

    @property
    def record(self) -> Record:
        return self._game.record

    @property
    def unsaved_because(self) -> str | None:
        return self._ledger.unsaved_because

    @property
    def paused_because(self) -> str | None:
        return self._pause_in_words(to_guest=False)

    @property
    def unsaved_ids(self) -> set[int]:
        """The stored games that are further on here than in the store."""
        return self._ledger.unsaved_ids

    @property
    def public_view(self) -> View:
        return view(self._game.state, None)

    # For the table's owner

    def sit(self, seat: int | None) -> Client:
        """A client for that seat, whose earlier client stops working, or for one more onlooker."""
        if seat is not None:
            self._chairs = [chair for chair in self._chairs if chair.seat != seat]
            if self._is_to_be_resigned(seat):
                self._ledger.keep(self.series.noting(seat, resigning_in=None))
        return self._admit(Chair(self, seat))

    def watch(self) -> Client:
        """A client for one more spectator."""
        return self._admit(Spectator(self))

    def _admit(self, newcomer: Chair) -> Client:
        self._chairs.append(newcomer)
        for chair in self._chairs:
            cause = Cause.OPENED if chair is newcomer else Cause.STATUS
            chair.send(self._update(chair.seat, cause))
        return newcomer

    def sit_at_keyboard(self) -> Client:
        """One client for all who play at this machine: behind a curtain, if there are several."""
        seats = self.record.setup.at_keyboard
        if len(seats) > 1:
            return HotSeat({seat: self.sit(seat) for seat in seats})
        return self.sit(next(iter(seats), None))

    def resign_when_due(self, seat: int) -> None:
        """Resign for a seat when its turn next comes, unless it sits down again first."""
        self._ledger.keep(self.series.noting(seat, resigning_in=self.record.deal_code))
        self._changed.set()

    def _is_to_be_resigned(self, seat: int) -> bool:
        is_in_play = not self._game.state.players[seat].resigned
        return is_in_play and seat in self.series.resigning_in(self.record.deal_code)

    def deal_next_game(self) -> bool:
        """Go on, whoever has asked. Returns whether it could, which needs a finished game."""
        outcome = self._game.state.outcome
        if outcome is None or self._exercise:
            return False
        self._ledger.deal(self.record.rematch(outcome))
        self.revision += 1
        self._begin_game()
        self._tell(Cause.OPENED)
        return True

    def close(self, because: str) -> None:
        """Tell everyone why the table has closed. Their clients stop working."""
        self._closed_because = because
        self._tell(Cause.STATUS)
        self._chairs = []

    def retry_save(self) -> None:
        if self.unsaved_because:
            self._change(self._ledger.save_again, Cause.STATUS)

    async def run(self) -> None:
        """Play the bots' turns as they come, and keep trying to save, until cancelled."""
        try:
            while True:
                await self.play_bots()
                patience = RETRY_SAVING if self.unsaved_because else None
                if not await self._until_changed(patience):
                    self.retry_save()
        finally:
            self.stop_engines()
            self.retry_save()

    def stop_engines(self) -> None:
        for engine in self._engines.values():
            engine.close()

    async def play_bots(self) -> None:
        """Until a person is to move, a bot has failed, or the game is over."""
        while not (self._over or self._paused_because):
            seat = self._game.state.to_move
            if bot := self.record.setup.seats[seat].bot:
                await self._move_for(seat, self._player(seat, bot))
            elif self._is_to_be_resigned(seat):
                self.act(seat, Resign())
            else:
                return

    def _player(self, seat: int, bot: str) -> Player:
        if self._exercise:
            return ExercisePlayer(self._exercise)
        return self._engines.get(seat) or self._players(bot)

    async def _move_for(self, seat: int, player: Player) -> None:
        """One move. It is dropped if the table has changed meanwhile, as an undo changes it."""
        revision = self.revision
        failure = None
        try:
            choice = player.choose(view(self._game.state, seat))
            move, _ = await asyncio.gather(choice, self._wait_out_grace())
            if revision == self.revision and isinstance(refusal := self.act(seat, move), Refusal):
                failure = f"Its move was refused. {explain(refusal)}"
        except PlayerError as error:
            failure = str(error)
        if failure and revision == self.revision:
            self._paused_because = failure
            self._tell(Cause.STATUS)

    async def _wait_out_grace(self) -> None:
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

    def is_connected(self, chair: Client) -> bool:
        return chair in self._chairs

    def finished_game(self) -> FinishedGame | None:
        if self._exercise:
            return None
        return finished(self.record, self._game.steps)

    def act(self, seat: int, action: Action) -> Problem | None:
        if self._over:
            return Refusal(Why.GAME_OVER)
        step = reduce(self._game.state, seat, action)
        if isinstance(step, Refusal):
            return step
        by_person = seat in self.record.setup.people
        if by_person and self._exercise:
            objection = self._exercise.objection(self._game.steps, action)
            if objection:
                return Objection(objection)
        self._redoable.clear()
        self._in_grace = seat if by_person and isinstance(action, Move) else None
        return self._change(partial(self._game.extend, (action,), [step]), Cause.MOVED)

    def resign_now(self, seat: int) -> Problem | None:
        """Resign for a seat at once, whoever's turn it is."""
        return self.act(seat, resignation(view(self._game.state, seat)))

    def undo(self, seat: int, *, as_practice: bool) -> Obstacle | None:
        record = self.record
        undo = undo_for(seat, record.setup, self._game.steps)
        if isinstance(undo, Obstacle):
            return undo
        if undo.makes_practice and not (as_practice or record.practice):
            return Obstacle.MAKES_PRACTICE
        self._redoable.append(record.actions[undo.kept :])
        self._in_grace = None
        practice = record.practice or undo.makes_practice
        earlier = replace(record.taken_back_to(undo.kept), practice=practice)
        return self._change(partial(self._game.commit, earlier), Cause.UNDONE)

    def redo(self, seat: int) -> Obstacle | None:
        if not self._redoable or seat != self._game.state.to_move:
            return Obstacle.NOTHING_TO_REDO
        actions = self._redoable.pop()
        steps = self._game.steps[-1:]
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
        if self._paused_because:
            self._paused_because = None
            self._tell(Cause.STATUS)

    def next_game(self, seat: int) -> None:
        if self._game.state.outcome is None or self._exercise:
            return
        deal_code = self.record.deal_code
        series = self.series.with_result_seen(seat, deal_code)
        if series.ready_after(deal_code) | {seat} >= set(self.record.setup.people):
            self._ledger.keep(series)
            self.deal_next_game()
        else:
            self._keep(series.noting(seat, ready_after=deal_code))

    def withdraw_request(self, seat: int) -> None:
        self._keep(self.series.noting(seat, ready_after=None))

    def say(self, seat: int, text: str) -> None:
        if line := printable(" ".join(text[:LONGEST_CHAT].split())):
            self._keep(self.series.with_line(seat, line), Cause.CHAT)

    def mark_chat_read(self, seat: int, number: int) -> None:
        if number > self.series.notes(seat).chat_read:
            self._keep(self.series.noting(seat, chat_read=number))

    def missed_results(self, seat: int) -> list[Result]:
        results = []
        for game in self._ledger.missed_games(seat):
            ended = finished(game.record, game.steps)
            assert ended
            results.append(Result(self._update_of(game, seat, Cause.STATUS), ended))
        return results

    def mark_result_seen(self, seat: int, deal_code: str) -> None:
        self._keep(self.series.with_result_seen(seat, deal_code))

    def leave(self, chair: Client) -> None:
        if self.is_connected(chair):
            self._chairs = [other for other in self._chairs if other is not chair]
            self._tell(Cause.STATUS)

    # Telling the seats

    def _keep(self, series: Series, cause: Cause = Cause.STATUS) -> None:
        if series is not self.series:
            self._ledger.keep(series)
            self._tell(cause)

    def _change(self, change: Callable[[], None], cause: Cause) -> Obstacle | None:
        """Make a change to the game, which saves it, and only then tell the seats."""
        obstacle = None
        try:
            change()
        except MovedElsewhereError:
            self._redoable.clear()
            self._in_grace = None
            cause = Cause.MOVED_ELSEWHERE
            obstacle = Obstacle.MOVED_ELSEWHERE
        if cause != Cause.STATUS:
            self.revision += 1
            self._paused_because = None
        self._tell(cause)
        return obstacle

    def _tell(self, cause: Cause) -> None:
        for chair in self._chairs:
            chair.send(self._update(chair.seat, cause))
        self._changed.set()

    def _update(self, seat: int | None, cause: Cause) -> Update:
        """The game under way, and all that goes on around it."""
        unsaved_because = self.unsaved_because
        is_guest = seat not in (None, *self.record.setup.at_keyboard)
        if unsaved_because and is_guest:
            unsaved_because = _UNSAVED_TO_GUESTS
        update = replace(
            self._update_of(self._game, seat, cause),
            daily=self._daily,
            unsaved_because=unsaved_because,
            paused_because=self._pause_in_words(to_guest=is_guest),
            closed_because=self._closed_because,
            present=frozenset(chair.seat for chair in self._chairs if chair.seat is not None),
            ready=self.series.ready_after(self.record.deal_code),
            chat=self.series.chat,
            brief=self._brief,
        )
        if seat is None:
            return update
        return replace(
            update,
            may_undo=not isinstance(undo_for(seat, update.setup, self._game.steps), Obstacle),
            unread=self.series.unread_by(seat),
            missed_results=len(self._ledger.missed_games(seat)),
            result_unseen=update.deal_code in self.series.notes(seat).unseen_results,
        )

    def _pause_in_words(self, *, to_guest: bool) -> str | None:
        """What an engine says may name the host's files."""
        if not self._paused_because:
            return None
        seat = self._game.state.to_move
        cause = _FAILURE_TO_GUESTS if to_guest and seat in self._engines else self._paused_because
        return f"The game is paused, as {self.record.setup.names[seat]} cannot move. {cause}"

    def _update_of(self, game: Game, seat: int | None, cause: Cause) -> Update:
        record = game.record
        outcome = game.state.outcome
        away = self.series.resigning_in(record.deal_code)
        return Update(
            cause=cause,
            revision=self.revision,
            view=view(game.state, seat),
            events=game.steps[-1].events,
            log=tuple(events_of(game.steps)),
            setup=record.setup,
            match=record.match and replace(record.match.after(outcome), key=""),
            practice=record.practice,
            resigned_away=frozenset(seat for seat in away if game.state.players[seat].resigned),
            deal_chosen=record.deal_chosen,
            deal_code=record.deal_code if outcome and not self._exercise else None,
        )

    @property
    def _brief(self) -> Brief | None:
        """Judging a position takes a search, so an exercise is asked once for each."""
        if not self._exercise:
            return None
        steps = self._game.steps
        if self._briefed is None or self._briefed[0] is not steps[-1]:
            self._briefed = (steps[-1], self._exercise.brief(steps))
        return self._briefed[1]

    @property
    def _over(self) -> bool:
        brief = self._brief
        has_verdict = brief is not None and brief.solved is not None
        return has_verdict or self._game.state.outcome is not None
