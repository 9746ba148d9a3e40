"""The seeded training run: rounds of league games and learning, with a checkpoint after each."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from zipfile import BadZipFile

import numpy as np

from spite_tui.bots.network import Network, save
from spite_tui.lab import LabError
from spite_tui.lab.league import pick_lineup
from spite_tui.lab.learning import learn
from spite_tui.lab.selfplay import Examples, play_game
from spite_tui.lab.starting import extended, taken_up, untrained
from spite_tui.lab.trials import PLANS

ROUND = 500
NOVICE_GAMES = 5_000
FIRST_RATE, RATE_HALVES_AT = 0.0025, 30_000
# A run from trained weights joins the schedule as if it had played this many games.
HEAD_START = 250_000
_NETWORKS = "learner", "average"
_UNREADABLE = BadZipFile, EOFError, IndexError, KeyError, TypeError, ValueError


@dataclass
class Trainee:
    """All that a run needs to go on."""

    seed: int
    games: int
    head_start: int
    # It plays the games too: under the lagging average, the cost of a draw takes too long to reach the turns before it.
    learner: Network
    # A running average of the learner, which is steadier. It is the run's result.
    average: Network

    @classmethod
    def begin(cls, seed: int, start: Path | None) -> "Trainee":
        if start is None:
            return cls(seed, 0, 0, *(untrained(seed) for _ in _NETWORKS))
        try:
            return cls(seed, 0, HEAD_START, *(taken_up(start) for _ in _NETWORKS))
        except _UNREADABLE as error:
            raise LabError(f"{start} does not hold weights of this network.") from error

    @classmethod
    def resume(cls, checkpoint: Path, seed: int) -> "Trainee":
        try:
            with np.load(checkpoint) as saved:
                begun_with, games, head_start = saved["run"].tolist()
                networks = [
                    extended({name.removeprefix(f"{who}_"): saved[name] for name in saved})
                    for who in _NETWORKS
                ]
        except _UNREADABLE as error:
            advice = "Use another folder; --start can take up the weights of an older run."
            raise LabError(
                f"{checkpoint} is not a training checkpoint of this version. {advice}"
            ) from error
        if begun_with != seed:
            raise LabError(
                f"{checkpoint} was begun with seed {begun_with}. Pass that seed, or use another folder."
            )
        return cls(seed, games, head_start, *networks)

    def save(self, checkpoint: Path) -> None:
        layers = {
            f"{who}_{name}": layer
            for who in _NETWORKS
            for name, layer in getattr(self, who)._asdict().items()
        }
        fresh = checkpoint.with_suffix(".new.npz")
        np.savez(
            fresh,
            allow_pickle=False,
            run=np.array([self.seed, self.games, self.head_start]),
            **layers,
        )
        fresh.replace(checkpoint)

    def train_round(self, pool: ThreadPoolExecutor) -> float:
        """Play a round and learn from it. Nothing depends on the number of threads, or on how long the run will be."""
        experience = self.head_start + self.games
        random = Random(f"{self.seed} {self.games}")
        lineups = [pick_lineup(random, novice=experience < NOVICE_GAMES) for _ in range(ROUND)]
        games = pool.map(partial(play_game, self.learner), lineups)
        played, tried = map(_joined, zip(*games, strict=True))
        self.games += ROUND
        shuffler = np.random.default_rng(random.getrandbits(32))
        order = shuffler.permutation(len(played.kinds) + len(tried.kinds) // PLANS)
        rate = FIRST_RATE / (1 + experience / RATE_HALVES_AT)
        # The average looks back over about a tenth of the experience.
        pull = np.float32(min(ROUND / (experience + ROUND) / 2, 0.2))
        errors = []
        for steps in np.array_split(order, 20):
            errors.append(learn(self.learner, played, tried, steps, rate))
            for average, layer in zip(self.average, self.learner, strict=True):
                average[...] += pull * (layer - average)
        return float(np.mean(errors))


def _joined(games: Iterable[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*games, strict=True)))


def train(
    folder: Path, games: int, seed: int, jobs: int, start: Path | None = None
) -> Iterator[tuple[int, float]]:
    """Train up to `games` games in all, yielding the count and the error so far. Leaves `master.npz` in `folder`.

    A new run begins with the weights in `start`, or else with random ones.
    """
    checkpoint = folder / "checkpoint.npz"
    trainee = (
        Trainee.resume(checkpoint, seed) if checkpoint.exists() else Trainee.begin(seed, start)
    )
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(jobs) as pool:
        while trainee.games < games:
            error = trainee.train_round(pool)
            save(trainee.average, folder / "master.npz")
            trainee.save(checkpoint)
            yield trainee.games, error
