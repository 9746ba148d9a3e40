"""Gradient descent on the network, one stop at a time."""

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.features import INPUTS
from spite_tui.bots.judgement import CARDS_PER_UNIT, chance_of
from spite_tui.bots.network import LEAK, SECOND_WIDTH, WIDTH, Floats, Network
from spite_tui.lab.compiled import compiled, vectorised
from spite_tui.lab.forward import sum_rows, upper_layers
from spite_tui.lab.selfplay import Lessons


def untrained(seed: int) -> Network:
    random = np.random.default_rng(seed)

    def layer(spread: float, *shape: int) -> Floats:
        return random.normal(0, spread, shape).astype(np.float32)

    return Network(
        layer(0.012, INPUTS, WIDTH),
        layer(0.11, SECOND_WIDTH, WIDTH),
        layer(0.0, SECOND_WIDTH),
        layer(0.15, 2, SECOND_WIDTH),
        layer(0.0, 2),
    )


@compiled
def learn(net: Network, lessons: Lessons, order: NDArray[np.int64], rate: float) -> float:
    """One step for each lesson in `order`. Returns the mean squared error of the lead, in payoff cards."""
    hidden, second = np.empty_like(net.first[0]), np.empty_like(net.second_bias)
    blame = np.empty_like(hidden)
    squares = 0.0
    for row in order:
        on = lessons.inputs[row, 1 : 1 + lessons.inputs[row, 0]]
        sum_rows(net.first, on, hidden)
        lead, odds = upper_layers(net, hidden, second)
        lead_error = lessons.targets[row, 0] / CARDS_PER_UNIT - lead
        chance_error = lessons.targets[row, 1] - chance_of(odds)
        squares += (lead_error * CARDS_PER_UNIT) ** 2
        _step(net, on, (hidden, second, blame), np.float32(rate * lead_error), np.float32(rate * chance_error))
    return squares / len(order)


@vectorised
def _step(
    net: Network, on: NDArray[np.int16], layers: tuple[Floats, Floats, Floats], lead: np.float32, chance: np.float32
) -> None:
    hidden, second, blame = layers
    leak, full = np.float32(LEAK), np.float32(1)
    for j in range(WIDTH):
        blame[j] = 0
    for k in range(len(second)):
        share = (lead * net.last[0, k] + chance * net.last[1, k]) * (full if second[k] > 0 else leak)
        net.last[0, k] += lead * second[k]
        net.last[1, k] += chance * second[k]
        net.second_bias[k] += share
        for j in range(WIDTH):
            blame[j] += share * net.second[k, j]
            net.second[k, j] += share * hidden[j]
    net.last_bias[0] += lead
    net.last_bias[1] += chance
    for j in range(WIDTH):
        blame[j] *= full if hidden[j] > 0 else leak
    for at in range(len(on)):
        row = on[at]
        for j in range(WIDTH):
            net.first[row, j] += blame[j]
