"""The mix of tables and opponents that master trains on."""

from random import Random
from typing import NamedTuple, TypeVar

from spite_tui.bots.heuristic import Habits
from spite_tui.bots.levels import BEGINNER, CASUAL, EXPERT, HOARDER
from spite_tui.bots.packed.rules import PackedRules, pack_rules
from spite_tui.lab.simulation import QUICK_FOCUS, Policy
from spite_tui.rules.house_rules import HOUSE_RULES, LEAST_STOCK_PER_SEAT, Rules
from spite_tui.rules.presets import DEFAULT_PRESET, preset_rules

T = TypeVar("T")

DISCOUNT = 0.95
ANY_RULES = "any"
# Shares of the games, in percent.
SEATS = {2: 93, 3: 4, 4: 3}
RULES = {"standard": 81, "quick": 3, "family": 4, "long": 2, "to-king": 4, ANY_RULES: 6}
HOARDER_SHARE = 0.2
ODD_OPENING_SHARE = 0.15
# The network would never reach these players' positions by itself, but the coach meets them.
ODD_PLAYERS = (
    BEGINNER.habits,
    CASUAL.habits,
    EXPERT.habits,
    EXPERT.habits._replace(thrift=5.0),
    CASUAL.habits._replace(thrift=8.0),
    Habits(thrift=0.0, tidiness=0.0, carelessness=1.0),
)
_LONGEST_OPENING = 60


class Lineup(NamedTuple):
    """Who plays one game, and by which rules."""

    rules: PackedRules
    policy: Policy
    opening: int  # decisions that are made by habit, before the network takes its seats
    opening_habits: Habits  # of the first seat
    watching: bool  # the network knows nothing yet, and learns from the opening too
    trial_share: float  # of the network's decisions
    seed: int


def pick_lineup(random: Random, *, novice: bool, trial_share: float) -> Lineup:
    """The next game's table. A novice network only watches, while expert plays its seats."""
    seats = _by_share(random, SEATS)
    rules = pack_rules(_pick_rules(random, seats), seats)
    hoarders = random.random() < HOARDER_SHARE
    opening = 0
    first = EXPERT.habits._replace(carelessness=0.15)
    others = first
    if novice:
        opening = 10**6
    elif not hoarders and random.random() < ODD_OPENING_SHARE:
        opening = random.randint(2, min(_LONGEST_OPENING, 3 * rules.payoff_size) * seats)
        first, others = random.choices(ODD_PLAYERS, k=2)
    if hoarders:
        others = _some_hoarder(random)
    return Lineup(
        rules=rules,
        policy=Policy(focus=QUICK_FOCUS, hoarders=hoarders, habits=others, discount=DISCOUNT),
        opening=opening,
        opening_habits=first,
        watching=novice,
        trial_share=trial_share,
        seed=random.getrandbits(31),
    )


def _some_hoarder(random: Random) -> Habits:
    """No two are quite alike, so that master learns the kind and not one player."""
    usual = HOARDER.habits
    return usual._replace(
        blocking=random.choice((0.0, 0.0, 0.5)),
        tidiness=max(usual.tidiness + random.uniform(-0.15, 0.2), 0.0),
        refilling=usual.refilling * random.uniform(0.2, 2.0),
        carelessness=usual.carelessness + random.uniform(0.0, 0.03),
    )


def _pick_rules(random: Random, seats: int) -> Rules:
    preset = _by_share(random, RULES)
    if preset != ANY_RULES:
        return preset_rules(preset, seats)
    while True:
        changes = [
            (key, random.choice(rule.values))
            for key, rule in HOUSE_RULES.items()
            if random.random() < 0.7
        ]
        rules = preset_rules(DEFAULT_PRESET, seats, changes)
        if rules.stock_size(seats) >= LEAST_STOCK_PER_SEAT * seats:
            return rules


def _by_share(random: Random, shares: dict[T, int]) -> T:
    return random.choices(list(shares), list(shares.values()))[0]
