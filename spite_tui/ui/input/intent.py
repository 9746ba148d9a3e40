"""The gate that input passes. It tells what the player meant from what was merely sent.

Input acts on the screen that the player saw. Whenever something new comes up, the gate is told of
the boundary, and input that began before it does not get across.
"""

from enum import Enum, auto
from math import inf
from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region

from spite_tui.ui.input.holding import Holding, Stroke
from spite_tui.ui.terminal.keys import ReportedKey


class Boundary(NamedTuple):
    """What is kept out when something new comes up. The numbers are seconds."""

    first_repeat: float  # of the key pressed last
    later_repeats: float
    reaction: float = 0.0  # any input at all, counted from when the new screen was shown
    # The input that brought it up stays out, at any delay, until some other comes.
    bars_click: bool = False
    bars_key: bool = False


# A turn begins, or a result comes up: the player cannot have known what it would show.
SURPRISE = Boundary(first_repeat=0.7, later_repeats=0.7, reaction=0.2)
# No key needs barring here, since the one that lifts a curtain never brings one down.
CURTAIN = SURPRISE._replace(bars_click=True)
# The player brought it up, so another key may follow at once.
QUESTION = Boundary(first_repeat=0.7, later_repeats=0.3)
# A question whose yes cannot be taken back.
GRAVE = QUESTION._replace(bars_click=True, bars_key=True)
# The next move of a hint, which is there for the same key again.
STEP = Boundary(first_repeat=0.1, later_repeats=0.1)
# A menu. Only the rest of a double click is kept out.
PAGE = Boundary(first_repeat=0.0, later_repeats=0.0)

# Keys this close are one burst. One that began too early is kept out for a little longer.
_BURST_GAP = 0.35
_BURST_OVERRUN = 0.25
_DOUBLE_PRESS = 0.3
_DOUBLE_CLICK = 0.7
_FOCUSING_CLICK = 0.15
# The rows and columns by which a finger misses the place that it tapped before.
_WOBBLE = (1, 2, 1, 2)

# The group of workers whose result the next key is meant for, and waits for.
HOLDS_INPUT = "holds input"

Press = events.Key | events.MouseDown


class Intent(Enum):
    MEANT = auto()
    IN_DOUBT = auto()  # until it shows whether the key is held down


class Stray(Enum):
    """Why a press does not count, in the words that the player is told."""

    TOO_EARLY = "Too early: press it again."
    HELD = "A held key counts once."
    DOUBLED = "Too quick: pause, then press."
    BARRED = "A second press does nothing."
    FOCUSING = "That click woke the window."


def is_within_reach(click: Offset | None, region: Region) -> bool:
    """Whether a repeat of the click could fall in the region."""
    return click is not None and region.grow(_WOBBLE).contains_point(click)


def is_same_place(click: Offset | None, other: Offset) -> bool:
    return is_within_reach(click, Region(*other, 1, 1))


def _now() -> float:
    """The time on the clock that events are stamped with, which differs between systems."""
    return events.Event().time


class Gate:
    def __init__(self) -> None:
        # The seconds that a frame may take to reach the player, for which `shown` is waited for.
        self.lag = 0.0
        # In a browser every first tap comes with a focus report, and is meant all the same.
        self.focusing_click_counts = False
        self.unshown = 0  # surprises since the player last had the screen as it stands
        self.last_click: Offset | None = None
        self.holding = Holding()
        self._last: str | Offset | None = None
        self._last_at = -inf
        self._last_was_harmless = False
        self._opener: str | Offset | None = None  # the press before the latest boundary
        self._barred: str | Offset | None = None
        self._boundary: Boundary | None = None  # until a fresh press gets across it
        self._focused_at = -inf
        self._blind_until = -inf

    def cross(self, boundary: Boundary) -> None:
        """Note that something new is about to be shown."""
        self._boundary = max(boundary, self._boundary or boundary)
        self._opener = self._last
        if boundary.reaction:
            self.unshown += 1
            self._blind_until = _now() + boundary.reaction + self.lag
        if boundary.bars_key or (boundary.bars_click and isinstance(self._last, Offset)):
            self._barred = self._last

    def shown(self) -> None:
        """Note that the latest frame has reached the player."""
        if self.unshown and self._boundary:
            self._blind_until = _now() + self._boundary.reaction
        self.unshown = 0

    def focused(self, time: float) -> None:
        """Note that the window was brought forward, perhaps by a click that is no move."""
        if not self.focusing_click_counts:
            self._focused_at = time

    def may_be_left_over(self, key: events.Key) -> bool:
        """Whether the key brought up what is on the screen, and no other has come since."""
        return key.key == self._opener

    def judge(self, event: Press, *, harmless: bool = False) -> Intent | Stray:
        """Say whether a press was meant. A harmless key always is."""
        if isinstance(event, events.Key):
            verdict = self._judge_key(event, harmless=harmless)
            self._last = event.key
        else:
            verdict = self._judge_click(event)
            self._last = event.screen_offset
            self.last_click = event.screen_offset
        if self._last != self._opener:
            self._opener = None
        self._last_at = event.time
        self._last_was_harmless = harmless
        return verdict

    def judge_again(self, key: events.Key) -> Intent | Stray:
        """Judge a key that was in doubt and proved a press. The screen may have changed since."""
        if key.key == self._barred:
            return Stray.BARRED
        if self._boundary and self._boundary > STEP:
            return Stray.TOO_EARLY
        return Intent.MEANT

    def _judge_click(self, event: events.MouseDown) -> Intent | Stray:
        self.holding.let_go()
        if isinstance(self._barred, Offset) and is_same_place(self._barred, event.screen_offset):
            return Stray.BARRED
        if self._is_too_early(event):
            return Stray.TOO_EARLY
        if self._is_double_click(event):
            return Stray.DOUBLED
        self._pass_boundary()
        if event.time - self._focused_at <= _FOCUSING_CLICK:
            return Stray.FOCUSING
        return Intent.MEANT

    def _pass_boundary(self) -> None:
        self._boundary = None
        self._barred = None

    def _is_double_click(self, event: events.MouseDown) -> bool:
        if self._boundary is None or not isinstance(self._last, Offset):
            return False
        longest = STEP.first_repeat if self._boundary == STEP else _DOUBLE_CLICK
        in_place = self._last.y == event.screen_y and is_same_place(self._last, event.screen_offset)
        return in_place and event.time - self._last_at < longest

    def _judge_key(self, event: events.Key, *, harmless: bool) -> Intent | Stray:
        carried = self._carried_over(event)
        stroke = self.holding.note(event, may_wait=not (harmless or carried))
        if not carried and (harmless or stroke != Stroke.REPEAT):
            self._pass_boundary()
        if harmless:
            return Intent.MEANT
        if stroke == Stroke.REPEAT:
            return Stray.HELD
        if stroke == Stroke.UNKNOWN:
            return Intent.IN_DOUBT
        return carried or Intent.MEANT

    def _carried_over(self, event: events.Key) -> Stray | None:
        """Why a key belongs to what was on the screen before, if it does."""
        if event.key == self._barred:
            return Stray.BARRED
        if self._boundary is None:
            return None
        if self._is_too_early(event):
            return Stray.TOO_EARLY
        longest = self._boundary.first_repeat
        if isinstance(event, ReportedKey):
            longest = min(longest, _DOUBLE_PRESS)
        elif self.holding.repeats:
            longest = self._boundary.later_repeats
        if event.key == self._last and event.time - self._last_at < longest:
            return Stray.DOUBLED
        return None

    def _is_too_early(self, event: Press) -> bool:
        if self._boundary is None or not self._boundary.reaction:
            return False
        in_burst = event.time - self._last_at < _BURST_GAP and not self._last_was_harmless
        return event.time < self._blind_until + (_BURST_OVERRUN if in_burst else 0)
