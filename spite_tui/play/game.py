"""One game's record and history, saved before either changes."""

from contextlib import suppress
from dataclasses import replace

from spite_tui.play.history import history
from spite_tui.play.record import Record
from spite_tui.play.store import MovedElsewhereError, Store, StoreError
from spite_tui.rules.actions import Action
from spite_tui.rules.reducer import Step
from spite_tui.rules.state import State
from spite_tui.rules.view import view


class Game:
    """Every change raises MovedElsewhereError if another terminal got there first.

    The game has by then caught up with that terminal, and the change was not made.
    """

    def __init__(
        self, record: Record, store: Store | None = None, dealt: State | None = None
    ) -> None:
        self._store = store
        self.record, self.steps = record, history(record, dealt)
        self.unsaved_because: str | None = None
        if record.id is None:
            # If another terminal has already dealt this game of the match, that is the one to play.
            with suppress(MovedElsewhereError):
                self.commit(record)

    @property
    def state(self) -> State:
        return self.steps[-1].state

    def extend(self, actions: tuple[Action, ...], steps: list[Step]) -> None:
        self.commit(replace(self.record, actions=self.record.actions + actions), steps)

    def commit(self, record: Record, new_steps: list[Step] | None = None) -> None:
        """Save the record and make it the game's. If saving fails, play goes on and `unsaved_because` says why."""
        steps = (self.steps + (new_steps or []))[: len(record.actions) + 1]
        self.unsaved_because = None
        try:
            if self._store:
                record = self._store.save(record, view(steps[-1].state, None))
        except StoreError as error:
            self.unsaved_because = str(error)
        except MovedElsewhereError as moved:
            self.record, self.steps = moved.current, history(moved.current)
            raise
        self.record, self.steps = record, steps
