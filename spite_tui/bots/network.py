"""The learned evaluator: its weights, and running it with numpy."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.features import PARTS, add_inputs, part_keys
from spite_tui.bots.position import Setting
from spite_tui.bots.search import Node

SHIPPED = Path(__file__).with_name("master.npz")
WIDTH, SECOND_WIDTH = 128, 32
LEAK = 1 / 64
# Saved weights are multiples of 1/GRID. Every sum is then exact, in any order, on any machine.
GRID = 2048
# Stops at a time. A whole large search at once would take tens of megabytes.
_BATCH = 128

Floats = NDArray[np.floating]


class Network(NamedTuple):
    """The first layer needs no bias: each of its groups of inputs always has one on."""

    first: Floats  # input, first hidden layer
    second: Floats  # second hidden layer, first hidden layer
    second_bias: Floats
    last: Floats  # (lead, log-odds of winning), second hidden layer
    last_bias: Floats


def save(network: Network, file: Path) -> None:
    layers = {name: np.round(layer * GRID).astype(np.int16) for name, layer in network._asdict().items()}
    fresh = file.with_suffix(".new.npz")
    np.savez(fresh, allow_pickle=False, **layers)
    fresh.replace(file)


@cache
def load(file: Path = SHIPPED) -> Network:
    with np.load(file) as saved:
        first, *upper = (saved[name] for name in Network._fields)
    return Network(first.astype(np.float32) / GRID, *(layer / GRID for layer in upper))


def outputs(net: Network, setting: Setting, stops: list[Node]) -> list[tuple[float, float]]:
    """Both outputs for each stop."""
    batches = (stops[first : first + _BATCH] for first in range(0, len(stops), _BATCH))
    return [both for batch in batches for both in _batch_outputs(net, setting, batch)]


def _batch_outputs(net: Network, setting: Setting, stops: list[Node]) -> list[tuple[float, float]]:
    rows: dict[int, int] = {}
    parts = [rows.setdefault(key, len(rows)) for stop in stops for key in part_keys(setting, stop)]
    on: list[int] = []
    starts = []
    for key in rows:
        starts.append(len(on))
        add_inputs(setting, key, on)
    sums = np.add.reduceat(net.first[on], starts)
    hidden = sums[np.reshape(parts, (-1, PARTS)).T].sum(axis=0)
    hidden = np.maximum(hidden, LEAK * hidden) @ net.second.T + net.second_bias
    both = np.maximum(hidden, LEAK * hidden) @ net.last.T + net.last_bias
    return [(lead, odds) for lead, odds in both.tolist()]
