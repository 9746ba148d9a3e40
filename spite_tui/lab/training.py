"""The seeded training run: rounds of self-play and learning, with a checkpoint after each."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from spite_tui.bots.network import Network, save
from spite_tui.lab import LabError
from spite_tui.lab.learning import learn, untrained
from spite_tui.lab.selfplay import Lessons, play_games

BATCH, ROUND = 50, 500
THUMB_GAMES = 5_000
PASSES = 2
FIRST_RATE, RATE_HALVES_AT = 0.0025, 120_000


@dataclass
class Trainee:
    seed: int
    games: int
    learner: Network
    # A running average of the learner, which is steadier. This is what plays and ships.
    player: Network

    @classmethod
    def open(cls, checkpoint: Path, seed: int) -> "Trainee":
        if not checkpoint.exists():
            return cls(seed, 0, untrained(seed), untrained(seed))
        try:
            with np.load(checkpoint) as saved:
                begun_with, games = saved["run"].tolist()
                learner, player = (Network(*(saved[f"{who}_{name}"] for name in Network._fields)) for who in "lp")
        except (BadZipFile, EOFError, KeyError, ValueError) as error:
            raise LabError(f"{checkpoint} is not a training checkpoint. Use another folder.") from error
        if begun_with != seed:
            raise LabError(f"{checkpoint} was begun with seed {begun_with}. Pass that seed, or use another folder.")
        return cls(seed, games, learner, player)

    def keep(self, checkpoint: Path) -> None:
        networks = {"l": self.learner, "p": self.player}
        layers = {f"{who}_{name}": layer for who, net in networks.items() for name, layer in net._asdict().items()}
        fresh = checkpoint.with_suffix(".new.npz")
        np.savez(fresh, allow_pickle=False, run=np.array([self.seed, self.games]), **layers)
        fresh.replace(checkpoint)

    def train_round(self, pool: ThreadPoolExecutor) -> float:
        """Nothing here depends on the number of threads, or on how long the run will be."""
        random = np.random.default_rng([self.seed, self.games])
        play = partial(play_games, self.player, games=BATCH, by_thumb=self.games < THUMB_GAMES)
        batches = pool.map(play, random.integers(2**31, size=ROUND // BATCH).tolist())
        lessons = Lessons(*map(np.concatenate, zip(*batches, strict=True)))
        rate = FIRST_RATE / (1 + self.games / RATE_HALVES_AT)
        self.games += ROUND
        # The average looks back over about a twentieth of the run.
        steps = np.array_split(np.concatenate([random.permutation(len(lessons.targets)) for _ in range(PASSES)]), 20)
        pull = np.float32(min(ROUND / self.games, 0.2))
        errors = []
        for order in steps:
            errors.append(learn(self.learner, lessons, order, rate))
            for average, layer in zip(self.player, self.learner, strict=True):
                average[...] += pull * (layer - average)
        return float(np.mean(errors))


def train(folder: Path, games: int, seed: int, jobs: int) -> Iterator[tuple[int, float]]:
    """Train up to `games` games in all, yielding the count and the error so far. Leaves `master.npz` in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.npz"
    trainee = Trainee.open(checkpoint, seed)
    with ThreadPoolExecutor(jobs) as pool:
        while trainee.games < games:
            error = trainee.train_round(pool)
            save(trainee.player, folder / "master.npz")
            trainee.keep(checkpoint)
            yield trainee.games, error
