"""The other people at a table: who comes and goes, what they say, and who wants another game."""

from collections.abc import Iterable, Iterator, Sequence

from spite_tui.line_mode.answers import other_seats, own_seat
from spite_tui.play.client import Cause, Update
from spite_tui.play.series import ChatLine
from spite_tui.words.cards import counted, listed
from spite_tui.words.names import Voice

# Read out on arrival when nothing is unread, as a reminder.
_EARLIER_CHAT = 3


def chat(lines: Iterable[ChatLine], voice: Voice) -> list[str]:
    return [f"{voice.does(line.seat, 'say')}: {line.text}" for line in lines]


def missed_chat(lines: Sequence[ChatLine], voice: Voice) -> list[str]:
    return [f"Chat that you missed, {counted(len(lines), 'line')}:", *chat(lines, voice)]


def chat_on_arrival(update: Update) -> list[str]:
    if update.unread:
        return missed_chat(update.unread, update.voice)
    if update.chat:
        return ["Earlier in the chat:", *chat(update.chat[-_EARLIER_CHAT:], update.voice)]
    return []


def changes(previous: Update, update: Update) -> Iterator[str]:
    for seat in other_seats(update):
        who = update.voice.who(seat)
        if seat in update.present - previous.present:
            yield f"{who} is here."
        if seat in previous.ready - update.ready and update.cause != Cause.OPENED:
            yield f"{who} no longer asks for the next game."
        if seat in previous.present - update.present:
            yield f"{who} has left."
    yield from requests(update, known=previous.ready)
    last_told = previous.chat[-1].number if previous.chat else 0
    yield from chat((line for line in update.chat if line.number > last_told), update.voice)


def requests(update: Update, known: frozenset[int] = frozenset()) -> list[str]:
    asking = (seat for seat in other_seats(update) if seat in update.ready - known)
    return [f"{update.voice.who(seat)} is ready for the next game." for seat in asking]


def what_next(update: Update, *, is_host: bool) -> str:
    """The choices at the end of a game."""
    if own_seat(update) in update.ready:
        awaited = listed([update.voice.who(seat) for seat in update.awaited])
        choices = "cancel to withdraw"
        if is_host:
            choices += ", or deal to go on regardless"
        return f"Waiting for {awaited}. Type {choices}."
    if update.match and update.match.winner is None:
        return "Type next for the next game, or quit."
    return "Type next for a rematch, or quit."
