"""How far an undo goes back, and when it may not."""

from collections.abc import Sequence
from typing import NamedTuple

from spite_tui.play.client import Obstacle
from spite_tui.play.seats import Setup
from spite_tui.rules.events import Resigned, reveals_to
from spite_tui.rules.reducer import Step, events_of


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
