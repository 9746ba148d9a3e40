"""A game cut into decisions: the moves from one revealed card to the next, or to the discard."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spite_tui.play.client import FinishedGame
from spite_tui.rules.events import Discarded, Ended, Event, Resigned, reveals_to
from spite_tui.rules.reducer import Step, events_of
from spite_tui.rules.view import View, view


class Decision(NamedTuple):
    at: int  # actions made before it
    end: int  # and with it
    view: View  # what its player saw
    events: tuple[Event, ...]

    @property
    def seat(self) -> int:
        return self.view.to_move

    def is_unaided(self, game: FinishedGame) -> bool:
        """Whether it was made with no hint, and never taken back."""
        if self.seat not in game.setup.people:
            return True
        return (game.hinted | game.undone).isdisjoint(range(self.at, self.end))


def decisions(steps: Sequence[Step]) -> Iterator[Decision]:
    """Each that was carried through. One that any seat's resigning cuts short is not."""
    at = 0
    for end, step in enumerate(steps[1:], 1):
        state = steps[at].state
        if isinstance(step.events[0], Resigned):
            at = end
        elif any(_ends_decision(state.to_move, event) for event in step.events):
            happened = tuple(events_of(steps[at + 1 : end + 1]))
            yield Decision(at, end, view(state, state.to_move), happened)
            at = end


def _ends_decision(seat: int, event: Event) -> bool:
    return isinstance(event, Discarded | Ended) or reveals_to(seat, event)
