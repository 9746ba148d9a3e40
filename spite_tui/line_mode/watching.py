"""Other people's game, followed by lines from no seat."""

from collections.abc import Iterator

from spite_tui.line_mode import answers
from spite_tui.line_mode.console import QUIT_WORDS, Console
from spite_tui.line_mode.events import sentences
from spite_tui.play.client import Cause, Client, Update
from spite_tui.words import spoken_table

_COMMANDS = "You are watching. The commands are table, stacks, log, rules and quit."


async def watch_by_lines(client: Client, console: Console) -> None:
    """Until `quit`, the end of input, or the closing of the table."""
    now = client.take_updates()[-1]
    console.say(f"{now.setup.title}.")
    console.tell(answers.house_rules(now.setup))
    console.tell(_table(now))
    while not now.closed_because:
        has_line = await console.wait_for_line_or(client.wait())
        for update in client.take_updates():
            console.tell(_changes(now, update))
            now = update
        if has_line and not now.closed_because:
            typed = console.take()
            if typed is None or typed.strip().lower() in QUIT_WORDS:
                return
            console.tell(_answer(typed.strip().lower(), now))


def _changes(earlier: Update, update: Update) -> Iterator[str]:
    if update.closed_because:
        yield "The table has closed."
    elif update.cause == Cause.OPENED:
        yield "A new deal."
        yield from _table(update)
    elif update.log[: len(earlier.log)] != earlier.log:
        yield f"{update.voice.who(update.view.to_move)} took a move back."
    else:
        yield from sentences(update.log[len(earlier.log) :], update.voice)
        if (update.view.turn, update.over) != (earlier.view.turn, earlier.over):
            yield from answers.turn(update)


def _table(update: Update) -> Iterator[str]:
    view = update.view
    yield spoken_table.stock(view)
    for seat in range(len(view.players)):
        yield spoken_table.payoff(view, seat, update.voice)
        yield spoken_table.side_tops(view, seat, update.voice)
    yield spoken_table.center(view)
    yield from answers.turn(update)


def _answer(word: str, update: Update) -> Iterator[str]:
    if word in ("table", "look"):
        yield from _table(update)
    elif word == "stacks":
        for seat in range(len(update.view.players)):
            yield from answers.player(update, seat)
    elif word in ("log", "last", "rules", "center", "stock"):
        yield from answers.answer((word,), update) or ()
    elif word:
        yield _COMMANDS
