"""A line and its reasons, in a player's words."""

from itertools import pairwise

from spite_tui.bots.position import FROM_PAYOFF, FROM_SIDE, TurnContext
from spite_tui.coach.analysis import Plan, Play
from spite_tui.coach.reasons import Kept, Reasons, ToDiscard, ToKeep, ToPlay
from spite_tui.rules.cards import KING, QUEEN
from spite_tui.words.cards import listed, spoken
from spite_tui.words.names import YOU, in_a_sentence

# What two lines of the smallest table hold after "Better: ", however the words break.
LONGEST = 138
_MOST_NAMED = 7
_TO_PLAY = {
    ToPlay.WINS: " to win the game",
    ToPlay.REACHES_PAYOFF: " to reach {my_payoff}",
    ToPlay.EMPTIES_HAND: " to empty your hand and draw five",
    ToPlay.BLOCKS: " to block {their_payoff}",
    ToPlay.LEAVES_LESS_OPEN: ", which leaves {their_payoff} harder to reach",
    ToPlay.FORCED_ACE: ": an Ace must be played",
    ToPlay.FREES_SIDE_STACK: " to shorten your side stacks",
    ToPlay.NEARS_PAYOFF: " to bring a stack nearer {my_payoff}",
    ToPlay.DRAWS_MORE: " to draw more new cards next turn",
    ToPlay.RATED_HIGHER: "",
}
_TO_KEEP = {
    ToKeep.WOULD_END_GAME: "too few cards are left for a refill, so the game would end",
    ToKeep.WOULD_OPEN: "it would open {their_payoff}",
    ToKeep.WOULD_LEAVE_ONE_AWAY: "it would leave {their_payoff} one card away",
    ToKeep.ROUTE_HELPS_THEM: "going for it now would bring {their_payoff} within reach",
    ToKeep.ROUTE_COSTS_KING: "reaching it now would cost a King",
    ToKeep.PAYOFF_CAN_WAIT: "it is in reach, but waiting rates higher",
    ToKeep.SAVES_KING: "it is worth more on the way to a payoff card",
    ToKeep.WOULD_HELP_THEM: "it would bring a stack nearer {their_payoff}",
    ToKeep.RATED_HIGHER: "waiting rates higher",
}
_TO_DISCARD = {
    ToDiscard.WINS: ": the stock runs out, and the smaller payoff pile wins",
    ToDiscard.STAYS_WILD: ", where it stays wild",
    ToDiscard.EMPTY_STACK: ", where it buries nothing",
    ToDiscard.IN_ORDER: ", so that they come off in order",
    ToDiscard.SAME_RANK: ", so that the same rank stays on top",
    ToDiscard.LOWER_ON_TOP: ", so that the lower card comes off first",
    ToDiscard.COVERS_SPARE: ": another {covered} stays in reach",
    ToDiscard.COVERS_UNNEEDED: ": the shortest way to {my_payoff} needs no {covered}",
    ToDiscard.LEAST_HARM: ": of all the discards it costs least",
}
_MINOR = (ToKeep.SAVES_KING, ToKeep.WOULD_HELP_THEM, ToKeep.RATED_HIGHER)


def advice(context: TurnContext, best: Plan, reasons: Reasons, opponent: str) -> str:
    """As much of the plan and its reasons as there is room for, and always a reason for its first step."""
    their = "the opponent's" if opponent == YOU else f"{in_a_sentence(opponent)}'s"
    terms = {
        "my_payoff": f"your payoff {spoken(context.goal)}",
        "their_payoff": f"{their} payoff {spoken(context.opponents[0].goal)}",
    }
    playing = _playing(best, reasons.to_play, terms) if reasons.to_play else ""
    kept = reasons.to_keep
    worth_saying = kept and (
        kept.why not in _MINOR or not best.discard or reasons.to_play in (None, ToPlay.RATED_HIGHER)
    )
    keeping = _keeping(best, kept, terms) if kept and worth_saying else ""
    discarding = with_reason = ""
    if best.discard and reasons.to_discard:
        rank, side = best.discard
        covered = best.position.sides[side] & 15
        place = f"your {spoken(covered)}" if covered else "an empty side stack"
        discarding = f"{'Then put' if playing else 'Put'} the {spoken(rank)} on {place}."
        with_reason = discarding[:-1] + _TO_DISCARD[reasons.to_discard].format(covered=spoken(covered), **terms) + "."
    fullest_first = (
        (playing, keeping, with_reason),
        (playing, keeping, discarding),
        (playing, keeping) if playing else (with_reason,),
        (playing or with_reason,),
    )
    texts = [" ".join(filter(None, sentences)) for sentences in fullest_first]
    return next((text for text in texts if len(text) <= LONGEST), texts[-1])


def _playing(best: Plan, why: ToPlay, terms: dict[str, str]) -> str:
    # A plan that ends in a discard has its reason in what follows.
    plays, purpose = best.plays, _TO_PLAY[why].format(**terms) or ("" if best.discard else ": no line rates higher")
    if why == ToPlay.REACHES_PAYOFF:
        *run, payoff = plays
        if not run:
            return f"Play {_card(payoff, terms)}: only payoff cards win the game."
        # Only an unbroken climb up one stack is all "to reach" it, and a King needs no reaching.
        if payoff.rank == KING or any(low.as_rank % QUEEN + 1 != high.as_rank for low, high in pairwise(plays)):
            return f"Play {_run(run, terms)}, and then {_card(payoff, terms)}: only payoff cards win the game."
        plays = tuple(run)
    return f"Play {_run(list(plays), terms)}{purpose}."


def _keeping(best: Plan, kept: Kept, terms: dict[str, str]) -> str:
    _, rank, as_rank = kept.play
    card = f"the {_rank(kept.play)}"
    why = _TO_KEEP[kept.why].format(**terms)
    if rank == KING and why.startswith("it would"):
        why = f"as {spoken(as_rank)} {why}"
    if kept.play.source == FROM_PAYOFF:
        return f"Let {terms['my_payoff']} wait: {why}."
    # "Keep" would be wrong for a rank that the plan plays or discards too.
    gone = [play.rank for play in best.plays] + [best.discard[0] if best.discard else 0]
    return f"Hold {card} back: {why}." if rank in gone else f"Keep {card}: {why}."


def _run(plays: list[Play], terms: dict[str, str]) -> str:
    # Bare, "the King as 4, 5 and 6" would be one King for three ranks.
    cards = [_card(play, terms, bracketed=at < len(plays)) for at, play in enumerate(plays, 1)]
    if len(cards) > _MOST_NAMED:
        cards[_MOST_NAMED - 2 :] = [f"{len(cards) - _MOST_NAMED + 2} more cards"]
    alone = len(plays) == 1 and plays[0].rank != KING and plays[0].source != FROM_PAYOFF
    return f"the {_rank(plays[0])}" if alone else listed(cards)


def _rank(play: Play) -> str:
    return f"{'side ' if play.source >= FROM_SIDE else ''}{spoken(play.rank)}"


def _card(play: Play, terms: dict[str, str], *, bracketed: bool = False) -> str:
    stands_for = (" (as {})" if bracketed else " as {}").format(spoken(play.as_rank)) if play.rank == KING else ""
    if play.source == FROM_PAYOFF:
        return terms["my_payoff"] + stands_for
    if play.rank == KING:
        return f"the {_rank(play)}{stands_for}"
    return f"{spoken(play.rank)}{' (side)' if play.source >= FROM_SIDE else ''}"
