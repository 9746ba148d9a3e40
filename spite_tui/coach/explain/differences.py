"""Finds the facts that separate two plans. Their sizes come from a regression on master's values."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from spite_tui.bots.position import (
    FROM_PAYOFF,
    FROM_SIDE,
    Position,
    TurnContext,
    count,
    depth,
    held,
    one,
)
from spite_tui.bots.verdict import UNDECIDED, final_share
from spite_tui.coach.analysis.odds import odds
from spite_tui.coach.analysis.plans import Plan
from spite_tui.coach.analysis.reach import (
    cards_short,
    face_up,
    in_reach,
    most_plays,
    reaches_payoff,
    steps_to,
)
from spite_tui.coach.analysis.turn import best_sequel, sequels
from spite_tui.coach.explain.discards import discard_facts
from spite_tui.coach.explain.facts import Fact, Kind
from spite_tui.rules.cards import ACE, HAND_SIZE, KING

# What it is worth to be so many cards short of the payoff card.
_THEIR_SHORTFALL = (2.8, 1.8, 0.9, 0.4, 0.0)
_YOUR_SHORTFALL = (2.1, 1.3, 0.6, 0.25, 0.0)
_DECISIVE = 10.0
_LEAST_ODDS_GAP = 0.08
_THIN_STOCK = 30


def differences(
    context: TurnContext, better: Plan, worse: Plan, next_level: str | None = None
) -> list[Fact]:
    """The facts that favour `better`, biggest first. `next_level` is that of the next to move, if it is a bot."""
    if ending := _ending(context, better, worse):
        return [ending]
    pair = _Pair(context, better, worse, next_level)
    facts = [
        *pair.progress(),
        *(fact for at in range(context.opponent_count) for fact in pair.threats(at)),
    ]
    # A turn that goes on can still change these, so only like is compared with like.
    if better.leaf.kind == worse.leaf.kind:
        facts += (*pair.route(), *pair.own_cards(), *discard_facts(context, better, worse))
    return sorted(facts, key=lambda fact: -fact.size)


def _ending(context: TurnContext, better: Plan, worse: Plan) -> Fact | None:
    ours, theirs = final_share(context, better.leaf), final_share(context, worse.leaf)
    if ours == 1 != theirs:
        return Fact(_DECISIVE, Kind.WINS)
    if theirs not in (UNDECIDED, 1) and (ours == UNDECIDED or ours > theirs):
        return Fact(_DECISIVE, Kind.ENDS_GAME, worse=theirs)
    return Fact(_DECISIVE, Kind.TAKES_DRAW) if theirs == UNDECIDED and ours > 0 else None


def _without_kings(position: Position) -> Position:
    return position._replace(hand=position.hand % one(KING))


class _Gain(NamedTuple):
    better: int
    worse: int
    by_discard: bool

    def as_fact(self, kind: Kind, size_of_each: float) -> Fact:
        size = size_of_each * abs(self.better - self.worse)
        return Fact(size, kind, self.better, self.worse, by_discard=self.by_discard)


class _Pair:
    def __init__(
        self, context: TurnContext, better: Plan, worse: Plan, next_level: str | None
    ) -> None:
        self.context, self.better, self.worse, self.next_level = context, better, worse, next_level
        self.ours, self.theirs = better.leaf.position, worse.leaf.position
        self.our_sequel, self.their_sequel = (
            best_sequel(context, plan)[1].position for plan in (better, worse)
        )
        self.both_discard = bool(better.discard and worse.discard)

    def _more(self, measure: Callable[[Position], int | None], sign: int = 1) -> _Gain | None:
        """Both plans' figures, if the better one's is higher, and stays so if the worse goes on as well as it can."""

        def beats(position: Position, other: Position) -> bool:
            figure, other_figure = measure(position), measure(other)
            return (
                figure is not None
                and other_figure is not None
                and sign * figure > sign * other_figure
            )

        if not beats(self.ours, self.theirs):
            return None
        if self.their_sequel != self.theirs and not beats(self.our_sequel, self.their_sequel):
            return None
        by_plays = beats(self.better.position, self.worse.position)
        return _Gain(measure(self.ours) or 0, measure(self.theirs) or 0, not by_plays)

    def _fewer(self, measure: Callable[[Position], int | None]) -> _Gain | None:
        return self._more(measure, -1)

    def progress(self) -> Iterator[Fact]:
        context, better, worse = self.context, self.better, self.worse
        if reaches_payoff(context, better) and not reaches_payoff(context, worse):
            yield Fact(4.0, Kind.PAYOFF)
        elif not better.position.hand and (worse.discard or self.their_sequel.hand):
            yield Fact(1.2, Kind.REFILL)
        if better.kings < worse.kings:
            yield Fact(0.9 * (worse.kings - better.kings), Kind.KINGS, better.kings, worse.kings)
        if better.pays_off and worse.pays_off and self.ours != self.theirs:
            if any(leaf.position == self.theirs for leaf in sequels(context, better)):
                yield Fact(0.5, Kind.CAN_WAIT)
        elif (
            better.discard
            and not worse.discard
            and (spent := len(worse.plays) - worse.pays_off) > len(better.plays)
        ):
            yield Fact(0.1, Kind.CARDS_SPENT, len(better.plays), spent)
        if self.theirs.stock < _THIN_STOCK and (
            stock := self._more(lambda position: position.stock)
        ):
            yield stock.as_fact(Kind.FINISHES_STACK, 0.05)

    def threats(self, at: int) -> Iterator[Fact]:
        """About one opponent. The later they move, the less the center as it is left matters."""
        if self.ours.center == self.theirs.center:
            return
        them = self.context.opponents[at]
        freed = self._fewer(
            lambda position: most_plays(self.context, face_up(them, position.center))
        )
        for fact in filter(
            None, (self._nearness(at), freed and freed.as_fact(Kind.FREES_THEIR_SIDES, 0.06))
        ):
            yield fact._replace(size=fact.size / 2**at, opponent=at)

    def _nearness(self, at: int) -> Fact | None:
        """The sharpest way to say that the worse plan leaves them nearer their payoff card."""
        context, them = self.context, self.context.opponents[at]
        short = self._more(
            lambda position: cards_short(context, face_up(them, position.center), them.goal)
        )
        size = _THEIR_SHORTFALL[short.worse] - _THEIR_SHORTFALL[short.better] if short else 0.0
        if short and short.worse == 0:
            return Fact(_DECISIVE if them.left == 1 else size, Kind.OPENS)
        steps = self._more(lambda position: steps_to(context, position.center, them.goal))
        if at == 0 and self.both_discard and (short or steps):
            ours, theirs = (
                odds(context, position.center, self.next_level)
                for position in (self.ours, self.theirs)
            )
            if theirs - ours >= _LEAST_ODDS_GAP:
                return Fact(max(size, 3.5 * (theirs - ours)), Kind.ODDS, ours, theirs)
        if short:
            return Fact(size, Kind.THEIR_SHORTFALL, short.better, short.worse)
        return steps.as_fact(Kind.THEIR_DISTANCE, 0.08) if steps and steps.worse else None

    def route(self) -> Iterator[Fact]:
        context = self.context
        if self.better.pays_off and len(self.better.plays) >= len(self.worse.plays):
            ours, theirs = (
                most_plays(context, _without_kings(position))
                for position in (self.ours, self.theirs)
            )
            if ours is not None and theirs is not None and ours > theirs:
                yield Fact(0.1 * (ours - theirs), Kind.FOLLOW_UP, ours, theirs)
        if reaches_payoff(context, self.better) or reaches_payoff(context, self.worse):
            return
        if short := self._fewer(lambda position: cards_short(context, position, context.goal)):
            size = _YOUR_SHORTFALL[short.better] - _YOUR_SHORTFALL[short.worse]
            yield short.as_fact(Kind.YOUR_SHORTFALL, 0)._replace(size=size)
        elif (
            steps := self._fewer(lambda position: steps_to(context, position.center, context.goal))
        ) and steps.better:
            yield steps.as_fact(Kind.YOUR_DISTANCE, 0.14)

    def own_cards(self) -> Iterator[Fact]:
        better, worse = self.better, self.worse
        if draws := self._more(lambda position: HAND_SIZE - held(position.hand)):
            yield draws.as_fact(Kind.DRAWS if self.both_discard else Kind.THINS_HAND, 0.32)
        played = {play.rank for play in worse.plays if play.source != FROM_PAYOFF} - {KING}
        given_up = (played - in_reach(worse.position) - in_reach(self.theirs)) & in_reach(self.ours)
        if given_up:
            yield Fact(0.225, Kind.GIVES_UP, rank=min(given_up))
        if (
            ranks := self._more(lambda position: len(in_reach(position)))
        ) and ranks.better - ranks.worse > bool(given_up):
            yield ranks.as_fact(Kind.RANKS, 0.2)
        if empty := self._more(lambda position: position.sides.count(0)):
            yield empty.as_fact(Kind.EMPTY_SIDES, 0.14)
        if self._fewer(lambda position: sum(map(depth, position.sides))):
            ours, theirs = (
                sum(play.source >= FROM_SIDE for play in plan.plays) for plan in (better, worse)
            )
            yield Fact(0.12 * (ours - theirs), Kind.SIDE_CARDS, ours, theirs)
        for rank in range(ACE, KING) if self.both_discard else ():
            if (copies := count(self.theirs.hand, rank)) > max(
                kept := count(self.ours.hand, rank), 1
            ):
                by_discard = count(better.position.hand, rank) >= count(worse.position.hand, rank)
                yield Fact(0.26, Kind.PAIR, kept, copies, rank, by_discard=by_discard)
