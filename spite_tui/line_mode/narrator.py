"""Tells each update in sentences: what happened, and then only what it changed."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from spite_tui.line_mode import answers, company
from spite_tui.line_mode.answers import own_seat
from spite_tui.line_mode.events import sentences
from spite_tui.line_mode.typed_moves import line_for
from spite_tui.play.client import Brief, Cause, Update
from spite_tui.rules.events import Discarded, Drew, Event, Played, Resigned
from spite_tui.words import spoken_table
from spite_tui.words.commands import Keys
from spite_tui.words.deal_codes import shown_code
from spite_tui.words.names import printable
from spite_tui.words.news import CHOSEN_DEAL, stock_warning

GREETING = "Spite and Malice. Type help for the commands."


def ending(update: Update) -> Iterator[str]:
    """How a game or an exercise has ended."""
    if update.brief is None:
        yield from answers.turn(update)
        yield from answers.score(update)
        yield f"The deal code was {shown_code(update.deal_code)}."
    elif update.brief.solved is not None:
        yield "Solved." if update.brief.solved else "Not solved."


class Narrator:
    """Remembers what has been said, and tells the rest of each update.

    Where it is `guided`, an exercise's instruction is what to type for its next move.
    """

    def __init__(self, keys: Keys, *, guided: bool = False) -> None:
        self._keys = keys
        self._guided = guided
        self._previous: Update | None = None
        self._events_told: Sequence[Event] = ()
        self._owes_table = False
        self._owes_hand = False
        self._end_told = False
        # The last thing said on each subject.
        self._said: dict[str, object] = {}

    def tell(self, update: Update) -> list[str]:
        previous = self._previous
        self._previous = update
        lines: list[str] = []
        if previous is None:
            lines += _arrival(update)
            lines += self._opening(update)
        elif update.cause == Cause.OPENED:
            lines += company.changes(previous, update)
            lines.append("A new deal.")
            lines += self._opening(update)
        else:
            lines += company.changes(previous, update)
            lines += self._changes_to_the_past(previous, update)
        lines += self._new_events(update)
        if not update.bot_is_thinking:
            lines += self._position(update)
        lines += self._standing(previous, update)
        if previous is None:
            lines += company.requests(update)
            lines += company.chat_on_arrival(update)
        return lines

    def _opening(self, update: Update) -> Iterator[str]:
        begun = any(isinstance(event, Played | Discarded | Resigned) for event in update.log)
        self._events_told = update.log if begun or update.brief else ()
        self._owes_table = True
        self._end_told = False
        self._said.clear()
        if update.daily:
            yield "This is today's deal."
        if update.deal_chosen:
            yield CHOSEN_DEAL
        if not (update.over or update.brief):
            yield from answers.score(update)
            if begun:
                yield f"The game stands at turn {update.view.turn}."

    def _changes_to_the_past(self, previous: Update, update: Update) -> Iterator[str]:
        """Those that the log does not tell of, because it was cut short or replaced."""
        if update.cause == Cause.MOVED_ELSEWHERE:
            yield "This game was played on in another terminal."
            self._events_told = update.log
            self._owes_table = True
        elif update.log[: len(previous.log)] != previous.log:
            yield f"{update.voice.who(update.view.to_move)} took a move back."
            before = answers.table(previous)
            yield from (line for line in answers.table(update) if line not in before)
            self._events_told = update.log
            self._note_table_told(update)

    def _new_events(self, update: Update) -> Iterator[str]:
        events = update.log[len(self._events_told) :]
        if update.bot_is_thinking:
            # A bot's plays wait for the end of its turn, to be told in one breath.
            bot = update.view.to_move
            events = tuple(takewhile(lambda event: not _is_play_by(bot, event), events))
        self._events_told = (*self._events_told, *events)
        if any(isinstance(event, Drew) and event.seat == own_seat(update) for event in events):
            # Playing from the hand changes it in a way that needs no telling; drawing does not.
            self._owes_hand = True
        return sentences(events, update.voice)

    def _position(self, update: Update) -> Iterator[str]:
        """What the player needs in order to move, or how the game ended."""
        if update.brief:
            yield from self._brief(update.brief)
        if update.over:
            if not self._end_told:
                yield from ending(update)
            self._end_told = True
            return
        self._end_told = False
        if self._owes_table:
            yield from answers.table(update)
            self._owes_table = False
            self._note_table_told(update)
        if self._is_new("turn", update.view.turn):
            yield from answers.turn(update)
            self._said.pop("playable", None)
        if update.may_move:
            yield from self._choice_of_moves(update)

    def _choice_of_moves(self, update: Update) -> Iterator[str]:
        view = update.view
        yield from self._if_new("stock", stock_warning(view))
        yield from self._if_new("center", spoken_table.center(view))
        if self._owes_hand:
            yield spoken_table.hand(view)
            self._owes_hand = False
        yield from self._if_new("playable", spoken_table.playable(view))
        if self._guided and update.brief and update.brief.answer:
            move = update.brief.answer[0]
            typed = line_for(move, view, self._keys)
            yield from self._if_new("guide", f"Type {typed} to {spoken_table.to_do(view, move)}.")

    def _brief(self, brief: Brief) -> Iterator[str]:
        texts = {"title": brief.title, "point": brief.point}
        # A lesson's own instructions speak of keys and clicks.
        if not (self._guided and brief.answer):
            texts["instruction"] = brief.instruction
        for subject, text in texts.items():
            yield from self._if_new(subject, text.format_map(self._keys.of))

    def _standing(self, previous: Update | None, update: Update) -> Iterator[str]:
        if update.practice and not update.brief:
            yield from self._if_new("practice", "This is a practice game.")
        if self._is_new("paused", update.paused_because) and update.paused_because:
            yield f"{printable(update.paused_because)} Type retry to ask it again."
        was_unsaved = previous and previous.unsaved_because
        if update.unsaved_because and not was_unsaved:
            yield f"Not saved: {printable(update.unsaved_because)}"
        elif was_unsaved and not update.unsaved_because:
            yield "The game is saved again."

    def _note_table_told(self, update: Update) -> None:
        self._said["center"] = spoken_table.center(update.view)
        self._owes_hand = False

    def _if_new(self, subject: str, line: str | None) -> Iterator[str]:
        if self._is_new(subject, line) and line:
            yield line

    def _is_new(self, subject: str, said: object) -> bool:
        is_new = said != self._said.get(subject)
        self._said[subject] = said
        return is_new


def _arrival(update: Update) -> Iterator[str]:
    if not update.brief:
        yield from answers.players(update)
        yield from answers.house_rules(update.setup)
        if update.result_unseen:
            yield "This game ended while you were away."


def _is_play_by(seat: int, event: Event) -> bool:
    return isinstance(event, Played) and event.seat == seat
