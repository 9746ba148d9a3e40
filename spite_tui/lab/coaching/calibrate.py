"""Measures the coach's calibration in bot games.

python -m spite_tui.lab.coaching.calibrate [ratings|losses|certainty|odds]...
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import permutations, product
from math import log
from typing import NamedTuple

import numpy as np

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.roster import LEVELS
from spite_tui.coach import calibration
from spite_tui.coach.analysis import odds
from spite_tui.coach.review.rating import performance
from spite_tui.lab.coaching.chances import forecasts
from spite_tui.lab.coaching.data_files import replace_part
from spite_tui.lab.coaching.games import (
    bot_game,
    costs,
    game_between,
    level,
    share_of,
    turn_ends,
)
from spite_tui.rules.presets import DEFAULT_PRESET, PRESETS, preset_rules

# Games for each ordered pair of levels.
_FOR_RESULTS = 60
_FOR_ODDS = 8
_FOR_LOSSES = 5
_AT_OTHER_TABLES = 1
# Master's games against itself under each preset.
_FOR_CERTAINTY = 1000
_WEAKEST_RATING = 1000
_RESTRAINT = 2.0
_NEWTON_STEPS = 12


class Example(NamedTuple):
    signs: Mapping[str, float]
    outcome: float


def logistic_fit(examples: Sequence[Example], restraint: float) -> dict[str, float]:
    """Weights whose sum over an example's signs is the log-odds of its outcome.

    `restraint` pulls them to zero.
    """
    names = sorted({name for example in examples for name in example.signs})
    sizes = np.array([[example.signs.get(name, 0.0) for name in names] for example in examples])
    outcomes = np.array([example.outcome for example in examples])
    weights = np.zeros(len(names))
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-sizes @ weights))
        slope = sizes.T @ (outcomes - chances) - restraint * weights
        curvature = sizes.T * (chances * (1 - chances)) @ sizes + restraint * np.eye(len(names))
        weights += np.linalg.solve(curvature, slope)
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def measure_ratings() -> dict[str, int]:
    """From the levels' results against each other. 400 points stand for odds of ten to one."""
    results = []
    for (first, second), number in product(permutations(LEVELS, 2), range(_FOR_RESULTS)):
        steps = bot_game(f"calibrate results {number}", (first, second), DEFAULT_PRESET)
        results.append(Example({first: 1, second: -1}, share_of(steps, 0)))
    strength = logistic_fit(results, restraint=0.01)
    weakest = strength[next(iter(LEVELS))]
    return {
        name: round(_WEAKEST_RATING + (strength[name] - weakest) * 400 / log(10)) for name in LEVELS
    }


def measure_odds() -> list[dict[str, float]]:
    """Under each preset at two seats, and in fewer games at larger tables and the other refill."""
    by_lack: dict[int, list[Example]] = defaultdict(list)

    def learn_from(levels: Sequence[str], preset: str, games: int, refill: str) -> None:
        rules = preset_rules(preset, len(levels), [("refill", refill)])
        for number in range(games):
            code = f"calibrate odds {preset} {levels} {number}"
            for end in turn_ends(game_between(code, list(map(level, levels)), rules)):
                lack, signs = odds.signs(end.view, Layout.of(end.view), levels[end.next_seat])
                by_lack[lack].append(Example(signs, end.next_paid))

    for preset, pair in product(PRESETS, product(LEVELS, repeat=2)):
        learn_from(pair, preset, _FOR_ODDS, "turn-start")
        learn_from(pair, preset, _AT_OTHER_TABLES, "after-discard")
        learn_from((*pair, pair[0]), preset, _AT_OTHER_TABLES, "turn-start")
        learn_from((*pair, *pair), preset, _AT_OTHER_TABLES, "turn-start")
    return [logistic_fit(by_lack[lack], _RESTRAINT) for lack in range(odds.MOST_LACK + 1)]


def measure_losses(preset: str) -> dict[str, float]:
    """Each level's mean loss a decision. Master is the judge, and loses nothing."""
    *judged, judge = LEVELS
    games = 2 * _FOR_LOSSES if preset == DEFAULT_PRESET else _FOR_LOSSES
    losses = {}
    for name in judged:
        lost = []
        for opponent, number in product(LEVELS, range(games)):
            code = f"calibrate losses {opponent} {number}"
            lost += costs(bot_game(code, (name, opponent), preset), 0)
        losses[name] = round(performance(preset, lost).loss / len(lost), 4)
    return losses | {judge: 0.0}


def measure_certainty(preset: str) -> float:
    """What master's log-odds of winning are to be multiplied by."""
    examples = [
        Example({"log-odds": log(said / (1 - said))}, game.share)
        for game in forecasts(preset, range(_FOR_CERTAINTY))
        for said in game.estimates
    ]
    return logistic_fit(examples, _RESTRAINT)["log-odds"]


# By the field of the calibration that each measures.
_PARTS: dict[str, Callable[[], object]] = {
    "ratings": measure_ratings,
    "losses": lambda: {preset: measure_losses(preset) for preset in PRESETS},
    "certainty": lambda: {preset: measure_certainty(preset) for preset in PRESETS},
    "odds": measure_odds,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or _PARTS:
        print(f"Measuring the {part}", file=sys.stderr, flush=True)
        replace_part(calibration.FILE, part, _PARTS[part]())
