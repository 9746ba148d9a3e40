"""What each idea of the course is worth: master without that habit plays master."""

from math import sqrt

import numpy as np

from spite_tui.bots.master.judgement import weigh
from spite_tui.bots.master.network import Network
from spite_tui.bots.packed.game import deal, look, make_moves, share_of
from spite_tui.bots.packed.moves import (
    DISCARD,
    PAYOFF,
    REFILL,
    UNDECIDED,
    Node,
    after_discard,
    final_share,
)
from spite_tui.bots.packed.position import Opponent, Position, TurnContext, count
from spite_tui.bots.packed.rules import PackedRules, pack_rules
from spite_tui.bots.picking import best_among
from spite_tui.bots.search import plan_to
from spite_tui.coach.course.syllabus import Worth
from spite_tui.lab.compiled import compilable, compiled
from spite_tui.lab.simulation import QUICK_FOCUS, shipped_network
from spite_tui.rules.house_rules import STANDARD

# Each is played twice, with the seats changed.
_DEALS = 600
_NONE, _COUNT, _BLOCK, _WILDS, _SIDES, _HAND, _AMBUSH = range(7)
_HABITS = {
    "count": _COUNT,
    "block": _BLOCK,
    "wilds": _WILDS,
    "sides": _SIDES,
    "hand": _HAND,
    "ambush": _AMBUSH,
}
# Two cards, and the payoff card.
_SHORT_WAY = 3


def worth(idea_key: str) -> Worth:
    network = shipped_network()
    shares = np.array(_match(network, pack_rules(STANDARD, 2), _HABITS[idea_key], _DEALS))
    error = 1.96 * shares.std() / sqrt(_DEALS)
    return Worth(round(float(shares.mean()), 3), round(float(error), 3), games=2 * _DEALS)


@compiled
def _match(network: Network, rules: PackedRules, dropped: int, deals: int) -> list[float]:
    """For each deal, the mean share of the player who has dropped the habit."""
    shares = []
    for number in range(deals):
        share = 0.0
        for seat in range(2):
            np.random.seed(number)
            share += _game(network, rules, dropped, seat) / 2
        shares.append(share)
    return shares


@compilable
def _game(network: Network, rules: PackedRules, dropped: int, seat: int) -> float:
    game = deal(rules)
    while True:
        context, start = look(game)
        plan = _plan(network, context, start, dropped if game.mover == seat else _NONE)
        share = final_share(context, plan[-1])
        if share != UNDECIDED:
            return share_of(game, seat, share)
        game = make_moves(game, plan)


@compilable
def _plan(network: Network, context: TurnContext, start: Position, dropped: int) -> list[Node]:
    """Master's best plan of those that break the dropped habit most."""
    if dropped == _BLOCK:
        context = _blind_to_their_card(context)
    tree, _, values, _ = weigh(network, context, start, False, QUICK_FOCUS, None)
    urges = [_urge(context.rules, leaf, dropped) for leaf in tree.leaves]
    strongest = max(urges)
    allowed = [at for at in range(len(urges)) if urges[at] == strongest]
    leaf = best_among(context, tree.leaves, values, allowed)
    if dropped == _SIDES and leaf.kind == DISCARD:
        any_side = np.random.randint(4)
        leaf = after_discard(tree.nodes[leaf.parent], leaf.parent, leaf.source, any_side)
    return plan_to(tree, leaf)


@compilable
def _urge(rules: PackedRules, leaf: Node, dropped: int) -> int:
    if dropped == _COUNT and leaf.kind == PAYOFF and leaf.plays > _SHORT_WAY:
        return -1
    if dropped == _HAND and leaf.kind == REFILL:
        return -1
    if dropped == _AMBUSH and leaf.kind == PAYOFF:
        return 1
    if dropped == _WILDS and leaf.kind != PAYOFF:
        unspent = count(leaf.position.hand, rules.wild)
        if leaf.kind == DISCARD and leaf.source == rules.wild:
            unspent += 1
        return -unspent
    return 0


@compilable
def _blind_to_their_card(context: TurnContext) -> TurnContext:
    """As if the other's payoff card were wild, so that no center is safer than another."""
    them, second, third = context.opponents
    blind = Opponent(context.rules.wild, them.left, them.hand_size, them.sides, them.side_cards)
    return TurnContext(
        rules=context.rules,
        goal=context.goal,
        left=context.left,
        opponents=(blind, second, third),
        opponent_count=context.opponent_count,
        center_left=context.center_left,
        unseen=context.unseen,
    )
