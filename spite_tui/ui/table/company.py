"""What the screen says of the other people at a hosted table: their chat, and their requests."""

from spite_tui.play.client import Update
from spite_tui.play.series import ChatLine
from spite_tui.words.cards import listed
from spite_tui.words.names import Voice

NEW_DEAL = "The next game has been dealt."


def chat_line(line: ChatLine, voice: Voice) -> str:
    return f"{voice.who(line.seat)}: {line.text}"


def next_game_title(update: Update) -> str:
    if update.match is None:
        return "Rematch"
    return "Next game" if update.match.winner is None else "New match"


def next_game_news(update: Update) -> str:
    """Who has asked for the next game or, once the player has, who is waited for."""
    if not (update.ready and update.setup.hosted):
        return ""
    if update.own_seats and update.ready.issuperset(update.own_seats):
        awaited = listed([_with_presence(seat, update) for seat in update.awaited])
        return f"The next game is dealt when everyone has asked. Waiting for {awaited}."
    askers = listed([update.voice.who(seat) for seat in sorted(update.ready)])
    asks = "asks" if len(update.ready) == 1 else "ask"
    return f"{askers} {asks} for another game."


def _with_presence(seat: int, update: Update) -> str:
    name = update.voice.who(seat)
    return name if seat in update.present else f"{name} (away)"
