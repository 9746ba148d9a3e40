"""Telling a key that is held down from one that is pressed again.

A terminal that speaks the keyboard protocol says which it is. For any other there is only the
rhythm: a held key pauses once, and then repeats more quickly for as long as it is down. Its first
repeat looks like a second press, so that has to wait for what follows.
"""

from collections import deque
from enum import Enum, auto
from math import inf

from textual import events

from spite_tui.ui.terminal.keys import ReportedKey

# The seconds before a keyboard's first repeat. The longest is Windows's, with room for a link.
_SHORTEST_DELAY = 0.11
_USUAL_DELAY = 0.2
_LONGEST_DELAY = 1.1
# The seconds between later repeats. Only a keyboard with the usual delay or more is ever slow.
_QUICK_REPEAT = 0.11
_SLOW_REPEAT = 0.3
# Keys closer than this came in one read, which says nothing about how they were typed.
_ONE_READ = 0.004
# Repeats are those that come at this share of the delay or less, or that go on for this many.
_QUICKENING = 0.7
_MOST_PRESSES = 5


class Stroke(Enum):
    PRESS = auto()
    REPEAT = auto()
    UNKNOWN = auto()


class Holding:
    """Follows the run of one key. Keys that may be repeats wait in `waiting`."""

    def __init__(self) -> None:
        self.waiting: deque[events.Key] = deque()
        self.repeats = 0  # how often the key has come again so far
        self._key: str | None = None
        self._last_at = -inf
        self._delay = inf  # before the first of the waiting keys
        self._too_quick = 0  # keys in a row at a pace that no finger keeps up
        self._was_held = False

    @property
    def patience(self) -> float:
        """The seconds after the last waiting key within which a repeat would come."""
        return _SLOW_REPEAT if self._delay >= _USUAL_DELAY else _QUICK_REPEAT

    def continues(self, event: events.Event) -> bool:
        """Whether an event comes in time to be a repeat of the waiting keys."""
        is_same = isinstance(event, events.Key) and event.key == self._key
        return is_same and event.time - self._last_at <= self.patience

    def let_go(self) -> None:
        self._key = None

    def note(self, event: events.Key, *, may_wait: bool) -> Stroke:
        """Say what a key is. One that is not known joins `waiting` if it may, or is a press."""
        gap = event.time - self._last_at
        self._last_at = event.time
        # A link can stall for any time while a key is held.
        if event.key == self._key and (gap < _LONGEST_DELAY or self._was_held):
            self.repeats += 1
        else:
            self._key = event.key
            self.repeats = 0
            self._too_quick = 0
            self._was_held = False
        if isinstance(event, ReportedKey):
            stroke = Stroke.REPEAT if event.is_repeat else Stroke.PRESS
        elif self.repeats:
            stroke = self._by_rhythm(event, gap, may_wait=may_wait)
        else:
            stroke = Stroke.PRESS
        if stroke == Stroke.REPEAT:
            self.waiting.clear()
        self._was_held = stroke == Stroke.REPEAT or (self._was_held and bool(self.waiting))
        return stroke

    def next_press(self) -> events.Key:
        """Take the first of the waiting keys, once no repeat has followed them."""
        self._was_held = False
        return self.waiting.popleft()

    def _by_rhythm(self, event: events.Key, gap: float, *, may_wait: bool) -> Stroke:
        if gap > _SHORTEST_DELAY:
            self._too_quick = 0
        elif gap > _ONE_READ:
            self._too_quick += 1
        if self._too_quick >= _MOST_PRESSES or (self._was_held and gap <= _SLOW_REPEAT):
            return Stroke.REPEAT
        if not self.waiting:
            if gap <= _SHORTEST_DELAY or not may_wait:
                return Stroke.PRESS
            self._delay = gap
        self.waiting.append(event)
        return Stroke.REPEAT if self._waiting_keys_are_repeats() else Stroke.UNKNOWN

    def _waiting_keys_are_repeats(self) -> bool:
        gaps = len(self.waiting) - 1
        span = self.waiting[-1].time - self.waiting[0].time
        if gaps < 2 or span <= 2 * _ONE_READ:
            return False
        return span / gaps <= _QUICKENING * self._delay or len(self.waiting) >= _MOST_PRESSES
