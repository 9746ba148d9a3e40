"""Every way a turn can go, up to the next hidden card."""

from heapq import heappop, heappush
from typing import NamedTuple

from spite_tui.bots.position import (
    FROM_PAYOFF,
    Position,
    Setting,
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

# How a plan stops.
PAYOFF, REFILL, DISCARD, GOING_ON = range(4)
ROOT = -1
ANY_STACK = -1


class Node(NamedTuple):
    position: Position
    stop: int
    parent: int  # index among the nodes where play goes on
    source: int
    target: int  # height of the center stack, or index of the side stack
    plays: int


class Bounds(NamedTuple):
    positions: int  # those whose every stop is listed
    plays: int  # the longest plan
    digging: int  # further positions tried for the payoff card alone


class Tree(NamedTuple):
    nodes: list[Node]
    stops: list[Node]


def search(setting: Setting, start: Position, bounds: Bounds) -> Tree:
    """Breadth first, so each position is reached by its shortest plan and orders of play merge."""
    nodes = [Node(start, GOING_ON, ROOT, 0, 0, 0)]
    stops = nodes[:0]
    seen = {start}
    reached_payoff = False
    at = 0
    # Forced Aces can leave a position with no stop, so the bounds wait for the first one.
    while at < len(nodes) and (at < bounds.positions or len(stops) == 0):
        node = nodes[at]
        free = may_discard(setting, node.position)
        for source, height in plays(setting, node.position):
            child = _child(setting, node, at, source, height)
            if child.stop != GOING_ON:
                stops.append(child)
                reached_payoff |= child.stop == PAYOFF
            elif child.position not in seen and (node.plays < bounds.plays or not free):
                seen.add(child.position)
                nodes.append(child)
        if free:
            _add_discards(node, at, stops)
        at += 1
    if at < len(nodes) and not reached_payoff and bounds.digging:
        _seek_payoff(setting, Tree(nodes, stops), bounds.digging)
    return Tree(nodes, stops)


def path(tree: Tree, stop: Node) -> list[Node]:
    """The moves of the plan that ends at `stop`, in order."""
    steps = [stop]
    while steps[-1].parent > 0:
        steps.append(tree.nodes[steps[-1].parent])
    return steps[::-1]


def _child(setting: Setting, node: Node, at: int, source: int, height: int) -> Node:
    position = play(setting, node.position, source, height)
    stop = PAYOFF if source == FROM_PAYOFF else GOING_ON if position.hand else REFILL
    return Node(position, stop, at, source, height, node.plays + 1)


def _add_discards(node: Node, at: int, stops: list[Node]) -> None:
    for rank in range(ACE, KING + 1):
        if count(node.position.hand, rank):
            for side in range(4):
                if not is_repeat(node.position.sides, side):
                    stops.append(Node(discard(node.position, rank, side), DISCARD, at, rank, side, node.plays))


def _seek_payoff(setting: Setting, tree: Tree, digging: int) -> None:
    """The bound must not cut the way to the payoff card: climb each stack alone, then dig using all."""
    for index in range(setting.stacks):
        if _dig(setting, tree, nth(tree.nodes[0].position.center, index), digging):
            return
    _dig(setting, tree, ANY_STACK, digging)


def _dig(setting: Setting, tree: Tree, base: int, limit: int) -> bool:
    """Most promising position first, playing only on the stack of height `base` if one is given."""
    seen = {tree.nodes[0].position}
    frontier = [(0, 0)]
    while len(frontier) > 0 and len(seen) < limit:
        at = -heappop(frontier)[1]
        node = tree.nodes[at]
        for source, height in plays(setting, node.position):
            if base != ANY_STACK and height != (base + node.plays) % QUEEN:
                continue
            child = _child(setting, node, at, source, height)
            if child.stop == PAYOFF:
                tree.stops.append(child)
                return True
            if child.stop == GOING_ON and child.position not in seen:
                seen.add(child.position)
                hand, center, sides, _ = child.position
                lack = best_route(setting, center, setting.goal, hand, sides).lack
                heappush(frontier, (lack * QUEEN + distance(height, setting.goal), -len(tree.nodes)))
                tree.nodes.append(child)
    return False
