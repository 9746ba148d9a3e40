"""Running the network as compiled loops, where play uses numpy."""

from typing import Any

import numpy as np
from numba.extending import overload

from spite_tui.bots import network
from spite_tui.bots.features import MOST_INPUTS, PARTS, add_inputs, part_keys
from spite_tui.bots.network import LEAK, WIDTH, Floats, Network
from spite_tui.bots.position import Setting
from spite_tui.bots.search import Node
from spite_tui.lab.compiled import borrowed, compiled, vectorised

# Cached sums for each of a stop's parts.
_SLOTS = 64


@vectorised
def sum_rows(table: Floats, rows: Any, total: Floats) -> None:
    for j in range(WIDTH):
        total[j] = 0
    at = 0
    while at + 4 <= len(rows):
        a, b, c, d = rows[at], rows[at + 1], rows[at + 2], rows[at + 3]
        for j in range(WIDTH):
            total[j] += table[a, j] + table[b, j] + table[c, j] + table[d, j]
        at += 4
    for rest in range(at, len(rows)):
        row = rows[rest]
        for j in range(WIDTH):
            total[j] += table[row, j]


@vectorised
def upper_layers(net: Network, hidden: Floats, second: Floats) -> tuple[float, float]:
    """From first-layer sums to the outputs, leaving both hidden layers' activations behind."""
    leak = np.float32(LEAK)
    for j in range(WIDTH):
        hidden[j] = max(hidden[j], leak * hidden[j])
    weights = net.second
    # Four units at a time share each load of the layer below.
    for k in range(0, len(second), 4):
        a, b, c, d = net.second_bias[k], net.second_bias[k + 1], net.second_bias[k + 2], net.second_bias[k + 3]
        for j in range(WIDTH):
            a += weights[k, j] * hidden[j]
            b += weights[k + 1, j] * hidden[j]
            c += weights[k + 2, j] * hidden[j]
            d += weights[k + 3, j] * hidden[j]
        second[k], second[k + 1], second[k + 2], second[k + 3] = a, b, c, d
    lead, odds = net.last_bias[0], net.last_bias[1]
    for k in range(len(second)):
        second[k] = max(second[k], leak * second[k])
        lead += net.last[0, k] * second[k]
        odds += net.last[1, k] * second[k]
    return float(lead), float(odds)


@compiled
def _cached_outputs(owned: Network, setting: Setting, stops: list[Node], whole: Any, real: Any) -> Any:
    net = Network(borrowed(owned[0]), borrowed(owned[1]), borrowed(owned[2]), borrowed(owned[3]), borrowed(owned[4]))
    keys, parts, on = borrowed(whole[0]), borrowed(whole[1]), borrowed(whole[2])
    sums, hidden, second = borrowed(real[0]), borrowed(real[1]), borrowed(real[2])
    found = []
    for stop in stops:
        for part, key in enumerate(part_keys(setting, stop)):
            slot = part * _SLOTS + (key * 0x1E3779B97F4A7C15 >> 48) % _SLOTS
            if keys[slot] != key:
                keys[slot] = key
                on[0] = 0
                add_inputs(setting, key, on)
                sum_rows(net.first, on[1 : 1 + on[0]], sums[slot])
            parts[part] = slot
        sum_rows(sums, parts, hidden)
        found.append(upper_layers(net, hidden, second))
    return found


def _outputs(net: Any, setting: Any, stops: Any) -> Any:  # noqa: ARG001
    def outputs(net: Any, setting: Any, stops: Any) -> Any:
        whole = np.full(PARTS * _SLOTS, -1), np.empty(PARTS, np.int64), np.empty(MOST_INPUTS, np.int16)
        real = (
            np.empty((PARTS * _SLOTS, WIDTH), np.float32),
            np.empty(WIDTH, np.float32),
            np.empty_like(net.second_bias),
        )
        return _cached_outputs(net, setting, stops, whole, real)

    return outputs


overload(network.outputs)(_outputs)
