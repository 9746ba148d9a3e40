"""The long run of the monkey: `python -m tests.bench.monkey [EVENTS [FIRST SEED]]`."""

import asyncio
import sys
import traceback
from collections import Counter

import pytest

from tests.bench.measuring import new_home
from tests.support.monkey import run_monkey

PER_SEED, MOST_FAILURES = 5_000, 5


def main(events=200_000, seed=100):
    visits, failed = Counter(), []
    while visits.total() < events and len(failed) < MOST_FAILURES:
        with new_home(), pytest.MonkeyPatch.context() as patch:
            try:
                visits += asyncio.run(run_monkey(seed, min(events, PER_SEED), patch))
            except Exception:
                traceback.print_exc(-6)
                failed.append(seed)
        print(f"seed {seed}: {visits.total()} events so far", flush=True)
        seed += 1
    print(", ".join(f"{page} {count}" for page, count in visits.most_common()))
    if failed:
        sys.exit(f"These seeds failed: {failed}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
