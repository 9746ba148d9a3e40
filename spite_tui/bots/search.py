"""Every way a turn can go, up to the next hidden card."""

from heapq import heappop, heappush
from threading import Event
from typing import NamedTuple

from spite_tui.bots import stop_if_set
from spite_tui.bots.position import (
    FROM_PAYOFF,
    Position,
    TurnContext,
    count,
    discard,
    is_repeat,
    may_discard,
    nth,
    play,
    plays,
)
from spite_tui.bots.route import best_route, distance
from spite_tui.rules.cards import ACE, KING, QUEEN

# Kinds of node. The first three are leaves, where a plan stops.
PAYOFF, REFILL, DISCARD, GOING_ON = range(4)
ROOT = -1
ANY_STACK = -1


class Node(NamedTuple):
    position: Position
    kind: int
    parent: int  # index among the nodes where play goes on
    source: int
    target: int  # height of the center stack, or index of the side stack
    plays: int


class Bounds(NamedTuple):
    positions: int  # those whose every leaf is listed
    plays: int  # the longest plan
    digging: int  # further positions tried for the payoff card alone


WHOLE_TURN = Bounds(positions=250, plays=99, digging=1500)


class Tree(NamedTuple):
    nodes: list[Node]
    leaves: list[Node]
    complete: bool  # no bound cut it short


def search(
    context: TurnContext, start: Position, bounds: Bounds, cancel: Event | None = None
) -> Tree:
    """List the plans within the bounds, breadth first, merging those that differ only in order."""
    nodes = [Node(start, GOING_ON, ROOT, 0, 0, 0)]
    leaves = nodes[:0]
    seen = {start}
    reached_payoff = cut = False
    at = 0
    # Forced Aces can leave a position with no leaf, so the bounds wait for the first one.
    while at < len(nodes) and (at < bounds.positions or len(leaves) == 0):
        stop_if_set(cancel)
        node = nodes[at]
        free = may_discard(context, node.position)
        for source, height in plays(context, node.position, context.goal):
            child = _child(context, node, at, source, height)
            if child.kind != GOING_ON:
                leaves.append(child)
                reached_payoff |= child.kind == PAYOFF
            elif node.plays >= bounds.plays and free:
                cut = True
            elif child.position not in seen:
                seen.add(child.position)
                nodes.append(child)
        if free:
            _add_discards(node, at, leaves)
        at += 1
    tree = Tree(nodes, leaves, at == len(nodes) and not cut)
    if at < len(nodes) and not reached_payoff and bounds.digging:
        # The bound must not cut the way to the payoff card: climb each stack alone, then dig using all.
        for index in range(context.stacks + 1):
            stop_if_set(cancel)
            if _dig(
                context,
                tree,
                nth(start.center, index) if index < context.stacks else ANY_STACK,
                bounds.digging,
            ):
                break
    return tree


def plan_to(tree: Tree, leaf: Node) -> list[Node]:
    """The moves of the plan that ends at `leaf`, in order."""
    steps = [leaf]
    while steps[-1].parent > 0:
        steps.append(tree.nodes[steps[-1].parent])
    return steps[::-1]


def _child(context: TurnContext, node: Node, at: int, source: int, height: int) -> Node:
    position = play(context, node.position, source, height)
    kind = PAYOFF if source == FROM_PAYOFF else GOING_ON if position.hand else REFILL
    return Node(position, kind, at, source, height, node.plays + 1)


def _add_discards(node: Node, at: int, leaves: list[Node]) -> None:
    for rank in range(ACE, KING + 1):
        if count(node.position.hand, rank):
            for side in range(4):
                if not is_repeat(node.position.sides, side):
                    leaves.append(
                        Node(
                            discard(node.position, rank, side), DISCARD, at, rank, side, node.plays
                        )
                    )


def _dig(context: TurnContext, tree: Tree, base: int, limit: int) -> bool:
    """Add a way to the payoff card to the tree, if one is found. Plays only on the stack of height `base`, if given."""
    seen = {tree.nodes[0].position}
    frontier = [(0, 0)]
    while len(frontier) > 0 and len(seen) < limit:
        at = -heappop(frontier)[1]
        node = tree.nodes[at]
        for source, height in plays(context, node.position, context.goal):
            if base != ANY_STACK and height != (base + node.plays) % QUEEN:
                continue
            child = _child(context, node, at, source, height)
            if child.kind == PAYOFF:
                tree.leaves.append(child)
                return True
            if child.kind == GOING_ON and child.position not in seen:
                seen.add(child.position)
                hand, center, sides, _ = child.position
                lack = best_route(context, center, context.goal, hand, sides).lack
                heappush(
                    frontier, (lack * QUEEN + distance(height, context.goal), -len(tree.nodes))
                )
                tree.nodes.append(child)
    return False
