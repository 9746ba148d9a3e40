"""A game's actions, run through the reducer."""

from collections.abc import Sequence

from spite_tui.play.finished import FinishedGame
from spite_tui.play.record import Record
from spite_tui.rules.actions import Action
from spite_tui.rules.deal import deal, opening
from spite_tui.rules.legality import Refusal
from spite_tui.rules.notation import format_action
from spite_tui.rules.reducer import Step, reduce
from spite_tui.rules.state import State
from spite_tui.words.refusals import why_not


class IllegalRecordError(ValueError):
    """Actions that the rules do not allow. The message names the turn."""


def advance(state: State, action: Action) -> Step:
    step = reduce(state, state.actor(action), action)
    if isinstance(step, Refusal):
        raise IllegalRecordError(
            f"turn {state.turn}, {format_action(action)!r}, is illegal. {why_not(step)}"
        )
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
