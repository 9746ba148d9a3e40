"""The seeded training run: rounds of league games, with a checkpoint after each, then tuning."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from zipfile import BadZipFile

import numpy as np

from spite_tui.bots.master.network import Network, save
from spite_tui.files import replacing
from spite_tui.lab import LabError
from spite_tui.lab.training import tuning
from spite_tui.lab.training.examples import Examples, joined
from spite_tui.lab.training.league import pick_lineup
from spite_tui.lab.training.learning import (
    Batch,
    Squares,
    learn,
    learn_to_suspect,
    no_squares,
    untrained,
)
from spite_tui.lab.training.selfplay import play_game
from spite_tui.lab.training.trials import PLANS

WEIGHTS = "weights.npz"
CHECKPOINT = "checkpoint.npz"
ROUND = 250
BATCH = 512
NOVICE_GAMES = 1_500
TRIAL_SHARE = 0.1
TRIALS_FROM = 3_000
FIRST_RATE = 0.0004
RATE_HALVES_AT = 80_000
# The shares of the games so far that the two running averages look back over.
PLAYERS_MEMORY = 0.03
RESULTS_MEMORY = 0.3
_NETWORKS = ("learner", "player", "result")


@dataclass
class Trainee:
    """All that a run needs to go on."""

    seed: int
    games: int
    learner: Network
    squares: Squares
    # Running averages of the learner, which are steadier. The one that plays must lag little, or
    # the cost of a draw would take too long to reach the turns before it.
    player: Network
    result: Network

    @classmethod
    def begin(cls, seed: int) -> "Trainee":
        return cls(
            seed=seed,
            games=0,
            learner=untrained(seed),
            squares=no_squares(untrained(seed)),
            player=untrained(seed),
            result=untrained(seed),
        )

    @classmethod
    def resume(cls, checkpoint: Path, seed: int) -> "Trainee":
        trainee = cls.begin(seed)
        try:
            with np.load(checkpoint) as saved:
                begun_with, trainee.games = saved["run"].tolist()
                for name, layer in trainee.layers().items():
                    layer[...] = saved[name]
        except (BadZipFile, EOFError, IndexError, KeyError, TypeError, ValueError) as error:
            fault = f"{checkpoint} is not a training checkpoint of this version."
            raise LabError(f"{fault} Use another folder.") from error
        if begun_with != seed:
            fault = f"{checkpoint} was begun with seed {begun_with}."
            raise LabError(f"{fault} Pass that seed, or use another folder.")
        return trainee

    def save(self, checkpoint: Path) -> None:
        run = np.array([self.seed, self.games])
        with replacing(checkpoint, private=False) as stream:
            np.savez(stream, allow_pickle=False, run=run, **self.layers())

    def train_round(self, pool: ThreadPoolExecutor) -> float:
        """Play a round and learn from it, the same on any number of threads. Returns the error."""
        random = Random(f"{self.seed} {self.games}")
        novice = self.games < NOVICE_GAMES
        trial_share = TRIAL_SHARE if self.games >= TRIALS_FROM else 0.0
        lineups = [
            pick_lineup(random, novice=novice, trial_share=trial_share) for _ in range(ROUND)
        ]
        played, tried = zip(*pool.map(partial(play_game, self.player), lineups), strict=True)
        examples = joined([*played, *tried])
        played_rows = sum(len(game.sizes) for game in played)
        shuffler = np.random.default_rng(random.getrandbits(32))
        learn_to_suspect(self.learner.suspicion, examples, shuffler.permutation(played_rows))
        batches = _batches(examples, played_rows, shuffler)
        rate = FIRST_RATE / (1 + self.games / RATE_HALVES_AT)
        self.games += ROUND
        errors = []
        for number, batch in enumerate(batches, 1):
            errors.append(learn(self.learner, self.squares, examples, batch, rate))
            if number % 10 == 0 or number == len(batches):
                self._average(ROUND * 10 / len(batches))
        return fmean(errors)

    def _average(self, new_games: float) -> None:
        for average, memory in ((self.player, PLAYERS_MEMORY), (self.result, RESULTS_MEMORY)):
            pull = np.float32(new_games / (new_games + memory * self.games))
            for mean, layer in zip(average, self.learner, strict=True):
                mean[...] += pull * (layer - mean)

    def layers(self) -> dict[str, np.ndarray]:
        layers = {f"squares_{name}": layer for name, layer in self.squares.items()}
        for network in _NETWORKS:
            for name, layer in getattr(self, network)._asdict().items():
                layers[f"{network}_{name}"] = layer
        return layers


def _batches(examples: Examples, played_rows: int, shuffler: np.random.Generator) -> list[Batch]:
    """Every example once, shuffled. The trials' rows follow the played ones."""
    batches = []
    for hoarder in (False, True):
        rows = np.flatnonzero(examples.hoarders == hoarder)
        played = shuffler.permutation(rows[rows < played_rows])
        trials = shuffler.permutation(rows[rows >= played_rows][::PLANS])
        count = min(1 + len(rows) // BATCH, len(played))
        for part in range(count):
            batches.append(Batch(hoarder, played[part::count], trials[part::count]))
    return [batches[at] for at in shuffler.permutation(len(batches))]


def train(folder: Path, games: int, seed: int, jobs: int) -> Iterator[tuple[int, float]]:
    """Train up to `games` games in all, yielding the count so far and the error.

    The run's checkpoint and its weights are kept in `folder`.
    """
    checkpoint = folder / CHECKPOINT
    trainee = Trainee.resume(checkpoint, seed) if checkpoint.exists() else Trainee.begin(seed)
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(jobs) as pool:
        while trainee.games < games:
            error = trainee.train_round(pool)
            save(trainee.result, folder / WEIGHTS)
            trainee.save(checkpoint)
            yield trainee.games, error


def tune(folder: Path, deals: int, seed: int, jobs: int) -> Iterator[int]:
    """Tune the weights of the run in `folder` on so many deals, yielding the count so far.

    The checkpoint stays as it is, so the run can go on, and each tuning begins anew.
    """
    trained = Trainee.resume(folder / CHECKPOINT, seed).result
    with ThreadPoolExecutor(jobs) as pool:
        for played, emphasis in tuning.tune(trained, deals, seed, pool):
            save(tuning.emphasised(trained, emphasis), folder / WEIGHTS)
            yield played
