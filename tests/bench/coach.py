"""The coach's figures in docs/figures.md: `python -m tests.bench.coach [PART]...`. See PARTS."""

import sys
import time
from collections import Counter, defaultdict
from itertools import cycle, islice, pairwise, permutations, product
from statistics import correlation, fmean, median, stdev

from msgspec.structs import replace

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.roster import LEVELS
from spite_tui.coach.analysis.odds import odds, signs
from spite_tui.coach.calibration import calibration
from spite_tui.coach.explain.words import FRACTIONS, times_in
from spite_tui.coach.review.judging import assess, review, steadied
from spite_tui.coach.review.rating import performance, plays_like, rating
from spite_tui.lab.coaching.chances import forecasts
from spite_tui.lab.coaching.games import bot_game, costs, turn_ends
from spite_tui.play.game import finished
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.presets import DEFAULT_PRESET, PRESETS
from spite_tui.storage.folders import database_file, reviews_folder
from spite_tui.storage.games import SavedGames
from tests.bench.audit import audit
from tests.bench.measuring import (
    TimedTerminal,
    medians,
    menu_keys,
    new_home,
    seconds_to_quit,
    until_written,
)
from tests.support import playouts
from tests.support.facts import comparisons, holds

POSITIONS = 2000
ODDS_GAMES = 6  # for each ordered pair of levels and each preset
# Fewer turns than this cannot tell an error of five points from chance.
ENOUGH_TURNS = 600
CHART_SEEDS = range(10_000, 11_000)  # not those of the calibration
RATING_SETS = 12  # of five standard games, for each level
REVIEWS = 12


def facts():
    stated = Counter()
    wrong = []
    without_facts = {"hints": [], "mistakes": []}
    for state, hinted, reviewed in islice(comparisons("bench"), POSITIONS):
        for comparison, kind in ((hinted, "hints"), (reviewed, "mistakes")):
            if comparison is None:
                continue
            without_facts[kind].append(not comparison.facts)
            for fact in comparison.stated:
                stated[fact.kind] += 1
                if not holds(state, comparison, fact):
                    wrong.append((fact, comparison.sentences()))
    print(f"{POSITIONS} positions: {stated.total()} facts stated, of {len(stated)} kinds")
    print(f"  {len(wrong)} not confirmed", *wrong)
    for kind, tally in without_facts.items():
        print(f"  no fact for {fmean(tally):.1%} of {len(tally)} {kind}")


def stated_odds():
    """Odds are never given for a way that is open already."""
    turns = defaultdict(list)
    for preset, pair, number in product(PRESETS, product(LEVELS, repeat=2), range(ODDS_GAMES)):
        seats = {0: 3, 1: 4}.get(number, 2)
        levels = (*pair, *pair)[:seats]
        for end in turn_ends(bot_game(f"odds {pair} {number}", levels, preset)):
            left = Layout.of(end.view)
            lack, _ = signs(end.view, left, None)
            if lack:
                level = levels[end.next_seat]
                said = times_in(odds(end.view, left, level))
                for group in ("all", level, preset, f"{seats} seats"):
                    turns[group, said].append(end.next_paid)
    chances = {times_in(times / out_of): times / out_of for times, out_of in FRACTIONS}
    for said, chance in chances.items():
        if paid := turns["all", said]:
            print(f"  {chance:.0%} said, {fmean(paid):.1%} happened, in {len(paid)} turns")
    worst = defaultdict(float)
    for (group, said), paid in turns.items():
        if len(paid) >= ENOUGH_TURNS:
            worst[group] = max(worst[group], round(100 * abs(fmean(paid) - chances[said]), 1))
    print(f"Largest error in points, with {ENOUGH_TURNS} turns or more:", dict(worst))


def chart():
    """Swings that undo each other turn by turn show as a negative correlation."""
    for preset in PRESETS:
        fifths = defaultdict(list)
        swings = []
        for estimates, share in forecasts(preset, CHART_SEEDS):
            chances = steadied([calibration().tempered(each, preset) for each in estimates])
            swings += pairwise(later - earlier for earlier, later in pairwise(chances))
            for said in chances:
                fifths[int(5 * said)].append(share - said)
                fifths[int(5 * (1 - said))].append(said - share)
        error = max(abs(fmean(errors)) for errors in fifths.values())
        zigzag = correlation(*zip(*swings, strict=True))
        print(f"{preset}: largest error {100 * error:.1f} points; swings correlate {zigzag:+.2f}")


def rated_over_five_games(level, number):
    opponent = list(LEVELS)[number % len(LEVELS)]
    games = (
        bot_game(f"rating {level} {number} {game}", (level, opponent), DEFAULT_PRESET)
        for game in range(5)
    )
    return rating(performance(DEFAULT_PRESET, costs(game, 0)) for game in games)


def ratings():
    """Master is the judge, so its own rating tells nothing."""
    *judged, _ = LEVELS
    for level in judged:
        rated = [rated_over_five_games(level, number) for number in range(RATING_SETS)]
        right = sum(plays_like(each) == level for each in rated)
        spread = f"{fmean(rated):.0f} ± {stdev(rated):.0f}"
        print(f"{level}: {spread}, named rightly in {right} of {RATING_SETS} sets")


def seconds_for(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def reviews():
    pairs = islice(cycle(permutations(LEVELS, 2)), REVIEWS)
    games = [
        finished(playouts.bot_game(f"review {number}", pair, STANDARD))
        for number, pair in enumerate(pairs)
    ]
    reviewing = fmean(seconds_for(review, game) for game in games)
    assessing = fmean(seconds_for(assess, game, 0) for game in games)
    print(f"{REVIEWS} games: a review takes {reviewing:.1f} s, rating one player {assessing:.1f} s")


def key_times(*, busy):
    """At the start menu, with 20 games that are or are not being rated."""
    with new_home():
        games = SavedGames(database_file())
        for number in range(20):
            record = playouts.bot_game(f"keys {number}", rules=STANDARD)
            playouts.stored(games, replace(record, practice=not busy))
        with TimedTerminal() as terminal:
            until_written(terminal, b"Quit")
            # From before the rating starts until it is well under way.
            keys = menu_keys(terminal, 100)
            quitting = seconds_to_quit(terminal)
            rated = len(list(reviews_folder().glob("*.assessment")))
            assert (0 < rated < 20) == busy
            return median(keys), max(keys), quitting


def keys():
    for label, busy in (("Not rating", False), ("While rating", True)):
        runs = [key_times(busy=busy) for _ in range(3)]
        key, slowest, quitting = (1000 * seconds for seconds in medians(runs))
        print(f"{label}: key {key:.1f} ms, slowest {slowest:.0f}, quitting {quitting:.0f}")


PARTS = {
    "audit": audit,
    "facts": facts,
    "odds": stated_odds,
    "chart": chart,
    "rating": ratings,
    "review": reviews,
    "keys": keys,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        print(f"[{part}: {seconds_for(PARTS[part]):.0f} s]\n", flush=True)
