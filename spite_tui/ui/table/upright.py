"""The upright table, for phones and split panes.

From the top down: the other players, the center, the near player's piles and hand, the message and
the buttons. Every row of cards is five wide, and the hand is lowest, under the thumb.
"""

from enum import Enum, auto

from msgspec import Struct
from textual.geometry import Region, Size

from spite_tui.rules.cards import HAND_SIZE
from spite_tui.rules.legality import SIDES
from spite_tui.ui.table.places import (
    SMALL_CARD,
    Labelled,
    SeatPlaces,
    TableLayout,
    in_a_row,
    row_width,
    shared_out,
    top_row,
    with_label,
)
from spite_tui.ui.window import holds

SMALLEST_UPRIGHT = Size(44, 36)
# Each larger size of card, largest first, with the window that it needs.
_WINDOW_NEEDED = {Size(11, 8): Size(64, 52), Size(9, 6): Size(54, 42)}
_COLUMNS = 5
_BUTTON_ROWS = 3
_MESSAGE_ROWS = 3
# A name line, and a line of top cards.
_BRIEF_ROWS = 2
_NOTES_ROWS = 5
_FEWEST_NOTES_ROWS = 3


class _UprightSpare(Enum):
    """Where a spare row can go."""

    NOTES = auto()
    MESSAGE = auto()
    FAR_STACKS = auto()
    BELOW_CENTER = auto()
    NEAR_STACKS = auto()
    BELOW_HAND = auto()


# The first spare rows go to these places in turn, and any more go round the second list.
_FIRST_SPARE = (_UprightSpare.MESSAGE,)
_MORE_SPARE = (
    _UprightSpare.NEAR_STACKS,
    _UprightSpare.FAR_STACKS,
    _UprightSpare.NEAR_STACKS,
    _UprightSpare.BELOW_CENTER,
    _UprightSpare.FAR_STACKS,
    _UprightSpare.BELOW_HAND,
)


class _Grid(Struct, frozen=True):
    """The five columns that the cards of every seat lie in."""

    card: Size
    left: int
    gap: int

    def payoff(self, y: int, height: int) -> Region:
        # It stands one cell out, to leave room for its edge.
        return Region(self.left - 1, y, self.card.width, height)

    def sides(self, y: int, depth: int) -> tuple[Region, ...]:
        first = Region(self.left + self.card.width + self.gap, y, self.card.width, depth)
        return in_a_row(first, count=len(SIDES), gap=self.gap)

    def slots(self, y: int) -> tuple[Region, ...]:
        return in_a_row(Region(self.left, y, *self.card), count=HAND_SIZE, gap=self.gap)


def upright_layout(window: Size, seats: int, stacks: int, *, needs_notes: bool) -> TableLayout:
    grid = _grid(window)
    card = grid.card
    others = seats - 1
    # The center has a row above its cards and a label below. So have the near piles and the hand.
    well_rows = card.height + 2
    near_rows = 1 + 2 * (card.height + 2)
    free = window.height - 1 - well_rows - near_rows - _MESSAGE_ROWS - _BUTTON_ROWS
    notes_rows = _NOTES_ROWS if needs_notes else 0
    seat_rows = 1 + card.height
    if others * seat_rows + notes_rows > free:
        seat_rows = _BRIEF_ROWS
    if free - others * seat_rows < _FEWEST_NOTES_ROWS:
        # Four seats in the least window leave too few rows to say anything in.
        notes_rows = 0
    first_spare = (_UprightSpare.NOTES,) * notes_rows + _FIRST_SPARE
    spare = shared_out(free - others * seat_rows, first_spare, _MORE_SPARE)

    far_band = Region(0, 1, window.width, others * seat_rows + spare[_UprightSpare.FAR_STACKS])
    well_rows += spare[_UprightSpare.NOTES] + spare[_UprightSpare.BELOW_CENTER]
    well = Region(0, far_band.bottom, window.width, well_rows)
    near_band = Region(0, well.bottom, window.width, near_rows + spare[_UprightSpare.NEAR_STACKS])
    message_rows = _MESSAGE_ROWS + spare[_UprightSpare.MESSAGE]
    message = Region(
        0, near_band.bottom + spare[_UprightSpare.BELOW_HAND], window.width, message_rows
    )

    stock, centers = _middle(well, grid, stacks)
    notes = Region(1, centers[0].area.bottom, window.width - 2, spare[_UprightSpare.NOTES])
    return TableLayout(
        size=window,
        upright=True,
        far=_far_seats(far_band, grid, others, in_brief=seat_rows == _BRIEF_ROWS),
        well=well,
        stock=stock,
        centers=centers,
        notes=notes,
        near=_near_seat(near_band, grid),
        message=message,
        key_bar=Region(),
        buttons=Region(0, message.bottom, window.width, _BUTTON_ROWS),
    )


def _grid(window: Size) -> _Grid:
    fitting = (card for card, least in _WINDOW_NEEDED.items() if holds(window, least))
    card = next(fitting, SMALL_CARD)
    gap = 2 if row_width(card.width, count=_COLUMNS, gap=2) + 4 <= window.width else 1
    width = row_width(card.width, count=_COLUMNS, gap=gap)
    return _Grid(card, left=(window.width - width + 1) // 2, gap=gap)


def _far_seats(band: Region, grid: _Grid, count: int, *, in_brief: bool) -> tuple[SeatPlaces, ...]:
    rows = band.height // count
    depth = 1 if in_brief else rows - 1
    # A payoff card is cut short where its count would have no row.
    payoff_rows = 1 if in_brief else min(grid.card.height, depth - 1)
    seats = []
    for at in range(count):
        area = Region(0, band.y + at * rows, band.width, rows)
        seat = SeatPlaces(
            name=top_row(area),
            payoff=grid.payoff(area.y + 1, payoff_rows),
            sides=grid.sides(area.y + 1, depth),
            hand=(),
            area=area,
        )
        seats.append(seat)
    return tuple(seats)


def _near_seat(area: Region, grid: _Grid) -> SeatPlaces:
    piles_y = area.y + 2
    hand_y = area.bottom - 1 - grid.card.height
    return SeatPlaces(
        name=top_row(area),
        payoff=grid.payoff(piles_y, grid.card.height),
        sides=grid.sides(piles_y, depth=hand_y - 1 - piles_y),
        hand=grid.slots(hand_y),
        area=area,
    )


def _middle(well: Region, grid: _Grid, stacks: int) -> tuple[Labelled, tuple[Labelled, ...]]:
    """The stock and the center stacks. With five stacks the stock is only a count, above them."""
    y = well.y + 1
    slots = grid.slots(y)
    if stacks == _COLUMNS:
        stock = Labelled(grid.payoff(well.y, grid.card.height), top_row(well))
    else:
        stock = with_label(grid.payoff(y, grid.card.height))
    if stacks < len(SIDES):
        # They spread over the columns of the four side stacks.
        gap = grid.gap + 2
        width = row_width(grid.card.width, count=stacks, gap=gap)
        first = Region((slots[1].x + slots[-1].right - width + 1) // 2, y, *grid.card)
        return stock, tuple(map(with_label, in_a_row(first, count=stacks, gap=gap)))
    cards = slots[-stacks:]
    return stock, tuple(with_label(card, left=grid.gap - 1) for card in cards)
