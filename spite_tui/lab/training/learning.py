"""Gradient descent on the network, a batch of examples at a time.

Most of an example's error is luck, and a network soon learns luck by heart. So each example is used
once, and the first layer starts near zero and takes small steps, in proportion to the gradient.

Two things keep the hidden units alive. Some 150 inputs are on at once, and a step that moved them
all the same way would soon switch a unit off for good, so the first layer learns only how inputs
differ from their mean. And the bias of a unit that hardly ever fires is raised until it does.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.master.inputs import INPUTS
from spite_tui.bots.master.judgement import CARDS_PER_UNIT, chance_of
from spite_tui.bots.master.network import (
    LEAK,
    OUTPUTS,
    SECOND_WIDTH,
    SETS,
    WIDTH,
    Floats,
    Network,
    upper_layers,
)
from spite_tui.lab.compiled import compiled
from spite_tui.lab.forward import sum_rows
from spite_tui.lab.training.examples import Examples
from spite_tui.lab.training.trials import PLANS
from spite_tui.lab.vectors import add, load, scaled, store

# A trial's errors hold less luck than a game's, and least where its plans all stop alike.
LIKE_TRIAL_WEIGHT = 8.0
MIXED_TRIAL_WEIGHT = 2.0
# A draw makes the errors against a hoarder several times as large.
HOARDER_WEIGHT = 0.5
FIRST_DECAY = 0.15
UPPER_DECAY = 0.05
SUSPICION_RATE = 0.001
# An input that is on in more than this share of a batch takes smaller steps.
_COMMON = 0.03
_LEAST_FIRING = 0.05
# How much of the mean squared gradient is renewed at each step.
_RENEWAL = 0.005
_TINY = 1e-5
_BY_RMSPROP = ("first_bias", "second", "second_bias", "last", "last_bias")

Rows = NDArray[np.int64]
# By layer, the mean squared gradient of each weight.
Squares = dict[str, Floats]


class Batch(NamedTuple):
    """Rows of a round's examples, all against the same kind of opponent."""

    hoarder: bool
    played: Rows
    trials: Rows  # the first row of each


def untrained(seed: int) -> Network:
    random = np.random.default_rng(seed)

    def layer(spread: float, *shape: int) -> Floats:
        return random.normal(0, spread, shape).astype(np.float32)

    return Network(
        first=layer(0.001, INPUTS, WIDTH),
        first_bias=layer(0, SETS, WIDTH),
        second=layer(0.11, SETS, WIDTH, SECOND_WIDTH),
        second_bias=layer(0, SETS, SECOND_WIDTH),
        last=layer(0.15, SETS, OUTPUTS, SECOND_WIDTH),
        last_bias=layer(0, SETS, OUTPUTS),
        suspicion=layer(0, INPUTS),
    )


def no_squares(network: Network) -> Squares:
    return {name: np.zeros_like(getattr(network, name)) for name in _BY_RMSPROP}


def learn(
    network: Network, squares: Squares, examples: Examples, batch: Batch, rate: float
) -> float:
    """Take a step. Returns the mean squared error of the played examples' leads, in cards."""
    tried = np.add.outer(batch.trials, np.arange(PLANS))
    rows = np.concatenate([batch.played, tried.ravel()])
    against = int(batch.hoarder)
    hidden, second, last = upper_layers(
        network, _sums(network.first, examples, rows), batch.hoarder
    )
    errors = examples.targets[rows]
    errors[:, 0] = errors[:, 0] / CARDS_PER_UNIT - last[:, 0]
    errors[:, 1] -= 0.5 + 0.5 * np.tanh(last[:, 1] / 2)
    played_errors, trial_errors = np.split(errors, [len(batch.played)])
    squared_error = float(np.mean(np.square(CARDS_PER_UNIT * played_errors[:, 0])))
    _compare_within_trials(trial_errors.reshape(-1, PLANS, OUTPUTS), examples.kinds[tried])
    if batch.hoarder:
        errors *= HOARDER_WEIGHT

    second_errors = _through_activation(errors @ network.last[against], second)
    hidden_errors = _through_activation(second_errors @ network.second[against].T, hidden)
    gradients = {
        "last": errors.T @ second,
        "last_bias": errors.sum(axis=0),
        "second": hidden.T @ second_errors,
        "second_bias": second_errors.sum(axis=0),
        "first_bias": hidden_errors.sum(axis=0),
    }
    for name, gradient in gradients.items():
        _step_upper_layer(getattr(network, name)[against], squares[name][against], gradient, rate)
    hidden_errors -= hidden_errors.mean(axis=0)
    _step_first_layer(network, examples, rows, hidden_errors, rate)
    network.first_bias[against, (hidden > 0).mean(axis=0) < _LEAST_FIRING] += rate
    network.second_bias[against, (second > 0).mean(axis=0) < _LEAST_FIRING] += rate
    return squared_error


def _compare_within_trials(errors: Floats, kinds: NDArray[np.int16]) -> None:
    """What the plans of a trial share is mostly their luck, so only their differences count."""
    errors -= errors.mean(axis=1, keepdims=True)
    alike = (kinds == kinds[:, :1]).all(axis=1)
    errors[alike] *= LIKE_TRIAL_WEIGHT
    errors[~alike] *= MIXED_TRIAL_WEIGHT


def _through_activation(errors: Floats, activations: Floats) -> Floats:
    slopes = np.maximum(activations > 0, np.float32(LEAK))
    return np.multiply(errors, slopes)


@compiled
def _sums(first: Floats, examples: Examples, rows: Rows) -> Floats:
    sums = np.empty((len(rows), WIDTH), np.float32)
    for slot, row in enumerate(rows):
        sum_rows(first, examples.inputs[row, : examples.sizes[row]], sums, slot)
    return sums


def _step_upper_layer(weights: Floats, squares: Floats, gradient: Floats, rate: float) -> None:
    """A step of RMSprop."""
    squares += _RENEWAL * (np.square(gradient) - squares)
    weights += rate * (gradient / (np.sqrt(squares) + _TINY) - UPPER_DECAY * weights)


@compiled
def _step_first_layer(
    network: Network, examples: Examples, rows: Rows, errors: Floats, rate: float
) -> None:
    """Move the inputs that are on, and take their mean change out of the bias again."""
    first = network.first
    bias = network.first_bias
    gradient = np.zeros((INPUTS, WIDTH), np.float32)
    times_on = np.zeros(INPUTS, np.int64)
    for slot, row in enumerate(rows):
        error = load(errors, slot, WIDTH)
        for number in examples.inputs[row, : examples.sizes[row]]:
            times_on[number] += 1
            store(gradient, number, add(error, load(gradient, number, WIDTH)))
    for number in np.flatnonzero(times_on):
        share = times_on[number] / len(rows)
        step = rate * np.sqrt(_COMMON / (_COMMON + share))
        pushed = scaled(load(gradient, number, WIDTH), step)
        weights = load(first, number, WIDTH)
        change = add(pushed, scaled(weights, -rate * FIRST_DECAY))
        store(first, number, add(weights, change))
        for against in range(SETS):
            store(bias, against, add(load(bias, against, WIDTH), scaled(change, -share)))


@compiled
def learn_to_suspect(weights: Floats, examples: Examples, rows: Rows) -> None:
    """Logistic regression, from the table's inputs to whether the next seat hoards."""
    for row in rows:
        on = examples.inputs[row, : examples.table_sizes[row]]
        log_odds = 0.0
        for number in on:
            log_odds += weights[number]
        change = SUSPICION_RATE * (examples.hoarders[row] - chance_of(log_odds))
        for number in on:
            weights[number] += change
