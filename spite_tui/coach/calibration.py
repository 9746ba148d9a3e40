"""The figures that the coach takes from bot games. `make coach-data` measures them anew."""

from functools import cache
from pathlib import Path

import msgspec

FILE = Path(__file__).with_suffix(".json")


class Calibration(msgspec.Struct, frozen=True):
    odds: list[
        dict[str, float]
    ]  # by cards lacking, the weight of each of `odds.signs`, in log-odds
    ratings: dict[str, int]  # of each level, weakest first, from their results against each other
    losses: dict[str, dict[str, float]]  # by preset, each level's mean `rating.loss` a decision
    certainty: dict[str, float] = {}  # by preset, where master's log-odds of winning need scaling

    def tempered(self, chance: float, preset: str) -> float:
        """The chance of winning that master's estimate has turned out to mean."""
        power = self.certainty.get(preset, 1.0)
        return float(chance**power / (chance**power + (1 - chance) ** power))


@cache
def calibration() -> Calibration:
    return msgspec.json.decode(FILE.read_bytes(), type=Calibration)
