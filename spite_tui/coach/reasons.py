"""Why the best line beats another. Each reason is a fact about the position."""

from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from spite_tui.bots.position import FROM_PAYOFF, FROM_SIDE, TurnContext, count, held, may_discard, nth, plays
from spite_tui.bots.route import distance
from spite_tui.bots.verdict import UNDECIDED, final_share
from spite_tui.coach.analysis import Plan, Play, TurnAnalysis
from spite_tui.coach.threat import OPEN, safety
from spite_tui.rules.cards import KING, QUEEN


class ToPlay(Enum):
    WINS = auto()
    REACHES_PAYOFF = auto()
    EMPTIES_HAND = auto()
    BLOCKS = auto()
    LEAVES_LESS_OPEN = auto()
    FORCED_ACE = auto()
    FREES_SIDE_STACK = auto()
    NEARS_PAYOFF = auto()
    DRAWS_MORE = auto()
    RATED_HIGHER = auto()


class ToKeep(Enum):
    """Weightiest first."""

    WOULD_END_GAME = auto()
    WOULD_OPEN = auto()
    WOULD_LEAVE_ONE_AWAY = auto()
    # The payoff card could be reached, and the best line passes it up.
    ROUTE_HELPS_THEM = auto()
    ROUTE_COSTS_KING = auto()
    PAYOFF_CAN_WAIT = auto()
    SAVES_KING = auto()
    WOULD_HELP_THEM = auto()
    RATED_HIGHER = auto()


class ToDiscard(Enum):
    WINS = auto()
    STAYS_WILD = auto()
    EMPTY_STACK = auto()
    IN_ORDER = auto()
    SAME_RANK = auto()
    LOWER_ON_TOP = auto()
    COVERS_SPARE = auto()
    COVERS_UNNEEDED = auto()
    LEAST_HARM = auto()


class Kept(NamedTuple):
    why: ToKeep
    play: Play


class Reasons(NamedTuple):
    to_play: ToPlay | None
    to_keep: Kept | None
    to_discard: ToDiscard | None


def explain(analysis: TurnAnalysis, best: Plan, played: Plan | None = None) -> Reasons:
    """Set `best` against what was played or, for a hint, against playing nothing, one card more, or the payoff card."""
    context, start = analysis.context, Plan(analysis.start)
    rivals = [played] if played else _one_card_more(context, best)
    passed_up = analysis.best_to_payoff if best.discard else None
    kept = filter(None, (_why_keep(context, best, rival) for rival in (*rivals, passed_up) if rival))
    return Reasons(
        _why_play(context, start, best, played or start) if best.plays else None,
        min(kept, key=lambda kept: kept.why.value, default=None),
        _why_discard(context, best),
    )


def _one_card_more(context: TurnContext, best: Plan) -> list[Plan]:
    # After the payoff card or a refill the turn goes on, so nothing has been passed up yet.
    return [best.then(context, *play) for play in plays(context, best.position, context.goal)] if best.discard else []


def _why_play(context: TurnContext, start: Plan, best: Plan, rival: Plan) -> ToPlay:
    if best.pays_off:
        return ToPlay.WINS if context.left == 1 else ToPlay.REACHES_PAYOFF
    if not best.position.hand:
        share = final_share(context, best.stop)
        return ToPlay.EMPTIES_HAND if share == UNDECIDED else ToPlay.WINS if share == 1 else ToPlay.RATED_HIGHER
    at_first, at_best, at_rival = (safety(context, line.position.center) for line in (start, best, rival))
    if at_best > at_rival and not rival.pays_off:
        return ToPlay.BLOCKS if at_best > at_first else ToPlay.LEAVES_LESS_OPEN
    # A gain counts only if the plays bring it about and the rival falls short of it.
    gains: dict[ToPlay, Callable[[Plan], int]] = {
        ToPlay.FORCED_ACE: lambda line: may_discard(context, line.position),
        ToPlay.FREES_SIDE_STACK: lambda line: sum(play.source >= FROM_SIDE for play in line.plays),
        ToPlay.NEARS_PAYOFF: lambda line: -_nearest(context, line, context.goal),
        ToPlay.DRAWS_MORE: lambda line: -held(line.position.hand),
    }
    found = (why for why, gain in gains.items() if gain(best) > max(gain(start), gain(rival)))
    return next(found, ToPlay.RATED_HIGHER)


def _why_keep(context: TurnContext, best: Plan, rival: Plan) -> Kept | None:
    # The very card matters, not the stack it would go on.
    unplayed = Counter(play[:2] for play in rival.plays) - Counter(play[:2] for play in best.plays)
    # Where the turn goes on, the payoff card has not been passed up.
    extra = [play for play in rival.plays if unplayed[play[:2]] and (best.discard or play.source != FROM_PAYOFF)]
    if not extra or final_share(context, best.stop) != UNDECIDED:
        return None
    for play in extra:
        if why := _danger(context, best, play):
            return Kept(why, play)
    if rival.pays_off and best.discard:
        if safety(context, rival.position.center) < safety(context, best.position.center):
            return Kept(ToKeep.ROUTE_HELPS_THEM, extra[-1])
        return Kept(ToKeep.ROUTE_COSTS_KING if _kings(rival) > _kings(best) else ToKeep.PAYOFF_CAN_WAIT, extra[-1])
    if _kings(rival) > _kings(best) and not rival.pays_off:
        return next((Kept(ToKeep.SAVES_KING, play) for play in extra if play.rank == KING), None)
    alone = _after(context, best, extra[0])
    if alone and _nearest(context, alone, context.opponents[0].goal) < _nearest(
        context, best, context.opponents[0].goal
    ):
        return Kept(ToKeep.WOULD_HELP_THEM, extra[0])
    return Kept(ToKeep.RATED_HIGHER, extra[0])


def _after(context: TurnContext, best: Plan, play: Play) -> Plan | None:
    """The best line with that play added, if it would fit."""
    if (play.source, play.as_rank - 1) not in plays(context, best.position, context.goal):
        return None
    longer = best.then(context, play.source, play.as_rank - 1)
    return longer if longer.plays[-1] == play else None


def _danger(context: TurnContext, best: Plan, play: Play) -> ToKeep | None:
    longer = _after(context, best, play)
    if longer and not longer.position.hand and final_share(context, longer.stop) != UNDECIDED:
        return ToKeep.WOULD_END_GAME
    if longer is None or (left := safety(context, longer.position.center)) >= safety(context, best.position.center):
        return None
    return ToKeep.WOULD_OPEN if left == OPEN else ToKeep.WOULD_LEAVE_ONE_AWAY


def _why_discard(context: TurnContext, best: Plan) -> ToDiscard | None:
    if best.discard is None:
        return None
    rank, side = best.discard
    covered, after = best.position.sides[side] & 15, best.stop.position
    facts = {
        ToDiscard.WINS: final_share(context, best.stop) == 1,
        ToDiscard.STAYS_WILD: rank == KING,
        ToDiscard.EMPTY_STACK: not covered,
        ToDiscard.IN_ORDER: covered == rank + 1 != KING,
        ToDiscard.SAME_RANK: covered == rank,
        ToDiscard.LOWER_ON_TOP: rank < covered < KING,
        ToDiscard.COVERS_SPARE: count(after.hand, covered or KING) or any(s & 15 == covered for s in after.sides),
        ToDiscard.COVERS_UNNEEDED: covered not in (KING, *_ranks_on_the_way(context, best)),
    }
    return next((why for why, holds in facts.items() if holds), ToDiscard.LEAST_HARM)


def _kings(line: Plan) -> int:
    return sum(play.rank == KING and play.source != FROM_PAYOFF for play in line.plays)


def _nearest(context: TurnContext, line: Plan, goal: int) -> int:
    return min(distance(nth(line.position.center, index), goal) for index in range(context.stacks))


def _ranks_on_the_way(context: TurnContext, line: Plan) -> Iterator[int]:
    return ((context.goal - back - 2) % QUEEN + 1 for back in range(_nearest(context, line, context.goal)))
