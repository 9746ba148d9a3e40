"""Running the network as compiled loops, where play uses numpy."""

from typing import Any

import numpy as np
from numba.extending import overload

from spite_tui.bots.master.features import MOST_INPUTS, PARTS, add_part_inputs, part_keys
from spite_tui.bots.master.network import (
    LEAK,
    SECOND_WIDTH,
    WIDTH,
    Floats,
    Network,
    Outputs,
    outputs,
)
from spite_tui.bots.master.reach_features import add_reach_inputs
from spite_tui.lab.compiled import vectorised
from spite_tui.lab.vectors import add, load, scaled, store

# The sums of parts are kept in slots, picked by a hash of the key. Each part has its own, so that
# one of a leaf's parts cannot push out another.
_SLOTS_A_PART = 16
_HASH = 0x1E3779B97F4A7C15
_REACH_SLOT = PARTS * _SLOTS_A_PART


@vectorised
def sum_rows(table: Floats, rows: Any, sums: Floats, slot: int) -> None:
    """Put the sum of the table's `rows`, of which there is at least one, into a row of `sums`."""
    total = load(table, rows[0], WIDTH)
    for at in range(1, len(rows)):
        total = add(total, load(table, rows[at], WIDTH))
    store(sums, slot, total)


@vectorised
def _upper_layers(
    network: Network, against: int, sums: Floats, hidden: Floats, second: Floats
) -> Outputs:
    """The outputs for the last row of `sums`. `hidden` and `second` are room to work in."""
    _, first_bias, weights, second_bias, last, last_bias, _ = network
    leak = np.float32(LEAK)
    for unit in range(WIDTH):
        total = sums[_REACH_SLOT, unit] + first_bias[against, unit]
        hidden[unit] = max(total, leak * total)
    # Two sums at once, so that neither waits for its last addition.
    even = load(second_bias, against, SECOND_WIDTH)
    odd = scaled(even, 0)
    for unit in range(0, WIDTH, 2):
        row = against * WIDTH + unit
        even = add(even, scaled(load(weights, row, SECOND_WIDTH), hidden[unit]))
        odd = add(odd, scaled(load(weights, row + 1, SECOND_WIDTH), hidden[unit + 1]))
    store(second, 0, add(even, odd))
    lead = last_bias[against, 0]
    log_odds = last_bias[against, 1]
    for unit in range(SECOND_WIDTH):
        activation = max(second[unit], leak * second[unit])
        lead += last[against, 0, unit] * activation
        log_odds += last[against, 1, unit] * activation
    return float(lead), float(log_odds)


def _outputs(
    network: Any,
    context: Any,
    leaves: Any,
    hoarder: Any,
    cancel: Any,  # noqa: ARG001
) -> Any:
    keys = np.full(_REACH_SLOT, -1)
    slots = np.full(PARTS + 1, _REACH_SLOT)
    sums = np.empty((_REACH_SLOT + 1, WIDTH), np.float32)
    hidden = np.empty(WIDTH, network.second.dtype)
    second = np.empty(SECOND_WIDTH, network.second.dtype)
    on = [0] * MOST_INPUTS
    found = []
    for leaf in leaves:
        for part, key in enumerate(part_keys(leaf)):
            slot = part * _SLOTS_A_PART + (key * _HASH >> 56) % _SLOTS_A_PART
            if keys[slot] != key:
                keys[slot] = key
                on.clear()
                add_part_inputs(on, context, key, hoarder)
                sum_rows(network.first, on, sums, slot)
            slots[part] = slot
        on.clear()
        add_reach_inputs(on, context, leaf, hoarder)
        sum_rows(network.first, on, sums, _REACH_SLOT)
        sum_rows(sums, slots, sums, _REACH_SLOT)
        found.append(_upper_layers(network, int(hoarder), sums, hidden, second))
    return found


overload(outputs, jit_options={"error_model": "numpy"}, strict=False)(lambda *_: _outputs)
