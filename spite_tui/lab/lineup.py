"""The seats of a training game: how each one plans, and what its cards and the result count for."""

from typing import NamedTuple

from spite_tui.bots.heuristic import Habits, plan_by_heuristic
from spite_tui.bots.judgement import Prospect, cards_ahead, final_prospect, prospects, value
from spite_tui.bots.network import HOARDER, RACER, Network, opponent_kind
from spite_tui.bots.position import UNKNOWN, Position, TurnContext
from spite_tui.bots.search import Bounds, Node, Tree, search
from spite_tui.bots.verdict import best_leaf
from spite_tui.lab import forward  # noqa: F401  It teaches numba to run the network.
from spite_tui.lab.bare_game import BareRules, Piles, look, make_move, shares
from spite_tui.lab.compiled import compilable

# What a payoff card counts for, for each turn that it is away.
DISCOUNT = 0.95


class Lineup(NamedTuple):
    """Who plays one game, and by which rules."""

    rules: BareRules
    learners: int  # the network plays this many seats, the first ones
    learner_bounds: Bounds
    bounds: Bounds  # of the other seats
    habits: Habits
    kind: int  # of opponent, which the network is not told
    handicap: float  # what a payoff card of theirs counts for
    copies_habits: bool  # the network's seats follow the habits too, as it knows nothing yet
    seed: int


class Options(NamedTuple):
    """A learner's plans."""

    tree: Tree
    values: list[float]  # as master sees them in play
    prospects: list[Prospect]  # against the kind of opponent that it really has
    best: int


@compilable
def kind_after(lineup: Lineup, seat: int) -> int:
    """The true kind of the seat after this one."""
    return lineup.kind if (seat + 1) % lineup.rules.seats >= lineup.learners else RACER


@compilable
def teaches_chance(lineup: Lineup, seat: int) -> bool:
    """Whether the result counts. The chance is that among equals or against a hoarder, and against nobody else."""
    return lineup.learners == lineup.rules.seats or kind_after(lineup, seat) == HOARDER


@compilable
def card_cost(lineup: Lineup, seat: int) -> float:
    """What that seat's payoff card takes from the lead of each of the others."""
    return (1.0 if seat < lineup.learners else lineup.handicap) / (lineup.rules.seats - 1)


@compilable
def options(
    net: Network, lineup: Lineup, seat: int, context: TurnContext, start: Position
) -> Options:
    tree = search(context, start, lineup.learner_bounds, None)
    guess, kind = opponent_kind(net, context), kind_after(lineup, seat)
    seen = prospects(net, guess, context, tree.leaves, None)
    values = [value(prospect) for prospect in seen]
    if guess != kind:
        seen = prospects(net, kind, context, tree.leaves, None)
    return Options(tree, values, seen, best_leaf(context, tree.leaves, values, True))


@compilable
def follow_habits(
    lineup: Lineup, piles: Piles, seat: int, center_left: int
) -> tuple[TurnContext, list[Node]]:
    """The seat's plan. A level that plans only a few cards ahead plays them one by one until it sees the end."""
    while True:
        context, start = look(piles, lineup.rules, seat, center_left)
        plan = plan_by_heuristic(context, start, lineup.bounds, lineup.habits, None).plan
        if len(plan) <= lineup.bounds.plays:
            return context, plan
        make_move(piles, lineup.rules, seat, plan[0])


@compilable
def endings(piles: Piles, rules: BareRules, seat: int, share: float) -> list[Prospect]:
    """Every seat's prospect in a game that ends with that `share` for the mover."""
    result = shares(piles, rules, seat, share)
    return [
        final_prospect(result[at], cards_ahead(look(piles, rules, at, UNKNOWN)[0]))
        for at in range(rules.seats)
    ]
