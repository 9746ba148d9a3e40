"""Every way a turn can go, up to the next hidden card."""

from heapq import heappop, heappush
from threading import Event
from typing import NamedTuple

from spite_tui.bots import stop_if_set
from spite_tui.bots.packed.moves import (
    DISCARD,
    GOING_ON,
    PAYOFF,
    ROOT,
    Node,
    after_discard,
    after_play,
    root,
)
from spite_tui.bots.packed.position import (
    FROM_SIDE,
    Position,
    TurnContext,
    count,
    held,
    is_repeat,
    may_discard,
    nth,
    plays,
)
from spite_tui.bots.packed.rules import NO_CARD, PackedRules
from spite_tui.bots.route import best_route, distance
from spite_tui.rules.cards import ACE

ANY_STACK = -1


class Bounds(NamedTuple):
    positions: int  # those whose leaves are listed
    plays: int  # the longest plan
    digging: int  # further positions tried for the payoff card alone
    spares_wilds: bool = False  # see `wastes_wild` and `wastes_side_wild`
    every_discard: bool = True  # or only each position's likeliest


WHOLE_TURN = Bounds(positions=250, plays=99, digging=1500)


class Tree(NamedTuple):
    nodes: list[Node]
    leaves: list[Node]
    complete: bool  # no bound cut it short


def search(
    context: TurnContext, start: Position, bounds: Bounds, cancel: Event | None = None
) -> Tree:
    """List the plans within the bounds, breadth first, merging those that differ only in order."""
    nodes = [root(start)]
    leaves = nodes[:0]  # numba takes an empty list's type from the one that it is cut from
    seen = {start}
    reached_payoff = False
    cut_short = False
    at = 0
    # Forced cards can leave a position with no leaf, so the bounds wait for the first one.
    while at < len(nodes) and (at < bounds.positions or len(leaves) == 0):
        stop_if_set(cancel)
        node = nodes[at]
        may_stop = may_discard(context, node.position)
        for source, height in plays(context, node.position, context.goal):
            if bounds.spares_wilds and wastes_wild(context.rules, node.position, source, height):
                continue
            child = after_play(context, node, at, source, height)
            if child.kind != GOING_ON:
                leaves.append(child)
                reached_payoff |= child.kind == PAYOFF
            elif node.plays >= bounds.plays and may_stop:
                cut_short = True
            elif child.position not in seen:
                seen.add(child.position)
                nodes.append(child)
        if may_stop and bounds.every_discard:
            add_discards(context.rules, node, at, leaves)
        elif may_stop:
            leaves.append(_likeliest_discard(context.rules, node, at))
        at += 1
    tree = Tree(nodes, leaves, at == len(nodes) and not cut_short)
    if at < len(nodes) and not reached_payoff and bounds.digging:
        _dig_for_payoff(context, tree, bounds, cancel)
    if bounds.spares_wilds:
        return Tree(nodes, _without_wasted_side_wilds(context.rules, tree), tree.complete)
    return tree


def plan_to(tree: Tree, leaf: Node) -> list[Node]:
    """The steps of the plan that ends at `leaf`, in order."""
    steps = [leaf]
    while steps[-1].parent > 0:
        steps.append(tree.nodes[steps[-1].parent])
    return steps[::-1]


def wastes_wild(rules: PackedRules, position: Position, source: int, height: int) -> bool:
    """Whether a play spends a wild card from a hand that holds the very card needed.

    No plan is lost by never doing so: one that plays both can play the natural card first.
    """
    return source == rules.wild and count(position.hand, height + 1) > 0


def wastes_side_wild(rules: PackedRules, nodes: list[Node], leaf: Node) -> bool:
    """Whether a plan plays a side stack's wild card as a rank that stays in hand.

    It is no waste if a natural card is then played from beneath, or if the card in hand is the
    last, which would have drawn a new hand.
    """
    step = nodes[leaf.parent] if leaf.kind == DISCARD else leaf
    kept = step.position.hand
    if leaf.kind == DISCARD and held(kept) == 1:
        return False
    dug = 0  # a bit for each side stack
    while step.parent != ROOT:
        before = nodes[step.parent]
        if step.source >= FROM_SIDE:
            side = step.source - FROM_SIDE
            if before.position.sides[side] & 15 != rules.wild:
                dug |= 1 << side
            elif count(kept, step.target + 1) and not dug >> side & 1:
                return True
        step = before
    return False


def add_discards(rules: PackedRules, node: Node, at: int, leaves: list[Node]) -> None:
    """Append each distinct discard from `node`, whose index is `at`."""
    hand, _, sides, _ = node.position
    for rank in range(ACE, rules.wild + 1):
        if count(hand, rank):
            for side in range(4):
                if not is_repeat(sides, side):
                    leaves.append(after_discard(node, at, rank, side))


def _without_wasted_side_wilds(rules: PackedRules, tree: Tree) -> list[Node]:
    """The leaves that waste none, and any of a kind whose better ones a bound has cut."""
    kept = tree.leaves[:0]
    wasteful = tree.leaves[:0]
    kinds_kept = 0
    for leaf in tree.leaves:
        if wastes_side_wild(rules, tree.nodes, leaf):
            wasteful.append(leaf)
        else:
            kept.append(leaf)
            kinds_kept |= 1 << leaf.kind
    for leaf in wasteful:
        if not (tree.complete or kinds_kept >> leaf.kind & 1):
            kept.append(leaf)
    return kept


def _likeliest_discard(rules: PackedRules, node: Node, at: int) -> Node:
    """A good discard by rule of thumb: a spare card, onto a stack that it keeps in order."""
    hand, _, sides, _ = node.position
    least = (1000, NO_CARD, 0)
    for rank in range(ACE, rules.wild + 1):
        copies = count(hand, rank)
        if copies:
            loss = 3 if copies == 1 else 0
            for side in range(4):
                option = (loss + _disorder(rules, rank, sides[side] & 15), rank, side)
                if option[0] < least[0]:
                    least = option
    _, rank, side = least
    return after_discard(node, at, rank, side)


def _disorder(rules: PackedRules, rank: int, covered: int) -> int:
    if rank == rules.wild:
        return 20
    if covered == rules.wild:
        return 10
    if covered == NO_CARD:
        return 1
    return min(distance(rules, rank - 1, covered), 5)


def _dig_for_payoff(context: TurnContext, tree: Tree, bounds: Bounds, cancel: Event | None) -> None:
    """Keep the bound from cutting the way to the payoff card: climb each stack alone, then all."""
    center = tree.nodes[0].position.center
    bases = [nth(center, index) for index in range(context.rules.stacks)]
    bases.append(ANY_STACK)
    for base in bases:
        stop_if_set(cancel)
        if _dig(context, tree, base, bounds):
            return


def _dig(context: TurnContext, tree: Tree, base: int, bounds: Bounds) -> bool:
    """Add a way to the payoff card, if one is found on the stack that starts at that height."""
    rules = context.rules
    seen = {tree.nodes[0].position}
    # The most promising first, and of equals the newest.
    frontier = [(0, 0)]
    while len(frontier) > 0 and len(seen) < bounds.digging:
        at = -heappop(frontier)[1]
        node = tree.nodes[at]
        for source, height in plays(context, node.position, context.goal):
            if base != ANY_STACK and height != (base + node.plays) % rules.top:
                continue
            if bounds.spares_wilds and wastes_wild(rules, node.position, source, height):
                continue
            child = after_play(context, node, at, source, height)
            if child.kind == PAYOFF:
                tree.leaves.append(child)
                return True
            if child.kind == GOING_ON and child.position not in seen:
                seen.add(child.position)
                hand, center, sides, _ = child.position
                lack = best_route(context, center, context.goal, hand, sides).lack
                way_to_go = lack * rules.top + distance(rules, height, context.goal)
                heappush(frontier, (way_to_go, -len(tree.nodes)))
                tree.nodes.append(child)
    return False
