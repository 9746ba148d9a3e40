"""A seat's only handle on its table: actions in, updates out.

An update has no room for a hidden card, or for an unfinished game's deal code.
"""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from msgspec import Struct

from spite_tui.play.seats import Match, Setup
from spite_tui.play.series import ChatLine
from spite_tui.rules.actions import Action, Move
from spite_tui.rules.events import Event
from spite_tui.rules.legality import Refusal
from spite_tui.rules.outcome import Outcome
from spite_tui.rules.reducer import Step
from spite_tui.rules.view import View
from spite_tui.words.names import Voice
from spite_tui.words.refusals import why_not


class FinishedGame(Struct, frozen=True):
    setup: Setup
    actions: tuple[Action, ...]
    steps: tuple[Step, ...]  # the deal, then one for each action
    outcome: Outcome
    hinted: frozenset[int]
    undone: frozenset[int]
    id: int | None

    @property
    def deal_code(self) -> str:
        return self.steps[0].state.deal_code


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


class Update(Struct, frozen=True):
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
    may_undo: bool = False
    resigned_away: frozenset[int] = frozenset()  # the seats that somebody else resigned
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
        you = None if shared else self.view.seat
        return Voice(self.setup.names, you, self.resigned_away)


LONGEST_CHAT = 120


class Obstacle(Enum):
    """Why the table did not do what a seat asked."""

    STALE = "The table has changed since you chose that, so it was not done."
    MOVED_ELSEWHERE = (
        "This game has moved on in another terminal, so that was not done. Here is how it stands."
    )
    NOTHING_TO_UNDO = "There is no move to take back."
    NOTHING_TO_REDO = "There is no move to redo."
    GAME_OVER = "The game is over. Its replay lets you play on from any move."
    RESIGNED = "You are out of this game."
    SOMEONE_RESIGNED = "A player has resigned since that move, so it cannot be taken back."
    BEHIND_CURTAIN = "Show your hand first."
    CARD_REVEALED = "That move showed a new card, so it cannot be taken back."
    TURN_PASSED = "The turn has passed, so that discard cannot be taken back."
    MAKES_PRACTICE = (
        "You have seen new cards or a reply since that move. "
        "Taking it back makes this a practice game."
    )
    NO_HINTS = "Hints are off in this game."


class Objection(NamedTuple):
    """An exercise's answer to a move that is legal, but not the one that it asks for."""

    text: str


Problem = Refusal | Obstacle | Objection


def explain(problem: Problem) -> str:
    if isinstance(problem, Refusal):
        return why_not(problem)
    return problem.value if isinstance(problem, Obstacle) else problem.text


class Result(NamedTuple):
    """A finished game: the table as a seat saw it at the end, and the game with its cards open."""

    update: Update
    game: FinishedGame


class Client(Protocol):
    """A request that succeeds has sent its update by the time it returns.

    `revision` is that of the update acted on.
    """

    def take_updates(self) -> list[Update]:
        """The updates not yet taken, oldest first. A new client starts with one."""

    async def wait(self) -> None:
        """Until there is an update to take."""

    def act(self, action: Action, revision: int) -> Problem | None: ...

    def resign(self, revision: int) -> Problem | None:
        """Give up the game that was on show, whoever's turn it is by now."""

    def undo(self, *, as_practice: bool = False) -> Obstacle | None:
        """Take back this seat's last action. Against bots alone, their replies go with it."""

    def redo(self) -> Obstacle | None: ...

    def note_hint(self, revision: int) -> Obstacle | None:
        """Record that a hint is about to be shown. With an obstacle, it must not be."""

    def hurry(self) -> None:
        """Give up the time for taking back a discard, and ask a bot that has failed once more."""

    def lift_curtain(self) -> None:
        """Show the hand of the person to move, where several share a keyboard."""

    def next_game(self) -> None:
        """Ask for the next deal. It comes when every person with a seat has asked."""

    def withdraw_request(self) -> None:
        """Stop asking for the next deal. A front end calls this as its player quits."""

    def say(self, text: str) -> None:
        """Send a line of chat, of LONGEST_CHAT characters at most."""

    def mark_chat_read(self, number: int) -> None:
        """The lines up to that number have been shown to the player."""

    def finished_game(self) -> FinishedGame | None:
        """The game at the table, once it has ended."""

    def missed_results(self) -> list[Result]:
        """The earlier games whose result this seat has not seen, oldest first."""

    def mark_result_seen(self, deal_code: str) -> None:
        """The result of that finished game has been shown to the player."""

    def leave(self) -> None:
        """The connection has ended. What the seat has asked for stands."""
