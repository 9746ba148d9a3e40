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
from spite_tui.words.cards import a_card, a_rank, counted, how_many_left, listed, named
from spite_tui.words.log import Turn, turns
from spite_tui.words.names import YOU, Voice, printable

LOW_STOCK = 10
CHOSEN_DEAL = "The host chose this deal, and may know its cards."


def headline(outcome: Outcome, voice: Voice) -> str:
    return "A draw" if outcome.winner is None else voice.does(outcome.winner, "win")


def result(outcome: Outcome, voice: Voice) -> str:
    if outcome.winner is None:
        return "The stock ran out, so the game is drawn."
    cause = _cause(outcome.ending, outcome.winner, voice)
    return f"{cause} {_score(outcome.winner, outcome.points, voice)}"


def exhibition_ending(outcome: Outcome | None, voice: Voice, deal_code: str) -> str:
    """How a game between bots has ended. With no outcome, it was stopped."""
    ending = "The game was going nowhere, so it was stopped."
    if outcome:
        ending = result(outcome, voice)
    return f"{ending} The deal code was {printable(deal_code)}."


def _cause(ending: Ending, winner: int, voice: Voice) -> str:
    two_seats = len(voice.names) == 2
    match ending:
        case Ending.PAYOFF_PLAYED:
            return f"{voice.who(winner)} played the last payoff card."
        case Ending.STOCK_OUT:
            least = "smaller" if two_seats else "smallest"
            return f"The stock ran out, and the {least} payoff pile wins."
        case Ending.RESIGNED if two_seats:
            return sentence(Resigned(1 - winner), voice)
    if voice.you in voice.resigned_away:
        return sentence(Resigned(voice.you), voice)
    return "Everyone else resigned."


def _score(winner: int, points: int, voice: Voice) -> str:
    return f"{voice.does(winner, 'score')} {counted(points, 'point')}."


def story(view: View, log: Sequence[Event], voice: Voice) -> str:
    """The result of a finished game, with its last run of payoff cards and its margin."""
    assert view.outcome
    ending, winner, points = view.outcome
    left = {seat: player.payoff_left for seat, player in enumerate(view.players)}
    if winner is None:
        piles = listed([f"{voice.who(seat)} {cards}" for seat, cards in left.items()])
        return f"{result(view.outcome, voice)} Payoff cards left: {piles}."
    if ending != Ending.PAYOFF_PLAYED:
        return result(view.outcome, voice)
    run = turns(log)[-1].payoff_cards
    finish = f"a run of {run} payoff cards" if run > 1 else "the last payoff card"
    del left[winner]
    piles = listed([f"{_mid_sentence(seat, voice)} had {cards}" for seat, cards in left.items()])
    score = _score(winner, points, voice)
    return f"{voice.who(winner)} went out with {finish}, while {piles} left. {score}"


def _mid_sentence(seat: int, voice: Voice) -> str:
    who = voice.who(seat)
    return who.lower() if who == YOU else who


def news(events: Sequence[Event], log: Sequence[Event], view: View, voice: Voice) -> str:
    """The latest action's `events` or, where that ended a turn, the whole turn out of the `log`."""
    if view.outcome:
        return result(view.outcome, voice)
    if isinstance(events[0], Discarded):
        sentences = _turn_news(turns(log)[-1], view, voice)
    else:
        sentences = [sentence(event, voice) for event in events]
    return " ".join(filter(None, (*sentences, stock_warning(view))))


def _turn_news(turn: Turn, view: View, voice: Voice) -> list[str]:
    discard = next(event for event in turn.events if isinstance(event, Discarded))
    plays = sum(isinstance(event, Played) for event in turn.events)
    played = ""
    if turn.payoff_cards:
        left = view.players[turn.seat].payoff_left
        played = f"played {counted(turn.payoff_cards, 'payoff card')} ({left} left) and "
    elif plays:
        played = f"played {counted(plays, 'card')} and "
    opening = [event for event in turn.events if isinstance(event, Started)]
    notable = [event for event in turn.events if isinstance(event, StackFinished | Restocked)]
    return [
        *(sentence(event, voice) for event in opening),
        f"{voice.who(turn.seat)} {played}discarded {a_card(discard.card)}.",
        *dict.fromkeys(sentence(event, voice) for event in notable),
    ]


def sentence(event: Event, voice: Voice) -> str:
    """One event, or nothing where it goes without saying."""
    match event:
        case Started():
            return _start(event, voice)
        case Played():
            return _play(event, voice)
        case Discarded(seat, card):
            return f"{voice.who(seat)} discarded {a_card(card)}."
        case Revealed(_, card, left):
            return f"Next is {a_card(card)}, {how_many_left(left)}."
        case StackFinished(set_aside=True):
            return "A stack is finished and set aside."
        case StackFinished():
            return "A stack is finished and shuffled into the stock."
        case Restocked(count):
            return f"The {count} cards set aside are the new stock."
        case Drew(seat, _, refill=True):
            return f"{voice.who(seat)} emptied the hand and drew five."
        case Resigned(seat):
            return f"{voice.who(seat)} {voice.resigned(seat)}."
    return ""


def _start(started: Started, voice: Voice) -> str:
    starts = voice.does(started.seat, "start")
    if started.low is None:
        return f"{starts}."
    reason = f"payoff {named(started.high)} beats {named(started.low)}"
    if started.low.rank == ACE:
        reason += ", which is low"
    return f"{starts}: {reason}."


def _play(play: Played, voice: Voice) -> str:
    what = a_card(play.card)
    if isinstance(play.source, Payoff):
        what = f"the payoff {named(play.card)}"
    if play.wild:
        what += f" as {a_rank(play.as_rank)}"
    if isinstance(play.source, Side):
        what += " from a side stack"
    return f"{voice.who(play.seat)} played {what}."


def stock_warning(view: View) -> str:
    left = view.stock + view.set_aside
    if left > LOW_STOCK:
        return ""
    return f"Only {counted(left, 'card')} left to draw." if left else "The stock is empty."
