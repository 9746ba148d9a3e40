"""Where everything lies on the table, for any window and number of seats."""

from functools import lru_cache

from textual.geometry import Size

from spite_tui.ui.table.places import TableLayout
from spite_tui.ui.table.upright import SMALLEST_UPRIGHT, upright_layout
from spite_tui.ui.table.wide import SMALLEST_WIDE, wide_layout
from spite_tui.ui.window import holds


def has_room(window: Size) -> bool:
    """Whether a table of either shape fits."""
    return holds(window, SMALLEST_WIDE) or holds(window, SMALLEST_UPRIGHT)


@lru_cache(maxsize=8)
def table_layout(
    window: Size, seats: int, stacks: int, *, needs_notes: bool = False, touch: bool = False
) -> TableLayout:
    """The wide table if it fits, or else the upright one. The window must have room.

    With `needs_notes` the cards make way for the notes. With `touch` there are always buttons.
    """
    if holds(window, SMALLEST_WIDE):
        return wide_layout(window, seats, stacks, needs_notes=needs_notes, touch=touch)
    return upright_layout(window, seats, stacks, needs_notes=needs_notes)
