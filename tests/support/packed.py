"""The reducer's states as packed games."""

import numpy as np

from spite_tui.bots.packed.game import (
    CENTERS,
    HANDS,
    PAYOFFS,
    PILES,
    SET_ASIDE,
    SIDES,
    STOCK,
    PackedGame,
)
from spite_tui.bots.packed.reading import read
from tests.support.playouts import mover_view


def rows_of(state):
    piles = {STOCK: state.stock, SET_ASIDE: state.set_aside}
    piles |= dict(enumerate(state.center, CENTERS))
    for seat, player in enumerate(state.players):
        piles |= {HANDS + seat: player.hand, PAYOFFS + seat: player.payoff}
        piles |= dict(enumerate(player.sides, SIDES + 4 * seat))
    return [list(map(state.rules.rank_of, piles.get(row, ()))) for row in range(PILES)]


def as_rows(game):
    return [row[1 : 1 + row[0]] for row in game.piles.tolist()]


def as_game(state):
    piles = np.array([[len(row), *row, *[0] * (270 - len(row))] for row in rows_of(state)])
    context, _ = read(mover_view(state))
    return PackedGame(context.rules, piles, len(state.players), state.to_move, context.center_left)
