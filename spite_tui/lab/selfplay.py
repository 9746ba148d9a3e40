"""One training game, turned into examples for the network."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.features import MOST_INPUTS, add_inputs, part_keys
from spite_tui.bots.heuristic import Habits, plan_by_heuristic
from spite_tui.bots.judgement import Prospect, cards_ahead, final_prospect, prospects, value
from spite_tui.bots.network import OUTPUTS, Floats, Network
from spite_tui.bots.position import UNKNOWN, Position, TurnContext
from spite_tui.bots.search import DISCARD, PAYOFF, Bounds, Node, plan_to, search
from spite_tui.bots.verdict import UNDECIDED, best_leaf, final_share
from spite_tui.lab import forward  # noqa: F401  It teaches numba to run the network.
from spite_tui.lab.bare_game import BareRules, deal, look, make_move, shares
from spite_tui.lab.compiled import compilable, compiled

DISCOUNT = 0.95
# The lambda of TD(lambda), for the lead and for the chance.
TRACE_LEAD, TRACE_CHANCE = 0.65, 0.75
# Outside callers of the engine protocol may not say how the center was left.
FORGETFUL_SHARE = 0.05
MOST_DECISIONS = 1500
# A target that is not to be learned.
NO_TARGET = -1.0
_UNJUDGED = Prospect(0.0, 0.0)


class Examples(NamedTuple):
    inputs: NDArray[np.int16]  # a row a leaf: how many are on, then which
    targets: Floats  # a row a leaf: its Prospect


class Lineup(NamedTuple):
    """Who plays one game, and by which rules."""

    rules: BareRules
    learners: int  # the network plays this many seats, the first ones
    learner_bounds: Bounds
    bounds: Bounds  # of the other seats
    habits: Habits
    handicap: float  # what a payoff card of theirs counts for
    copies_habits: bool  # the network's seats follow the habits too, as it knows nothing yet
    seed: int


class _Decision(NamedTuple):
    seat: int
    kind: int
    chosen: Prospect
    best: Prospect


@compiled
def play_game(net: Network, lineup: Lineup) -> Examples:
    """An example for each decision of the network's seats."""
    np.random.seed(lineup.seed)
    rules = lineup.rules
    forgetful = np.random.random() < FORGETFUL_SHARE
    piles, seat = deal(rules)
    center_left = UNKNOWN
    decisions: list[_Decision] = []
    chosen_leaves = []
    while True:
        context, start = look(piles, rules, seat, center_left)
        if seat < lineup.learners and not lineup.copies_habits:
            plan, chosen, best = _explore(net, context, start, lineup.learner_bounds)
        else:
            plan = plan_by_heuristic(context, start, lineup.bounds, lineup.habits, None).plan
            if len(plan) > lineup.bounds.plays:
                # A level that plans only a few cards ahead sees further after each.
                make_move(piles, rules, seat, plan[0])
                continue
            chosen = best = prospects(net, context, plan[-1:], None)[0] if seat < lineup.learners else _UNJUDGED
        leaf = plan[-1]
        decisions.append(_Decision(seat, leaf.kind, chosen, best))
        if seat < lineup.learners:
            chosen_leaves.append((context, leaf))
        share = final_share(context, leaf)
        if share != UNDECIDED or len(decisions) == MOST_DECISIONS:
            break
        for step in plan:
            seat = make_move(piles, rules, seat, step)
        if leaf.kind == DISCARD and not forgetful:
            center_left = leaf.position.center
    result = shares(piles, rules, seat, 1 / rules.seats if share == UNDECIDED else share)
    endings = [final_prospect(result[at], cards_ahead(look(piles, rules, at, UNKNOWN)[0])) for at in range(rules.seats)]
    return Examples(_inputs(chosen_leaves), _targets(decisions, endings, lineup, len(chosen_leaves)))


@compilable
def _explore(
    net: Network, context: TurnContext, start: Position, bounds: Bounds
) -> tuple[list[Node], Prospect, Prospect]:
    """A plan with its prospect, and the best prospect. Now and then the plan is poor, so that mistakes get a price."""
    tree = search(context, start, bounds, None)
    seen = prospects(net, context, tree.leaves, None)
    values = [value(prospect) for prospect in seen]
    best = best_leaf(context, tree.leaves, values, True)
    noise = 1.5 if np.random.random() < 0.03 else 0.04
    for index in range(len(values)):
        values[index] += noise * np.random.random()
    chosen = best_leaf(context, tree.leaves, values, True)
    return plan_to(tree, tree.leaves[chosen]), seen[chosen], seen[best]


@compilable
def _targets(decisions: list[_Decision], endings: list[Prospect], lineup: Lineup, rows: int) -> Floats:
    """TD(lambda) along each learner's own leaves. The cost of exploring is added back."""
    seats, learners = len(endings), lineup.learners
    targets, ahead = np.empty((rows, OUTPUTS), np.float32), np.empty((seats, OUTPUTS))
    for seat in range(seats):
        ahead[seat, 0], ahead[seat, 1] = endings[seat]
    for at in range(len(decisions) - 1, -1, -1):
        seat, kind, chosen, best = decisions[at]
        paid = kind == PAYOFF
        for other in range(seats):
            if other != seat:
                ahead[other, 0] -= paid * (1.0 if seat < learners else lineup.handicap) / (seats - 1)
        if seat < learners:
            rows -= 1
            lead = ahead[seat, 0] * (DISCOUNT if kind == DISCARD else 1.0)
            targets[rows, 0] = lead
            # The chance is that among equals, so a game with other players says nothing of it.
            targets[rows, 1] = min(max(ahead[seat, 1], -0.5), 1.5) if learners == seats else NO_TARGET
            ahead[seat, 0] = best.lead + TRACE_LEAD * (lead + paid - chosen.lead)
            ahead[seat, 1] = best.chance + TRACE_CHANCE * (ahead[seat, 1] - chosen.chance)
    return targets


@compilable
def _inputs(leaves: list[tuple[TurnContext, Node]]) -> NDArray[np.int16]:
    rows = np.empty((len(leaves), MOST_INPUTS), np.int16)
    on = [0]
    for row, (context, leaf) in enumerate(leaves):
        start = len(on)
        for key in part_keys(context, leaf):
            add_inputs(context, key, on)
        rows[row, 0] = len(on) - start
        for at in range(start, len(on)):
            rows[row, 1 + at - start] = on[at]
    return rows
