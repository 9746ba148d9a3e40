"""The coach's figures over fresh games: `python -m tests.bench.coach [GAMES]`. docs/coach.md has the method."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import fmean, stdev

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


def main(games):
    with ProcessPoolExecutor() as pool:
        masters, playing, reviewing = zip(
            *pool.map(played_and_reviewed, range(games), [("master",) * 2] * games), strict=True
        )
        pairs = [_PAIRS[number % len(_PAIRS)] for number in range(games)]
        others = [review for review, *_ in pool.map(played_and_reviewed, range(games), pairs)]
    print(f"Calibration, {games} games of master against itself")
    calibration(masters)
    print("Luck in those games")
    print("  mean per player:", with_error([review.luck(seat) for review in masters for seat in (0, 1)]))
    decided = [(review, review.outcome.winner) for review in masters if review.outcome.winner is not None]
    print(f"  the luckier side won {fmean(review.luck(won) > review.luck(1 - won) for review, won in decided):.1%}")
    print(
        f"Time: review {fmean(reviewing):.2f} s, play {fmean(playing):.2f} s, ratio {sum(reviewing) / sum(playing):.2f}"
    )
    print(f"Cost per turn, with {games} more games among the other levels")
    games_by_seats = [*zip(others, pairs, strict=True), *((review, ("master",) * 2) for review in masters)]
    for level in LEVELS:
        seats = [(review, seat) for review, pair in games_by_seats for seat in (0, 1) if pair[seat] == level]
        print(f"  {level}:", with_error([review.cost(seat) / review.turns(seat) for review, seat in seats]))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
