"""Leaves with what the network should say of them, as arrays."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.master.features import MOST_INPUTS, leaf_inputs
from spite_tui.bots.master.judgement import Prospect
from spite_tui.bots.master.network import OUTPUTS, Floats
from spite_tui.bots.packed.moves import Node
from spite_tui.bots.packed.position import TurnContext
from spite_tui.lab.compiled import compilable


class Examples(NamedTuple):
    """One leaf to a row."""

    inputs: NDArray[np.int16]  # those that are on, the table's first
    sizes: NDArray[np.int16]  # how many there are
    table_sizes: NDArray[np.int16]
    kinds: NDArray[np.int16]  # of leaf
    hoarders: NDArray[np.bool]
    targets: Floats  # the Prospect to learn


@compilable
def examples(
    leaves: list[tuple[TurnContext, Node]], targets: list[Prospect], hoarders: bool
) -> Examples:
    rows = len(leaves)
    found = Examples(
        inputs=np.empty((rows, MOST_INPUTS), np.int16),
        sizes=np.empty(rows, np.int16),
        table_sizes=np.empty(rows, np.int16),
        kinds=np.empty(rows, np.int16),
        hoarders=np.full(rows, hoarders),
        targets=np.empty((rows, OUTPUTS), np.float32),
    )
    for row, (context, leaf) in enumerate(leaves):
        on, table_size = leaf_inputs(context, leaf, hoarders)
        for at in range(len(on)):
            found.inputs[row, at] = on[at]
        found.sizes[row] = len(on)
        found.table_sizes[row] = table_size
        found.kinds[row] = leaf.kind
        found.targets[row, 0] = targets[row].lead
        found.targets[row, 1] = targets[row].chance
    return found


def joined(parts: Iterable[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))
