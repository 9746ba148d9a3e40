"""The gate that input passes: it tells what the player meant from what a hand or a terminal merely sent.

Input acts on the screen that the player saw. Whenever something new comes up, the gate is told of the boundary,
and input that began before it does not get across.
"""

from math import inf
from typing import NamedTuple

from textual import events
from textual.geometry import Offset


class Boundary(NamedTuple):
    """Seconds within which input still belongs to what was on the screen before."""

    first_repeat: float  # of the key pressed last
    later_repeats: float
    reaction: float = 0.0  # any input at all, counted from when the new screen was shown
    burst: float = 0.0  # any input, counted from the one before it


# A turn begins, a curtain falls, a result comes up: the player cannot have known what it would show.
SURPRISE = Boundary(first_repeat=0.7, later_repeats=0.7, reaction=0.2, burst=0.35)
# The player brought it up, so another key may follow at once.
QUESTION = Boundary(first_repeat=0.7, later_repeats=0.3)
# The next move of a hint, which is there for the same key again.
STEP = Boundary(first_repeat=0.1, later_repeats=0.1)
# A menu. Only the rest of a double click is kept out.
PAGE = Boundary(first_repeat=0.0, later_repeats=0.0)

# A held key repeats after a delay of up to _REPEAT_DELAY, and then more often than every REPEAT_GAP.
_REPEAT_DELAY, REPEAT_GAP = 0.7, 0.11
_LET_GO = 0.3
# Keys closer than this came in one read, which says nothing about how they were typed.
_ONE_READ = 0.004
_SAME_CLICK, _FOCUS_CLICK = 0.7, 0.15

# The group of workers whose result the next key is meant for, and waits for.
HOLDS_INPUT = "holds input"

Press = events.Key | events.MouseDown


def _now() -> float:
    """On the clock that events are stamped with, which differs between systems."""
    return events.Event().time


class Gate:
    """`lag` is the seconds that a frame may take to reach the player, for which `shown` is waited for."""

    def __init__(self, lag: float = 0.0) -> None:
        self.lag = lag
        # In a browser every first tap comes with a focus report, and is meant all the same.
        self.focusing_click_counts = False
        self._last: str | Offset | None = None
        self._last_at = self._focused_at = self._blind_until = -inf
        self._repeats = 0
        self._boundary: Boundary | None = None  # until a fresh press gets across it
        self.unshown = 0  # surprises since the player last had the screen as it stands
        self._key_is_held = False
        self._doubtful: list[events.Key] = []

    def cross(self, boundary: Boundary) -> None:
        """Something new is about to be shown."""
        self._boundary = max(boundary, self._boundary or boundary)
        if boundary.reaction:
            self.unshown, self._blind_until = (
                self.unshown + 1,
                _now() + boundary.reaction + self.lag,
            )
        self._doubtful.clear()

    def shown(self) -> None:
        """The latest frame has reached the player."""
        if self.unshown and self._boundary:
            self._blind_until = _now() + self._boundary.reaction
        self.unshown = 0

    def focused(self, time: float) -> None:
        """The window was brought forward, perhaps by a click that is no move."""
        if not self.focusing_click_counts:
            self._focused_at = time

    @property
    def in_doubt(self) -> bool:
        """Whether a key waits to show if it is held down. Call `settle` when REPEAT_GAP passes with no other."""
        return bool(self._doubtful)

    def settle(self) -> events.Key | None:
        """The next of the waiting keys, which were pressed after all."""
        return self._doubtful.pop(0) if self._doubtful else None

    def repeats(self, event: events.Event) -> bool:
        return isinstance(event, events.Key) and event.key == self._last

    def judge(self, event: Press, *, harmless: bool = False) -> bool | None:
        """Whether the press was meant, or None while that is in doubt. A harmless key always counts."""
        gap, again = event.time - self._last_at, self._is_again(event)
        self._last, self._last_at = (
            event.key if isinstance(event, events.Key) else event.screen_offset,
            event.time,
        )
        self._repeats = self._repeats + 1 if again and gap < _REPEAT_DELAY else 0
        self._key_is_held &= again and gap < _LET_GO
        carried = self._is_carried_over(event, gap, again=again)
        if not carried:
            self._boundary = None
        if isinstance(event, events.MouseDown):
            return not carried and event.time - self._focused_at > _FOCUS_CLICK
        if harmless or carried or self._key_is_held:
            return harmless
        return self._watch_for_holding(event, gap)

    def _is_again(self, event: Press) -> bool:
        if isinstance(event, events.Key):
            return event.key == self._last
        moved = event.screen_offset - self._last if isinstance(self._last, Offset) else None
        return moved is not None and abs(moved.x) <= 2 and moved.y == 0

    def _is_carried_over(self, event: Press, gap: float, *, again: bool) -> bool:
        boundary = self._boundary
        if boundary is None:
            return False
        if (boundary.reaction and event.time < self._blind_until) or gap < boundary.burst:
            return True
        if isinstance(event, events.MouseDown):
            return again and gap < (_SAME_CLICK if boundary != STEP else STEP.first_repeat)
        return again and gap < (
            boundary.first_repeat if self._repeats == 1 else boundary.later_repeats
        )

    def _watch_for_holding(self, event: events.Key, gap: float) -> bool | None:
        """A held key's first repeat looks like a second press. Only the two that follow it tell them apart."""
        if not self._repeats or not (self._doubtful or gap > REPEAT_GAP):
            return True
        self._doubtful.append(event)
        times = [key.time for key in self._doubtful[-3:]]
        if len(times) == 3 and times[-1] - times[0] > 2 * _ONE_READ:
            self._doubtful.clear()
            self._key_is_held = True
            return False
        return None
