"""Finds the facts that separate two plans. Their sizes are from a regression on master's values."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from spite_tui.bots.decoded.layout import Layout, Origin
from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.analysis.odds import odds
from spite_tui.coach.analysis.reach import (
    cards_short,
    in_reach,
    is_open,
    most_plays,
    reaches_payoff,
    side_cards,
    steps_to_goal,
)
from spite_tui.coach.analysis.turn import best_sequel, can_follow
from spite_tui.coach.explain.discards import discard_facts
from spite_tui.coach.explain.facts import Fact, Kind
from spite_tui.rules.cards import HAND_SIZE
from spite_tui.rules.view import View

# What it is worth to be so many cards short of the payoff card.
_THEIR_SHORTFALL = (2.8, 1.8, 0.9, 0.4, 0.0)
_YOUR_SHORTFALL = (2.1, 1.3, 0.6, 0.25, 0.0)
_DECISIVE = 10.0
# To hand over a payoff card outweighs whatever was spent in doing so.
_OPENING = 3.8
_MOST_FOR_WILDS = 2.7
_LEAST_ODDS_GAP = 0.08
_THIN_STOCK = 30

# A figure of a layout, or None where it would take too long to find.
_Measure = Callable[[Layout], int | None]


def differences(view: View, better: Plan, worse: Plan, next_level: str | None) -> list[Fact]:
    """The facts that favour `better`, biggest first.

    `next_level` is that of the next player to move, if it is a bot.
    """
    if ending := _ending(better, worse):
        return [ending]
    pair = _Pair(view, better, worse, next_level)
    facts = list(pair.progress())
    for place in range(len(view.opponents)):
        facts += pair.threats(place)
    # A turn that goes on can still change these, so only like is compared with like.
    if better.stop is worse.stop:
        facts += pair.way()
        facts += pair.own_cards()
        facts += discard_facts(better, worse)
    return sorted(facts, key=lambda fact: -fact.size)


def _ending(better: Plan, worse: Plan) -> Fact | None:
    ours = better.final_share
    theirs = worse.final_share
    if theirs == 1:
        return None
    if ours == 1:
        return Fact(_DECISIVE, Kind.WINS)
    if theirs is not None and (ours is None or ours > theirs):
        return Fact(_DECISIVE, Kind.ENDS_GAME, worse=theirs)
    if theirs is None and ours:
        return Fact(_DECISIVE, Kind.TAKES_DRAW)
    return None


def _plays_without_wilds(layout: Layout) -> int | None:
    naturals = [rank for rank in layout.hand if rank != layout.rules.wild_rank]
    return most_plays(layout.holding(naturals))


def _side_plays(plan: Plan) -> int:
    return sum(play.origin is Origin.SIDE for play in plan.plays)


class _Gain(NamedTuple):
    """Both plans' figures, by a measure that favours the better one."""

    better: int
    worse: int
    by_discard: bool

    def as_fact(self, kind: Kind, size: float) -> Fact:
        return Fact(size, kind, self.better, self.worse, by_discard=self.by_discard)

    @property
    def gap(self) -> int:
        return abs(self.better - self.worse)


class _Pair:
    """Two plans of one decision. "Ours" is the better one, and "theirs" the worse."""

    def __init__(self, view: View, better: Plan, worse: Plan, next_level: str | None) -> None:
        self._view = view
        self._better = better
        self._worse = worse
        self._next_level = next_level
        self._ours = better.end
        self._theirs = worse.end
        self._our_sequel = best_sequel(better).end
        self._their_sequel = best_sequel(worse).end
        self._both_discard = bool(better.discard and worse.discard)

    def _more(self, measure: _Measure, sign: int = 1) -> _Gain | None:
        """The figures, if ours is higher and stays so when theirs goes on as well as it can."""

        def beats(layout: Layout, other: Layout) -> bool:
            figure = measure(layout)
            other_figure = measure(other)
            if figure is None or other_figure is None:
                return False
            return sign * figure > sign * other_figure

        if not beats(self._ours, self._theirs):
            return None
        if self._their_sequel != self._theirs and not beats(self._our_sequel, self._their_sequel):
            return None
        return _Gain(
            better=measure(self._ours) or 0,
            worse=measure(self._theirs) or 0,
            by_discard=not beats(self._better.layout, self._worse.layout),
        )

    def _fewer(self, measure: _Measure) -> _Gain | None:
        return self._more(measure, -1)

    def progress(self) -> Iterator[Fact]:
        better = self._better
        worse = self._worse
        if reaches_payoff(better) and not reaches_payoff(worse):
            yield Fact(4.0, Kind.PAYOFF)
        elif not better.layout.hand and (worse.discard or self._their_sequel.hand):
            yield Fact(1.2, Kind.REFILL)
        if better.wilds < worse.wilds:
            size = min(0.9 * (worse.wilds - better.wilds), _MOST_FOR_WILDS)
            yield Fact(size, Kind.WILDS, better.wilds, worse.wilds)
        if worse.pays_off and better.discard and is_open(better.end):
            yield Fact(0.7, Kind.AMBUSH)
        if better.pays_off and worse.pays_off and self._ours != self._theirs:
            if can_follow(better, worse):
                yield Fact(0.5, Kind.CAN_WAIT)
        elif better.discard and not worse.discard and len(worse.spent) > len(better.spent):
            yield Fact(0.1, Kind.CARDS_SPENT, len(better.spent), len(worse.spent))
        stock = self._more(lambda layout: layout.stock)
        if stock and stock.worse < _THIN_STOCK:
            yield stock.as_fact(Kind.FINISHES_STACK, 0.05 * stock.gap)

    def threats(self, place: int) -> Iterator[Fact]:
        """About one opponent. The later they move, the less the center as it is left matters."""
        if self._ours.center == self._theirs.center:
            return
        facts = [self._nearness(place)]
        if freed := self._fewer(lambda layout: most_plays(layout.opponent(place))):
            facts.append(freed.as_fact(Kind.FREES_THEIR_SIDES, 0.06 * freed.gap))
        for fact in filter(None, facts):
            size = fact.size if fact.kind is Kind.OPENS else fact.size / 2**place
            yield fact._replace(size=size, opponent=place)

    def _nearness(self, place: int) -> Fact | None:
        """The sharpest way to say that the worse plan leaves them nearer their payoff card."""
        short = self._more(lambda layout: cards_short(layout.opponent(place)))
        size = _THEIR_SHORTFALL[short.worse] - _THEIR_SHORTFALL[short.better] if short else 0.0
        if short and short.worse == 0:
            is_last_card = self._view.opponents[place].payoff_left == 1
            return Fact(_DECISIVE if is_last_card else _OPENING, Kind.OPENS)
        steps = self._more(lambda layout: steps_to_goal(layout.opponent(place)))
        if place == 0 and self._both_discard and (short or steps):
            ours = odds(self._view, self._ours, self._next_level)
            theirs = odds(self._view, self._theirs, self._next_level)
            if theirs - ours >= _LEAST_ODDS_GAP:
                return Fact(max(size, 3.5 * (theirs - ours)), Kind.ODDS, ours, theirs)
        if short:
            return Fact(size, Kind.THEIR_SHORTFALL, short.better, short.worse)
        if steps and steps.worse:
            return steps.as_fact(Kind.THEIR_DISTANCE, 0.08 * steps.gap)
        return None

    def way(self) -> Iterator[Fact]:
        """About the mover's own way forward."""
        better = self._better
        worse = self._worse
        if better.pays_off and len(better.plays) >= len(worse.plays):
            ours = _plays_without_wilds(self._ours)
            theirs = _plays_without_wilds(self._theirs)
            if ours is not None and theirs is not None and ours > theirs:
                yield Fact(0.1 * (ours - theirs), Kind.FOLLOW_UP, ours, theirs)
        if reaches_payoff(better) or reaches_payoff(worse):
            return
        if short := self._fewer(cards_short):
            size = _YOUR_SHORTFALL[short.better] - _YOUR_SHORTFALL[short.worse]
            yield short.as_fact(Kind.YOUR_SHORTFALL, size)
        elif (steps := self._fewer(steps_to_goal)) and steps.better:
            yield steps.as_fact(Kind.YOUR_DISTANCE, 0.14 * steps.gap)

    def own_cards(self) -> Iterator[Fact]:
        if draws := self._more(lambda layout: HAND_SIZE - len(layout.hand)):
            kind = Kind.DRAWS if self._both_discard else Kind.THINS_HAND
            yield draws.as_fact(kind, 0.32 * draws.gap)
        yield from self._ranks_in_reach()
        if empty := self._more(lambda layout: layout.sides.count(())):
            yield empty.as_fact(Kind.EMPTY_SIDES, 0.14 * empty.gap)
        if self._fewer(lambda layout: len(side_cards(layout))):
            ours = _side_plays(self._better)
            theirs = _side_plays(self._worse)
            yield Fact(0.12 * (ours - theirs), Kind.SIDE_CARDS, ours, theirs)
        if self._both_discard:
            yield from self._pairs()

    def _ranks_in_reach(self) -> Iterator[Fact]:
        played = set(self._worse.spent) - {self._view.rules.wild_rank}
        gone = played - in_reach(self._worse.layout) - in_reach(self._theirs)
        given_up = gone & in_reach(self._ours)
        if given_up:
            yield Fact(0.225, Kind.GIVES_UP, rank=min(given_up))
        ranks = self._more(lambda layout: len(in_reach(layout)))
        # One rank fewer has just been said, if it was given up.
        if ranks and (ranks.gap > 1 or not given_up):
            yield ranks.as_fact(Kind.RANKS, 0.2 * ranks.gap)

    def _pairs(self) -> Iterator[Fact]:
        for rank in sorted(set(self._theirs.hand) - {self._view.rules.wild_rank}):
            kept = self._ours.hand.count(rank)
            copies = self._theirs.hand.count(rank)
            if copies > max(kept, 1):
                held = self._better.layout.hand.count(rank)
                by_discard = held >= self._worse.layout.hand.count(rank)
                yield Fact(0.26, Kind.PAIR, kept, copies, rank=rank, by_discard=by_discard)
