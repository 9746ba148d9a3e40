"""A move in integers, with the position that it leads to."""

from typing import NamedTuple

from spite_tui.bots.packed.position import FROM_PAYOFF, Position, TurnContext, discard, held, play
from spite_tui.rules.cards import HAND_SIZE

# Kinds of node. The first three are leaves: a plan stops there, as a hidden card comes next.
PAYOFF, REFILL, DISCARD, GOING_ON = range(4)
ROOT = -1
UNDECIDED = -1.0


class Node(NamedTuple):
    position: Position
    kind: int
    parent: int  # index among a search's nodes where play goes on
    source: int
    target: int  # height of the center stack, or index of the side stack
    plays: int  # from the start of the plan


def root(start: Position) -> Node:
    return Node(start, kind=GOING_ON, parent=ROOT, source=0, target=0, plays=0)


def after_play(context: TurnContext, node: Node, parent: int, source: int, height: int) -> Node:
    """Where a play leads from `node`, whose index is `parent`."""
    position = play(context, node.position, source, height)
    kind = GOING_ON
    if source == FROM_PAYOFF:
        kind = PAYOFF
    elif position.hand == 0:
        kind = REFILL
    return Node(position, kind, parent, source, height, node.plays + 1)


def after_discard(node: Node, parent: int, rank: int, side: int) -> Node:
    return Node(discard(node.position, rank, side), DISCARD, parent, rank, side, node.plays)


def final_share(context: TurnContext, leaf: Node) -> float:
    """The mover's share of a game that ends at this leaf: 1, 0, or an equal part for a draw.

    UNDECIDED if the game goes on.
    """
    if leaf.kind == PAYOFF:
        return 1.0 if context.left == 1 else UNDECIDED
    kept = held(leaf.position.hand)
    if leaf.kind == DISCARD and not context.rules.draws_after_discard:
        kept = context.opponents[0].hand_size
    if HAND_SIZE - kept <= leaf.position.stock:
        return UNDECIDED
    return _share_of_stock_out(context)


def _share_of_stock_out(context: TurnContext) -> float:
    fewest = context.left
    leaders = 1
    for index in range(context.opponent_count):
        left = context.opponents[index].left
        if left < fewest:
            fewest = left
            leaders = 1
        elif left == fewest:
            leaders += 1
    if not context.rules.fewer_wins or leaders > 1:
        return 1 / context.rules.seats
    return 1.0 if fewest == context.left else 0.0
