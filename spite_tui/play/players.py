"""Whatever moves for a seat that has no person in it: a bot, or an exercise."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import Protocol

from spite_tui.play.background import Errand, ErrandRefusedError, in_background, on_request
from spite_tui.play.client import Brief
from spite_tui.play.record import Record
from spite_tui.play.seats import CommandLine
from spite_tui.rules.actions import Action, Move
from spite_tui.rules.reducer import Step
from spite_tui.rules.state import State
from spite_tui.rules.view import View


class Exercise(Protocol):
    """A given position with a goal.

    `steps` are the position as given, then one step for each action made since.
    """

    @property
    def start(self) -> State: ...

    def brief(self, steps: Sequence[Step]) -> Brief:
        """What to tell the player now. Once it has a verdict, nobody moves."""

    def objection(self, steps: Sequence[Step], action: Action) -> str | None:
        """Why this legal action is not to be made here."""

    def reply(self, view: View) -> Move:
        """The other seat's move."""


class PlayerError(Exception):
    """A player cannot move. The message says why, and is shown at the table."""


class Player(Protocol):
    async def choose(self, view: View) -> Move:
        """The next move, given only what its seat may see. Raises PlayerError."""


# Gives the player for the bot that a seat names.
Players = Callable[[str], Player]


class OutsidePlayer(Player, Protocol):
    def close(self) -> None:
        """End its process, without waiting for that. Another move starts another."""


RunEngine = Callable[[CommandLine], OutsidePlayer]


def outside_players(record: Record, run_engine: RunEngine | None) -> dict[int, OutsidePlayer]:
    """A player for each engine seat. This is the only way from a record to a running command."""
    commands = {}
    if record.may_run_engines and not record.imported:
        commands = {engine.name: engine.command for engine in record.engines}
    players: dict[int, OutsidePlayer] = {}
    for seat in record.setup.engine_seats:
        command = commands.get(record.setup.seats[seat].name)
        players[seat] = run_engine(command) if run_engine and command else _AbsentEngine()
    return players


class _AbsentEngine:
    async def choose(self, view: View) -> Move:  # noqa: ARG002
        raise PlayerError("It is an outside engine, and may not be run here.")

    def close(self) -> None: ...


class LevelPlayer:
    """One of the built-in levels. It thinks off the event loop."""

    def __init__(self, level: str) -> None:
        self._level = level

    async def choose(self, view: View) -> Move:
        return await in_background(partial(think, self._level, view))


def think(level: str, view: View, cancel: Event | None = None) -> Move:
    # The search would delay the first frame.
    from spite_tui.bots.levels import choose

    return choose(level, view, cancel)


class ExercisePlayer:
    """The replies that an exercise has in store."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise

    async def choose(self, view: View) -> Move:
        try:
            return await on_request(Errand.REPLY, partial(_reply, self._exercise, view))
        except ErrandRefusedError as refusal:
            raise PlayerError(str(refusal)) from refusal


def _reply(exercise: Exercise, view: View, _cancel: Event) -> Move:
    return exercise.reply(view)
