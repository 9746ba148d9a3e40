"""The facts that separate two discards: which card goes, and what it covers."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from spite_tui.bots.position import TurnContext, count, depth, nth
from spite_tui.coach.analysis.plans import Discard, Plan
from spite_tui.coach.analysis.reach import in_reach, ranks_on_the_way, steps_to
from spite_tui.coach.explain.facts import Fact, Kind
from spite_tui.rules.cards import KING


class _Discard:
    def __init__(self, context: TurnContext, plan: Plan, discard: Discard) -> None:
        after, stack = plan.leaf.position, plan.position.sides[discard.side]
        self.rank, self.covered, self.hand, self.reach = (
            discard.rank,
            plan.covered,
            after.hand,
            in_reach(after),
        )
        self.under = [nth(stack, level) for level in range(depth(stack))]
        self.way = ranks_on_the_way(context, after.center, context.goal)
        self.wait = steps_to(context, after.center, self.covered) if self.covered else 0
        self.own_wait = steps_to(context, after.center, self.rank)
        self.neighbours = [
            rank
            for rank in (self.rank - 1, self.rank + 1)
            if 0 < rank < KING and count(self.hand, rank)
        ]
        # It comes off just before the card that it covers, or stands in for it.
        self.in_order = self.covered in (self.rank, self.rank + 1) and self.covered != KING
        self.blocks = 0 < self.covered < self.rank < KING
        self.hides_top = bool(self.covered) and self.covered not in self.reach
        self.needed_under = [
            rank for rank in self.under if rank in self.way and rank not in self.reach
        ]
        climbing = takewhile(lambda pair: pair[0] + 1 == pair[1] != KING, pairwise(self.under))
        self.run_broken = 0 if self.in_order or not self.under else 1 + len(list(climbing))


def discard_facts(context: TurnContext, better: Plan, worse: Plan) -> Iterator[Fact]:
    """Those that favour `better`, if both plans end in a discard."""
    if better.discard and worse.discard:
        ours, theirs = (
            _Discard(context, better, better.discard),
            _Discard(context, worse, worse.discard),
        )
        if (ours.rank, ours.under) != (theirs.rank, theirs.under):
            found = _card_given_up(ours, theirs), _cards_covered(ours, theirs), _order(ours, theirs)
            yield from (fact._replace(by_discard=True) for fact in found if fact)


def _card_given_up(ours: _Discard, theirs: _Discard) -> Fact | None:
    if ours.rank == theirs.rank or count(ours.hand, theirs.rank) <= count(theirs.hand, theirs.rank):
        return None
    if theirs.rank == KING:
        return Fact(0.65, Kind.DISCARDS_KING)
    if count(theirs.hand, theirs.rank):
        return None
    if theirs.rank in theirs.way and ours.rank not in ours.way:
        return Fact(0.13, Kind.DISCARDS_NEEDED, rank=theirs.rank)
    kept = [rank for rank in theirs.neighbours if count(ours.hand, rank)]
    if kept and len(theirs.neighbours) > len(ours.neighbours):
        return Fact(0.06, Kind.SPLITS_HAND, rank=kept[0])
    if ours.rank != KING and theirs.own_wait + 1 < ours.own_wait:
        return Fact(0.05, Kind.DISCARDS_SOONER, ours.own_wait, theirs.own_wait)
    return None


def _cards_covered(ours: _Discard, theirs: _Discard) -> Fact | None:
    if ours.under == theirs.under:
        return None
    only_theirs = theirs.hides_top and theirs.covered in ours.reach
    if only_theirs and theirs.covered == KING:
        return Fact(0.6, Kind.BURIES, rank=KING)
    if theirs.needed_under and not ours.needed_under:
        rank = theirs.needed_under[0]
        return Fact(0.35 if rank == theirs.covered else 0.15, Kind.BURIES_NEEDED, rank=rank)
    if only_theirs and not ours.hides_top:
        return Fact(0.23, Kind.BURIES, rank=theirs.covered)
    if only_theirs and ours.covered != KING and theirs.wait + 1 < ours.wait:
        return Fact(0.11, Kind.BURIES_SOONER, ours.wait, theirs.wait, theirs.covered)
    if theirs.run_broken > max(ours.run_broken, 1):
        return Fact(0.04 * theirs.run_broken, Kind.BURIES_RUN, ours.run_broken, theirs.run_broken)
    if len(theirs.under) > len(ours.under) + 2 and not theirs.in_order:
        return Fact(0.06, Kind.BURIES_MORE, len(ours.under), len(theirs.under))
    return None


def _order(ours: _Discard, theirs: _Discard) -> Fact | None:
    if theirs.blocks and not ours.blocks:
        return Fact(0.12, Kind.OUT_OF_ORDER)
    return (
        Fact(0.07, Kind.IN_ORDER)
        if ours.in_order and theirs.under and not theirs.in_order
        else None
    )
