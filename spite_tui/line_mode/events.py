"""What has happened at a table, in sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.events import Discarded, Event, Played, Resigned, Revealed, StackFinished
from spite_tui.words import spoken_table
from spite_tui.words.cards import a_card, a_rank, named, nth
from spite_tui.words.names import Voice
from spite_tui.words.news import sentence


def sentences(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    """A run of plays is one sentence, followed by the payoff card that it left on top."""
    for is_run, group in groupby(events, _is_part_of_a_run):
        if is_run:
            yield from filter(None, _run(list(group), voice))
        else:
            yield from filter(None, (_sentence(event, voice) for event in group))


def _is_part_of_a_run(event: Event) -> bool:
    return isinstance(event, Played | Revealed | StackFinished)


def _run(events: list[Event], voice: Voice) -> Iterator[str]:
    if plays := [event for event in events if isinstance(event, Played)]:
        cards = list(map(_played, plays))
        if len(cards) > 1:
            cards[-1] = f"then {cards[-1]}"
        yield f"{voice.who(plays[0].seat)} played {', '.join(cards)}."
    finished = (sentence(event, voice) for event in events if isinstance(event, StackFinished))
    yield from dict.fromkeys(finished)
    if revealed := [event for event in events if isinstance(event, Revealed)]:
        top = revealed[-1]
        yield spoken_table.payoff_card(top.seat, top.card, top.left, voice)


def _played(play: Played) -> str:
    if isinstance(play.source, Payoff):
        card = f"the payoff {named(play.card)}"
    elif isinstance(play.source, Side):
        card = f"a side {named(play.card)}"
    else:
        card = a_card(play.card)
    return f"{card} as {a_rank(play.as_rank)}" if play.wild else card


def _sentence(event: Event, voice: Voice) -> str:
    if isinstance(event, Discarded):
        stack = f"the {nth(event.side)} side stack"
        return f"{voice.who(event.seat)} discarded {a_card(event.card)} on {stack}."
    # Between two, the result says so.
    if isinstance(event, Resigned) and len(voice.names) == 2:
        return ""
    return sentence(event, voice)
