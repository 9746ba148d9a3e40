"""The places on a table, whichever shape it has."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, cycle, islice
from typing import TypeVar

from msgspec import Struct
from textual.geometry import Offset, Region, Size

T = TypeVar("T")
SMALL_CARD = Size(7, 5)
_NAME_IN_ANY_MESSAGE = 20


class SeatPlaces(Struct, frozen=True):
    name: Region
    payoff: Region  # its top card
    sides: tuple[Region, ...]  # whole columns
    hand: tuple[Region, ...]  # none where only the count fits
    area: Region  # all of it

    @property
    def in_brief(self) -> bool:
        """Whether the seat has only one line for its cards."""
        return self.payoff.height == 1


class Labelled(Struct, frozen=True):
    """A pile in the center, and the area that it shares with its label."""

    card: Region
    area: Region


class TableLayout(Struct, frozen=True):
    """A region that the table has no room or no use for is empty."""

    size: Size
    upright: bool
    far: tuple[SeatPlaces, ...]
    well: Region  # the darker band that the center lies on
    stock: Labelled  # an area of one line holds only its count
    centers: tuple[Labelled, ...]
    notes: Region
    near: SeatPlaces
    message: Region
    key_bar: Region
    buttons: Region  # in place of the key bar

    @property
    def card(self) -> Size:
        return self.centers[0].card.size

    @property
    def top_bar(self) -> Region:
        return top_row(self.size.region)

    @property
    def longest_name(self) -> int:
        """In a message, where a name must leave room for the rest."""
        return max(self.message.width // 4, _NAME_IN_ANY_MESSAGE)

    def seat(self, seat: int, near: int) -> SeatPlaces:
        """The others sit in the order of play: from left to right, or from the top down."""
        seats = (self.near, *self.far)
        return seats[(seat - near) % len(seats)]


def shared_out(rows: int, first: Sequence[T], then: Sequence[T]) -> Counter[T]:
    """Deal rows to each of `first` in turn, and any more round and round `then`."""
    return Counter(islice(chain(first, cycle(then)), rows))


def in_a_row(first: Region, *, count: int, gap: int) -> tuple[Region, ...]:
    pitch = first.width + gap
    return tuple(first.translate(Offset(at * pitch, 0)) for at in range(count))


def row_width(width: int, *, count: int, gap: int) -> int:
    return count * (width + gap) - gap


def top_row(area: Region) -> Region:
    return Region(area.x, area.y, area.width, 1)


def with_label(card: Region, *, left: int = 1, right: int = 1) -> Labelled:
    """A card with a row below it, which reaches that many cells to either side."""
    return Labelled(card, card.grow((0, right, 1, left)))
