"""Whole games to check things on."""

from functools import cache
from random import Random

from hypothesis import strategies
from msgspec.structs import replace

from spite_tui.bots.levels import INTERPRETED, next_moves
from spite_tui.play.game import advance, history
from spite_tui.play.record import Record
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.actions import Resign
from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import HOUSE_RULES, LEAST_STOCK_PER_SEAT, SEAT_COUNTS, STANDARD
from spite_tui.rules.legality import legal_moves, refusal, resignation
from spite_tui.rules.view import view

SHORT = replace(STANDARD, payoff_size=5)
seeds = strategies.integers(0, 10**6)
_any_mix = strategies.fixed_dictionaries(
    {key: strategies.sampled_from(rule.values) for key, rule in HOUSE_RULES.items()}
).map(lambda values: STANDARD.with_keys(values.items()))
any_rules = _any_mix.filter(lambda rules: can_be_dealt(rules, 2))
# Rules, and a number of seats.
any_table = strategies.tuples(_any_mix, strategies.sampled_from(SEAT_COUNTS)).filter(
    lambda table: can_be_dealt(*table)
)


def can_be_dealt(rules, seats):
    return rules.stock_size(seats) >= LEAST_STOCK_PER_SEAT * seats


def mover_view(state):
    return view(state, state.to_move)


def random_game(seed, rules=STANDARD, seats=2, resigning=0.0):
    """Each state with the move made in it, then the last with None.

    The moves are mostly plays, or no stack would finish.
    """
    random, state = Random(seed), deal(str(seed), rules, seats)
    while state.outcome is None:
        moves = legal_moves(mover_view(state))
        plays = [move for move in moves if not move.is_discard]
        move = random.choice(plays if plays and random.random() < 0.9 else moves)
        if resigning and random.random() < resigning:
            move = resignation(view(state, random.choice(state.playing)))
        yield state, move
        state = advance(state, move).state
    yield state, None


@cache
def bot_game(code, levels=("casual", "casual"), rules=SHORT, planners=INTERPRETED):
    state, actions = deal(code, rules, len(levels)), []
    while state.outcome is None:
        actions.append(next_moves(levels[state.to_move], mover_view(state), planners)[0])
        state = advance(state, actions[-1]).state
    return Record(Setup((Seat("Ann"), *map(Seat.of_bot, levels[1:])), rules), code, tuple(actions))


def last_state(record):
    return history(record)[-1].state


def stored(games, record):
    return games.save(record, view(last_state(record), None))


def reshuffled(state, seat, random):
    """The same table for `seat`, with every card it cannot see dealt afresh."""
    others = [player for at, player in enumerate(state.players) if at != seat]
    hidden = [card for player in state.players for card in player.payoff[:-1]]
    hidden += [*(card for player in others for card in player.hand), *state.stock]
    random.shuffle(hidden)

    def take(like):
        return tuple(hidden.pop() for _ in like)

    players = tuple(
        replace(
            p,
            payoff=take(p.payoff[:-1]) + p.payoff[-1:],
            hand=p.hand if at == seat else tuple(sorted(take(p.hand))),
        )
        for at, p in enumerate(state.players)
    )
    return replace(state, players=players, stock=take(state.stock), deal_code="another")


def legal_actions(seen):
    resignations = dict.fromkeys([Resign(), Resign(seen.seat)])
    return [*legal_moves(seen), *(each for each in resignations if not refusal(seen, each))]
