"""A rating from what a player's decisions cost, on a scale fixed by the levels' results against each other."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import sqrt

from spite_tui.coach.calibration import calibration
from spite_tui.coach.review.findings import Form
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.presets import preset_rules

FEWEST_DECISIONS = 8
LOWEST = 100
_DEAREST = 4.0


def loss(cost: float) -> float:
    """What a decision's cost counts for. One blunder must not outweigh a whole game."""
    return min(cost, _DEAREST)


def nearest_preset(rules: Rules) -> str:
    """The preset whose scale these rules are rated on."""

    def unlikeness(preset: str) -> float:
        theirs = preset_rules(preset, 2)
        differing = sum(
            a != b for a, b in zip(theirs.by_key().values(), rules.by_key().values(), strict=True)
        )
        return differing + abs(theirs.payoff_size - rules.payoff_size) / 10

    return min(calibration().losses, key=unlikeness)


def rating(games: Iterable[Form]) -> int | None:
    """The rating over those games, or None if they hold too few decisions."""
    scale, games = calibration(), list(games)
    if sum(decisions for _, decisions, _ in games) < FEWEST_DECISIONS:
        return None
    # What each level would have lost over the same decisions, best level first. Roots space them evenly.
    marks = [
        (
            sqrt(sum(decisions * scale.losses[preset][level] for preset, decisions, _ in games)),
            rated,
        )
        for level, rated in reversed(scale.ratings.items())
    ]
    lost = sqrt(sum(lost for _, _, lost in games))
    spans = list(pairwise(marks))
    (low, better), (high, worse) = next((span for span in spans if lost <= span[1][0]), spans[-1])
    # Master is the judge, so nothing can be rated above it.
    return max(round(better + (worse - better) * max(lost - low, 0) / (high - low)), LOWEST)


def levels() -> Mapping[str, int]:
    """Each level's rating, weakest first."""
    return calibration().ratings


def plays_like(rated: int) -> str:
    return min(levels(), key=lambda level: abs(levels()[level] - rated))


def level_to_play(rated: int) -> str:
    """The weakest level that is rated higher, or else the strongest."""
    return next((level for level, theirs in levels().items() if theirs > rated), list(levels())[-1])
