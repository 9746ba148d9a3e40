"""A rating from what a player's decisions cost, on a scale fixed by the levels' own results."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from spite_tui.coach.calibration import calibration
from spite_tui.coach.review.findings import Performance

# With fewer, one mistake more or less moves the rating by a whole level.
FEWEST_DECISIONS = 30
LOWEST = 100
# One blunder must not outweigh a whole game, so no decision counts for more payoff cards than this.
DEAREST = 4.0


class _Landmark(NamedTuple):
    """A level's place on the scale."""

    root_loss: float  # roots space the levels evenly
    rating: int


def performance(preset: str, costs: Sequence[float]) -> Performance:
    """From what each decision of a game cost, in payoff cards."""
    return Performance(preset, len(costs), sum(min(cost, DEAREST) for cost in costs))


def rating(games: Iterable[Performance]) -> int | None:
    """The rating over those games, or None if they hold too few decisions."""
    games = list(games)
    if sum(game.decisions for game in games) < FEWEST_DECISIONS:
        return None
    root_loss = sqrt(sum(game.loss for game in games))
    marks = [_mark(level, games) for level in reversed(list(levels()))]
    spans = list(pairwise(marks))
    better, worse = next((span for span in spans if root_loss <= span[1].root_loss), spans[-1])
    # Master is the judge, so nothing can be rated above it.
    beyond = max(root_loss - better.root_loss, 0)
    slope = (worse.rating - better.rating) / (worse.root_loss - better.root_loss)
    return max(round(better.rating + slope * beyond), LOWEST)


def _mark(level: str, games: Sequence[Performance]) -> _Landmark:
    """By what the level would have lost over the same number of decisions."""
    losses = calibration().losses
    lost = sum(game.decisions * losses[game.preset][level] for game in games)
    return _Landmark(sqrt(lost), levels()[level])


def levels() -> Mapping[str, int]:
    """Each level's rating, weakest first."""
    return calibration().ratings


def plays_like(rated: int) -> str:
    return min(levels(), key=lambda level: abs(levels()[level] - rated))


def level_to_play(rated: int, results: Mapping[str, Sequence[float]]) -> str:
    """The level to play next. `results` are the player's shares of their games, by level.

    It is the one after the strongest that they hold their own against, but results alone take
    nobody past the next level above their rating. A level that is rated well below them is passed
    over. One that keeps beating them is not, and is left for later if it is rated above them.
    """
    names = list(levels())
    rated_below = sum(theirs <= rated for theirs in levels().values())
    held = [at for at, name in enumerate(names) if _holds_own(results.get(name, ()))]
    strongest_held = max(held, default=-1)
    # The strongest level is to be earned by results.
    by_rating = min(rated_below - 1, len(names) - 2)
    by_results = min(strongest_held + 1, rated_below, len(names) - 1)
    choice = max(by_rating, by_results, 0)
    for at in range(strongest_held + 1, choice + 1):
        if _is_outplayed(results.get(names[at], ())):
            step_back = at > 0 and levels()[names[at]] >= rated
            return names[at - 1] if step_back else names[at]
    return names[choice]


def _holds_own(shares: Sequence[float]) -> bool:
    return 1 in shares and sum(shares) >= len(shares) / 2


def _is_outplayed(shares: Sequence[float]) -> bool:
    return shares.count(0) >= 2 and sum(shares) < len(shares) / 4
