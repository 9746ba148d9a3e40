"""The wide table, for a terminal or a phone on its side.

It has three bands: the other players, the center, and the near player. The cards are as
large as the window allows, and the rows that are left over are shared out among the bands.
"""

import math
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

SMALLEST_WIDE = Size(80, 24)
# The bars, the two name lines, and the labels over and under the cards.
_ROWS_OF_TEXT = 9
# Each size of card, largest first, with the height of window that it needs.
_ROWS_NEEDED = {Size(15, 10): 54, Size(13, 9): 44, Size(11, 8): 37, Size(9, 6): 28, Size(7, 5): 24}
# The message and the key bar, or the message beside the buttons.
_FOOT_ROWS = 3
_BUTTONS_MOST_WIDTH = 56
_NOTES_LEAST_WIDTH = 24
_NOTES_MOST_WIDTH = 48


class _Spare(Enum):
    """Where a spare row can go, from the top of the table down."""

    ABOVE_FAR = auto()
    FAR_STACKS = auto()
    BELOW_FAR = auto()
    ABOVE_CENTER = auto()
    BELOW_CENTER = auto()
    ABOVE_NEAR = auto()
    NEAR_STACKS = auto()


# The first spare rows go to these places in turn, and any more go round the second list.
_FIRST_SPARE = (
    _Spare.ABOVE_CENTER,
    _Spare.FAR_STACKS,
    _Spare.NEAR_STACKS,
    _Spare.FAR_STACKS,
    _Spare.NEAR_STACKS,
    _Spare.ABOVE_NEAR,
    _Spare.FAR_STACKS,
    _Spare.NEAR_STACKS,
    _Spare.BELOW_CENTER,
    _Spare.FAR_STACKS,
    _Spare.NEAR_STACKS,
)
_MORE_SPARE = (
    _Spare.ABOVE_FAR,
    _Spare.NEAR_STACKS,
    _Spare.FAR_STACKS,
    _Spare.ABOVE_NEAR,
    _Spare.NEAR_STACKS,
    _Spare.FAR_STACKS,
    _Spare.BELOW_FAR,
    _Spare.ABOVE_CENTER,
    _Spare.BELOW_CENTER,
)


class _Piles(Struct, frozen=True):
    """The sizes of one seat's payoff pile and side stacks."""

    card: Size
    side_width: int
    gap: int = 2  # after the payoff card, whose edge takes one cell of it

    @property
    def width(self) -> int:
        return self.card.width + self.gap + row_width(self.side_width, count=len(SIDES), gap=1)

    @property
    def width_with_hand(self) -> int:
        """With the gap before the hand, and the table's margins."""
        return self.width + row_width(self.card.width, count=HAND_SIZE, gap=1) + 8

    def sides(self, payoff: Region, *, depth: int) -> tuple[Region, ...]:
        first = Region(payoff.right + self.gap, payoff.y, self.side_width, depth)
        return in_a_row(first, count=len(SIDES), gap=1)


_NARROWEST = _Piles(SMALL_CARD, side_width=6)


class _Middle(Struct, frozen=True):
    stock: Labelled
    centers: tuple[Labelled, ...]
    notes: Region


def wide_layout(
    size: Size, seats: int, stacks: int, *, needs_notes: bool, touch: bool
) -> TableLayout:
    piles = _near_piles(size)
    card = piles.card
    spare_rows = size.height - _ROWS_OF_TEXT - 3 * card.height
    spare = shared_out(spare_rows, _FIRST_SPARE, _MORE_SPARE)

    far_height = 1 + card.height + spare[_Spare.FAR_STACKS]
    far_band = Region(0, 1 + spare[_Spare.ABOVE_FAR], size.width, far_height)
    well_height = spare[_Spare.ABOVE_CENTER] + card.height + 1 + spare[_Spare.BELOW_CENTER]
    well = Region(0, far_band.bottom + spare[_Spare.BELOW_FAR], size.width, well_height)
    near_height = 3 + card.height + spare[_Spare.NEAR_STACKS]
    near_band = Region(0, well.bottom + spare[_Spare.ABOVE_NEAR], size.width, near_height)

    near = _near_seat(near_band, piles)
    far: tuple[SeatPlaces, ...]
    if seats == 2:
        far = (_opposite_seat(far_band, near, piles),)
    else:
        far = tuple(_one_of_several(area, card) for area in _shares(far_band, seats - 1))
    center_band = well.shrink((spare[_Spare.ABOVE_CENTER], 0, 0, 0))
    middle = _middle(center_band, card, stacks, needs_notes=needs_notes)

    foot = Region(0, size.height - _FOOT_ROWS, size.width, _FOOT_ROWS)
    key_bar = Region()
    buttons = Region()
    if touch:
        message, buttons = foot.split_vertical(-min(size.width // 2, _BUTTONS_MOST_WIDTH))
    else:
        message, key_bar = foot.split_horizontal(-1)
    return TableLayout(
        size=size,
        upright=False,
        far=far,
        well=well,
        stock=middle.stock,
        centers=middle.centers,
        notes=middle.notes,
        near=near,
        message=message,
        key_bar=key_bar,
        buttons=buttons,
    )


def _near_piles(window: Size) -> _Piles:
    """The largest cards that fit. Side stacks get narrower before the cards get smaller."""
    for card, rows in _ROWS_NEEDED.items():
        for side_width in (card.width, card.width - 2):
            piles = _Piles(card, side_width, gap=3)
            # The margins can give up three columns.
            fits = window.height >= rows and piles.width_with_hand - 3 <= window.width
            if fits and side_width >= _NARROWEST.side_width:
                return piles
    return _NARROWEST


def _far_piles(largest: Size, room: int) -> _Piles:
    """The largest cards that fit, with a margin on either side."""
    choices = [_Piles(card, card.width - 2) for card in _ROWS_NEEDED if card.width <= largest.width]
    # A side stack of the smallest cards keeps the broader type for as long as it can.
    choices.insert(-1, _NARROWEST)
    for piles in (*choices, _Piles(SMALL_CARD, side_width=4)):
        if piles.width + 2 <= room:
            return piles
    return _Piles(Size(5, 4), side_width=4, gap=1)


def _near_seat(area: Region, piles: _Piles) -> SeatPlaces:
    """The piles on the left and the hand on the right, under a name line and a row of keys."""
    card = piles.card
    slack = max(area.width - piles.width_with_hand, 0)
    margin = 1 + max(slack // 3, slack // 2 - card.width)
    payoff = Region(margin, area.y + 2, *card)
    gap = 2 if slack > 14 else 1
    hand_width = row_width(card.width, count=HAND_SIZE, gap=gap)
    first_held = Region(area.right - margin - hand_width, payoff.y, *card)
    return SeatPlaces(
        name=top_row(area),
        payoff=payoff,
        sides=piles.sides(payoff, depth=area.height - 2),
        hand=in_a_row(first_held, count=HAND_SIZE, gap=gap),
        area=area,
    )


def _opposite_seat(area: Region, near: SeatPlaces, piles: _Piles) -> SeatPlaces:
    """The only opponent, whose piles and hand lie above the near player's."""
    payoff = _far_payoff(area, near.payoff.x, piles.card)
    back = Size(5, 3) if piles.card.width < 11 else SMALL_CARD
    hand_width = row_width(back.width, count=HAND_SIZE, gap=1)
    hand_left = (near.hand[0].x + near.hand[-1].right - hand_width) // 2
    return SeatPlaces(
        name=top_row(area),
        payoff=payoff,
        sides=piles.sides(payoff, depth=area.height - 1),
        hand=in_a_row(Region(hand_left, payoff.y, *back), count=HAND_SIZE, gap=1),
        area=area,
    )


def _one_of_several(area: Region, largest: Size) -> SeatPlaces:
    """An opponent who shares the far band, and whose hand is only a count."""
    piles = _far_piles(largest, area.width)
    indent = (area.width - piles.width + 1) // 2
    payoff = _far_payoff(area, area.x + indent, piles.card)
    return SeatPlaces(
        name=top_row(area),
        payoff=payoff,
        sides=piles.sides(payoff, depth=area.height - 1),
        hand=(),
        area=area,
    )


def _far_payoff(area: Region, x: int, card: Size) -> Region:
    """The card is cut short where the name above it and the count below leave it too few rows."""
    return Region(x, area.y + 1, card.width, min(card.height, area.height - 2))


def _middle(band: Region, card: Size, stacks: int, *, needs_notes: bool) -> _Middle:
    """The center stacks in the middle, with the stock to their left and notes to their right."""
    gap = 3 if card.width < 11 else 4
    pitch = card.width + gap
    stock_pitch = pitch + 2 + card.width // 4
    left = max((band.width - stacks * pitch + gap) // 2, stock_pitch + 2)
    if needs_notes and band.width - left - stacks * pitch < _NOTES_MOST_WIDTH:
        stock_pitch = pitch + 1
        left = max(stock_pitch + 2, band.width - _NOTES_MOST_WIDTH - stacks * pitch)
    centers = in_a_row(Region(left, band.y, *card), count=stacks, gap=gap)

    stock = Region(left - stock_pitch, band.y, *card)
    notes_left = centers[-1].right + 4
    notes_width = min(band.width - notes_left - 1, _NOTES_MOST_WIDTH)
    notes = Region()
    if needs_notes or notes_width >= _NOTES_LEAST_WIDTH:
        notes = Region(notes_left, band.y, notes_width, band.height)
    return _Middle(with_label(stock), tuple(map(with_label, centers)), notes)


def _shares(band: Region, count: int) -> list[Region]:
    """A band in equal parts, from left to right."""
    width = band.width // count
    lefts = [math.ceil(band.width * at / count) for at in range(count)]
    return [Region(left, band.y, width, band.height) for left in lefts]
