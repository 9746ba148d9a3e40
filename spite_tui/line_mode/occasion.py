"""What a table is being played for, as far as that adds to what is said there."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from spite_tui.play.client import Update


class Leaving(Enum):
    """Why a session at a table has ended."""

    QUIT = auto()
    END_OF_INPUT = auto()
    NEXT_EXERCISE = auto()
    SAME_EXERCISE = auto()


@dataclass(kw_only=True)
class Occasion:
    """A game at a table that is somebody else's. Others add to it."""

    # More commands, each of which may end the session, and what `help` says of them.
    commands: Mapping[str, Callable[[], Leaving | None]] = field(default_factory=dict)
    help: str = ""
    resigning: str = "resign this game"  # as in "Type yes to ..."
    not_over: str = "This game is not over. To give it up, type resign."  # to an early `next`
    guided: bool = False  # whether an exercise tells each move that it wants
    reviews_folder: Path | None = None
    deal_next_game: Callable[[], object] | None = None  # for a host: whoever has asked

    async def after_result(self, update: Update) -> list[str]:  # noqa: ARG002
        """What there is to add, once the game or the exercise has ended."""
        return []
