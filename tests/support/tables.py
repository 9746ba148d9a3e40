"""Tables with no screen."""

from dataclasses import dataclass

from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, Setup
from spite_tui.play.table import Table
from spite_tui.rules.house_rules import STANDARD
from tests.support.positions import action, position


def seated(*who, rules=STANDARD, hints_allowed=True):
    """A name in lower case is a bot's level, and one that starts with @ is a guest."""
    seats = (
        Seat.of_bot(name) if name.islower() else Seat(name.lstrip("@"), guest=name[0] == "@")
        for name in who
    )
    return Setup(tuple(seats), rules, hints_allowed)


def table_at(drawing, *who, hints_allowed=True, grace=0.0, match=None, **rules):
    """An unsaved table at a position drawn as text."""
    state = position(drawing, **rules)
    setup = seated(*who or ("Ann", "casual"), rules=state.rules, hints_allowed=hints_allowed)
    return Table(Record(setup, state.deal_code, match=match), grace=grace, dealt=state)


@dataclass
class Player:
    """Keeps up with a client, and acts on its latest update."""

    client: object
    seen: list = None

    @property
    def now(self):
        self.seen = (self.seen or []) + self.client.take_updates()
        return self.seen[-1]

    def attempt(self, move):
        return self.client.act(action(move) if isinstance(move, str) else move, self.now.revision)

    def make(self, *moves):
        for move in moves:
            self.client.lift_curtain()
            assert self.attempt(move) is None
        return self
