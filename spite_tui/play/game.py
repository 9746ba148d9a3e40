"""One game's record and history, saved before either changes."""

from collections.abc import Sequence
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
    It is not saved ahead of the game that it comes `after`, so that ids follow the order of play.
    """

    def __init__(
        self,
        record: Record,
        store: Store | None = None,
        dealt: State | None = None,
        after: "Game | None" = None,
    ) -> None:
        self._store = store
        self._after = after if after and after.unsaved_because else None
        self.record = record
        self.steps = history(record, dealt)
        self.unsaved_because: str | None = None
        if record.id is None:
            # If another terminal has already dealt this game of the match, that is the one to play.
            with suppress(MovedElsewhereError):
                self.commit(record)

    @property
    def state(self) -> State:
        return self.steps[-1].state

    def extend(self, actions: tuple[Action, ...], steps: Sequence[Step]) -> None:
        self.commit(replace(self.record, actions=self.record.actions + actions), steps)

    def commit(self, record: Record, new_steps: Sequence[Step] = ()) -> None:
        """Save the record and make it the game's. If saving fails, `unsaved_because` says why."""
        steps = [*self.steps, *new_steps][: len(record.actions) + 1]
        self.unsaved_because = None
        try:
            record = self._saved(record, steps[-1].state)
        except StoreError as error:
            self.unsaved_because = str(error)
        except MovedElsewhereError as moved:
            self.record = moved.current
            self.steps = history(moved.current)
            raise
        self.record = record
        self.steps = steps

    def save_again(self) -> None:
        if self.unsaved_because:
            self.commit(self.record)

    def _saved(self, record: Record, state: State) -> Record:
        if self._store is None:
            return record
        if self._after:
            with suppress(MovedElsewhereError):
                self._after.save_again()
            if self._after.unsaved_because:
                raise StoreError(self._after.unsaved_because)
            self._after = None
        return self._store.save(record, view(state, None))
