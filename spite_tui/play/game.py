"""One game: its actions run through the reducer, how far they can be undone, and saving it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from spite_tui.play.client import FinishedGame, Obstacle
from spite_tui.play.record import Record
from spite_tui.play.seats import Setup
from spite_tui.play.store import MovedElsewhereError, Store, StoreError
from spite_tui.rules.actions import Action
from spite_tui.rules.deal import deal, opening
from spite_tui.rules.events import Resigned, reveals_to
from spite_tui.rules.legality import Refusal
from spite_tui.rules.notation import format_action
from spite_tui.rules.reducer import Step, events_of, reduce
from spite_tui.rules.state import State
from spite_tui.rules.view import view
from spite_tui.words.refusals import why_not


class IllegalRecordError(ValueError):
    """An action that the rules do not allow. The message names the turn."""

    def __init__(self, state: State, action: Action, refusal: Refusal) -> None:
        super().__init__(
            f"turn {state.turn}, {format_action(action)!r}, is illegal. {why_not(refusal)}"
        )
        self.why = refusal.why


def advance(state: State, action: Action) -> Step:
    step = reduce(state, state.actor(action), action)
    if isinstance(step, Refusal):
        raise IllegalRecordError(state, action, step)
    return step


def history(record: Record, dealt: State | None = None) -> list[Step]:
    """The deal, then one step for each action."""
    dealt = dealt or deal(record.deal_code, record.setup.rules, len(record.setup.seats))
    steps = [Step(dealt, (opening(dealt),))]
    for action in record.actions:
        steps.append(advance(steps[-1].state, action))
    return steps


def finished(record: Record, steps: Sequence[Step] = ()) -> FinishedGame | None:
    """The game with its cards open, if it has ended. Pass its `steps` if they are at hand."""
    steps = tuple(steps or history(record))
    outcome = steps[-1].state.outcome
    # Release 1.0 noted only how many hints were given, so any decision may have had one.
    hinted = frozenset(range(len(steps))) if record.hints and not record.hinted else record.hinted
    return outcome and FinishedGame(
        setup=record.setup,
        actions=record.actions,
        steps=steps,
        outcome=outcome,
        hinted=hinted,
        undone=record.undone,
        id=record.id,
    )


class Undo(NamedTuple):
    kept: int  # actions
    makes_practice: bool


def undo_for(seat: int, setup: Setup, steps: Sequence[Step]) -> Undo | Obstacle:
    """Back to just before the seat's last action."""
    state = steps[-1].state
    kept = next((at for at in reversed(range(len(steps) - 1)) if steps[at + 1].actor == seat), None)
    if state.outcome:
        return Obstacle.GAME_OVER
    if state.players[seat].resigned:
        return Obstacle.RESIGNED
    if kept is None:
        return Obstacle.NOTHING_TO_UNDO
    answered = kept < len(steps) - 2
    revealed = any(reveals_to(seat, event) for event in steps[kept + 1].events)
    if setup.solo is not None and not setup.hosted:
        return Undo(kept, answered or revealed)
    if any(isinstance(event, Resigned) for event in events_of(steps[kept + 2 :])):
        return Obstacle.SOMEONE_RESIGNED
    # With no curtain in between, the next person has seen what they drew.
    if answered or (setup.hosted and state.to_move != seat and state.to_move in setup.people):
        return Obstacle.TURN_PASSED
    return Obstacle.CARD_REVEALED if revealed else Undo(kept, makes_practice=False)


class Game:
    """A record, and the steps that it leads to.

    Every change raises MovedElsewhereError if another terminal got there first. The game has by
    then caught up with that terminal, and the change was not made. It is not saved ahead of the
    game that it comes `after`, so that ids follow the order of play.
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
