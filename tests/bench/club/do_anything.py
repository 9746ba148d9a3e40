"""The do-anything test at length: `python -m tests.bench.club.do_anything [SEEDS [FIRST]]`."""

import asyncio
import sys
from collections import Counter

import pytest

from tests.bench.measuring import new_home
from tests.support.club_do_anything import do_anything_in_a_club

STEPS_A_SEED = 300


def main(seeds=20, first_seed=0):
    done = Counter()
    for seed in range(first_seed, first_seed + seeds):
        with new_home(), pytest.MonkeyPatch.context() as patch:
            print(f"club, seed {seed}", flush=True)
            done += asyncio.run(do_anything_in_a_club(seed, STEPS_A_SEED, patch))
    print(", ".join(f"{count} {deed}" for deed, count in done.most_common()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
