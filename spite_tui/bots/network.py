"""The learned evaluator: its weights, and running it with numpy."""

from functools import cache
from pathlib import Path
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots import stop_if_set
from spite_tui.bots.features import CONTEXT, PARTS, add_inputs, part_keys
from spite_tui.bots.position import TurnContext
from spite_tui.bots.search import Node

SHIPPED = Path(__file__).with_name("master.npz")
WIDTH, SECOND_WIDTH = 128, 32
LEAK = 1 / 64
# Saved weights are multiples of 1/GRID. Every sum is then exact, in any order, on any machine.
GRID = 2048
# Leaves at a time. A whole large search at once would take tens of megabytes.
_BATCH = 128

Floats = NDArray[np.floating]
# The lead, and the log-odds of the chance: see `judgement.Prospect`.
Outputs = tuple[float, float]
OUTPUTS = 2
# The kinds of opponent. One network for both plays too slowly against a hoarder, or too fast against the rest.
RACER, HOARDER = range(2)
KINDS = 2
# The log-odds of one in four. To overlook a hoarder costs more than to suspect a racer.
_SUSPECT = -1.1


class Network(NamedTuple):
    """The weights of each layer. Above the first, each kind of opponent has layers of its own.

    The first needs no bias, as several groups of inputs always have one on.
    """

    first: Floats  # input, first hidden layer
    second: Floats  # kind, second hidden layer, first hidden layer
    second_bias: Floats
    last: Floats  # kind, output, second hidden layer
    last_bias: Floats
    suspicion: (
        Floats  # what each input of the context adds to the log-odds that the next seat hoards
    )


def save(network: Network, file: Path) -> None:
    layers = {
        name: np.round(layer * GRID).astype(np.int16) for name, layer in network._asdict().items()
    }
    fresh = file.with_suffix(".new.npz")
    np.savez(fresh, allow_pickle=False, **layers)
    fresh.replace(file)


@cache
def load(file: Path = SHIPPED) -> Network:
    with np.load(file) as saved:
        first, *upper = (saved[name] for name in Network._fields)
    return Network(first.astype(np.float32) / GRID, *(layer / GRID for layer in upper))


def opponent_kind(net: Network, context: TurnContext) -> int:
    """What the next seat's cards make it look like. It rests on the context alone, so no plan can change it."""
    on = [0][:0]
    add_inputs(context, CONTEXT, on)
    log_odds = 0.0
    for number in on:
        log_odds += net.suspicion[number]
    return HOARDER if log_odds > _SUSPECT else RACER


def outputs(
    net: Network, kind: int, context: TurnContext, leaves: list[Node], cancel: Event | None
) -> list[Outputs]:
    """The network's outputs for each leaf, against that kind of opponent."""
    found = []
    for first in range(0, len(leaves), _BATCH):
        stop_if_set(cancel)
        found += _batch_outputs(net, kind, context, leaves[first : first + _BATCH])
    return found


def _batch_outputs(
    net: Network, kind: int, context: TurnContext, leaves: list[Node]
) -> list[Outputs]:
    rows: dict[int, int] = {}
    parts = [rows.setdefault(key, len(rows)) for leaf in leaves for key in part_keys(context, leaf)]
    on: list[int] = []
    starts = []
    for key in rows:
        starts.append(len(on))
        add_inputs(context, key, on)
    sums = np.add.reduceat(net.first[on], starts)
    hidden = sums[np.reshape(parts, (-1, PARTS)).T].sum(axis=0)
    hidden = np.maximum(hidden, LEAK * hidden) @ net.second[kind].T + net.second_bias[kind]
    last = np.maximum(hidden, LEAK * hidden) @ net.last[kind].T + net.last_bias[kind]
    return [(lead, chance) for lead, chance in last.tolist()]
