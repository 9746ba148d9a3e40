"""What a table keeps beside its games: the chat, and what each seat has asked for or yet to see."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

CHAT_KEPT = 2000


class ChatLine(NamedTuple):
    seat: int
    text: str
    number: int = 0  # counted from 1, over the whole series


class SeatNotes(Struct, frozen=True):
    """A game is named by its deal code here, since one that is not saved yet has no id."""

    chat_read: int = 0  # the number of the last line that was read
    ready_after: str | None = None  # the finished game after which the seat asks for another
    resigning_in: str | None = None  # the game in which it is resigned for being away
    unseen_results: tuple[str, ...] = ()  # oldest first, the game under way included


class Series(Struct, frozen=True):
    """A game and the rematches that follow it at one table."""

    chat: tuple[ChatLine, ...] = ()
    seats: Mapping[int, SeatNotes] = field(default_factory=dict)

    def notes(self, seat: int) -> SeatNotes:
        return self.seats.get(seat, SeatNotes())

    def noting(self, seat: int, **changes: Any) -> "Series":
        notes = replace(self.notes(seat), **changes)
        if notes == self.notes(seat):
            return self
        return replace(self, seats={**self.seats, seat: notes})

    def with_line(self, seat: int, text: str) -> "Series":
        line = ChatLine(seat, text, self.lines_said + 1)
        return replace(self, chat=(*self.chat, line)[-CHAT_KEPT:])

    @property
    def lines_said(self) -> int:
        return self.chat[-1].number if self.chat else 0

    def unread_by(self, seat: int) -> tuple[ChatLine, ...]:
        """What the others have said since that seat last read."""
        new_lines = self.lines_said - self.notes(seat).chat_read
        if new_lines <= 0:
            return ()
        return tuple(line for line in self.chat[-new_lines:] if line.seat != seat)

    def awaiting_result(self, seats: list[int], deal_code: str) -> "Series":
        """Note that those seats are owed the result of that game."""
        series = self
        for seat in seats:
            unseen = self.notes(seat).unseen_results
            if deal_code not in unseen:
                series = series.noting(seat, unseen_results=(*unseen, deal_code))
        return series

    def with_result_seen(self, seat: int, deal_code: str) -> "Series":
        unseen = tuple(code for code in self.notes(seat).unseen_results if code != deal_code)
        return self.noting(seat, unseen_results=unseen)

    def resigning_in(self, deal_code: str) -> frozenset[int]:
        """The seats that are to be resigned in that game for being away, or have been."""
        return frozenset(
            seat for seat, notes in self.seats.items() if notes.resigning_in == deal_code
        )

    def ready_after(self, deal_code: str) -> frozenset[int]:
        """The seats that have asked for the game after that one."""
        return frozenset(
            seat for seat, notes in self.seats.items() if notes.ready_after == deal_code
        )
