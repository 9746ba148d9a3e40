"""The weights that a training run starts from."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from spite_tui.bots.inputs import INPUTS
from spite_tui.bots.network import GRID, KINDS, OUTPUTS, SECOND_WIDTH, WIDTH, Floats, Network


def untrained(seed: int) -> Network:
    random = np.random.default_rng(seed)

    def layer(spread: float, *shape: int) -> Floats:
        return random.normal(0, spread, shape).astype(np.float32)

    return Network(
        layer(0.012, INPUTS, WIDTH),
        layer(0.11, KINDS, SECOND_WIDTH, WIDTH),
        layer(0.0, KINDS, SECOND_WIDTH),
        layer(0.15, KINDS, OUTPUTS, SECOND_WIDTH),
        layer(0.0, KINDS, OUTPUTS),
        layer(0.0, INPUTS),
    )


def taken_up(file: Path) -> Network:
    """The weights that this release or an earlier one saved in that file."""
    with np.load(file) as saved:
        return extended({name: saved[name] / GRID for name in saved})


def extended(layers: Mapping[str, Floats]) -> Network:
    """A copy to train further. Inputs that it lacks start at zero, and a lone set of upper layers serves each kind."""
    net = Network(*map(np.zeros_like, untrained(0)))
    net.first[: len(layers["first"])] = layers["first"]
    for name in ("second", "second_bias", "last", "last_bias"):
        getattr(net, name)[...] = layers[name]
    suspicion = layers.get("suspicion", net.suspicion)
    net.suspicion[: len(suspicion)] = suspicion
    return net
