"""The facts that separate two discards: which card goes, and what it covers."""

from collections.abc import Iterator
from itertools import pairwise

from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.analysis.reach import in_reach, ranks_on_the_way, steps_to
from spite_tui.coach.explain.facts import Fact, Kind


class _Placing:
    """A plan's discard, and how it lies."""

    def __init__(self, plan: Plan) -> None:
        assert plan.discard
        self._end = plan.end
        self._wild = plan.start.rules.wild_rank
        self.rank = plan.discard.rank
        self.under = plan.under_discard
        self.covered = plan.covered
        self.hand = self._end.hand
        self.reach = in_reach(self._end)
        self.way = ranks_on_the_way(self._end)
        self.is_wild = self.rank == self._wild
        self.covers_wild = self.covered == self._wild

    def wait(self, rank: int | None) -> int:
        """Cards to go before the center takes that rank."""
        return steps_to(self._end, rank) if rank else 0

    @property
    def neighbours(self) -> list[int]:
        """The natural cards in hand that are one lower or one higher."""
        beside = (self.rank - 1, self.rank + 1)
        return [rank for rank in beside if rank in self.hand and rank != self._wild]

    @property
    def in_order(self) -> bool:
        """Whether it comes off just before the card that it covers, or stands in for it."""
        return self.covered in (self.rank, self.rank + 1) and not self.covers_wild

    @property
    def blocks_lower(self) -> bool:
        return self.covered is not None and self.covered < self.rank < self._wild

    @property
    def hidden(self) -> int | None:
        """The rank covered, if no other such card is in reach."""
        return None if self.covered in self.reach else self.covered

    @property
    def needed_under(self) -> list[int]:
        """The buried ranks that lie on the way to the payoff card, and are nowhere in reach."""
        return [rank for rank in self.under if rank in self.way and rank not in self.reach]

    @property
    def run_broken(self) -> int:
        """The length of the run that it lies on out of order."""
        if self.in_order or not self.under:
            return 0
        length = 1
        for upper, lower in pairwise(self.under):
            if lower != upper + 1 or lower == self._wild:
                break
            length += 1
        return length


def discard_facts(better: Plan, worse: Plan) -> Iterator[Fact]:
    """Those that favour `better`, if both plans end in a discard."""
    if not (better.discard and worse.discard):
        return
    ours = _Placing(better)
    theirs = _Placing(worse)
    if ours.rank == theirs.rank and ours.under == theirs.under:
        return
    for find in (_card_given_up, _cards_covered, _order):
        if fact := find(ours, theirs):
            yield fact._replace(by_discard=True)


def _card_given_up(ours: _Placing, theirs: _Placing) -> Fact | None:
    rank = theirs.rank
    if ours.rank == rank or ours.hand.count(rank) <= theirs.hand.count(rank):
        return None
    if theirs.is_wild:
        return Fact(0.65, Kind.DISCARDS_WILD)
    if rank in theirs.hand:
        return None
    if rank in theirs.way and ours.rank not in ours.way:
        return Fact(0.13, Kind.DISCARDS_NEEDED, rank=rank)
    kept = [neighbour for neighbour in theirs.neighbours if neighbour in ours.hand]
    if kept and len(theirs.neighbours) > len(ours.neighbours):
        return Fact(0.06, Kind.SPLITS_HAND, rank=kept[0])
    our_wait = ours.wait(ours.rank)
    their_wait = theirs.wait(rank)
    if not ours.is_wild and their_wait + 1 < our_wait:
        return Fact(0.05, Kind.DISCARDS_SOONER, our_wait, their_wait)
    return None


def _cards_covered(ours: _Placing, theirs: _Placing) -> Fact | None:
    if ours.under == theirs.under:
        return None
    lost = theirs.hidden if theirs.hidden in ours.reach else None
    if lost and theirs.covers_wild:
        return Fact(0.6, Kind.BURIES, rank=lost)
    if theirs.needed_under and not ours.needed_under:
        rank = theirs.needed_under[0]
        return Fact(0.35 if rank == theirs.covered else 0.15, Kind.BURIES_NEEDED, rank=rank)
    if lost and not ours.hidden:
        return Fact(0.23, Kind.BURIES, rank=lost)
    our_wait = ours.wait(ours.covered)
    their_wait = theirs.wait(theirs.covered)
    if lost and not ours.covers_wild and their_wait + 1 < our_wait:
        return Fact(0.11, Kind.BURIES_SOONER, our_wait, their_wait, rank=lost)
    if theirs.run_broken > max(ours.run_broken, 1):
        return Fact(0.04 * theirs.run_broken, Kind.BURIES_RUN, ours.run_broken, theirs.run_broken)
    if len(theirs.under) > len(ours.under) + 2 and not theirs.in_order:
        return Fact(0.06, Kind.BURIES_MORE, len(ours.under), len(theirs.under))
    return None


def _order(ours: _Placing, theirs: _Placing) -> Fact | None:
    if theirs.blocks_lower and not ours.blocks_lower:
        return Fact(0.12, Kind.OUT_OF_ORDER)
    if ours.in_order and theirs.under and not theirs.in_order:
        return Fact(0.07, Kind.IN_ORDER)
    return None
