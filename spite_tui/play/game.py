"""A game being played: who may see what, what may be taken back, and saving before showing."""

from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise

from spite_tui.play.history import advance, events_of, history
from spite_tui.play.record import Match, Record
from spite_tui.play.store import MovedElsewhereError, Store, StoreError
from spite_tui.rules.actions import Action
from spite_tui.rules.events import Event, reveals_to
from spite_tui.rules.legality import Refusal, Why
from spite_tui.rules.reducer import Step, reduce
from spite_tui.rules.state import State
from spite_tui.rules.view import View, view
from spite_tui.words.news import news, turn_news


class Obstacle(Enum):
    """Why undo or redo did nothing."""

    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    GAME_OVER = auto()
    BEHIND_CURTAIN = auto()
    CARD_REVEALED = auto()
    HAND_SEEN = auto()
    MAKES_PRACTICE = auto()


class Game:
    """Whatever changes the record raises MovedElsewhereError if another terminal got there first.

    The game has by then caught up with that terminal, and the change was not made.
    """

    def __init__(self, record: Record, store: Store | None = None, dealt: State | None = None) -> None:
        self._store, self._dealt = store, dealt
        self.unsaved_because: str | None = None
        self._at_keyboard: int | None = None
        self._open(record)
        if record.id is None:
            try:
                self._commit(record, self._steps)
            except MovedElsewhereError:
                # Another terminal has already dealt this game of the match, so that is the one to play.
                return

    def _open(self, record: Record) -> None:
        self.record = record
        self._steps = history(record, self._dealt)
        self._undone: list[tuple[Action, ...]] = []
        self.drop_curtain()

    @property
    def _state(self) -> State:
        return self._steps[-1].state

    @property
    def view(self) -> View:
        """What the person at the keyboard may see."""
        return view(self._state, self._at_keyboard)

    @property
    def bots_view(self) -> View:
        return view(self._state, self.record.setup.bot_seat)

    @property
    def events(self) -> list[Event]:
        return list(events_of(self._steps))

    @property
    def latest(self) -> tuple[Event, ...]:
        return self._steps[-1].events

    @property
    def match(self) -> Match | None:
        return self.record.match and self.record.match.after(self._state.outcome)

    @property
    def behind_curtain(self) -> bool:
        return self._at_keyboard is None and self._state.outcome is None

    @property
    def bot_to_move(self) -> bool:
        return self._state.outcome is None and self.record.setup.human == 1 - self._state.to_move

    @property
    def news(self) -> str:
        voice, state = self.record.setup.voice, self._state
        if len(self._steps) == 1 or state.outcome or self._steps[-2].state.turn == state.turn:
            return news(self.latest, self.view, voice)
        steps = pairwise(self._steps[:1] + self._steps)
        last_turn = events_of(step for before, step in steps if before.state.turn == state.turn - 1)
        return turn_news(list(last_turn), self.view, voice)

    def act(self, action: Action) -> Refusal | None:
        """An action by the person at the keyboard."""
        if self._at_keyboard is None:
            return Refusal(Why.GAME_OVER if self._state.outcome else Why.NOT_YOUR_TURN)
        step = reduce(self._state, self._at_keyboard, action)
        if isinstance(step, Refusal):
            return step
        self._extend((action,), [step])
        self._undone.clear()
        return None

    def bot_acts(self, action: Action) -> None:
        assert self.bot_to_move
        self._extend((action,), [advance(self._state, action)])
        self._undone.clear()

    def lift_curtain(self) -> None:
        if self.behind_curtain:
            self._at_keyboard, self._discard_unseen = self._state.to_move, False

    def drop_curtain(self) -> None:
        """As on resuming: nobody knows who has been at the keyboard."""
        self._at_keyboard, self._discard_unseen = self.record.setup.human, False

    def note_hint(self) -> None:
        self._commit(replace(self.record, hints=self.record.hints + 1), self._steps)

    def undo(self, *, as_practice: bool = False) -> Obstacle | None:
        """Take back the last move of a person, with any that the bot made after it."""
        human, actions = self.record.setup.human, self.record.actions
        kept = next((at for at in reversed(range(len(actions))) if human in (None, self._steps[at].state.to_move)), -1)
        if self._state.outcome:
            return Obstacle.GAME_OVER
        if kept < 0:
            return Obstacle.NOTHING_TO_UNDO
        mover = self._steps[kept].state.to_move
        shown = kept < len(actions) - 1 or any(reveals_to(mover, event) for event in self.latest)
        if human is None and (obstacle := self._hot_seat_obstacle(mover, shown)):
            return obstacle
        if shown and not (as_practice or self.record.practice):
            return Obstacle.MAKES_PRACTICE
        record = replace(self.record, actions=actions[:kept], practice=self.record.practice or shown)
        self._commit(record, self._steps[: kept + 1])
        self._undone.append(actions[kept:])
        self._discard_unseen = False
        return None

    def _hot_seat_obstacle(self, mover: int, shown: bool) -> Obstacle | None:
        if mover != self._state.to_move:
            return None if self._discard_unseen else Obstacle.HAND_SEEN
        if self.behind_curtain:
            return Obstacle.BEHIND_CURTAIN
        return Obstacle.CARD_REVEALED if shown else None

    def redo(self) -> Obstacle | None:
        if not self._undone:
            return Obstacle.NOTHING_TO_REDO
        if self.behind_curtain:
            return Obstacle.BEHIND_CURTAIN
        steps = self._steps[-1:]
        for action in self._undone[-1]:
            steps.append(advance(steps[-1].state, action))
        self._extend(self._undone[-1], steps[1:])
        self._undone.pop()
        return None

    def catch_up(self) -> None:
        if self.unsaved_because:
            self._commit(self.record, self._steps)

    def _extend(self, actions: tuple[Action, ...], steps: list[Step]) -> None:
        self._commit(replace(self.record, actions=self.record.actions + actions), self._steps + steps)
        if self.record.setup.human is None and not self.view.may_move:
            self._at_keyboard, self._discard_unseen = None, True

    def _commit(self, record: Record, steps: list[Step]) -> None:
        self.unsaved_because = None
        try:
            if self._store:
                record = self._store.save(record, view(steps[-1].state, None))
        except StoreError as error:
            self.unsaved_because = str(error)
        except MovedElsewhereError as moved:
            self._open(moved.current)
            raise
        self.record, self._steps = record, steps
