"""The figures that the coach takes from bot games. `make coach-data` measures them anew."""

from functools import cache
from pathlib import Path

import msgspec

from spite_tui.rules.house_rules import Rules
from spite_tui.rules.presets import preset_rules

FILE = Path(__file__).with_suffix(".json")
# They change a game's points, and nothing of its play.
_SCORING = ("win-bonus", "card-points")


class Calibration(msgspec.Struct, frozen=True):
    # By cards lacking, the weight of each of `odds.signs`, in log-odds.
    odds: list[dict[str, float]]
    # Of each level, weakest first, from their results against each other.
    ratings: dict[str, int]
    # By preset, each level's mean cost a decision, as the rating counts it.
    losses: dict[str, dict[str, float]]
    # By preset, what master's log-odds of winning are to be multiplied by.
    certainty: dict[str, float]

    def tempered(self, chance: float, preset: str) -> float:
        """The chance of winning at two seats that master's estimate has turned out to mean."""
        power = self.certainty.get(preset, 1.0)
        return float(chance**power / (chance**power + (1 - chance) ** power))


@cache
def calibration() -> Calibration:
    return msgspec.json.decode(FILE.read_bytes(), type=Calibration)


@cache
def nearest_preset(rules: Rules) -> str:
    """The preset whose figures stand in for these rules."""
    ours = rules.by_key()

    def unlikeness(preset: str) -> float:
        theirs = preset_rules(preset, 2)
        differing = sum(
            value != ours[key] for key, value in theirs.by_key().items() if key not in _SCORING
        )
        return differing + abs(theirs.payoff_size - rules.payoff_size) / 10

    return min(calibration().losses, key=unlikeness)
