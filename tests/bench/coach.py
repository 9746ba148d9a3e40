"""The figures in docs/coach.md: `python -m tests.bench.coach [facts|odds|chart|rating|review|keys]...`."""

import os
import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import cycle, islice, permutations, product
from math import sqrt
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.levels import LEVELS
from spite_tui.coach.analysis.odds import odds, signs
from spite_tui.coach.calibration import calibration
from spite_tui.coach.explain.words import FRACTIONS, times_in
from spite_tui.coach.review.findings import Form
from spite_tui.coach.review.judging import assess, review
from spite_tui.coach.review.rating import plays_like, rating
from spite_tui.lab.bot_games import bot_game, chances_of, losses, turn_ends
from spite_tui.play.history import finished
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.presets import DEFAULT_PRESET, PRESETS
from spite_tui.storage.folders import database_file, reviews_folder
from spite_tui.storage.games import SavedGames
from tests.bench.par import until_written
from tests.support import playouts
from tests.support.facts import comparisons, holds
from tests.support.terminal import Terminal

POSITIONS = 2000
ODDS_GAMES = 25  # for each ordered pair of levels and each preset
# Fewer turns than this cannot tell an error of five points from chance.
ENOUGH_TURNS = 600
CHART_GAMES = {"standard": 2000, "quick": 3000, "family": 3000, "long": 1500}
RATING_SETS = 16  # of five games, for each level and preset; twice as many for the standard one
REVIEWS = 24


def facts():
    stated, wrong, hints, mistakes = Counter(), [], [], []
    for state, hinted, reviewed in islice(comparisons("bench"), POSITIONS):
        for comparison, tally in ((hinted, hints), (reviewed, mistakes)):
            if comparison:
                tally.append(not comparison.facts)
                for fact in comparison.stated:
                    stated[fact.kind.name] += 1
                    wrong += (
                        [] if holds(state, comparison, fact) else [(fact, comparison.sentences())]
                    )
    print(
        f"{POSITIONS} positions: {stated.total()} facts stated, of {len(stated)} kinds; {len(wrong)} not confirmed",
        *wrong,
    )
    print(
        f"  no fact: {fmean(mistakes):.1%} of {len(mistakes)} mistakes, {fmean(hints):.1%} of {len(hints)} hints"
    )


def stated_odds():
    """Odds are never given for a way that is open already."""
    turns = defaultdict(list)
    for preset, pair, number in product(PRESETS, product(LEVELS, repeat=2), range(ODDS_GAMES)):
        seats = 2 if number % 8 else 3 + number // 8 % 2
        levels = (pair * 2)[:seats]
        for seen, seat, paid in turn_ends(bot_game(f"odds {pair} {number}", levels, preset)):
            if signs(seen, Layout.of(seen), None)[0]:
                said = times_in(odds(seen, Layout.of(seen), levels[seat]))
                for group in ("all", levels[seat], preset, f"{seats} seats"):
                    turns[group, said].append(paid)
    worst = defaultdict(float)
    for times, out_of in FRACTIONS:
        said = times_in(times / out_of)
        if everyone := turns["all", said]:
            print(
                f"  {said}: {times / out_of:.0%} said, {fmean(everyone):.1%} happened, in {len(everyone)} turns"
            )
        for (group, words), paid in turns.items():
            if words == said and len(paid) >= ENOUGH_TURNS:
                worst[group] = max(worst[group], abs(fmean(paid) - times / out_of))
    print(
        f"Largest error in points, with {ENOUGH_TURNS} turns or more:",
        {k: round(100 * v, 1) for k, v in worst.items()},
    )


def chart():
    for preset, games in CHART_GAMES.items():
        tenths = [[] for _ in range(10)]
        for number in range(games):
            steps = bot_game(f"chart {preset} {number}", ("master", "master"), preset)
            for seat, estimate in chances_of(steps):
                said, share = (
                    calibration().tempered(estimate, preset),
                    steps[-1].state.outcome.share(seat),
                )
                tenths[min(int(said * 10), 9)].append(share - said)
                tenths[min(int((1 - said) * 10), 9)].append(said - share)
        errors = [100 * fmean(tenth) for tenth in tenths]
        print(
            f"{preset}, {games} games: largest error {max(map(abs, errors)):.1f} points;",
            *(f"{e:+.1f}" for e in errors),
        )


def ratings():
    for preset in PRESETS:
        named, rated = defaultdict(list), defaultdict(list)
        for level, number in product(LEVELS, range(RATING_SETS * (1 + (preset == DEFAULT_PRESET)))):
            opponent = list(LEVELS)[number % len(LEVELS)]
            games = (
                losses(bot_game(f"rating {level} {number} {game}", (level, opponent), preset), 0)
                for game in range(5)
            )
            rated[level].append(rating(Form(preset, len(game), sum(game)) for game in games))
            named[level].append(plays_like(rated[level][-1]) == level)
        right = [hit for hits in named.values() for hit in hits]
        each = (
            f"{level} {fmean(rated[level]):.0f} ± {stdev(rated[level]):.0f} ({fmean(named[level]):.0%})"
            for level in LEVELS
        )
        print(f"{preset}: right {fmean(right):.1%} of {len(right)};", ", ".join(each))


def reviews():
    reviewing, assessing, luck = [], [], []
    for number, pair in zip(range(REVIEWS), cycle(permutations(LEVELS, 2))):
        game, began = (
            finished(playouts.bot_game(f"review {number}", pair, STANDARD)),
            time.process_time(),
        )
        luck += [player.luck for player in review(game).players]
        reviewed = time.process_time()
        assess(game, 0)
        reviewing.append(reviewed - began)
        assessing.append(time.process_time() - reviewed)
    print(
        f"{REVIEWS} games: a review takes {fmean(reviewing):.1f} s, and rating one player {fmean(assessing):.1f} s"
    )
    print(f"  mean luck {fmean(luck):+.1f} ± {1.96 * stdev(luck) / sqrt(len(luck)):.1f}")


def key_times(*, busy):
    """At the start menu, with 20 games that are or are not being rated."""
    with TemporaryDirectory() as os.environ["SPITE_HOME"]:
        games = SavedGames(database_file())
        for number in range(20):
            playouts.stored(
                games,
                replace(playouts.bot_game(f"keys {number}", rules=STANDARD), practice=not busy),
            )
        with Terminal() as terminal:
            until_written(terminal, b"Quit")
            keys = []
            # From before the rating starts until it is well under way.
            for _ in range(100):
                terminal.read(0.04)
                began = time.perf_counter()
                terminal.send("j")
                keys.append(until_written(terminal, "►".encode()) - began)
            began = time.perf_counter()
            terminal.send("q")
            while terminal.child.isalive():
                terminal.read(0.001)
            quitting, rated = (
                time.perf_counter() - began,
                len(list(reviews_folder().glob("*.assessment"))),
            )
            assert (0 < rated < 20) == busy
            return median(keys), max(keys), quitting


def keys():
    for busy in (False, True):
        key, slowest, quitting = (
            1000 * median(times)
            for times in zip(*(key_times(busy=busy) for _ in range(3)), strict=True)
        )
        print(
            f"{'While' if busy else 'Not'} rating: key {key:.1f} ms, slowest {slowest:.0f}, quitting {quitting:.0f}"
        )


PARTS = {
    "facts": facts,
    "odds": stated_odds,
    "chart": chart,
    "rating": ratings,
    "review": reviews,
    "keys": keys,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        began = time.process_time()
        PARTS[part]()
        print(f"[{part}: {time.process_time() - began:.0f} s]\n", flush=True)
