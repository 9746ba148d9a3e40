"""What can be pressed at the foot of the table: the key bar's words, or buttons for a finger."""

from spite_tui.play.client import Update
from spite_tui.ui.drawing.spans import Span, Spans, key_label
from spite_tui.ui.table.selection import Question, Selection
from spite_tui.ui.table.widgets.buttons import Button, Buttons
from spite_tui.words.commands import Keys

_ARROWS = (Span("←", "bold gold", "left"), Span(" "), Span("→", "bold gold", "right"), Span("  "))


def key_bar(update: Update, selection: Selection, keys: Keys) -> Spans:
    """Everything that looks like a button is one."""
    if not update.takes_part:
        return tuple(_bound(keys, "stacks", "log", "menu", "help"))
    spans = _first_keys(update, selection, keys)
    if update.setup.hosted:
        spans += key_label("Tab", "chat", "chat")
    spans += _bound(keys, "log", "menu", "help")
    if update.may_undo and not update.may_move:
        # Out of turn, undo comes last: away from the buttons that end a turn.
        spans += _bound(keys, "undo")
    return tuple(spans)


def _first_keys(update: Update, selection: Selection, keys: Keys) -> list[Span]:
    setup = update.setup
    if update.over:
        return key_label("Enter", "what next" if update.brief else "result and rematch", "enter")
    if not update.may_move:
        if update.curtain_for is None and setup.seats[update.view.to_move].bot:
            does = "ask it again" if update.paused_because else "skip"
            return key_label("Any key", does, "skip") + _bound(keys, "stacks")
        return _bound(keys, "stacks")
    if selection.question == Question.ARE_YOU_SURE:
        return _answers("yes, discard it", "no, keep it")
    if _offers_hint(selection):
        return _answers("make this move", "no, thanks")
    if selection.lifted or selection.question:
        enter = key_label("Enter", "place" if selection.lifted else "lift", "enter")
        return [*_ARROWS, *enter, *key_label("Esc", "put back", "escape")]
    spans = key_label("Enter", "lift", "enter") + _bound(keys, "discard", "undo")
    if not setup.hosted:
        # At a hosted table, chat takes the room of these.
        spans = [*_ARROWS, *spans, *_bound(keys, "redo")]
    if setup.hints_allowed:
        spans += _bound(keys, "hint")
    return spans


def _answers(yes: str, no: str) -> list[Span]:
    return key_label("Enter", yes, "enter") + key_label("Esc", no, "escape")


def _bound(keys: Keys, *commands: str) -> list[Span]:
    return [span for command in commands for span in key_label(keys.of[command], command, command)]


def _offers_hint(selection: Selection) -> bool:
    return bool(selection.hint) and not (selection.lifted or selection.question)


def buttons(update: Update, selection: Selection, keys: Keys) -> Buttons:
    """Five buttons. Answers take the places of two that only open pages.

    So a tap that is repeated neither makes a move nor takes one back.
    """

    def bound(command: str) -> Button:
        return Button(command.capitalize(), command, keys.of[command])

    if not update.takes_part:
        return tuple(map(bound, ("stacks", "log", "help", "menu")))
    if update.curtain_for is not None:
        first_command = "undo" if update.may_undo else "stacks"
        return tuple(map(bound, (first_command, "log", "help", "menu")))
    first = bound("undo")
    second = bound("hint" if update.setup.hints_allowed and not update.over else "stacks")
    third = bound("log")
    fourth = bound("help")
    if update.setup.hosted:
        fourth = Button("Chat", "chat", "Tab")
    if update.unread:
        fourth = Button(f"Chat {min(len(update.unread), 9)}", "chat", "Tab", urgent=True)
    if update.over:
        first = Button("Next" if update.brief else "Result", "enter", "Enter", urgent=True)
    elif update.paused_because:
        third = Button("Retry", "skip", "Enter", urgent=True)
    elif update.may_move and selection.question == Question.ARE_YOU_SURE:
        third = Button("Yes", "enter", "Enter", urgent=True)
        fourth = Button("No", "escape", "Esc", urgent=True)
    elif update.may_move and _offers_hint(selection):
        third = Button("Do it", "enter", "Enter", urgent=True)
        fourth = Button("Cancel", "escape", "Esc")
    return first, second, third, fourth, bound("menu")
