"""The homes that features are timed in, each as a player's own and as a club member's."""

from datetime import date, timedelta
from functools import cache
from itertools import count
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from spite_tui.bots.roster import LEVELS
from spite_tui.play.game import advance, history
from spite_tui.play.record import Record, daily_code
from spite_tui.play.seats import Setup
from spite_tui.rules.actions import Payoff
from spite_tui.rules.cards import Card
from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.view import view
from spite_tui.storage.club.members import Roll
from spite_tui.storage.database import Database
from spite_tui.storage.folders import database_file, settings_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import save_settings
from tests.bench.club.stocking import Stock, played
from tests.bench.speed import is_plain_flight
from tests.support.playouts import bot_game, last_state, mover_view
from tests.support.seeing import direct_keys

MANY_GAMES = 10_000
DAYS_PLAYED = 1000
DIFFERENT_DEALS = 25
TIMES_LONGER = 10
SETTINGS = {"speed": "instant"}


class Home(NamedTuple):
    """Earlier games, then a finished one to look back at, then the same one to go on with."""

    earlier: int
    finished: Record
    under_way: Record
    key: str  # it plays a card in the game that is under way

    @classmethod
    def around(cls, game, *, earlier=0):
        """The game under way stops where one key last plays a card from the player's hand."""
        steps = history(game)
        for at in reversed(range(len(game.actions))):
            seen = mover_view(steps[at].state)
            move = game.actions[at]
            from_hand = isinstance(move.source, Card) and not move.is_discard
            if seen.seat == 0 and from_hand and is_plain_flight(seen, move):
                under_way = replace(game, actions=game.actions[:at], id=earlier + 2)
                finished = replace(game, id=earlier + 1)
                return cls(earlier, finished, under_way, *direct_keys(seen, move))
        raise AssertionError("the player never plays from the hand")

    def store_locally(self):
        database = Database(database_file())
        with database.writing() as connection:
            self._write(SavedGames(database), connection)
        save_settings(settings_file(), SETTINGS)

    def store_in_a_club(self):
        """Returns the code of the member whose games they are."""
        with Stock() as stock:
            member = stock.member()
            self._write(SavedGames(stock.database, member.id), stock.connection)
        Roll(stock.database).keep_settings(member, SETTINGS)
        return stock.codes[member]

    def _write(self, games, connection):
        levels = list(LEVELS)
        for number in range(1, self.earlier + 1):
            code = f"stored {number % DIFFERENT_DEALS}"
            actions, table = played(code, 2, None)
            if number <= DAYS_PLAYED:
                # Its moves are another deal's, but games so old are only ever listed.
                code = daily_code(date.today() - timedelta(days=number))
            setup = Setup.against(levels[number % len(levels)], "Ann")
            games.write(connection, Record(setup, code, actions, id=number), table)
        for record in (self.finished, self.under_way):
            games.write(connection, record, view(last_state(record), None))


def usual_game():
    return bot_game("features", rules=STANDARD)


def long_game():
    """Both seats leave their payoff cards alone for as long as ten usual games take."""
    length = TIMES_LONGER * len(usual_game().actions)
    rules = replace(STANDARD, packs=5, payoff_size=5)
    for attempt in range(100):
        code = f"long {attempt}"
        actions = tuple(_dawdling(deal(code, rules), length, Random(attempt)))
        if len(actions) >= length:
            return Record(Setup.against("casual", "Ann", rules), code, actions)
    raise AssertionError("the stock ran out in every game")


def _dawdling(state, length, random):
    for made in count():
        if state.outcome:
            return
        moves = legal_moves(mover_view(state))
        if made < length:
            moves = [move for move in moves if move.source != Payoff()]
        plays = [move for move in moves if not move.is_discard]
        move = plays[0] if plays else random.choice(moves)
        state = advance(state, move).state
        yield move


@cache
def home_named(name):
    if name == "long":
        return Home.around(long_game())
    return Home.around(usual_game(), earlier=MANY_GAMES if name == "large" else 0)
