"""Where everything lies on the table, for any window and number of seats: the others, the center, and you."""

from collections import Counter
from functools import lru_cache
from itertools import chain, cycle, islice
from typing import NamedTuple

from textual.geometry import Region, Size

from spite_tui.rules.cards import HAND_SIZE
from spite_tui.rules.legality import SIDES

SMALLEST = Size(80, 24)
# The bars, the two name lines, and the labels over and under the cards.
_ROWS_OF_TEXT = 9
# Each size of card, with the height of window that it needs.
_CARDS = (
    (Size(15, 10), 54),
    (Size(13, 9), 44),
    (Size(11, 8), 37),
    (Size(9, 6), 28),
    (Size(7, 5), 24),
)
# Where each spare row goes, in turn.
_FIRST_SPARE = (
    "well top",
    "far",
    "near",
    "far",
    "near",
    "above near",
    "far",
    "near",
    "well foot",
    "far",
    "near",
)
_MORE_SPARE = (
    "above far",
    "near",
    "far",
    "above near",
    "near",
    "far",
    "below far",
    "well top",
    "well foot",
)
_NOTES_NEED, _NOTES_MOST = 24, 48


class SeatPlaces(NamedTuple):
    name: Region
    payoff: Region  # its top card
    sides: tuple[Region, ...]  # whole columns
    hand: tuple[Region, ...]  # none where only the count fits
    area: Region  # all of it


class TableLayout(NamedTuple):
    size: Size
    far: tuple[SeatPlaces, ...]
    well: Region
    stock: Region
    centers: tuple[Region, ...]
    notes: Region  # empty where there is no room
    near: SeatPlaces

    @property
    def top_bar(self) -> Region:
        return Region(0, 0, self.size.width, 1)

    @property
    def message(self) -> Region:
        return Region(0, self.size.height - 3, self.size.width, 2)

    @property
    def key_bar(self) -> Region:
        return Region(0, self.size.height - 1, self.size.width, 1)

    def seat(self, seat: int, near: int) -> SeatPlaces:
        """The others sit from left to right in the order of play."""
        return (self.near, *self.far)[(seat - near) % (len(self.far) + 1)]


def _piles_width(card: Size, side: int) -> int:
    return card.width + 2 + len(SIDES) * (side + 1)


def _row_width(card: Size, side: int) -> int:
    return _piles_width(card, side) + 3 + HAND_SIZE * (card.width + 1) + 4


def _near_sizes(size: Size) -> tuple[Size, int]:
    sizes = (
        (card, side)
        for card, rows in _CARDS
        if size.height >= rows
        for side in (card.width, card.width - 2)
    )
    return next(
        (found for found in sizes if _row_width(*found) <= size.width + 3 * (found[1] > 5)),
        (_CARDS[-1][0], 5),
    )


def _far_sizes(largest: Size, width: int) -> tuple[Size, int]:
    sizes = [(card, card.width - 2) for card, _ in _CARDS if card.width <= largest.width]
    smallest = _CARDS[-1][0]
    return next(
        (found for found in (*sizes, (smallest, 4)) if _piles_width(*found) < width), (smallest, 3)
    )


def _piles(
    x: int, y: int, card: Size, side: int, depth: int, gap: int
) -> tuple[Region, tuple[Region, ...]]:
    first = x + card.width + gap
    return Region(x, y, *card), tuple(
        Region(first + at * (side + 1), y, side, depth) for at in range(len(SIDES))
    )


def _over_its_count(card: Size, depth: int) -> Size:
    return Size(card.width, min(card.height, depth - 1))


@lru_cache(maxsize=8)
def table_layout(size: Size, seats: int, stacks: int, *, needs_notes: bool = False) -> TableLayout:
    """With `needs_notes` the center makes way for the notes, in a window that would otherwise have none."""
    width, height = size = Size(max(size.width, SMALLEST.width), max(size.height, SMALLEST.height))
    card, side = _near_sizes(size)
    spare = Counter(
        islice(chain(_FIRST_SPARE, cycle(_MORE_SPARE)), height - _ROWS_OF_TEXT - 3 * card.height)
    )
    slack = max(width - _row_width(card, side), 0)
    left = 1 + max(slack // 3, (slack - 2 * card.width) // 2)
    hand_pitch = card.width + 1 + (slack > 14)
    hand_left = width - left - HAND_SIZE * hand_pitch + (hand_pitch - card.width)

    far_y, far_depth = 2 + spare["above far"], card.height + spare["far"]
    well = Region(0, far_y + far_depth + spare["below far"], width, card.height + 1)
    well = well.grow((0, 0, spare["well top"] + spare["well foot"], 0))
    name_y = well.bottom + spare["above near"]
    near_depth = card.height + spare["near"]
    near = SeatPlaces(
        Region(0, name_y, width, 1),
        *_piles(left, name_y + 2, card, side, near_depth, 3),
        tuple(Region(hand_left + at * hand_pitch, name_y + 2, *card) for at in range(HAND_SIZE)),
        Region(0, name_y, width, near_depth + 3),
    )

    def far(at: int) -> SeatPlaces:
        x, room = width * at // (seats - 1), width // (seats - 1)
        name, area = Region(x, far_y - 1, room, 1), Region(x, far_y - 1, room, far_depth + 1)
        if seats == 2:
            small = Size(5, 3) if card.width < 11 else Size(7, 5)
            first = (near.hand[0].x + near.hand[-1].right - HAND_SIZE * (small.width + 1) + 1) // 2
            hand = (
                Region(first + slot * (small.width + 1), far_y, *small) for slot in range(HAND_SIZE)
            )
            piles = _piles(left, far_y, _over_its_count(card, far_depth), side, far_depth, 3)
            return SeatPlaces(name, *piles, tuple(hand), area)
        their_card, their_side = _far_sizes(card, room)
        indent = max((room - _piles_width(their_card, their_side)) // 2, 0) + 1
        piles = _piles(
            x + indent, far_y, _over_its_count(their_card, far_depth), their_side, far_depth, 2
        )
        return SeatPlaces(name, *piles, (), area)

    pitch, y = card.width + (3 if card.width < 11 else 4), well.y + spare["well top"]
    apart = pitch + 2 + card.width // 4
    first = max((width - stacks * pitch + pitch - card.width) // 2, apart + 2)
    if needs_notes and width - first - stacks * pitch < _NOTES_MOST:
        apart = pitch + 1
        first = max(apart + 2, width - _NOTES_MOST - stacks * pitch)
    centers = tuple(Region(first + at * pitch, y, *card) for at in range(stacks))
    room = width - centers[-1].right - 5
    notes = Region(centers[-1].right + 4, y, min(room, _NOTES_MOST), well.bottom - y)
    return TableLayout(
        size=size,
        far=tuple(map(far, range(seats - 1))),
        well=well,
        stock=Region(first - apart, y, *card),
        centers=centers,
        notes=notes if room >= _NOTES_NEED or needs_notes else Region(),
        near=near,
    )
