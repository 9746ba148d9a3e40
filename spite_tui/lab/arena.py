"""Matches between two to four bots: every deal from every seat, spread over processes."""

import multiprocessing
import signal
from array import array
from collections.abc import Generator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from time import perf_counter
from typing import NamedTuple, cast

from spite_tui.lab import LabError
from spite_tui.lab.contestants import Chooser, contestant
from spite_tui.lab.signals import exit_on_signals, ignore_signals, ignoring_interrupts
from spite_tui.play.history import advance
from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.view import view

MOST_TURNS = 1000


@dataclass(frozen=True)
class Fixture:
    """Who plays, and on which deals."""

    names: tuple[str, ...]
    deals: int
    seed: str = "0"
    rules: Rules = STANDARD
    patience: float = 15.0
    compiled: bool = False


class DealResult(NamedTuple):
    winners: tuple[
        int | None, ...
    ]  # of each game, as an index among the contestants; None for a draw
    seconds: list["array[float]"]  # of each contestant's decisions


def play_deal(code: str, rules: Rules, choosers: Sequence[Chooser]) -> DealResult:
    """One game for each seat of the first contestant. The others follow it round the table in their order."""
    seats = len(choosers)
    seconds = [array("d") for _ in choosers]
    winners = []
    dealt = deal(code, rules, seats)
    for first_seat in range(seats):
        state = dealt
        while state.outcome is None and state.turn <= MOST_TURNS:
            who, seen = (state.to_move - first_seat) % seats, view(state, state.to_move)
            began = perf_counter()
            moves = choosers[who](seen)
            seconds[who].extend([perf_counter() - began] + [0.0] * (len(moves) - 1))
            for move in moves:
                state = advance(state, move).state
        winner = state.outcome.winner if state.outcome else None
        winners.append(None if winner is None else (winner - first_seat) % seats)
    return DealResult(tuple(winners), seconds)


def deal_code(fixture: Fixture, number: int) -> str:
    return f"arena {fixture.seed} {number}"


def play(fixture: Fixture, jobs: int) -> Generator[DealResult]:
    """Play the fixture on `jobs` processes, yielding results as they come in. They do not depend on `jobs`."""
    context = multiprocessing.get_context("spawn")
    workers = {}
    try:
        for first in range(min(jobs, fixture.deals)):
            ours, theirs = context.Pipe(duplex=False)
            worker = context.Process(
                target=_work, args=(fixture, range(first, fixture.deals, jobs), theirs)
            )
            with ignoring_interrupts():
                worker.start()
            workers[ours] = worker
            theirs.close()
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
            raise LabError(
                f"A worker process died; only {played} of {fixture.deals} deals were played."
            )
    finally:
        for worker in workers.values():
            worker.terminate()
        for ours, worker in workers.items():
            ours.close()
            worker.join()


def _work(fixture: Fixture, numbers: range, results: Connection) -> None:
    # The parent handles Ctrl+C and then terminates us. However we end, our engines must end too.
    exit_on_signals()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A broken pipe means that the parent is gone.
    with suppress(BrokenPipeError), ExitStack() as stack:
        try:
            choosers = [
                stack.enter_context(contestant(name, fixture.patience, compiled=fixture.compiled))
                for name in fixture.names
            ]
            for number in numbers:
                results.send(play_deal(deal_code(fixture, number), fixture.rules, choosers))
        except LabError as error:
            ignore_signals()
            results.send(error)
        finally:
            ignore_signals()
