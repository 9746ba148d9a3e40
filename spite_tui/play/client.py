"""A seat's only handle on its table: actions in, updates out."""

from enum import Enum
from typing import NamedTuple, Protocol

from spite_tui.play.finished import FinishedGame
from spite_tui.play.updates import Update
from spite_tui.rules.actions import Action
from spite_tui.rules.legality import Refusal
from spite_tui.words.refusals import why_not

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
    RESIGNED = "You have resigned."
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
