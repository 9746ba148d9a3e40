"""Where everything lies on the table, for a terminal of any size."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from spite_tui.rules.actions import Center, Payoff, Side
from spite_tui.rules.cards import HAND_SIZE
from spite_tui.rules.state import SIDE_STACKS
from spite_tui.ui.hand import Slot
from spite_tui.ui.selection import Grid, Spot

SMALLEST = Size(80, 24)


class Scale(NamedTuple):
    needs: Size
    widest: int
    card: Size
    side_card: Size
    side_columns: int


_SCALES = (
    Scale(Size(160, 52), 190, Size(13, 9), Size(9, 5), 2),
    Scale(Size(126, 42), 160, Size(11, 7), Size(7, 4), 2),
    Scale(Size(96, 32), 132, Size(9, 5), Size(6, 3), 2),
    Scale(SMALLEST, 104, Size(7, 4), Size(6, 1), 1),
)


class SeatPlaces(NamedTuple):
    name: Region
    payoff: Region
    sides: tuple[Region, ...]


class TableLayout(NamedTuple):
    scale: Scale
    top_bar: Region
    far: SeatPlaces
    well: Region
    stock: Region
    centers: tuple[Region, ...]
    notes: Region
    near: SeatPlaces
    hand: Region
    message: Region
    key_bar: Region

    @property
    def grid(self) -> Grid:
        rows: dict[int, dict[Spot, int]] = {self.near.sides[0].y: {Payoff(): self.near.payoff.x}}
        for index, side in enumerate(self.near.sides):
            rows.setdefault(side.y, {})[Side(index)] = side.x
        hand: dict[Spot, int] = {Slot(at): self.hand.x + x for at, x in enumerate(slots(self.hand.size, self.scale))}
        return [{Center(index): center.x for index, center in enumerate(self.centers)}, *rows.values(), hand]


def slots(hand: Size, scale: Scale) -> range:
    """The left edge of each hand card."""
    pitch = scale.card.width + (2 if scale.side_columns > 1 else 1)
    first = (hand.width - pitch * HAND_SIZE + 1) // 2
    return range(first, first + pitch * HAND_SIZE, pitch)


@lru_cache(maxsize=4)
def table_layout(size: Size, stacks: int) -> TableLayout:
    scale = next((s for s in _SCALES if size.width >= s.needs.width and size.height >= s.needs.height), _SCALES[-1])
    card, roomy = scale.card, scale.side_columns > 1
    width = min(max(size.width, SMALLEST.width), scale.widest)
    left = max(size.width - width, 0) // 2
    seat_height = 1 + scale.side_card.height * SIDE_STACKS // scale.side_columns
    well_height = card.height + (3 if roomy else 2)
    heights = [seat_height, well_height, seat_height, card.height + 1]
    spare = max(size.height - 3 - roomy - sum(heights), 0)
    # Spare rows first set the center apart, then part the rows of side stacks, then go round the edges.
    apart = min(spare // 2, 1)
    row_gap = min(spare // 2 - apart, 1) if roomy else 0
    air = spare - 2 * apart - 2 * row_gap
    far_y = 1 + air // 3 + air % 3 // 2
    well_y = far_y + seat_height + row_gap + apart + air // 6
    near_y = well_y + well_height + apart + air // 6
    hand_y = near_y + seat_height + row_gap + min(air // 6, 1)

    def seat(y: int) -> SeatPlaces:
        payoff = Region(left + 1 + roomy, y + 1, card.width + 12, seat_height - 1 + row_gap)
        side_width = (left + width - payoff.right - 1) // scale.side_columns
        places = (divmod(index, scale.side_columns) for index in range(SIDE_STACKS))
        height = scale.side_card.height
        sides = (
            Region(payoff.right + column * side_width, y + 1 + row * (height + row_gap), side_width, height)
            for row, column in places
        )
        return SeatPlaces(Region(left, y, width, 1), payoff, tuple(sides))

    pitch = card.width + (5 if roomy else 2)
    stock = Region(left + roomy, well_y, card.width + 3 + 3 * roomy, well_height)
    centers = tuple(Region(stock.right + index * pitch, well_y, pitch, well_height) for index in range(stacks))
    return TableLayout(
        scale=scale,
        top_bar=Region(0, 0, size.width, 1),
        far=seat(far_y),
        well=Region(0, well_y, size.width, well_height),
        stock=stock,
        centers=centers,
        notes=Region(centers[-1].right + 1, well_y, left + width - centers[-1].right - 2, well_height),
        near=seat(near_y),
        hand=Region(left, hand_y, width, card.height + 1),
        message=Region(0, size.height - 2, size.width, 1),
        key_bar=Region(0, size.height - 1, size.width, 1),
    )
