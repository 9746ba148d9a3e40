"""Measures the coach's calibration in bot games: `python -m spite_tui.lab.calibrate [levels|chances]`."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations, product
from math import log
from statistics import fmean
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.levels import LEVELS
from spite_tui.coach import calibration
from spite_tui.coach.analysis import odds
from spite_tui.lab.bot_games import bot_game, chances_of, losses, turn_ends
from spite_tui.rules.presets import DEFAULT_PRESET, PRESETS
from spite_tui.rules.reducer import Step

# Games for each ordered pair of levels.
_FOR_RESULTS, _FOR_LOSSES, _AT_LARGER_TABLES = 80, 15, 3
# The presets under which the chart misses by over three points without it, and master's games for each.
_TEMPERED = {"family": 2000, "long": 2000}
_WEAKEST_RATING = 1000
_RESTRAINT = 2.0

Example = tuple[Mapping[str, float], float]


def logistic_fit(examples: Sequence[Example], restraint: float) -> dict[str, float]:
    """Weights whose sum over an example's signs is the log-odds of its outcome. `restraint` pulls them to zero."""
    names = sorted({name for signs, _ in examples for name in signs})
    column = {name: at for at, name in enumerate(names)}
    sizes: NDArray[np.float64] = np.zeros((len(examples), len(names)))
    for row, (signs, _) in zip(sizes, examples, strict=True):
        row[[column[name] for name in signs]] = list(signs.values())
    outcomes, weights = np.array([outcome for _, outcome in examples]), np.zeros(len(names))
    # Newton's method.
    for _ in range(12):
        chances = 1 / (1 + np.exp(-sizes @ weights))
        curvature = sizes.T * (chances * (1 - chances)) @ sizes + restraint * np.eye(len(names))
        weights += np.linalg.solve(curvature, sizes.T @ (outcomes - chances) - restraint * weights)
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def elo(results: Sequence[tuple[str, str, float]]) -> dict[str, int]:
    """Ratings from games given as two levels and the first one's share. 400 points stand for odds of ten to one."""
    strength = logistic_fit(
        [({first: 1, second: -1}, share) for first, second, share in results], 0.01
    )
    weakest = strength[next(iter(LEVELS))]
    return {
        level: round(_WEAKEST_RATING + (strength[level] - weakest) * 400 / log(10))
        for level in LEVELS
    }


def measure_levels() -> dict[str, Any]:
    """The odds and the rating's scale."""
    turns: list[list[Example]] = [[] for _ in range(odds.MOST_LACK + 1)]

    def played(preset: str, levels: Sequence[str], number: int) -> list[Step]:
        steps = bot_game(f"calibrate {preset} {levels} {number}", levels, preset)
        for seen, seat, paid in turn_ends(steps):
            lack, signs = odds.signs(seen, Layout.of(seen), levels[seat])
            turns[lack].append((signs, paid))
        return steps

    lost: dict[str, dict[str, list[float]]] = {preset: defaultdict(list) for preset in PRESETS}
    for preset in PRESETS:
        print(f"Odds and losses, {preset}", file=sys.stderr)
        for pair, number in product(
            product(LEVELS, repeat=2), range(_FOR_LOSSES * (1 + (preset == DEFAULT_PRESET)))
        ):
            lost[preset][pair[0]] += losses(played(preset, pair, number), 0)
        for pair, seats, number in product(
            permutations(LEVELS, 2), (3, 4), range(_AT_LARGER_TABLES)
        ):
            played(preset, (pair * 2)[:seats], number)
    print("Results", file=sys.stderr)
    results = []
    for (first, second), number in product(permutations(LEVELS, 2), range(_FOR_RESULTS)):
        outcome = bot_game(f"calibrate results {number}", (first, second), DEFAULT_PRESET)[
            -1
        ].state.outcome
        assert outcome
        results.append((first, second, outcome.share(0)))
    means = {
        preset: {level: round(fmean(each[level]), 4) for level in LEVELS}
        for preset, each in lost.items()
    }
    return {
        "odds": [logistic_fit(examples, _RESTRAINT) for examples in turns],
        "ratings": elo(results),
        "losses": means,
    }


def measure_chances() -> dict[str, Any]:
    certainty: dict[str, float] = {}
    for preset, games in _TEMPERED.items():
        print(f"Chances, {preset}", file=sys.stderr)
        turns: list[Example] = []
        for number in range(games):
            steps = bot_game(f"calibrate chances {number}", ("master", "master"), preset)
            outcome = steps[-1].state.outcome
            assert outcome
            turns += [
                ({preset: log(said / (1 - said))}, outcome.share(seat))
                for seat, said in chances_of(steps)
            ]
        certainty |= logistic_fit(turns, _RESTRAINT)
    return {"certainty": certainty}


if __name__ == "__main__":
    parts, figures = (
        {"levels": measure_levels, "chances": measure_chances},
        calibration.calibration(),
    )
    for part in sys.argv[1:] or parts:
        figures = msgspec.structs.replace(figures, **parts[part]())
    calibration.FILE.write_bytes(
        msgspec.json.format(msgspec.json.encode(figures), indent=1) + b"\n"
    )
