"""What just happened, in a sentence or two. It reads events, which name no hidden card."""

from collections.abc import Sequence

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import ACE
from spite_tui.rules.events import (
    Discarded,
    Drew,
    Event,
    Played,
    Resigned,
    Restocked,
    Revealed,
    StackFinished,
    Started,
)
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.view import View
from spite_tui.words.cards import a_card, a_rank, counted, listed, named
from spite_tui.words.log import Turn, turns
from spite_tui.words.names import YOU, Voice

LOW_STOCK = 10
CHOSEN_DEAL = "The host chose this deal, and may know its cards."


def headline(outcome: Outcome, voice: Voice) -> str:
    return "A draw" if outcome.winner is None else voice.does(outcome.winner, "win")


def result(outcome: Outcome, voice: Voice) -> str:
    if outcome.winner is None:
        return "The stock ran out, so the game is drawn."
    two = len(voice.names) == 2
    cause = {
        Ending.PAYOFF_PLAYED: f"{voice.who(outcome.winner)} played the last payoff card.",
        Ending.STOCK_OUT: f"The stock ran out, and the {'smaller' if two else 'smallest'} payoff pile wins.",
        Ending.RESIGNED: f"{voice.who(1 - outcome.winner) if two else 'Everyone else'} resigned.",
    }[outcome.ending]
    return f"{cause} {voice.does(outcome.winner, 'score')} {counted(outcome.points, 'point')}."


def story(view: View, log: Sequence[Event], voice: Voice) -> str:
    """The result of a finished game, with its last run of payoff cards and its margin."""
    outcome = view.outcome
    assert outcome
    if outcome.winner is None:
        left = listed(
            [f"{voice.who(seat)} {player.payoff_left}" for seat, player in enumerate(view.players)]
        )
        return f"{result(outcome, voice)} Payoff cards left: {left}."
    if outcome.ending != Ending.PAYOFF_PLAYED:
        return result(outcome, voice)
    run = turns(log)[-1].payoff_cards
    finish = f"a run of {run} payoff cards" if run > 1 else "the last payoff card"
    others = (
        (voice.who(seat), p.payoff_left)
        for seat, p in enumerate(view.players)
        if seat != outcome.winner
    )
    left = listed([f"{who.lower() if who == YOU else who} had {count}" for who, count in others])
    scoring = f"{voice.does(outcome.winner, 'score')} {counted(outcome.points, 'point')}"
    return f"{voice.who(outcome.winner)} went out with {finish}, while {left} left. {scoring}."


def news(events: Sequence[Event], log: Sequence[Event], view: View, voice: Voice) -> str:
    """The latest action's `events` or, where that ended a turn, the whole turn out of the game's `log`."""
    if view.outcome:
        return result(view.outcome, voice)
    if isinstance(events[0], Discarded):
        sentences = _turn_news(turns(log)[-1], view, voice)
    else:
        sentences = [sentence(event, voice) for event in events]
    return " ".join(filter(None, (*sentences, stock_warning(view))))


def _turn_news(turn: Turn, view: View, voice: Voice) -> list[str]:
    discard = next(event for event in turn.events if isinstance(event, Discarded))
    plays = [event for event in turn.events if isinstance(event, Played)]
    paid = sum(isinstance(play.source, Payoff) for play in plays)
    played = ""
    if paid:
        played = f"played {counted(paid, 'payoff card')} ({view.players[turn.seat].payoff_left} left) and "
    elif plays:
        played = f"played {counted(len(plays), 'card')} and "
    opening = (sentence(event, voice) for event in turn.events if isinstance(event, Started))
    notable = (
        sentence(event, voice)
        for event in turn.events
        if isinstance(event, StackFinished | Restocked)
    )
    return [
        *opening,
        f"{voice.who(turn.seat)} {played}discarded {a_card(discard.card)}.",
        *dict.fromkeys(notable),
    ]


def sentence(event: Event, voice: Voice) -> str:
    """One event, or nothing where it goes without saying."""
    match event:
        case Started(seat, high, low):
            if low is None:
                return f"{voice.does(seat, 'start')}."
            remark = ", which is low" if low.rank == ACE else ""
            return f"{voice.does(seat, 'start')}: payoff {named(high)} beats {named(low)}{remark}."
        case Played(seat, source, card, _, as_rank):
            what = f"the payoff {named(card)}" if isinstance(source, Payoff) else a_card(card)
            stands_for = f" as {a_rank(as_rank)}" if event.wild else ""
            origin = " from a side stack" if isinstance(source, Side) else ""
            return f"{voice.who(seat)} played {what}{stands_for}{origin}."
        case Discarded(seat, card):
            return f"{voice.who(seat)} discarded {a_card(card)}."
        case Revealed(_, card, left):
            return (
                f"Next is {a_card(card)}, {'the last one' if left == 1 else f'with {left} left'}."
            )
        case StackFinished(_, set_aside):
            return f"A stack is finished and {'set aside' if set_aside else 'shuffled into the stock'}."
        case Restocked(count):
            return f"The {count} cards set aside are the new stock."
        case Drew(seat, _, refill=True):
            return f"{voice.who(seat)} emptied the hand and drew five."
        case Resigned(seat):
            return f"{voice.who(seat)} resigned."
    return ""


def stock_warning(view: View) -> str:
    left = view.stock + view.set_aside
    if left > LOW_STOCK:
        return ""
    return f"Only {counted(left, 'card')} left to draw." if left else "The stock is empty."
