"""The coach's figures over fresh games: `python -m tests.bench.coach [GAMES]`. docs/coach.md has the method."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import fmean, stdev
from unittest.mock import patch

from spite_tui.bots.levels import LEVELS
from spite_tui.coach.review import Review, decisions
from spite_tui.rules.house_rules import STANDARD
from tests.support.playouts import bot_game

_PAIRS = [("beginner", "casual"), ("casual", "expert"), ("expert", "beginner")]


def played_and_reviewed(number, levels):
    began = time.process_time()
    record = bot_game.__wrapped__(f"coach {levels[0]} {number}", levels, STANDARD)
    played = time.process_time()
    review = Review.of(record, list(decisions(record)))
    return review, played - began, time.process_time() - played


def with_error(values):
    return f"{fmean(values):+.3f} ± {1.96 * stdev(values) / sqrt(len(values)):.3f}"


def calibration(reviews):
    tenths = [[] for _ in range(10)]
    for review in reviews:
        for seat in (0, 1):
            # The last point is the result itself.
            for chance in review.chances(seat)[:-1]:
                tenths[min(int(chance * 10), 9)].append((chance, review.outcome.share(seat)))
    for tenth, points in enumerate(tenths):
        said, happened = map(fmean, zip(*points, strict=True))
        print(f"  {tenth}0%+: said {said:.1%}, happened {happened:.1%}, off by {100 * (happened - said):+.1f}")


def costs_per_turn(number):
    levels = _PAIRS[number % len(_PAIRS)]
    # Luck is most of a review's time, and no part of a cost.
    with patch("spite_tui.coach.review.luck", return_value=0.0):
        review, *_ = played_and_reviewed(number, levels)
    return [(level, review.cost(seat) / review.turns(seat)) for seat, level in enumerate(levels)]


def report(masters, playing, reviewing, others):
    print(f"Calibration, {len(masters)} games of master against itself")
    calibration(masters)
    print("Luck in those games")
    print("  mean per player:", with_error([review.luck(seat) for review in masters for seat in (0, 1)]))
    decided = [(review, review.outcome.winner) for review in masters if review.outcome.winner is not None]
    print(f"  the luckier side won {fmean(review.luck(won) > review.luck(1 - won) for review, won in decided):.1%}")
    print(f"Time: review {fmean(reviewing):.2f} s, play {fmean(playing):.2f} s, {sum(reviewing) / sum(playing):.2f} x")
    print(f"Cost per turn, with {len(others)} more games among the other levels")
    costs = [cost for game in others for cost in game]
    costs += [("master", review.cost(seat) / review.turns(seat)) for review in masters for seat in (0, 1)]
    for level in LEVELS:
        print(f"  {level}:", with_error([cost for name, cost in costs if name == level]))


def main(games):
    with ProcessPoolExecutor() as pool:
        masters = zip(*pool.map(played_and_reviewed, range(games), [("master",) * 2] * games), strict=True)
        report(*masters, list(pool.map(costs_per_turn, range(games * 3 // 10))))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
