"""Checks the mistakes that reviews show against the game itself, by paired play-outs.

Both plans of a mistake get the same hidden cards, dealt afresh for each pair. Master plays every
seat for six turns, and its estimate stands in for the rest. The mistake is "no worse" if it then
has as good a chance of winning as the coach's plan. Some are played to the end as well, where no
estimate enters, but that is too noisy to judge any one of them.
"""

from collections import Counter, defaultdict
from itertools import count, cycle, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from spite_tui.bots.levels import EXPERT
from spite_tui.bots.packed.reading import as_moves, read
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.analysis.loss import LEAST_CARDS
from spite_tui.coach.explain.themes import Theme
from spite_tui.coach.review.judging import misplay_of
from spite_tui.lab.coaching.games import cost_of, game_between, level
from spite_tui.lab.fast import COMPILED
from spite_tui.lab.playouts import play_outs
from spite_tui.play.client import FinishedGame
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.actions import Center, Move, Side
from spite_tui.rules.events import Played
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import parse_action
from spite_tui.rules.presets import preset_rules
from tests.support.playouts import mover_view

GAMES = 150
MOST_OF_A_GAME = 12
MOST_OF_A_KIND = 60
OWN_TURNS = 3
PAIRS = 80
# A difference within this many standard errors of none gets more pairs.
DOUBT = 2.5
FURTHER_PAIRS = (240, 700)
PAIRS_TO_THE_END = 30
TABLES = (
    ("standard", "beginner", "casual"),
    ("standard", "expert", "King hoarder"),
    ("standard", "casual", "expert"),
    ("quick", "random", "beginner"),
    ("standard", "master", "expert"),
    ("family", "casual", "King hoarder"),
    ("standard", "random", "random"),
    ("to-king", "expert", "casual"),
    ("long", "casual", "expert"),
    ("quick", "expert", "casual", "beginner"),
)


class Audited(NamedTuple):
    player: str
    theme: Theme
    pays_off: bool
    cards: float
    claimed: float
    measured: float
    to_the_end: float


def at_random(view):
    """Any play three times in four, or else any move."""
    random = Random(repr(view))
    moves = legal_moves(view)
    plays = [move for move in moves if not move.is_discard]
    return [random.choice(plays if plays and random.random() < 0.75 else moves)]


def hoarding_wilds(view):
    """Expert, but it would rather keep a wild card than play a payoff card."""
    habits = EXPERT.habits._replace(thrift=9.0)
    plan = COMPILED.by_heuristic(*read(view), EXPERT.bounds, habits, None).plan
    return as_moves(view, plan)


ODD_PLAYERS = {"random": at_random, "King hoarder": hoarding_wilds}


def action_of(step):
    event = step.events[0]
    if isinstance(event, Played):
        return Move(event.source, Center(event.center))
    return Move(event.card, Side(event.side))


def played_game(code, preset, players):
    rules = preset_rules(preset, len(players))
    steps = game_between(code, [ODD_PLAYERS.get(name) or level(name) for name in players], rules)
    return FinishedGame(
        setup=Setup(tuple(map(Seat, players)), rules),
        actions=tuple(map(action_of, steps[1:])),
        steps=tuple(steps),
        outcome=steps[-1].state.outcome,
        hinted=frozenset(),
        undone=frozenset(),
        id=None,
    )


def audited(game, misplay, seeds):
    view = mover_view(game.steps[misplay.at].state)
    plans = [list(map(parse_action, plan.moves)) for plan in (misplay.better, misplay.played)]

    def gains(pairs, turns):
        shares = play_outs(view, plans, pairs, next(seeds), turns).shares
        return shares[:, 0] - shares[:, 1]

    found = gains(PAIRS, OWN_TURNS)
    for pairs in FURTHER_PAIRS:
        if abs(found.mean()) < DOUBT * found.std() / sqrt(len(found)):
            found = np.concatenate([found, gains(pairs, OWN_TURNS)])
    return Audited(
        player=game.setup.seats[misplay.seat].name,
        theme=misplay.theme,
        pays_off=misplay.played.moves[-1].startswith("payoff"),
        cards=misplay.loss.cards,
        claimed=misplay.loss.best_chance - misplay.loss.chance,
        measured=found.mean(),
        to_the_end=gains(PAIRS_TO_THE_END, None).mean(),
    )


def some_misplays(game, random):
    """A sample of those that the game's review shows."""
    made = list(decisions(game.steps))
    random.shuffle(made)
    costly = (decision for decision in made if cost_of(decision) >= LEAST_CARDS)
    return filter(None, (misplay_of(game, each) for each in islice(costly, MOST_OF_A_GAME)))


def audit_games():
    """A kind has room for only so many in each game, so that all the games have their share."""
    done = Counter()
    seeds = count()
    for number, (preset, *players) in zip(range(GAMES), cycle(TABLES)):
        game = played_game(f"audit game {number}", preset, players)
        for misplay in some_misplays(game, Random(number)):
            if done[misplay.theme] < MOST_OF_A_KIND * (number + 1) / GAMES:
                done[misplay.theme] += 1
                yield audited(game, misplay, seeds)


def line(label, found):
    no_worse = sum(each.measured <= 0 for each in found)
    to_the_end = [100 * each.to_the_end for each in found]
    interval = 1.96 * stdev(to_the_end) / sqrt(len(found)) if len(found) > 1 else float("inf")
    return (
        f"  {label:22}{no_worse:3} of {len(found):3} no worse ({no_worse / len(found):4.0%});"
        f" points claimed {100 * fmean(each.claimed for each in found):4.1f},"
        f" in six turns {100 * fmean(each.measured for each in found):4.1f},"
        f" to the end {fmean(to_the_end):4.1f} ± {interval:.1f}"
    )


def audit():
    groups = defaultdict(list)
    for each in audit_games():
        groups["all"].append(each)
        groups[f"kind: {each.theme.label('King')}"].append(each)
        groups[f"player: {each.player}"].append(each)
        if each.pays_off:
            groups["played a payoff card"].append(each)
    print(f"Mistakes shown in {GAMES} games. At most 5% of each kind may be no worse.")
    for label in sorted(groups):
        print(line(label, groups[label]))
