"""Exact searches over known cards. The bots count greedily, but the coach says its figures aloud."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from spite_tui.bots.position import (
    FROM_PAYOFF,
    Opponent,
    Position,
    TurnContext,
    count,
    depth,
    held,
    nth,
    play,
    plays,
)
from spite_tui.bots.route import best_route, distance
from spite_tui.bots.verdict import UNDECIDED, final_share
from spite_tui.coach.analysis.plans import Plan
from spite_tui.rules.cards import ACE, KING, QUEEN, fits

NO_PAYOFF_CARD = 0
# `cards_short` counts no further: this stands for "this many or more".
MANY = 4
_MOST_POSITIONS = 3000


def reachable(context: TurnContext, starts: Iterable[Position]) -> Iterator[Position]:
    """The starts, then every position that plays from hand and side stacks lead to, nearest first."""
    waiting = list(dict.fromkeys(starts))
    seen = set(waiting)
    for position in waiting:
        yield position
        for source, height in plays(context, position, NO_PAYOFF_CARD):
            if (after := play(context, position, source, height)) not in seen:
                seen.add(after)
                waiting.append(after)


def face_up(opponent: Opponent, center: int) -> Position:
    """An opponent's position without their hand."""
    return Position(0, center, opponent.sides, 0)


def heights(context: TurnContext, center: int) -> list[int]:
    return [nth(center, index) for index in range(context.stacks)]


def payoff_fits(context: TurnContext, center: int, goal: int) -> bool:
    return any(fits(goal, height + 1, context.king_starts) for height in heights(context, center))


def steps_to(context: TurnContext, center: int, goal: int) -> int:
    """Cards to go on the nearest stack before `goal` does."""
    return min(distance(height, goal) for height in heights(context, center))


def ranks_on_the_way(context: TurnContext, center: int, goal: int) -> list[int]:
    """Those that must be played before `goal` can be, on whichever stack."""
    return [(goal - back - 2) % QUEEN + 1 for back in range(steps_to(context, center, goal))]


def in_reach(position: Position) -> set[int]:
    """The ranks in hand or on top of a side stack."""
    in_hand = {rank for rank in range(ACE, KING + 1) if count(position.hand, rank)}
    return in_hand | {stack & 15 for stack in position.sides if stack}


def reaches_payoff(context: TurnContext, plan: Plan) -> bool:
    """Whether it plays the payoff card, or draws a new hand with the way to that card open whatever comes."""
    if plan.pays_off or plan.discard or final_share(context, plan.leaf) != UNDECIDED:
        return plan.pays_off
    return cards_short(context, plan.position, context.goal, 1) == 0


@lru_cache(maxsize=256)
def cards_short(
    context: TurnContext, position: Position, goal: int, many: int = MANY
) -> int | None:
    """The fewest further cards, up to `many`, with which `goal` could be played. None if the search is too large."""
    least = min(_ranks_missing(context, position, goal), many)
    hand, center, sides, _ = position
    if least == many or (
        context.king_starts and least == best_route(context, center, goal, hand, sides).lack
    ):
        return least
    starts = [position]
    for short in range(many):
        found = []
        for reached in islice(reachable(context, starts), _MOST_POSITIONS):
            if payoff_fits(context, reached.center, goal):
                return short
            found.append(reached)
        if len(found) == _MOST_POSITIONS:
            return None
        # A further card raises a stack and leaves the known cards alone, as a payoff card does.
        starts = [
            play(context, at, FROM_PAYOFF, height)
            for at in found
            for height in heights(context, at.center)
        ]
    return many


def _ranks_missing(context: TurnContext, position: Position, goal: int) -> int:
    """A lower bound on `cards_short`: as if no side card were buried."""
    side_cards = [nth(stack, level) for stack in position.sides for level in range(depth(stack))]
    way = ranks_on_the_way(context, position.center, goal)
    missing = sum(not count(position.hand, rank) and rank not in side_cards for rank in way)
    return max(missing - count(position.hand, KING) - side_cards.count(KING), 0)


def most_plays(context: TurnContext, position: Position) -> int | None:
    """The most cards that could be played from hand and side stacks. None if the search is too large."""
    found = list(islice(reachable(context, [position]), _MOST_POSITIONS))
    return None if len(found) == _MOST_POSITIONS else _cards(position) - _cards(found[-1])


def _cards(position: Position) -> int:
    return held(position.hand) + sum(map(depth, position.sides))
