"""What just happened, and the log of moves. Both read events, which name no hidden card."""

from collections.abc import Iterable, Iterator, Sequence

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import ACE, KING
from spite_tui.rules.events import Discarded, Drew, Ended, Event, Played, Restocked, Revealed, StackFinished, Started
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.view import View
from spite_tui.words.cards import a_rank, counted, index, spoken
from spite_tui.words.names import Voice

LOW_STOCK = 10
PAYOFF = "PAYOFF"


def headline(outcome: Outcome, voice: Voice) -> str:
    return "A draw" if outcome.winner is None else voice.does(outcome.winner, "win")


def result(outcome: Outcome, voice: Voice) -> str:
    if outcome.winner is None:
        return "The stock ran out, so the game is drawn."
    cause = {
        Ending.PAYOFF_PLAYED: f"{voice.who(outcome.winner)} played the last payoff card.",
        Ending.STOCK_OUT: "The stock ran out, and the smaller payoff pile wins.",
        Ending.RESIGNED: f"{voice.who(1 - outcome.winner)} resigned.",
    }[outcome.ending]
    return f"{cause} {voice.does(outcome.winner, 'score')} {counted(outcome.points, 'point')}."


def news(events: Sequence[Event], view: View, voice: Voice) -> str:
    """The events of one action."""
    if view.outcome:
        return result(view.outcome, voice)
    return " ".join(filter(None, (*(_sentence(event, voice) for event in events), _stock_warning(view))))


def turn_news(events: Sequence[Event], view: View, voice: Voice) -> str:
    """A whole turn, for the player who comes next."""
    discard = next(event for event in events if isinstance(event, Discarded))
    plays = [event for event in events if isinstance(event, Played)]
    paid = sum(isinstance(play.source, Payoff) for play in plays)
    played = ""
    if paid:
        played = f"played {counted(paid, 'payoff card')} ({view.players[discard.seat].payoff_left} left) and "
    elif plays:
        played = f"played {counted(len(plays), 'card')} and "
    summary = f"{voice.who(discard.seat)} {played}discarded {a_rank(discard.card.rank)}."
    notable = (event for event in dict.fromkeys(events) if isinstance(event, StackFinished | Restocked))
    sentences = dict.fromkeys(_sentence(event, voice) for event in notable)
    opening = _sentence(events[0], voice) if isinstance(events[0], Started) else ""
    return " ".join(filter(None, (opening, summary, *sentences, _stock_warning(view))))


def _sentence(event: Event, voice: Voice) -> str:
    match event:
        case Started(seat, high, low):
            remark = ", which is low" if low.rank == ACE else ""
            return f"{voice.does(seat, 'start')}: payoff {spoken(high.rank)} beats {spoken(low.rank)}{remark}."
        case Played(seat, source, card, _, as_rank):
            what = a_rank(card.rank)
            if isinstance(source, Payoff):
                what = f"the payoff {spoken(card.rank)}"
            stands_for = f" as {a_rank(as_rank)}" if card.rank == KING else ""
            origin = " from a side stack" if isinstance(source, Side) else ""
            return f"{voice.who(seat)} played {what}{stands_for}{origin}."
        case Discarded(seat, card):
            return f"{voice.who(seat)} discarded {a_rank(card.rank)}."
        case Revealed(_, card, left):
            return f"Next is {a_rank(card.rank)}, {'the last one' if left == 1 else f'with {left} left'}."
        case StackFinished(_, set_aside):
            return f"A stack is finished and {'set aside' if set_aside else 'shuffled into the stock'}."
        case Restocked(count):
            return f"The {count} cards set aside are the new stock."
        case Drew(seat, _, refill=True):
            return f"{voice.who(seat)} emptied the hand and drew five."
    return ""


def _stock_warning(view: View) -> str:
    if view.stock + view.set_aside > LOW_STOCK:
        return ""
    return f"Only {counted(view.stock + view.set_aside, 'card')} left to draw." if view.stock else "The stock is empty."


def log(events: Iterable[Event]) -> Iterator[tuple[int, list[str]]]:
    """Each turn, as its seat and its moves."""
    seat, moves = 0, []
    for event in events:
        match event:
            case Played(seat, source, card, _, as_rank):
                place = PAYOFF if isinstance(source, Payoff) else "side" if isinstance(source, Side) else "hand"
                moves.append(f"{place} {'K=' if card.rank == KING else ''}{index(as_rank)}")
            case StackFinished():
                moves.append("stack done")
            case Drew(refill=True):
                moves.append("draws five")
            case Ended(Outcome(Ending.RESIGNED, int(winner))):
                seat = 1 - winner
                moves.append("resigns")
            case Discarded(seat, card):
                yield seat, [*moves, f"discard {index(card.rank)}"]
                moves = []
    if moves:
        yield seat, moves
