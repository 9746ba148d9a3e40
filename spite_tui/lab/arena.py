"""Matches between bots: every deal from both seats, spread over processes."""

import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from math import sqrt
from multiprocessing.connection import Connection, wait
from statistics import fmean, variance
from time import perf_counter
from typing import Any, NamedTuple, cast

from spite_tui.lab import LabError
from spite_tui.lab.contestants import Chooser, contestant
from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.reducer import Step, reduce
from spite_tui.rules.view import view

MOST_TURNS = 1000


@dataclass(frozen=True)
class Fixture:
    names: tuple[str, str]
    deals: int
    seed: str = "0"
    rules: Rules = STANDARD
    patience: float = 15.0
    compiled: bool = False


class DealResult(NamedTuple):
    shares: tuple[float, ...]  # A's, from each seat
    seconds: tuple[list[float], list[float]]  # of each decision, A's and B's


def play_deal(deal_code: str, rules: Rules, choosers: list[Chooser]) -> DealResult:
    seconds: tuple[list[float], list[float]] = [], []
    shares = []
    for seat_of_a in (0, 1):
        state = deal(deal_code, rules)
        while state.outcome is None and state.turn <= MOST_TURNS:
            who, seen = state.to_move ^ seat_of_a, view(state, state.to_move)
            began = perf_counter()
            move = choosers[who](seen)
            seconds[who].append(perf_counter() - began)
            step = reduce(state, state.to_move, move)
            assert isinstance(step, Step), step
            state = step.state
        shares.append(state.outcome.share(seat_of_a) if state.outcome else 0.5)
    return DealResult(tuple(shares), seconds)


def play(fixture: Fixture, jobs: int) -> Iterator[DealResult]:
    """Results in the order they come in. Which deals are played does not depend on `jobs`."""
    context = multiprocessing.get_context("spawn")
    workers = {}
    for first in range(min(jobs, fixture.deals)):
        ours, theirs = context.Pipe(duplex=False)
        workers[ours] = context.Process(target=_work, args=(fixture, range(first, fixture.deals, jobs), theirs))
        workers[ours].start()
        theirs.close()
    try:
        busy, played = list(workers), 0
        while busy:
            for pipe in cast("list[Connection]", wait(busy)):
                try:
                    result = pipe.recv()
                except EOFError:
                    busy.remove(pipe)
                    continue
                if isinstance(result, LabError):
                    raise result
                played += 1
                yield result
        if played < fixture.deals:
            raise LabError(f"A worker process died; only {played} of {fixture.deals} deals were played.")
    finally:
        for worker in workers.values():
            worker.terminate()
            worker.join()


def _work(fixture: Fixture, numbers: range, results: Connection) -> None:
    def leave(*_: object) -> None:
        raise SystemExit

    # The parent handles Ctrl+C and then terminates us, which must stop our engines too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    failure = None
    with ExitStack() as stack:
        try:
            choosers = [
                stack.enter_context(contestant(name, fixture.patience, compiled=fixture.compiled))
                for name in fixture.names
            ]
            for number in numbers:
                results.send(play_deal(f"arena {fixture.seed} {number}", fixture.rules, choosers))
        except LabError as error:
            failure = error
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if failure:
        results.send(failure)


@dataclass
class Tally:
    fixture: Fixture
    results: list[DealResult] = field(default_factory=list)

    def report(self) -> dict[str, Any]:
        shares = [share for result in self.results for share in result.shares]
        return {
            "a": self.fixture.names[0],
            "b": self.fixture.names[1],
            "deals": len(self.results),
            "games": len(shares),
            "wins": shares.count(1.0),
            "draws": shares.count(0.5),
            "losses": shares.count(0.0),
            "score": fmean(shares),
            "interval": interval([fmean(result.shares) for result in self.results]),
            "time": {"a": self._time(0), "b": self._time(1)},
        }

    def _time(self, who: int) -> dict[str, float]:
        millis = sorted(1000 * second for result in self.results for second in result.seconds[who])
        return {
            "mean_ms": round(fmean(millis), 3),
            "p99_ms": round(millis[len(millis) * 99 // 100], 3),
            "max_ms": round(millis[-1], 3),
            "per_game_ms": round(sum(millis) / (2 * len(self.results)), 3),
        }


def interval(deal_scores: list[float]) -> tuple[float, float]:
    """95%, with the deal as the unit, since its two games share their luck.

    One won and one lost deal are added to the spread, so that a few like results do not pass for certainty.
    """
    score = fmean(deal_scores)
    margin = 1.96 * sqrt(variance([*deal_scores, 0.0, 1.0]) / len(deal_scores))
    return max(score - margin, 0.0), min(score + margin, 1.0)
