"""Running the network as compiled loops, where play uses numpy."""

from typing import Any

import numpy as np
from numba.extending import overload

from spite_tui.bots import network
from spite_tui.bots.features import PARTS, add_inputs, part_keys
from spite_tui.bots.network import LEAK, SECOND_WIDTH, WIDTH, Floats, Network, Outputs
from spite_tui.lab.compiled import vectorised

# Cached sums for each of a leaf's parts.
_SLOTS = 32


@vectorised
def sum_rows(table: Floats, rows: Any, start: int, sums: Floats, slot: int) -> None:
    """Put the sum of the table's `rows[start:]` into a row of `sums`."""
    for j in range(WIDTH):
        sums[slot, j] = 0
    fours = len(rows) - (len(rows) - start) % 4
    for at in range(start, fours, 4):
        a, b, c, d = rows[at], rows[at + 1], rows[at + 2], rows[at + 3]
        for j in range(WIDTH):
            sums[slot, j] += table[a, j] + table[b, j] + table[c, j] + table[d, j]
    for at in range(fours, len(rows)):
        row = rows[at]
        for j in range(WIDTH):
            sums[slot, j] += table[row, j]


@vectorised
def upper_layers(net: Network, kind: int, hidden: Floats, second: Floats) -> Outputs:
    """From first-layer sums to the outputs, leaving both hidden layers' activations behind."""
    _, weights, bias, last, last_bias, _ = net
    leak = np.float32(LEAK)
    for j in range(WIDTH):
        hidden[j] = max(hidden[j], leak * hidden[j])
    # Four units at a time share each load of the layer below.
    for k in range(0, SECOND_WIDTH, 4):
        a, b, c, d = bias[kind, k], bias[kind, k + 1], bias[kind, k + 2], bias[kind, k + 3]
        for j in range(WIDTH):
            a += weights[kind, k, j] * hidden[j]
            b += weights[kind, k + 1, j] * hidden[j]
            c += weights[kind, k + 2, j] * hidden[j]
            d += weights[kind, k + 3, j] * hidden[j]
        second[k], second[k + 1], second[k + 2], second[k + 3] = a, b, c, d
    lead, chance = last_bias[kind, 0], last_bias[kind, 1]
    for k in range(SECOND_WIDTH):
        second[k] = max(second[k], leak * second[k])
        lead += last[kind, 0, k] * second[k]
        chance += last[kind, 1, k] * second[k]
    return float(lead), float(chance)


@vectorised
def _sum_parts(sums: Floats, slots: Any, hidden: Floats) -> None:
    a, b, c, d, e, f, g, h = (
        slots[0],
        slots[1],
        slots[2],
        slots[3],
        slots[4],
        slots[5],
        slots[6],
        slots[7],
    )
    for j in range(WIDTH):
        hidden[j] = (
            sums[a, j]
            + sums[b, j]
            + sums[c, j]
            + sums[d, j]
            + sums[e, j]
            + sums[f, j]
            + sums[g, j]
            + sums[h, j]
        )


def _outputs(net: Any, kind: Any, context: Any, leaves: Any, cancel: Any) -> Any:  # noqa: ARG001
    def outputs(net: Any, kind: Any, context: Any, leaves: Any, cancel: Any) -> Any:  # noqa: ARG001
        keys, slots = np.full(PARTS * _SLOTS, -1), np.empty(PARTS, np.int64)
        sums = np.empty((PARTS * _SLOTS, WIDTH), np.float32)
        hidden, second = np.empty(WIDTH, np.float32), np.empty(SECOND_WIDTH, net.second.dtype)
        first, on = net.first, [0]
        found = []
        for leaf in leaves:
            for part, key in enumerate(part_keys(context, leaf)):
                slot = part * _SLOTS + (key * 0x1E3779B97F4A7C15 >> 56) % _SLOTS
                if keys[slot] != key:
                    keys[slot] = key
                    start = len(on)
                    add_inputs(context, key, on)
                    sum_rows(first, on, start, sums, slot)
                slots[part] = slot
            _sum_parts(sums, slots, hidden)
            found.append(upper_layers(net, kind, hidden, second))
        return found

    return outputs


overload(network.outputs, jit_options={"error_model": "numpy"})(_outputs)
