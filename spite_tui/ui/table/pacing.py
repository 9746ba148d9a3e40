"""When to show each update: a seat's own at once, and other players' moves card by card."""

from collections import deque
from collections.abc import Iterable

from spite_tui.play.client import Cause, Update

_MOST_WAITING = 300


class Pacer:
    def __init__(self) -> None:
        self._waiting: deque[Update] = deque(maxlen=_MOST_WAITING)
        self.due = 0.0  # when the card on show has been seen
        self.skipping = False

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    def add(self, updates: Iterable[Update]) -> None:
        self._waiting.extend(updates)

    def next(self, shown: Update, now: float, *, watched: bool) -> Update | None:
        """The update to show after `shown`, if it is time.

        Another's move waits while the table is not `watched`, and so does a new deal.
        """
        if not self._waiting or self._must_wait(shown, now, watched=watched):
            return None
        update = self._waiting.popleft()
        if update.over or update.view.to_move in update.setup.people:
            self.skipping = False
        return update

    def _must_wait(self, shown: Update, now: float, *, watched: bool) -> bool:
        cause = self._waiting[0].cause
        if cause == Cause.OPENED:
            return not watched
        if cause != Cause.MOVED or shown.may_move:
            return False
        nobody_left = all(shown.view.players[seat].resigned for seat in shown.setup.people)
        is_time = self.skipping or nobody_left or now >= self.due
        return not (watched and is_time)
