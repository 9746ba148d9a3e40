"""The do-anything test at length: `python -m tests.bench.do_anything [STEPS [FIRST_SEED]]`."""

import asyncio
import sys
from collections import Counter

import pytest

from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from tests.bench.measuring import new_home
from tests.support.do_anything import do_anything

STEPS_A_SEED = 500
# A step on the full screen takes many times as long as one in line mode.
ON_SCREEN = 0.2


def main(steps=50_000, first_seed=0):
    done = Counter()
    for seed in range(first_seed, first_seed + steps // STEPS_A_SEED):
        with new_home(), pytest.MonkeyPatch.context() as patch:
            print(f"seed {seed}", flush=True)
            games = SavedGames(database_file())
            done += asyncio.run(do_anything(seed, STEPS_A_SEED, games, patch, ON_SCREEN))
    print(", ".join(f"{count} {deed}" for deed, count in done.most_common()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
