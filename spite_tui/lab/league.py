"""The mix of tables and opponents that master trains on."""

from random import Random

from spite_tui.bots.levels import ARENA_LEVELS
from spite_tui.bots.network import HOARDER, RACER
from spite_tui.bots.search import Bounds
from spite_tui.lab.bare_game import bare_rules
from spite_tui.lab.lineup import Lineup
from spite_tui.rules.house_rules import HOUSE_RULES, LEAST_STOCK_PER_SEAT, Rules
from spite_tui.rules.presets import DEFAULT_PRESET, preset_rules

ANY_RULES = "any"
# Shares of the games, in percent.
SEATS = {2: 90, 3: 6, 4: 4}
RULES = {"standard": 70, "quick": 7, "family": 8, "long": 6, ANY_RULES: 9}
OPPONENTS = {"master": 48, "hoarder": 48, "expert": 2, "casual": 1, "beginner": 1}
# About how many payoff cards master plays to each of theirs. Counted at that rate, they make an even game.
# Counted as one, they would teach master to hurry, as every turn would then add to its lead.
HANDICAPS = {"master": 1.0, "hoarder": 1.3, "expert": 1.4, "casual": 1.8, "beginner": 2.2}
# Few turns have more positions than this, and those few would take most of the time.
SEARCH = Bounds(positions=30, plays=99, digging=80)


def pick_lineup(random: Random, *, novice: bool) -> Lineup:
    """The next game's table. A novice network only watches, while expert plays every seat."""
    [seats] = random.choices(list(SEATS), list(SEATS.values()))
    [opponent] = ["master"] if novice else random.choices(list(OPPONENTS), list(OPPONENTS.values()))
    _, bounds, habits = ARENA_LEVELS["expert" if opponent == "master" else opponent]
    assert habits
    # No two opponents are quite alike, so that master learns the kind and not one player.
    habits = habits._replace(
        blocking=habits.blocking + random.choice((0.0, 0.0, 0.5)),
        tidiness=max(habits.tidiness + random.uniform(-0.15, 0.2), 0.0),
        refilling=habits.refilling * random.uniform(0.2, 2.0),
        carelessness=habits.carelessness + (0.15 if novice else random.uniform(0.0, 0.03)),
    )
    return Lineup(
        rules=bare_rules(_pick_rules(random, seats), seats),
        learners=seats if opponent == "master" else random.randrange(1, seats),
        learner_bounds=SEARCH,
        bounds=min(bounds, SEARCH._replace(plays=bounds.plays)),
        habits=habits,
        kind=HOARDER if opponent == "hoarder" else RACER,
        handicap=HANDICAPS[opponent],
        copies_habits=novice,
        seed=random.getrandbits(31),
    )


def _pick_rules(random: Random, seats: int) -> Rules:
    [preset] = random.choices(list(RULES), list(RULES.values()))
    if preset != ANY_RULES:
        return preset_rules(preset, seats)
    while True:
        changes = [
            (key, random.choice(rule.values))
            for key, rule in HOUSE_RULES.items()
            if random.random() < 0.5
        ]
        rules = preset_rules(DEFAULT_PRESET, seats, changes)
        if rules.stock_size(seats) >= LEAST_STOCK_PER_SEAT * seats:
            return rules
