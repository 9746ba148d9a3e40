"""Exact searches over known cards. The bots count greedily, but the coach states its figures."""

from functools import lru_cache
from itertools import chain, islice

from spite_tui.bots.decoded.layout import Layout, reachable
from spite_tui.bots.decoded.plan import Plan

# `cards_short` counts no further: this stands for "this many or more".
MANY = 4
# A search of more layouts than this would keep the player waiting.
MOST_LAYOUTS = 3000


def steps_to(layout: Layout, rank: int) -> int:
    """Cards to go on the nearest center stack before that rank does."""
    rules = layout.rules
    if rank == rules.wild_rank:
        return 0
    return min((rank - 1 - height) % rules.stack_height for height in layout.center)


def steps_to_goal(layout: Layout) -> int:
    return steps_to(layout, layout.goal)


def ranks_on_the_way(layout: Layout) -> list[int]:
    """Those that must be played before the payoff card can be, on whichever stack."""
    height = layout.rules.stack_height
    return [(layout.goal - back - 2) % height + 1 for back in range(steps_to_goal(layout))]


def in_reach(layout: Layout) -> set[int]:
    """The ranks in hand or on top of a side stack."""
    return {*layout.hand, *(stack[0] for stack in layout.sides if stack)}


def side_cards(layout: Layout) -> list[int]:
    return list(chain.from_iterable(layout.sides))


def is_open(layout: Layout) -> bool:
    """Whether the known cards lead to the payoff card."""
    return cards_short(layout, 1) == 0


def reaches_payoff(plan: Plan) -> bool:
    """Whether it plays the payoff card, or draws a new hand with the way open whatever comes."""
    if plan.pays_off:
        return True
    return not plan.discard and plan.final_share is None and is_open(plan.layout)


@lru_cache(maxsize=256)
def cards_short(layout: Layout, many: int = MANY) -> int | None:
    """The fewest further cards, up to `many`, with which the payoff card could be played.

    None if the search is too large.
    """
    least = min(_ranks_missing(layout), many)
    if least == many or (layout.rules.king_starts and least == layout.quick_way().lack):
        return least
    starts = [layout]
    for short in range(many):
        found = []
        for later in islice(reachable(*starts), MOST_LAYOUTS):
            if later.can_pay:
                return short
            found.append(later)
        if len(found) == MOST_LAYOUTS:
            return None
        starts = [later.raised(height) for later in found for height in later.center]
    return many


def _ranks_missing(layout: Layout) -> int:
    """A lower bound on `cards_short`: as if no side card were buried."""
    cards = [*layout.hand, *side_cards(layout)]
    missing = sum(rank not in cards for rank in ranks_on_the_way(layout))
    return max(missing - cards.count(layout.rules.wild_rank), 0)


def most_plays(layout: Layout) -> int | None:
    """The most cards that could be played from hand and side stacks.

    None if the search is too large.
    """
    found = list(islice(reachable(layout), MOST_LAYOUTS))
    if len(found) == MOST_LAYOUTS:
        return None
    return _card_count(layout) - _card_count(found[-1])


def _card_count(layout: Layout) -> int:
    return len(layout.hand) + len(side_cards(layout))
