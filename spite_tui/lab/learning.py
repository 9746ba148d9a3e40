"""Gradient descent on the network, one example or one trial at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.judgement import CARDS_PER_UNIT, chance_of
from spite_tui.bots.network import HOARDER, LEAK, OUTPUTS, SECOND_WIDTH, WIDTH, Floats, Network
from spite_tui.lab.compiled import compiled, vectorised
from spite_tui.lab.forward import sum_rows, upper_layers
from spite_tui.lab.selfplay import NO_TARGET, Examples
from spite_tui.lab.trials import PLANS

# A trial's errors hold far less luck than a game's, so they bear a larger step.
TRIAL_WEIGHT = 10.0
SUSPICION_RATE = 0.002


class _Layers(NamedTuple):
    """What running the network leaves behind, for each plan of a trial."""

    hidden: Floats
    second: Floats
    errors: Floats
    gradient: Floats


@compiled
def learn(
    net: Network, played: Examples, tried: Examples, order: NDArray[np.int64], rate: float
) -> float:
    """One step for each number in `order`, which counts the played examples and then the trials.

    Returns the mean squared error of the played examples' leads, in payoff cards.
    """
    layers = _Layers(
        np.empty((PLANS, WIDTH), np.float32),
        np.empty((PLANS, SECOND_WIDTH), np.float32),
        np.empty((PLANS, OUTPUTS), np.float32),
        np.empty(WIDTH, np.float32),
    )
    errors = layers.errors
    squares, count = 0.0, 0
    for number in order:
        if number < len(played.kinds):
            _judge(net, played, number, layers, 0)
            squares, count = squares + (CARDS_PER_UNIT * errors[0, 0]) ** 2, count + 1
            _step(net, played, number, layers, 0, rate)
            _suspect(net, played.inputs[number, : played.sizes[number, 0]], played.kinds[number])
        else:
            first = PLANS * (number - len(played.kinds))
            for plan in range(PLANS):
                _judge(net, tried, first + plan, layers, plan)
            # What the plans share is mostly their luck.
            for output in range(OUTPUTS):
                errors[:, output] -= errors[:, output].mean()
            for plan in range(PLANS):
                _step(net, tried, first + plan, layers, plan, TRIAL_WEIGHT * rate)
    return squares / max(count, 1)


@vectorised
def _judge(net: Network, examples: Examples, row: int, layers: _Layers, slot: int) -> None:
    """Run the network on an example, and leave its activations and errors in that slot."""
    sum_rows(net.first, examples.inputs[row, : examples.sizes[row, 1]], 0, layers.hidden, slot)
    units, odds = upper_layers(net, examples.kinds[row], layers.hidden[slot], layers.second[slot])
    lead, chance = examples.targets[row]
    layers.errors[slot, 0] = lead / CARDS_PER_UNIT - units
    layers.errors[slot, 1] = 0.0 if chance == NO_TARGET else chance - chance_of(odds)


@vectorised
def _step(
    net: Network, examples: Examples, row: int, layers: _Layers, slot: int, rate: float
) -> None:
    """Backpropagate the errors in that slot."""
    hidden, second, errors, gradient = (
        layers.hidden[slot],
        layers.second[slot],
        layers.errors[slot],
        layers.gradient,
    )
    kind = examples.kinds[row]
    first, weights, bias = net.first, net.second[kind], net.second_bias[kind]
    last, last_bias = net.last[kind], net.last_bias[kind]
    leak, full = np.float32(LEAK), np.float32(1)
    for output in range(OUTPUTS):
        errors[output] *= rate
        last_bias[output] += errors[output]
    for j in range(WIDTH):
        gradient[j] = 0
    for k in range(SECOND_WIDTH):
        share = np.float32(0)
        for output in range(OUTPUTS):
            share += errors[output] * last[output, k]
            last[output, k] += errors[output] * second[k]
        share *= full if second[k] > 0 else leak
        bias[k] += share
        for j in range(WIDTH):
            gradient[j] += share * weights[k, j]
            weights[k, j] += share * hidden[j]
    for j in range(WIDTH):
        gradient[j] *= full if hidden[j] > 0 else leak
    for at in range(examples.sizes[row, 1]):
        number = examples.inputs[row, at]
        for j in range(WIDTH):
            first[number, j] += gradient[j]


@vectorised
def _suspect(net: Network, on: NDArray[np.int16], kind: int) -> None:
    """A step of logistic regression, from the context's inputs to the opponent's kind."""
    log_odds = 0.0
    for number in on:
        log_odds += net.suspicion[number]
    error = SUSPICION_RATE * ((kind == HOARDER) - chance_of(log_odds))
    for number in on:
        net.suspicion[number] += error
