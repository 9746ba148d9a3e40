"""Whatever moves for a seat that has no person in it."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from spite_tui.bots.levels import choose
from spite_tui.play.exercise import Exercise
from spite_tui.play.thinking import in_background
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View


class PlayerError(Exception):
    """A player cannot move. The message says why, and is shown at the table."""


class Player(Protocol):
    async def choose(self, view: View) -> Move:
        """The next move, given only what its seat may see. Raises PlayerError."""


# Gives the player for the bot that a seat names.
Players = Callable[[str], Player]


class LevelPlayer:
    """One of the built-in levels. It thinks off the event loop."""

    def __init__(self, level: str) -> None:
        self._level = level

    async def choose(self, view: View) -> Move:
        return await in_background(partial(choose, self._level, view))


class ExercisePlayer:
    """The replies that an exercise has in store."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise

    async def choose(self, view: View) -> Move:
        return await in_background(lambda _cancel: self._exercise.reply(view))
