"""The network's weights, and running it with numpy."""

from functools import cache
from pathlib import Path
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots import stop_if_set
from spite_tui.bots.master.features import PARTS, add_part_inputs, part_keys
from spite_tui.bots.master.reach_features import add_reach_inputs
from spite_tui.bots.packed.moves import Node
from spite_tui.bots.packed.position import TurnContext
from spite_tui.files import replacing

SHIPPED = Path(__file__).with_name("weights.npz")
WIDTH = 128
SECOND_WIDTH = 32
OUTPUTS = 2
SETS = 2
LEAK = 1 / 64
# Saved weights are multiples of 1/GRID. Every sum is then exact, in any order, on any machine.
GRID = 2048
# Leaves at a time, between which a thought can be cancelled.
_BATCH = 64

Floats = NDArray[np.floating]
# The lead, and the log-odds of the chance: see `judgement.Prospect`.
Outputs = tuple[float, float]


class Network(NamedTuple):
    """The weights of each layer.

    What beats a hoarder is too hasty against a good player. So from `first_bias` to `last_bias`
    there are two sets, by whether the next seat hoards.
    """

    first: Floats  # input, first hidden layer
    first_bias: Floats
    second: Floats  # set, first hidden layer, second hidden layer
    second_bias: Floats
    last: Floats  # set, output, second hidden layer
    last_bias: Floats
    suspicion: Floats  # what each of the table's inputs adds to the log-odds of a hoarder


def save(network: Network, file: Path) -> None:
    layers = {
        name: np.round(layer * GRID).astype(np.int16) for name, layer in network._asdict().items()
    }
    with replacing(file, private=False) as stream:
        np.savez(stream, allow_pickle=False, **layers)


@cache
def load(file: Path = SHIPPED) -> Network:
    with np.load(file) as saved:
        first, *others = (saved[name] / GRID for name in Network._fields)
    # The first layer's sums are exact in single precision too.
    return Network(first.astype(np.float32), *others)


def activated(sums: Floats) -> Floats:
    return np.asarray(np.maximum(sums, LEAK * sums))


def upper_layers(network: Network, sums: Floats, hoarder: bool) -> tuple[Floats, Floats, Floats]:
    """From rows of first-layer sums: what each hidden layer gives, and the outputs."""
    against = int(hoarder)
    hidden = activated(sums + network.first_bias[against])
    second = activated(hidden @ network.second[against] + network.second_bias[against])
    return hidden, second, second @ network.last[against].T + network.last_bias[against]


def outputs(
    network: Network, context: TurnContext, leaves: list[Node], hoarder: bool, cancel: Event | None
) -> list[Outputs]:
    """The network's outputs for each leaf, against a hoarder or an ordinary opponent."""
    found = []
    for first in range(0, len(leaves), _BATCH):
        stop_if_set(cancel)
        sums = _first_layer(network, context, leaves[first : first + _BATCH], hoarder)
        _, _, last = upper_layers(network, sums, hoarder)
        found += [(lead, log_odds) for lead, log_odds in last.tolist()]
    return found


def _first_layer(
    network: Network, context: TurnContext, leaves: list[Node], hoarder: bool
) -> Floats:
    on: list[int] = []
    starts = []
    for leaf in leaves:
        starts.append(len(on))
        add_reach_inputs(on, context, leaf, hoarder)
    rows: dict[int, int] = {}
    parts = [rows.setdefault(key, len(rows)) for leaf in leaves for key in part_keys(leaf)]
    for key in rows:
        starts.append(len(on))
        add_part_inputs(on, context, key, hoarder)
    sums = np.add.reduceat(network.first[on], starts)
    of_reach, of_parts = np.split(sums, [len(leaves)])
    of_reach += of_parts[np.reshape(parts, (-1, PARTS)).T].sum(axis=0)
    return of_reach
