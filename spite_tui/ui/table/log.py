"""The latest turns, in the notes beside the center."""

from collections.abc import Sequence
from itertools import islice

from rich.cells import cell_len, set_cell_size
from textual.geometry import Size

from spite_tui.rules.events import Discarded, Event
from spite_tui.ui.drawing.spans import Span, Spans, wrapped
from spite_tui.words.log import deeds, turns
from spite_tui.words.names import Voice, short_name

_WIDE_LOG = 41


def log_lines(log: Sequence[Event], voice: Voice, room: Size) -> list[Spans]:
    """As many of the latest turns as fit whole, or the end of the very last."""
    if not room.area:
        return []
    names = [short_name(voice.who(seat), room.width - 2) for seat in range(len(voice.names))]
    # In a wide log, short names have a column to themselves.
    indent = max(map(cell_len, names)) + 1
    if room.width < _WIDE_LOG or indent > room.width // 3:
        indent = 0
    lines: list[Spans] = []
    for turn in reversed(turns(_last_turns(log, room.height))):
        name = Span(names[turn.seat], "good" if voice.is_you(turn.seat) else "sky")
        said = Span(deeds(turn, voice), "soft" if lines else "text")
        told = _turn_lines(name, said, width=room.width, indent=indent)
        if not lines and len(told) > room.height:
            return [(name, Span(" …")), *told[len(told) - room.height + 1 :]]
        if len(lines) + len(told) > room.height:
            break
        lines = told + lines
    return lines


def _last_turns(log: Sequence[Event], count: int) -> Sequence[Event]:
    """The end of a log, from the start of a turn, with that many discards at most."""
    discards = (at for at in reversed(range(len(log))) if isinstance(log[at], Discarded))
    return log[next(islice(discards, count, None), -1) + 1 :]


def _turn_lines(name: Span, said: Span, *, width: int, indent: int) -> list[Spans]:
    if indent:
        first, *rest = wrapped(said.text, width - indent)
        name = name._replace(text=set_cell_size(name.text, indent))
    else:
        first, *rest = wrapped(f"{name.text} {said.text}", width)
        first = first.removeprefix(name.text)
    further = [(Span(" " * indent + line, said.ink),) for line in rest]
    return [(name, Span(first, said.ink)), *further]
