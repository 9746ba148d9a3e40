"""From presses and releases to selections: clicks, double clicks and drags."""

from spite_tui.rules.actions import Center, Side
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.selection import Origin, Question, Selection, Spot

DOUBLE_CLICK = 0.5


class Pointer:
    """A click lifts at once, so the same press can go on to be a drag or half a double click."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.held: Origin | None = None
        # A side stack clicked to take a discard, unless a second click says to play its top card.
        self.undecided: Side | None = None
        self._puts_back = False
        self._last_spot: Spot | None = None
        self._last_time = 0.0

    def press(self, selection: Selection, spot: Spot | None, time: float) -> Selection:
        is_double = spot == self._last_spot and time - self._last_time < DOUBLE_CLICK
        was_undecided = self.undecided is not None
        self.forget()
        if spot is None:
            return selection.put_back()
        if spot == selection.target and selection.question == Question.ARE_YOU_SURE:
            return selection
        if isinstance(spot, Center):
            return selection.point_at(spot)
        if is_double and (selection.question is None or was_undecided):
            return selection.play(spot)
        if isinstance(spot, Side) and isinstance(selection.lifted, Slot):
            if not (selection.centers(spot) and spot in selection.targets):
                return selection.point_at(spot)
            self.undecided = spot
            self._remember(spot, time)
            return selection.aim(spot)
        self.held = spot
        self._remember(spot, time)
        if spot == selection.lifted:
            self._puts_back = True
            return selection
        return selection.point_at(spot)

    def _remember(self, spot: Spot, time: float) -> None:
        self._last_spot = spot
        self._last_time = time

    def decide(self, selection: Selection) -> Selection:
        """Make the discard that was waiting, since no second click came."""
        side = self.undecided
        self.forget()
        if side and selection.target == side:
            return selection.point_at(side)
        return selection

    def drag(self, selection: Selection, spot: Spot | None) -> Selection:
        if self.held and selection.lifted and spot != self.held:
            return selection.aim(spot)
        return selection

    def release(self, selection: Selection, spot: Spot | None) -> Selection:
        held = self.held
        self.held = None
        if held is None or (spot == held and not self._puts_back):
            return selection
        if spot == held:
            return selection.put_back()
        # A drag is not the first half of a double click.
        self.forget()
        if isinstance(spot, Center | Side):
            return selection.drop(held, spot)
        return selection.put_back()
