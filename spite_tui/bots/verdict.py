"""Picking the best leaf: a win first, then whatever does not hand over the game, then by value."""

from typing import NamedTuple

from spite_tui.bots.position import Position, TurnContext, held, may_discard, play, plays
from spite_tui.bots.search import DISCARD, PAYOFF, Node, Tree, plan_to
from spite_tui.bots.threat import last_card_showing, last_cards_open
from spite_tui.rules.cards import HAND_SIZE

UNDECIDED = -1.0
_LOST = 9
# Positions tried for a block after the payoff card. The whole-turn search then sees at least as many.
_BLOCK_POSITIONS = 12
_NO_CARD = 0


class Decision(NamedTuple):
    plan: list[Node]
    settled: bool  # a new search from any step of the plan would find the rest of it


def decide(context: TurnContext, tree: Tree, values: list[float], vigilant: bool) -> Decision:
    """The plan that leads to the best leaf."""
    leaf = tree.leaves[best_leaf(context, tree.leaves, values, vigilant)]
    # A complete search holds every later one, in the same order, and a value depends on the leaf alone.
    return Decision(plan_to(tree, leaf), tree.complete)


def final_share(context: TurnContext, leaf: Node) -> float:
    """The mover's share of a game that ends at this leaf: 1, 0, or an equal part for a draw. Otherwise UNDECIDED."""
    if leaf.kind == PAYOFF:
        return 1.0 if context.left == 1 else UNDECIDED
    drawn = HAND_SIZE - context.opponents[0].hand_size if leaf.kind == DISCARD else HAND_SIZE
    if drawn <= leaf.position.stock:
        return UNDECIDED
    fewest, leaders = context.left, 1
    for index in range(context.opponent_count):
        left = context.opponents[index].left
        if left <= fewest:
            leaders = leaders + 1 if left == fewest else 1
            fewest = left
    if not context.fewer_wins or leaders > 1:
        return 1 / context.seats
    return 1.0 if fewest == context.left else 0.0


def best_leaf(
    context: TurnContext, leaves: list[Node], values: list[float], vigilant: bool = True
) -> int:
    """The index of a sure win, whatever the values say; else of the first of the best, which has the shortest plan.

    A vigilant player leaves nobody's last payoff card within reach of the face-up cards if some plan avoids it.
    """
    best = 0
    for index, leaf in enumerate(leaves):
        if final_share(context, leaf) == 1.0:
            return index
        if values[index] > values[best]:
            best = index
    if vigilant and last_card_showing(context) and _risk(context, leaves[best]):
        return _best_safe_leaf(context, leaves, values)
    return best


def _best_safe_leaf(context: TurnContext, leaves: list[Node], values: list[float]) -> int:
    best, least = 0, 4 * _LOST
    risk, judged = 0, (-1, -1)
    for index, leaf in enumerate(leaves):
        if least == 0 and values[index] <= values[best]:
            continue
        # The discards of one position follow each other, and are equally safe.
        if leaf.kind != DISCARD or judged != (leaf.parent, DISCARD):
            risk, judged = _risk(context, leaf), (leaf.parent, leaf.kind)
        if risk < least or (risk == least and values[index] > values[best]):
            best, least = index, risk
    return best


def _risk(context: TurnContext, leaf: Node) -> int:
    """Two for each last payoff card that a plan leaves open; one less where unseen cards may still block it."""
    share = final_share(context, leaf)
    if share != UNDECIDED:
        return 0 if share else _LOST
    exposed = last_cards_open(context, leaf.position.center)
    if leaf.kind == DISCARD:
        return 2 * exposed
    return 0 if _can_end_safely(context, leaf.position, exposed) else max(2 * exposed - 1, 1)


def _can_end_safely(context: TurnContext, start: Position, exposed: int) -> bool:
    """Whether the cards already known let the turn go on from `start` and end with no last payoff card open."""
    if exposed == 0 and may_discard(context, start):
        return True
    positions = [start]
    at = 0
    while at < min(len(positions), _BLOCK_POSITIONS) and held(start.hand):
        position = positions[at]
        if at and may_discard(context, position) and last_cards_open(context, position.center) == 0:
            return True
        for source, height in plays(context, position, _NO_CARD):
            after = play(context, position, source, height)
            if after.hand:
                positions.append(after)
        at += 1
    return False
