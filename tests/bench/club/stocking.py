"""Filling a club's file with members and games, as the club would save them but all at once."""

import time
from functools import cache
from random import Random

from msgspec.structs import replace

from spite_tui.play.game import advance
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.actions import Payoff
from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.view import view
from spite_tui.server.club.home import club_file
from spite_tui.server.club.limits import USUAL_DAYS
from spite_tui.server.codes import new_code
from spite_tui.server.invitations import new_series_id
from spite_tui.storage.club.members import Roll
from spite_tui.storage.club.shared_games import SharedGames, Terms
from spite_tui.storage.database import Database
from tests.support.playouts import mover_view


def quick_move(state, random):
    """The payoff card, or any other play, or else any discard."""
    moves = legal_moves(mover_view(state))
    plays = [move for move in moves if not move.is_discard]
    from_payoff = [move for move in plays if isinstance(move.source, Payoff)]
    return random.choice(from_payoff or plays or moves)


@cache
def played(code, seats, moves):
    """That many moves of a standard game, or all of it, and how the table then stands."""
    random = Random(code)
    state = deal(code, STANDARD, seats)
    actions = []
    while not state.outcome and len(actions) != moves:
        actions.append(quick_move(state, random))
        state = advance(state, actions[-1]).state
    return tuple(actions), view(state, None)


class Stock:
    """Within `with`, which is one transaction."""

    def __init__(self):
        self.database = Database(club_file())
        self.codes = {}
        self._games = 0

    def __enter__(self):
        self._transaction = self.database.writing()
        self.connection = self._transaction.__enter__()
        return self

    def __exit__(self, *failure):
        self.connection.execute("UPDATE club_tables SET untold = 0")
        return self._transaction.__exit__(*failure)

    def member(self):
        code = new_code()
        member = Roll(self.database).add(self.connection, f"Member {len(self.codes) + 1}", code)
        self.codes[member] = code
        return member

    def game(self, members, code, *, moves=None, bots=()):
        seats = (*(Seat(member.name, guest=True) for member in members), *map(Seat.of_bot, bots))
        actions, table = played(code, len(seats), moves)
        self._games += 1
        terms = Terms(
            series_id=new_series_id(),
            members={seat: member.id for seat, member in enumerate(members)},
            days=USUAL_DAYS,
            dealer=members[0].id,
        )
        record = Record(Setup(seats, STANDARD, hints_allowed=False), code, actions)
        record = replace(record, id=self._games, series_id=terms.series_id)
        SharedGames(self.database, terms, time.time).write(self.connection, record, table)
        return record
