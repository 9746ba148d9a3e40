"""Spreading a match's deals over processes."""

import multiprocessing
import signal
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import cast

from msgspec import Struct

from spite_tui.bots.engine import EngineError
from spite_tui.bots.engine.process import PATIENCE
from spite_tui.lab import LabError
from spite_tui.lab.arena.contestants import Chooser, contestant
from spite_tui.lab.arena.games import DealResult, play_deal
from spite_tui.lab.arena.saving import prepare_folder, save_game
from spite_tui.rules.deal import clean_deal_code
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.signals import exit_on_signals, ignore_signals, ignoring_interrupts


class Fixture(Struct, frozen=True):
    """Who plays, and on which deals."""

    names: tuple[str, ...]
    deals: int
    seed: str = "0"
    rules: Rules = STANDARD
    patience: float = PATIENCE
    compiled: bool = False
    save_in: Path | None = None


def play(fixture: Fixture, jobs: int) -> Generator[DealResult]:
    """Play on `jobs` processes, yielding results as they come in. They do not depend on `jobs`."""
    if fixture.save_in:
        prepare_folder(fixture.save_in)
    context = multiprocessing.get_context("spawn")
    workers = {}
    try:
        for first in range(min(jobs, fixture.deals)):
            ours, theirs = context.Pipe(duplex=False)
            numbers = range(first, fixture.deals, jobs)
            worker = context.Process(target=_work, args=(fixture, numbers, theirs))
            with ignoring_interrupts():
                worker.start()
            workers[ours] = worker
            theirs.close()
        yield from _results(cast("list[Connection]", list(workers)), fixture.deals)
    finally:
        for worker in workers.values():
            worker.terminate()
        for ours, worker in workers.items():
            ours.close()
            worker.join()


def _results(busy: list[Connection], deals: int) -> Iterator[DealResult]:
    played = 0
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
    if played < deals:
        raise LabError(f"A worker process died; only {played} of {deals} deals were played.")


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
                results.send(_play_and_save(fixture, number, choosers))
        except (EngineError, LabError) as error:
            ignore_signals()
            results.send(LabError(str(error)))
        finally:
            ignore_signals()


def _play_and_save(fixture: Fixture, number: int, choosers: Sequence[Chooser]) -> DealResult:
    code = clean_deal_code(f"arena {fixture.seed} {number}")
    result, games = play_deal(code, fixture.rules, choosers)
    if fixture.save_in:
        digits = len(str(fixture.deals))
        for first_seat, game in enumerate(games, 1):
            file = fixture.save_in / f"deal-{number + 1:0{digits}}-seat-{first_seat}.toml"
            save_game(game, file, fixture.names, fixture.rules, code)
    return result
