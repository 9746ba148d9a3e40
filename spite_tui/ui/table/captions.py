"""What the top bar, the notes and the message say during a game."""

from itertools import takewhile

from rich.cells import cell_len
from textual.geometry import Size

from spite_tui.play.client import Update
from spite_tui.rules.actions import Payoff
from spite_tui.rules.events import Discarded, Played
from spite_tui.ui.drawing.spans import Span, Spans, width_of, wrapped_within
from spite_tui.ui.table.company import next_game_news
from spite_tui.ui.table.log import log_lines
from spite_tui.ui.table.places import TableLayout
from spite_tui.ui.table.widgets.bars import Ends, NotesShown, Remark
from spite_tui.words.briefs import worded
from spite_tui.words.commands import Keys
from spite_tui.words.names import Voice, fair_width, printable, short_name, shortened
from spite_tui.words.news import headline, news

_BAR_MARGINS = 2
_SHORTEST_NAME = 8
_YOUR_TURN = "YOUR TURN"


def top_bar(update: Update, near: int, layout: TableLayout, *, touch: bool) -> Ends:
    """Whose turn it is, and the kind of game. Names are cut only where room is short."""
    kind = _kind_of_game(update, is_narrow=layout.upright)
    if update.unread and not layout.buttons:
        kind += (Span(f"  [{len(update.unread)} unread]", "bold sky", "chat"),)
    # For a finger the menu is among the buttons.
    menu = () if touch else (Span("  "), Span("[Menu]", "gold", "menu"))
    room = layout.size.width - _BAR_MARGINS - width_of((*kind, *menu))
    beside_score = room - len(_brief_score(update, near))
    left = _whose_turn(update, beside_score if beside_score >= len(_YOUR_TURN) else room)
    score = _score(update, near, room - width_of(left))
    return Ends(left, (*kind, Span(score), *menu))


def _whose_turn(update: Update, room: int) -> Spans:
    number = Span(f"Turn {update.view.turn}  ", "soft")
    ink = "bold text" if update.may_move else "text"
    state = _state(update, update.voice)
    if len(number.text) + cell_len(state) <= room:
        return number, Span(state, ink)
    longest_name = max(room - len("'s turn"), _SHORTEST_NAME)
    state = _state(update, update.voice.with_names_cut(longest_name))
    return (Span(shortened(state, room), ink),)


def _state(update: Update, voice: Voice) -> str:
    view = update.view
    if update.closed_because:
        return "Closed"
    if view.outcome:
        return headline(view.outcome, voice)
    if voice.is_you(view.to_move):
        return _YOUR_TURN
    return f"{voice.whose(view.to_move)} turn"


def _kind_of_game(update: Update, *, is_narrow: bool) -> Spans:
    if update.spectating:
        return (Span("  Watching", "soft"),)
    if update.unsaved_because:
        return (Span("  NOT SAVED", "bold alarm"),)
    if update.deal_chosen:
        return (Span("  Chosen deal", "gold"),)
    if update.daily and not update.practice:
        return (Span("  Today's deal", "soft"),)
    if update.daily and not is_narrow:
        return (Span("  Today's deal, practice", "soft"),)
    if update.practice and not update.brief:
        return (Span("  Practice", "soft"),)
    return ()


def _score(update: Update, near: int, room: int) -> str:
    """A match's score: with the names if they fit, or else without, or else not at all."""
    if update.match is None:
        return ""
    seats = _from_near(update, near)
    names = [update.voice.who(seat) for seat in seats]
    points = [f": {update.match.points[seat]}" for seat in seats]
    target = f" (to {update.match.target})"
    taken = len(f"  {', '.join(points)}{target}")
    width = max(fair_width(names, room - taken), _SHORTEST_NAME)
    named = [short_name(name, width) + score for name, score in zip(names, points, strict=True)]
    scores = (f"  {', '.join(named)}{target}", _brief_score(update, near))
    return next((score for score in scores if cell_len(score) <= room), "")


def _brief_score(update: Update, near: int) -> str:
    if update.match is None:
        return ""
    points = [str(update.match.points[seat]) for seat in _from_near(update, near)]
    return f"  {'-'.join(points)} (to {update.match.target})"


def _from_near(update: Update, near: int) -> list[int]:
    seats = len(update.setup.seats)
    return [(near + step) % seats for step in range(seats)]


def notes(update: Update, room: Size, keys: Keys, *, touch: bool) -> NotesShown:
    brief = update.brief
    # At the end of an exercise its title is on the result.
    if brief is None or (update.over and not brief.point):
        return NotesShown(tuple(log_lines(update.log, update.voice, room)), "log")
    point = wrapped_within(worded(brief.point, keys, touch=touch), room.width, room.height - 1)
    return NotesShown(((Span(brief.title, "bold gold"),), *((Span(line),) for line in point)))


def latest_news(update: Update, voice: Voice, keys: Keys, *, touch: bool) -> Remark:
    """What the message says when there is nothing more pressing."""
    if update.brief and (update.may_move or update.over):
        return Remark(worded(update.brief.instruction, keys, touch=touch), "bold gold")
    view = update.view
    text = news(update.events, update.log, view, voice)
    if update.closed_because:
        return Remark(update.closed_because, "bold alarm")
    if update.paused_because:
        return Remark(printable(update.paused_because), "bold alarm")
    if requests := next_game_news(update):
        return Remark(requests, "bold gold")
    if update.unsaved_because:
        return Remark(f"{text} This game is not being saved: {update.unsaved_because}", "alarm")
    mover_is_away = view.to_move in update.setup.people and view.to_move not in update.present
    if update.setup.hosted and mover_is_away and not update.over:
        return Remark(f"{text} Waiting for {voice.who(view.to_move)} to connect.")
    if (run := payoff_run(update)) > 1 and not update.over:
        return Remark(f"{run} payoff cards this turn! {text}")
    return Remark(text)


def payoff_run(update: Update) -> int:
    """The payoff cards played so far in the turn under way."""
    this_turn = takewhile(lambda event: not isinstance(event, Discarded), reversed(update.log))
    plays = [event for event in this_turn if isinstance(event, Played)]
    return sum(play.seat == update.view.to_move and play.source == Payoff() for play in plays)
