"""The figures of a match, from the first contestant's side."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance
from string import ascii_lowercase
from typing import Any

from spite_tui.lab.arena.games import DealResult
from spite_tui.words.cards import counted

_TIMING = (
    "{mean_ms:.2f} ms a decision, 99% within {p99_ms:.1f}, longest {max_ms:.1f}; "
    "{per_game_ms:.0f} ms a game"
)


def report(names: Sequence[str], results: Sequence[DealResult]) -> dict[str, Any]:
    """What `spite arena --json` prints. The contestants are `a` to `d`."""
    letters = ascii_lowercase[: len(names)]
    winners = [winner for result in results for winner in result.winners]
    wins = winners.count(0)
    draws = winners.count(None)
    return dict(zip(letters, names, strict=True)) | {
        "deals": len(results),
        "games": len(winners),
        "wins": wins,
        "draws": draws,
        "losses": len(winners) - wins - draws,
        "score": _score(winners, len(names)),
        "interval": interval([_score(result.winners, len(names)) for result in results]),
        "wins_by": {letter: winners.count(who) for who, letter in enumerate(letters)},
        "time": {letter: _time(results, who, len(winners)) for who, letter in enumerate(letters)},
    }


def in_words(figures: dict[str, Any]) -> str:
    letters = list(figures["time"])
    first, *others = (figures[letter] for letter in letters)
    low, high = figures["interval"]
    seats = "both seats" if len(letters) == 2 else f"all {len(letters)} seats"
    deals = counted(figures["deals"], "deal")
    lines = [
        f"{first} against {', '.join(others)}: {deals}, played from {seats}",
        "wins {wins}, draws {draws}, losses {losses}".format(**figures),
        f"score {figures['score']:.3f}, 95% interval {low:.3f} to {high:.3f}",
    ]
    if len(letters) > 2:
        won = (f"{figures[letter]} {wins}" for letter, wins in figures["wins_by"].items())
        lines.append(f"games won: {', '.join(won)}")
    for letter, times in figures["time"].items():
        lines.append(f"{figures[letter]}: {_TIMING.format(**times)}")
    return "\n".join(lines)


def interval(deal_scores: list[float]) -> tuple[float, float]:
    """The 95% interval of the score, with the deal as the unit, since its games share their luck.

    One won and one lost deal are added to the spread, so that a few like results do not pass for
    certainty.
    """
    score = fmean(deal_scores)
    margin = 1.96 * sqrt(variance([*deal_scores, 0.0, 1.0]) / len(deal_scores))
    return max(score - margin, 0.0), min(score + margin, 1.0)


def _score(winners: Sequence[int | None], seats: int) -> float:
    """The first contestant's. A draw is shared equally."""
    return (winners.count(0) + winners.count(None) / seats) / len(winners)


def _time(results: Sequence[DealResult], who: int, games: int) -> dict[str, float]:
    millis = sorted(1000 * second for result in results for second in result.seconds[who]) or [0.0]
    return {
        "mean_ms": round(fmean(millis), 3),
        "p99_ms": round(millis[len(millis) * 99 // 100], 3),
        "max_ms": round(millis[-1], 3),
        "per_game_ms": round(sum(millis) / games, 3),
    }
