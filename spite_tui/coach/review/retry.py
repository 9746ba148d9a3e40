"""A mistake tried again: an exercise that starts just before it."""

from threading import Event

from msgspec.structs import replace

from spite_tui.coach.review.findings import Misplay
from spite_tui.coach.trial import TASK, Trial, Tried, literal
from spite_tui.play.client import Brief, Client, FinishedGame
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, Setup
from spite_tui.play.table import Table


class Retry(Trial):
    def __init__(self, game: FinishedGame, misplay: Misplay, cancel: Event | None = None) -> None:
        start = game.steps[misplay.at].state
        super().__init__(start, _for_one_person(game.setup, misplay.seat), cancel)
        self._misplay = misplay

    def sit(self) -> Client:
        """The mover's seat at a table of its own, where nothing is saved."""
        return Table(Record(self.setup, practice=True), exercise=self).sit(self._misplay.seat)

    def question(self) -> Brief:
        misplay = self._misplay
        asked = f"That {misplay.loss.effect}. Find a better plan, {TASK}."
        return Brief(f"Turn {misplay.turn} again", f"In the game: {misplay.played.text}", asked)

    def verdict(self, tried: Tried) -> Brief:
        """Any plan that is no mistake solves it."""
        misplay = self._misplay
        point = self.question().point
        if tried.loss.is_mistake:
            return Brief("Not yet", point, self.refusal(tried), solved=False)
        if tried.loss.cards == 0:
            verdict = "That is the best plan."
        elif tried.loss.is_negligible:
            verdict = f"That is about as good as the coach's plan: {misplay.better.text}"
        else:
            verdict = f"That will do, though the coach prefers this: {misplay.better.text}"
        said = f"{verdict} Of your plan in the game, the review says: {misplay.why}"
        return Brief("Found it", point, literal(said), solved=True)


def _for_one_person(setup: Setup, mover: int) -> Setup:
    """No guest is waited for, and the player takes the mover's seat even if that was a bot's."""
    seats = [seat._replace(guest=False) for seat in setup.seats]
    seats[mover] = Seat(setup.names[mover])
    return replace(setup, seats=tuple(seats), hints_allowed=True)
