"""What a table tells a seat.

These types have no room for a hidden card, or for an unfinished game's deal code.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from spite_tui.play.match import Match
from spite_tui.play.seats import Setup
from spite_tui.play.series import ChatLine
from spite_tui.rules.actions import Move
from spite_tui.rules.events import Event
from spite_tui.rules.view import View
from spite_tui.words.names import Voice


class Cause(Enum):
    """Why an update was sent."""

    OPENED = auto()  # the seat has just sat down, or a new game was dealt
    MOVED = auto()
    UNDONE = auto()
    REDONE = auto()
    MOVED_ELSEWHERE = auto()  # in another terminal
    CHAT = auto()
    STATUS = auto()  # no card moved: who is here, say, or whether the game is saved


_BRING_A_TURN = (Cause.MOVED, Cause.OPENED)


class Brief(NamedTuple):
    """What an exercise asks. Its texts may name a key by its command, as in `{payoff}`."""

    title: str
    point: str
    instruction: str
    answer: tuple[Move, ...] = ()  # for a hint: the moves to make from here
    solved: bool | None = None  # the verdict


@dataclass(frozen=True)
class Update:
    """The whole table as one seat sees it, so that any update can stand in for those before it."""

    cause: Cause
    revision: int
    view: View
    events: tuple[Event, ...]  # of the latest action
    log: tuple[Event, ...]  # of the whole game
    setup: Setup
    match: Match | None = None  # with this game's result, if it has one
    practice: bool = False
    daily: bool = False
    deal_chosen: bool = False  # by the host, who may know the cards
    unsaved_because: str | None = None
    present: frozenset[int] = frozenset()
    ready: frozenset[int] = frozenset()  # those who have asked for the next game
    chat: tuple[ChatLine, ...] = ()
    unread: tuple[ChatLine, ...] = ()  # what the others have said since this seat last read
    missed_results: int = 0  # of earlier games, which `Client.missed_results` gives
    result_unseen: bool = False  # this game has ended, and the seat has yet to be shown that
    paused_because: str | None = None  # the bot to move has failed
    closed_because: str | None = None  # it is the last update, and no request is taken any more
    spectating: bool = False  # it is for an onlooker who is none of the party
    brief: Brief | None = None
    curtain_for: int | None = None
    deal_code: str | None = None  # once the game has ended

    @property
    def over(self) -> bool:
        return self.view.outcome is not None or (
            self.brief is not None and self.brief.solved is not None
        )

    @property
    def may_move(self) -> bool:
        return self.view.may_move and not (self.over or self.closed_because)

    @property
    def takes_part(self) -> bool:
        """Whether there is anything to do here but look."""
        return not (self.spectating or self.closed_because)

    @property
    def has_chat(self) -> bool:
        return self.setup.hosted and self.takes_part

    @property
    def own_seats(self) -> list[int]:
        """The seats of whoever gets this: several behind a curtain, and none for an onlooker."""
        if self.view.seat is None:
            return self.setup.at_keyboard
        return [self.view.seat]

    @property
    def awaited(self) -> list[int]:
        """The people who have yet to ask for the next game, whether they are here or not."""
        return [seat for seat in self.setup.people if seat not in self.ready]

    @property
    def bot_is_thinking(self) -> bool:
        bots_turn = self.view.to_move not in self.setup.people
        return bots_turn and not (self.over or self.paused_because or self.closed_because)

    def rings_after(self, earlier: "Update") -> bool:
        """Whether this brings a turn that was waited for at a hosted table."""
        return (
            self.setup.hosted
            and self.may_move
            and not earlier.may_move
            and self.cause in _BRING_A_TURN
        )

    @property
    def voice(self) -> Voice:
        """People who share a keyboard are all spoken of by name."""
        shared = len(self.setup.at_keyboard) > 1 and not self.setup.hosted
        return self.setup.voice(None if shared else self.view.seat)
