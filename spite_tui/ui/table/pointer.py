"""From presses and releases to selections: clicks, double clicks and drags."""

from spite_tui.rules.actions import Center, Side
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.selection import Origin, Question, Selection, Spot

DOUBLE_CLICK = 0.5


class Pointer:
    """A click lifts at once, so the same press can go on to be a drag or half of a double click."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.held: Origin | None = None
        # A side stack that was clicked to take a discard, unless a second click says to play its top card.
        self.undecided: Side | None = None
        self._puts_back = False
        self._last: tuple[Spot | None, float] = None, 0.0

    def press(self, selection: Selection, spot: Spot | None, time: float) -> Selection:
        last_spot, last_time = self._last
        twice, undecided = spot == last_spot and time - last_time < DOUBLE_CLICK, self.undecided
        self.forget()
        if spot is None:
            return selection.put_back()
        if spot == selection.target and selection.question == Question.ARE_YOU_SURE:
            return selection
        if isinstance(spot, Center):
            return selection.point_at(spot)
        if twice and (selection.question is None or undecided):
            return selection.play(spot)
        if isinstance(spot, Side) and isinstance(selection.lifted, Slot):
            if not (selection.centers(spot) and spot in selection.targets):
                return selection.point_at(spot)
            self.undecided, self._last = spot, (spot, time)
            return selection.aim(spot)
        self.held, self._puts_back, self._last = spot, spot == selection.lifted, (spot, time)
        return selection if self._puts_back else selection.point_at(spot)

    def decide(self, selection: Selection) -> Selection:
        """No second click came."""
        side = self.undecided
        self.forget()
        return selection.point_at(side) if side and selection.target == side else selection

    def drag(self, selection: Selection, spot: Spot | None) -> Selection:
        return (
            selection.aim(spot)
            if self.held and selection.lifted and spot != self.held
            else selection
        )

    def release(self, selection: Selection, spot: Spot | None) -> Selection:
        held, self.held = self.held, None
        if held is None or (spot == held and not self._puts_back):
            return selection
        if spot == held:
            return selection.put_back()
        # A drag is not the first half of a double click.
        self.forget()
        return (
            selection.drop(held, spot) if isinstance(spot, Center | Side) else selection.put_back()
        )
