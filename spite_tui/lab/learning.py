"""Gradient descent on the network, one example at a time."""

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.inputs import INPUTS
from spite_tui.bots.judgement import CARDS_PER_UNIT, chance_of
from spite_tui.bots.network import LEAK, OUTPUTS, SECOND_WIDTH, WIDTH, Floats, Network
from spite_tui.lab.compiled import compiled, vectorised
from spite_tui.lab.forward import sum_rows, upper_layers
from spite_tui.lab.selfplay import NO_TARGET, Examples


def untrained(seed: int) -> Network:
    random = np.random.default_rng(seed)

    def layer(spread: float, *shape: int) -> Floats:
        return random.normal(0, spread, shape).astype(np.float32)

    return Network(
        layer(0.012, INPUTS, WIDTH),
        layer(0.11, SECOND_WIDTH, WIDTH),
        layer(0.0, SECOND_WIDTH),
        layer(0.15, OUTPUTS, SECOND_WIDTH),
        layer(0.0, OUTPUTS),
    )


def extended(net: Network) -> Network:
    """A copy to train further. Inputs that it lacks start at zero."""
    first = np.pad(net.first, ((0, INPUTS - len(net.first)), (0, 0)))
    return Network(*(layer.astype(np.float32) for layer in net._replace(first=first)))


@compiled
def learn(net: Network, examples: Examples, order: NDArray[np.int64], rate: float) -> float:
    """One step for each example in `order`. Returns the mean squared error of the lead, in payoff cards."""
    sums, second = np.empty((1, WIDTH), np.float32), np.empty_like(net.second_bias)
    hidden, gradient, errors = sums[0], np.empty(WIDTH, np.float32), np.empty(OUTPUTS, np.float32)
    squares = 0.0
    for row in order:
        on = examples.inputs[row, 1 : 1 + examples.inputs[row, 0]]
        sum_rows(net.first, on, 0, sums, 0)
        units, odds = upper_layers(net, hidden, second)
        lead, chance = examples.targets[row]
        errors[0] = rate * (lead / CARDS_PER_UNIT - units)
        errors[1] = 0.0 if chance == NO_TARGET else rate * (chance - chance_of(odds))
        squares += (lead - CARDS_PER_UNIT * units) ** 2
        _step(net, on, (hidden, second, gradient), errors)
    return squares / len(order)


@vectorised
def _step(net: Network, on: NDArray[np.int16], layers: tuple[Floats, Floats, Floats], errors: Floats) -> None:
    """Backpropagate the outputs' errors, which hold the learning rate already."""
    hidden, second, gradient = layers
    leak, full = np.float32(LEAK), np.float32(1)
    for j in range(WIDTH):
        gradient[j] = 0
    for k in range(SECOND_WIDTH):
        share = np.float32(0)
        for output in range(OUTPUTS):
            share += errors[output] * net.last[output, k]
            net.last[output, k] += errors[output] * second[k]
        share *= full if second[k] > 0 else leak
        net.second_bias[k] += share
        for j in range(WIDTH):
            gradient[j] += share * net.second[k, j]
            net.second[k, j] += share * hidden[j]
    for output in range(OUTPUTS):
        net.last_bias[output] += errors[output]
    for j in range(WIDTH):
        gradient[j] *= full if hidden[j] > 0 else leak
    for at in range(len(on)):
        row = on[at]
        for j in range(WIDTH):
            net.first[row, j] += gradient[j]
