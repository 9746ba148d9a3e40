"""One training game, turned into examples for the network."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.features import MOST_INPUTS, add_inputs, part_keys
from spite_tui.bots.judgement import Prospect, prospects
from spite_tui.bots.network import OUTPUTS, Floats, Network
from spite_tui.bots.position import UNKNOWN, TurnContext
from spite_tui.bots.search import DISCARD, PAYOFF, Node, plan_to
from spite_tui.bots.verdict import UNDECIDED, best_leaf, final_share
from spite_tui.lab.bare_game import deal, look, make_move
from spite_tui.lab.compiled import compilable, compiled
from spite_tui.lab.lineup import (
    DISCOUNT,
    Lineup,
    Options,
    card_cost,
    endings,
    follow_habits,
    kind_after,
    options,
    teaches_chance,
)
from spite_tui.lab.trials import trial

# The lambda of TD(lambda), for the lead and for the chance.
TRACE_LEAD, TRACE_CHANCE = 0.65, 0.75
# Outside callers of the engine protocol may not say how the center was left.
FORGETFUL_SHARE = 0.05
# The share of a learner's decisions that get a trial.
TRIAL_SHARE = 0.3
MOST_DECISIONS = 1500
# A target that is not to be learned.
NO_TARGET = -1.0
_UNJUDGED = Prospect(0.0, 0.0)


class Examples(NamedTuple):
    """Leaves, one to a row."""

    inputs: NDArray[np.int16]  # those that are on, the context's first
    sizes: NDArray[np.int16]  # how many of them are the context's, and how many there are in all
    kinds: NDArray[np.int16]  # of opponent
    targets: Floats  # the Prospect to learn


class _Decision(NamedTuple):
    seat: int
    kind: int
    chosen: Prospect
    best: Prospect


@compiled
def play_game(net: Network, lineup: Lineup) -> tuple[Examples, Examples]:
    """An example for each decision of the network's seats, and one for each plan of its trials."""
    np.random.seed(lineup.seed)
    rules = lineup.rules
    forgetful = np.random.random() < FORGETFUL_SHARE
    piles, seat = deal(rules)
    center_left = UNKNOWN
    decisions: list[_Decision] = []
    played, tried, outcomes = [], [], []
    while True:
        if seat < lineup.learners and not lineup.copies_habits:
            context, start = look(piles, rules, seat, center_left)
            choice = options(net, lineup, seat, context, start)
            index = _explore(context, choice)
            plan = plan_to(choice.tree, choice.tree.leaves[index])
            chosen, best = choice.prospects[index], choice.prospects[choice.best]
            if np.random.random() < TRIAL_SHARE and not forgetful:
                for leaf, outcome in trial(net, lineup, piles, seat, context, choice):
                    tried.append((seat, context, leaf))
                    outcomes.append(outcome)
        else:
            context, plan = follow_habits(lineup, piles, seat, center_left)
            chosen = best = _UNJUDGED
            if seat < lineup.learners:
                chosen = best = prospects(net, kind_after(lineup, seat), context, plan[-1:], None)[
                    0
                ]
        leaf = plan[-1]
        decisions.append(_Decision(seat, leaf.kind, chosen, best))
        if seat < lineup.learners:
            played.append((seat, context, leaf))
        share = final_share(context, leaf)
        if share != UNDECIDED or len(decisions) == MOST_DECISIONS:
            break
        for step in plan:
            seat = make_move(piles, rules, seat, step)
        if leaf.kind == DISCARD and not forgetful:
            center_left = leaf.position.center
    ends = endings(piles, rules, seat, 1 / rules.seats if share == UNDECIDED else share)
    return _examples(lineup, played, _returns(decisions, ends, lineup)), _examples(
        lineup, tried, outcomes
    )


@compilable
def _explore(context: TurnContext, choice: Options) -> int:
    """The leaf to play. Now and then it is a poor one, so that mistakes get a price."""
    noise = 1.5 if np.random.random() < 0.03 else 0.04
    return best_leaf(
        context,
        choice.tree.leaves,
        [value + noise * np.random.random() for value in choice.values],
        True,
    )


@compilable
def _returns(decisions: list[_Decision], ends: list[Prospect], lineup: Lineup) -> list[Prospect]:
    """TD(lambda) along each learner's own leaves. The cost of exploring is added back."""
    ahead, found = ends.copy(), []
    for seat, kind, chosen, best in decisions[::-1]:
        paid = kind == PAYOFF
        for other in range(len(ahead)):
            if other != seat:
                ahead[other] = Prospect(
                    ahead[other].lead - paid * card_cost(lineup, seat), ahead[other].chance
                )
        if seat < lineup.learners:
            lead, chance = (
                ahead[seat].lead * (DISCOUNT if kind == DISCARD else 1.0),
                ahead[seat].chance,
            )
            found.append(Prospect(lead, min(max(chance, -0.5), 1.5)))
            ahead[seat] = Prospect(
                best.lead + TRACE_LEAD * (lead + paid - chosen.lead),
                best.chance + TRACE_CHANCE * (chance - chosen.chance),
            )
    return found[::-1]


@compilable
def _examples(
    lineup: Lineup, leaves: list[tuple[int, TurnContext, Node]], targets: list[Prospect]
) -> Examples:
    rows = len(leaves)
    found = Examples(
        np.empty((rows, MOST_INPUTS), np.int16),
        np.empty((rows, 2), np.int16),
        np.empty(rows, np.int16),
        np.empty((rows, OUTPUTS), np.float32),
    )
    on = [0]
    for row, (seat, context, leaf) in enumerate(leaves):
        on.clear()
        for part, key in enumerate(part_keys(context, leaf)):
            add_inputs(context, key, on)
            found.sizes[row, min(part, 1)] = len(on)
        for at in range(len(on)):
            found.inputs[row, at] = on[at]
        found.kinds[row] = kind_after(lineup, seat)
        found.targets[row, 0] = targets[row].lead
        found.targets[row, 1] = targets[row].chance if teaches_chance(lineup, seat) else NO_TARGET
    return found
