"""The reducer's states as training's arrays of bare ranks."""

import numpy as np

from spite_tui.lab.bare_game import CENTERS, HANDS, PAYOFFS, PILES, SET_ASIDE, SIDES, STOCK


def rows_of(state):
    piles = {STOCK: state.stock, SET_ASIDE: state.set_aside} | dict(
        enumerate(state.center, CENTERS)
    )
    for seat, player in enumerate(state.players):
        piles |= {HANDS + seat: player.hand, PAYOFFS + seat: player.payoff}
        piles |= dict(enumerate(player.sides, SIDES + 4 * seat))
    return [[card.rank for card in piles.get(row, ())] for row in range(PILES)]


def as_array(rows):
    return np.array([[len(row), *row, *[0] * (270 - len(row))] for row in rows])
