"""What the top bar and the key bar say during a game."""

from spite_tui.play.game import Game
from spite_tui.ui.canvas import Span, button
from spite_tui.ui.selection import Question, Selection
from spite_tui.ui.widgets.bars import Line, TopShown
from spite_tui.words.commands import Keys
from spite_tui.words.names import shortened
from spite_tui.words.news import headline


def top_bar(game: Game, near: int, width: int) -> TopShown:
    view, setup = game.view, game.record.setup
    names = shortened(setup.names[0], width // 9), shortened(setup.names[1], width // 9)
    voice = setup.voice._replace(names=names)
    if view.outcome:
        state = headline(view.outcome, voice)
    else:
        state = "YOUR TURN" if voice.is_you(view.to_move) else f"{names[view.to_move]}'s turn"
    left = Span(f"Turn {view.turn}  ", "soft"), Span(state, "bold text" if view.may_move else "text")
    right = []
    if game.unsaved_because:
        right.append(Span("NOT SAVED  ", "bold alarm"))
    elif game.record.practice:
        right.append(Span("Practice  ", "soft"))
    if match := game.match:
        points = ", ".join(f"{names[seat]} {match.points[seat]}" for seat in (near, 1 - near))
        right.append(Span(f"To {match.target}: {points}  "))
    return TopShown(left, (*right, Span("[Menu]", "gold", "menu")))


def key_bar(game: Game, selection: Selection, keys: Keys) -> Line:
    def bound(*commands: str) -> list[Span]:
        return [span for command in commands for span in button(keys.of[command], command, command)]

    always = bound("log", "menu", "help")
    if game.view.outcome:
        return (*button("Enter", "result and rematch", "enter"), *always)
    if game.behind_curtain:
        return (*button("Space", "show my hand", "space"), *bound("undo", "stacks"), *always)
    if game.bot_to_move:
        return (*button("Any key", "skip", "skip"), *bound("undo"), *always)
    if selection.question == Question.ARE_YOU_SURE:
        return (*button("Enter", "yes, discard it", "enter"), *button("Esc", "no, keep it", "escape"), *always)
    if selection.hint:
        return (*button("Enter", "make this move", "enter"), *button("Esc", "no, thanks", "escape"), *always)
    if selection.lifted or selection.question:
        choose = Span("← →", "bold gold"), Span(" choose  ")
        place = button("Enter", "place" if selection.lifted else "lift", "enter")
        return (*choose, *place, *button("Esc", "put back", "escape"), *always)
    ways = Span("← → Enter  ", "bold gold"), Span(f"{keys.of['ace']}-{keys.of['king']}", "bold gold"), Span(" play  ")
    hint = bound("hint") if game.record.setup.hints_allowed else []
    return (*ways, *bound("discard", "undo", "redo"), *hint, *always)
