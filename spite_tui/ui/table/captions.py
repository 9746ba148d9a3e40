"""What the top bar, the notes and the key bar say during a game."""

from rich.cells import cell_len
from textual.geometry import Size

from spite_tui.play.updates import Update
from spite_tui.ui.table.board import log_lines
from spite_tui.ui.table.canvas import Span, Spans, button, width_of, wrapped
from spite_tui.ui.table.company import next_game_news
from spite_tui.ui.table.selection import Question, Selection
from spite_tui.ui.table.widgets.bars import Ends, NotesShown, Remark
from spite_tui.words.commands import Keys
from spite_tui.words.log import turns
from spite_tui.words.names import printable, short_name
from spite_tui.words.news import headline, news


def top_bar(update: Update, near: int, width: int) -> Ends:
    view, names = update.view, update.setup.names
    voice = update.voice._replace(names=tuple(short_name(name, width // 8) for name in names))
    if view.outcome:
        state = headline(view.outcome, voice)
    else:
        state = "YOUR TURN" if voice.is_you(view.to_move) else f"{voice.whose(view.to_move)} turn"
    left = (
        Span(f"Turn {view.turn}  ", "soft"),
        Span(state, "bold text" if update.may_move else "text"),
    )
    right = [Span("[Menu]", "gold", "menu")]
    if update.unsaved_because:
        right.insert(0, Span("NOT SAVED  ", "bold alarm"))
    elif update.deal_chosen:
        right.insert(0, Span("Chosen deal  ", "gold"))
    elif (update.practice and not update.brief) or update.daily:
        daily = "Today's deal, practice  " if update.practice else "Today's deal  "
        right.insert(0, Span(daily if update.daily else "Practice  ", "soft"))
    if update.unread:
        right.insert(-1, Span(f"[{len(update.unread)} unread]  ", "bold sky", "chat"))
    if match := update.match:
        seats = [(near + step) % len(names) for step in range(len(names))]
        points = [(names[seat], match.points[seat]) for seat in seats]
        lists = (
            ", ".join(f"{short_name(name, room)} {won}" for name, won in points)
            for room in range(12, 7, -1)
        )
        scores = (f"To {match.target}: {listed}  " for listed in lists)
        bare = f"To {match.target}: {'-'.join(str(won) for _, won in points)}  "
        free = width - 4 - width_of((*left, *right))
        right.insert(-1, Span(next((score for score in scores if cell_len(score) <= free), bare)))
    return Ends(left, tuple(right))


def notes(update: Update, room: Size, keys: Keys) -> NotesShown:
    if brief := update.brief:
        lines = wrapped(brief.point.format_map(keys.of), room.width)
        return NotesShown(
            ((Span(brief.title, "bold gold"),), *((Span(line),) for line in lines))[: room.height]
        )
    return NotesShown(tuple(log_lines(update.log, update.voice, room)), "log")


def latest_news(update: Update, keys: Keys) -> Remark:
    """What the message says when there is nothing more pressing."""
    if update.brief and (update.may_move or update.over):
        return Remark(update.brief.instruction.format_map(keys.of), "bold gold")
    text, setup, view = (
        news(update.events, update.log, update.view, update.voice),
        update.setup,
        update.view,
    )
    if update.paused_because:
        return Remark(printable(update.paused_because), "bold alarm")
    if requests := next_game_news(update):
        return Remark(requests, "bold gold")
    if update.unsaved_because:
        return Remark(f"{text} This game is not being saved: {update.unsaved_because}", "alarm")
    if (
        setup.hosted
        and not update.over
        and view.to_move in setup.people
        and view.to_move not in update.present
    ):
        return Remark(f"{text} Waiting for {update.voice.who(view.to_move)} to connect.")
    if (run := payoff_run(update)) > 1 and not update.over:
        return Remark(f"{run} payoff cards this turn! {text}")
    return Remark(text)


def payoff_run(update: Update) -> int:
    """The payoff cards played so far in the turn under way."""
    latest = turns(update.log)[-1:]
    return sum(turn.payoff_cards for turn in latest if turn.seat == update.view.to_move)


def key_bar(update: Update, selection: Selection, keys: Keys) -> Spans:
    """Everything that looks like a button is one. Advice is in the quiet colour."""

    def bound(*commands: str) -> list[Span]:
        return [span for command in commands for span in button(keys.of[command], command, command)]

    setup = update.setup
    always = *(button("Tab", "chat", "chat") if setup.hosted else ()), *bound("log", "menu", "help")
    if update.over:
        return (
            *button("Enter", "what next" if update.brief else "result and rematch", "enter"),
            *always,
        )
    # Out of turn, undo comes last: away from the buttons that end a turn.
    if update.curtain_for is not None:
        return (*bound("stacks"), *always, *bound("undo"))
    if not update.may_move:
        does = "ask it again" if update.paused_because else "skip"
        skip = button("Any key", does, "skip") if setup.seats[update.view.to_move].bot else ()
        return (*skip, *bound("stacks"), *always, *bound("undo"))
    if selection.question == Question.ARE_YOU_SURE:
        return (
            *button("Enter", "yes, discard it", "enter"),
            *button("Esc", "no, keep it", "escape"),
            *always,
        )
    if selection.hint and not (selection.lifted or selection.question):
        return (
            *button("Enter", "make this move", "enter"),
            *button("Esc", "no, thanks", "escape"),
            *always,
        )
    arrows = Span("←", "bold gold", "left"), Span(" "), Span("→", "bold gold", "right"), Span("  ")
    if selection.lifted or selection.question:
        place = button("Enter", "place" if selection.lifted else "lift", "enter")
        return (*arrows, *place, *button("Esc", "put back", "escape"), *always)
    extras = bound(*["redo"] * (not setup.hosted), *["hint"] * setup.hints_allowed)
    return (
        *arrows[: 4 * (not setup.hosted)],
        *button("Enter", "lift", "enter"),
        *bound("discard", "undo"),
        *extras,
        *always,
    )
