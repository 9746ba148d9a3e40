"""Tells each update in sentences: what happened, and then only what it changed."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from spite_tui.line_mode import answers
from spite_tui.line_mode.answers import other_seats, own_seat
from spite_tui.play.series import ChatLine
from spite_tui.play.updates import Brief, Cause, Update
from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import KING
from spite_tui.rules.events import Discarded, Drew, Event, Played, Resigned, Revealed, StackFinished
from spite_tui.words import spoken_table
from spite_tui.words.cards import a_card, a_rank, listed, named, nth
from spite_tui.words.commands import Keys
from spite_tui.words.names import Voice, printable
from spite_tui.words.news import CHOSEN_DEAL, sentence, stock_warning
from spite_tui.words.rulebook import house_rules

GREETING = "Spite and Malice. Type help for the commands."
_EARLIER_CHAT = 3


def bot_to_move(update: Update) -> bool:
    return update.bot_is_thinking


class Narrator:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._previous: Update | None = None
        self._told: Sequence[Event] = ()
        self._owes_table = False
        # The last thing said on each subject.
        self._said: dict[str, object] = {}

    def tell(self, update: Update) -> list[str]:
        previous = self._previous
        if previous is None or update.cause == Cause.OPENED:
            lines = [*self._opening(update)]
        else:
            lines = [*_company(previous, update), *self._play(previous, update)]
        self._previous = update
        lines += self._new_events(update)
        if not bot_to_move(update):
            lines += self._position(update)
        return [line for line in (*lines, *self._standing(previous, update)) if line]

    def _opening(self, update: Update) -> Iterator[str]:
        first, view = self._previous is None, update.view
        begun = any(isinstance(event, Played | Discarded | Resigned) for event in update.log)
        self._told, self._owes_table, self._said = (
            update.log if begun or update.brief else (),
            True,
            {},
        )
        if update.brief:
            # One exercise follows another, and whoever sets them has given the greeting.
            return
        if first:
            yield GREETING
            yield from answers.players(update)
            yield from (f"{rule}." for rule in house_rules(view.rules, len(view.players)))
            yield from (_chat(line, update) for line in update.chat[-_EARLIER_CHAT:])
        else:
            yield "A new deal."
        yield "This is today's deal." if update.daily else ""
        yield CHOSEN_DEAL if update.deal_chosen else ""
        if not update.over:
            yield from answers.score(update)
            yield f"The game stands at turn {view.turn}." if begun else ""

    def _play(self, previous: Update, update: Update) -> Iterator[str]:
        """Changes that the log does not tell of, because it was cut short or replaced."""
        if update.cause == Cause.MOVED_ELSEWHERE:
            yield "This game was played on in another terminal."
            self._told, self._owes_table = update.log, True
        elif update.log[: len(previous.log)] != previous.log:
            yield f"{update.voice.who(update.view.to_move)} took a move back."
            before = answers.table(previous)
            yield from (line for line in answers.table(update) if line not in before)
            self._told = update.log
            self._said.update(center=spoken_table.center(update.view), hand=True)

    def _new_events(self, update: Update) -> list[str]:
        events = update.log[len(self._told) :]
        if bot_to_move(update):
            # A bot's plays wait for the end of its turn, to be told in one breath.
            plays = (
                at
                for at, e in enumerate(events)
                if isinstance(e, Played) and e.seat == update.view.to_move
            )
            events = events[: next(plays, len(events))]
        self._told = (*self._told, *events)
        if any(isinstance(event, Drew) and event.seat == own_seat(update) for event in events):
            self._said.pop("hand", None)
        return list(_sentences(events, update.voice))

    def _position(self, update: Update) -> Iterator[str]:
        """What the player needs in order to move, or how the game ended."""
        view = update.view
        if update.brief:
            yield from self._brief(update.brief)
        if update.over:
            if self._is_new("end", True):
                yield from _ending(update)
            return
        self._said.pop("end", None)
        if self._owes_table:
            self._owes_table = False
            yield from answers.table(update)
            self._said.update(center=spoken_table.center(view), hand=True)
        if self._is_new("turn", view.turn):
            yield from answers.turn(update)
            self._said.pop("playable", None)
        if update.may_move:
            for subject, line in (
                ("stock", stock_warning(view)),
                ("center", spoken_table.center(view)),
            ):
                yield line if self._is_new(subject, line) else ""
            # Playing from the hand changes it in a way that needs no telling; drawing does not.
            if self._is_new("hand", True):
                yield spoken_table.hand(view)
            if self._is_new("playable", playable := spoken_table.playable(view)):
                yield playable

    def _brief(self, brief: Brief) -> Iterator[str]:
        for subject in ("title", "point", "instruction"):
            text = getattr(brief, subject).format_map(self._keys.of)
            yield text if self._is_new(subject, text) else ""

    def _standing(self, previous: Update | None, update: Update) -> Iterator[str]:
        if not update.brief and self._is_new("practice", update.practice) and update.practice:
            yield "This is a practice game."
        if update.unsaved_because and not (previous and previous.unsaved_because):
            yield f"Not saved: {printable(update.unsaved_because)}"
        elif previous and previous.unsaved_because and not update.unsaved_because:
            yield "The game is saved again."

    def _is_new(self, subject: str, said: object) -> bool:
        before, self._said[subject] = self._said.get(subject), said
        return said != before


def _company(previous: Update, update: Update) -> Iterator[str]:
    """Who came, went, spoke or asked for the next game."""
    for seat in other_seats(update):
        if (seat in update.present) != (seat in previous.present):
            yield f"{update.voice.who(seat)} {'is here' if seat in update.present else 'has left'}."
        if seat in update.ready - previous.ready:
            yield f"{update.voice.who(seat)} is ready for the next game."
    if own_seat(update) in update.ready - previous.ready:
        yield f"Waiting for {listed([update.voice.who(seat) for seat in update.awaited])}."
    if update.cause == Cause.CHAT:
        yield _chat(update.chat[-1], update)


def _chat(line: ChatLine, update: Update) -> str:
    return f"{update.voice.does(line.seat, 'say')}: {line.text}"


def _ending(update: Update) -> Iterator[str]:
    if update.brief:
        if update.brief.solved is not None:
            yield "Solved." if update.brief.solved else "Not solved."
        yield "Type next to go on, or quit."
        return
    yield from (*answers.turn(update), *answers.score(update))
    yield f"The deal code was {printable(update.deal_code or '')}."
    goes_on = update.match is not None and update.match.winner is None
    yield f"Type next for {'the next game' if goes_on else 'a rematch'}, or quit."


def _sentences(events: Sequence[Event], voice: Voice) -> Iterator[str]:
    """A run of plays is one sentence, followed by the payoff card that it left on top."""
    for in_run, run in groupby(
        events, lambda event: isinstance(event, Played | Revealed | StackFinished)
    ):
        if in_run:
            yield from _run(list(run), voice)
        else:
            yield from (_sentence(event, voice) for event in run)


def _run(events: list[Event], voice: Voice) -> Iterator[str]:
    if plays := [event for event in events if isinstance(event, Played)]:
        *earlier, last = map(_played, plays)
        yield f"{voice.who(plays[0].seat)} played {', '.join([*earlier, f'then {last}']) if earlier else last}."
    yield from dict.fromkeys(
        sentence(event, voice) for event in events if isinstance(event, StackFinished)
    )
    for shown in [event for event in events if isinstance(event, Revealed)][-1:]:
        yield spoken_table.payoff_card(shown.seat, shown.card, shown.left, voice)


def _played(play: Played) -> str:
    place = (
        "the payoff"
        if isinstance(play.source, Payoff)
        else "a side"
        if isinstance(play.source, Side)
        else ""
    )
    card = f"{place} {named(play.card)}" if place else a_card(play.card)
    return f"{card} as {a_rank(play.as_rank)}" if play.card.rank == KING else card


def _sentence(event: Event, voice: Voice) -> str:
    if isinstance(event, Discarded):
        return f"{voice.who(event.seat)} discarded {a_card(event.card)} on the {nth(event.side)} side stack."
    # Between two, the result says so.
    return "" if isinstance(event, Resigned) and len(voice.names) == 2 else sentence(event, voice)
