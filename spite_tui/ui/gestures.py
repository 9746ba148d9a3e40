"""From raw input to what the player meant: keys, clicks, drags, and the bounces that mean nothing."""

from time import monotonic

from textual.events import MouseDown
from textual.geometry import NULL_OFFSET, Offset

from spite_tui.rules.actions import Center, Payoff, Side
from spite_tui.ui.selection import Grid, Origin, Question, Selection, Spot
from spite_tui.words.commands import RANK_COMMANDS, SIDE_COMMANDS

DOUBLE_CLICK = 0.5
# Seconds within which the same input again is a bounce, and no new decision.
ECHO = 0.45
# Seconds for which a curtain or a result that has just come up ignores the keys that would send it away.
TYPED_AHEAD, KEY_REPEAT_DELAY = 0.35, 0.7


_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def keyed(selection: Selection, command: str, grid: Grid) -> Selection:
    if command in _ARROWS:
        return selection.arrow(grid, *_ARROWS[command])
    if command in RANK_COMMANDS:
        return selection.rank_key(RANK_COMMANDS.index(command) + 1)
    if command in (*SIDE_COMMANDS, "payoff"):
        return selection.pile_key(Payoff() if command == "payoff" else Side(SIDE_COMMANDS.index(command)))
    if command in ("enter", "space"):
        return selection.enter()
    return selection.discard_key() if command == "discard" else selection.put_back()


class Guard:
    """Keeps input meant for one moment of the game from acting on the next."""

    _last: object = None
    _turn_ended: float = 0.0
    _up_until: float = 0.0

    def turn_ended(self) -> None:
        self._turn_ended = monotonic()

    def echoes(self, given: object) -> bool:
        """The key or click that ended a turn, given again at once, must not begin the next."""
        if given == self._last and given != "space" and monotonic() - self._turn_ended < ECHO:
            return True
        self._last, self._turn_ended = given, 0.0
        return False

    def rise(self) -> None:
        self._up_until = monotonic() + (KEY_REPEAT_DELAY if self._last == "space" else TYPED_AHEAD)

    def lets_through(self) -> bool:
        now = monotonic()
        if now >= self._up_until:
            return True
        # A held key repeats faster than this, and so keeps the guard up.
        self._up_until = max(self._up_until, now + TYPED_AHEAD / 4)
        return False


class Clicks:
    _meant: object = None
    _last: tuple[Offset, float] = (NULL_OFFSET, 0.0)

    def spills_over(self, page: object, thing: object, press: MouseDown) -> bool:
        """Whether this is the rest of a double click, whose first half put something else under the pointer."""
        (place, time), self._last = self._last, (press.screen_offset, press.time)
        if place == press.screen_offset and press.time - time < ECHO and self._meant != (id(page), thing):
            return True
        self._meant = id(page), thing
        return False


class Pointer:
    """A click lifts at once, so the same press can go on to be a drag or half of a double click."""

    _held: Origin | None = None
    _puts_back: bool = False
    _last: tuple[Spot | None, float] = (None, 0.0)

    def forget(self) -> None:
        self._held, self._last = None, (None, 0.0)

    def press(self, selection: Selection, spot: Spot | None, time: float) -> Selection:
        last_spot, last_time = self._last
        self.forget()
        if spot is None:
            return selection.put_back()
        if spot == selection.target and selection.question == Question.ARE_YOU_SURE:
            return selection
        if isinstance(spot, Center) or (isinstance(spot, Side) and selection.lifted not in (None, spot)):
            return selection.point_at(spot)
        if spot == last_spot and time - last_time < DOUBLE_CLICK and selection.question is None:
            return selection.play(spot)
        self._held, self._puts_back, self._last = spot, spot == selection.lifted, (spot, time)
        return selection if self._puts_back else selection.point_at(spot)

    def drag(self, selection: Selection, spot: Spot | None) -> Selection:
        return selection.aim(spot) if self._held and selection.lifted and spot != self._held else selection

    def release(self, selection: Selection, spot: Spot | None) -> Selection:
        held, self._held = self._held, None
        if held is None or (spot == held and not self._puts_back):
            return selection
        if isinstance(spot, Center | Side) and spot != held:
            self.forget()
            return selection.drop(held, spot)
        return selection.put_back()
