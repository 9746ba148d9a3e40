"""Picking the best leaf: a win first, then whatever does not hand over the game, then by value."""

from typing import NamedTuple

from spite_tui.bots.packed.moves import DISCARD, UNDECIDED, Node, final_share
from spite_tui.bots.packed.position import Position, TurnContext, may_discard, play, plays
from spite_tui.bots.packed.rules import NO_CARD
from spite_tui.bots.threat import last_card_showing, last_cards_open

# More than the risk of leaving every opponent's last card open.
_RISK_OF_LOSING = 9
# Positions tried for a block after the payoff card. The whole-turn search then sees no fewer.
_BLOCK_POSITIONS = 12


class Planned(NamedTuple):
    """What a planner answers."""

    plan: list[Node]
    settled: bool  # a new search from any step of the plan would find the rest of it


def best_leaf(
    context: TurnContext, leaves: list[Node], values: list[float], vigilant: bool = True
) -> int:
    """The index of a sure win, whatever the values say, or else of the first of the best.

    A vigilant player leaves nobody's last payoff card within reach of the face-up cards, if some
    plan avoids it.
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


def best_among(
    context: TurnContext, leaves: list[Node], values: list[float], allowed: list[int]
) -> Node:
    """A vigilant player's choice, if only the leaves at those indexes may be chosen."""
    candidates = [leaves[at] for at in allowed]
    return candidates[best_leaf(context, candidates, [values[at] for at in allowed], True)]


def _best_safe_leaf(context: TurnContext, leaves: list[Node], values: list[float]) -> int:
    best = 0
    least = _RISK_OF_LOSING + 1
    risk = 0
    judged = (-1, -1)
    for index, leaf in enumerate(leaves):
        if least == 0 and values[index] <= values[best]:
            continue
        # The discards of one position follow each other, and are equally safe.
        if leaf.kind != DISCARD or judged != (leaf.parent, DISCARD):
            risk = _risk(context, leaf)
            judged = (leaf.parent, leaf.kind)
        if risk < least or (risk == least and values[index] > values[best]):
            best = index
            least = risk
    return best


def _risk(context: TurnContext, leaf: Node) -> int:
    """Two for each last payoff card left open; one less where unseen cards may still block it."""
    share = final_share(context, leaf)
    if share != UNDECIDED:
        return 0 if share else _RISK_OF_LOSING
    exposed = last_cards_open(context, leaf.position.center)
    if leaf.kind == DISCARD:
        return 2 * exposed
    if _can_end_safely(context, leaf.position, exposed):
        return 0
    return max(2 * exposed - 1, 1)


def _can_end_safely(context: TurnContext, start: Position, exposed: int) -> bool:
    """Whether the known cards let the turn go on from `start`, and end with no last card open."""
    if exposed == 0 and may_discard(context, start):
        return True
    if start.hand == 0:
        return False
    positions = [start]
    at = 0
    while at < min(len(positions), _BLOCK_POSITIONS):
        position = positions[at]
        if at and may_discard(context, position) and last_cards_open(context, position.center) == 0:
            return True
        for source, height in plays(context, position, NO_CARD):
            after = play(context, position, source, height)
            if after.hand:
                positions.append(after)
        at += 1
    return False
