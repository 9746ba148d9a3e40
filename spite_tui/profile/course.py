"""The course in strategy, and how far the player has come in it."""

from contextlib import suppress
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from spite_tui.coach.course.ideas import IDEAS, Idea
from spite_tui.coach.course.syllabus import SETUP, syllabus
from spite_tui.play.background import in_background
from spite_tui.play.game import history
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.profile.tables import Tables
from spite_tui.rules.view import View
from spite_tui.storage.games import SavedGames

if TYPE_CHECKING:
    from spite_tui.coach.course.practice import Practice


class CourseStep(NamedTuple):
    """One of an idea's positions."""

    idea: Idea
    number: int  # from 0

    @property
    def following(self) -> "CourseStep | None":
        """The idea's next position."""
        steps = steps_of(self.idea)
        return steps[self.number + 1] if self != steps[-1] else None


def steps_of(idea: Idea) -> list[CourseStep]:
    return [CourseStep(idea, number) for number in range(len(syllabus().drills[idea.key]))]


def idea_after(idea: Idea) -> Idea | None:
    return IDEAS[IDEAS.index(idea) + 1] if idea != IDEAS[-1] else None


class CourseTable(NamedTuple):
    """A position as it is set. Its `table` is to be run and left like any other."""

    table: Table
    answer: str


class Course:
    """Sets the course's positions, and notes those that are solved.

    A position counts as solved once it has been, at whatever try and with whatever help.
    """

    def __init__(self, games: SavedGames, tables: Tables) -> None:
        self._games = games
        self._tables = tables

    def is_solved(self, step: CourseStep) -> bool:
        """The course needs no saved games, so where they cannot be read, nothing is solved."""
        with suppress(StoreError):
            return bool(self._games.note(_note_for(step)))
        return False

    def score(self, idea: Idea) -> str:
        steps = steps_of(idea)
        return f"{sum(map(self.is_solved, steps))} of {len(steps)} solved"

    def due(self, idea: Idea) -> CourseStep:
        """The idea's first position that is not solved, or else its first."""
        steps = steps_of(idea)
        return next((step for step in steps if not self.is_solved(step)), steps[0])

    async def open(self, step: CourseStep) -> CourseTable:
        practice = await in_background(partial(_practice, step))
        table = self._tables.open_exercise(SETUP, practice, partial(self._score, step, practice))
        return CourseTable(table, practice.answer)

    def _score(self, step: CourseStep, practice: "Practice", record: Record, _: View) -> Record:
        if practice.brief(history(record, practice.start)).solved:
            with suppress(StoreError):
                self._games.keep_note(_note_for(step), "yes")
        return record


def _note_for(step: CourseStep) -> str:
    return f"course-{step.idea.key}-{step.number + 1}"


def _practice(step: CourseStep, cancel: Event) -> "Practice":
    # The evaluator takes a moment to import, and the list of lessons needs none of it.
    from spite_tui.coach.course.practice import Practice

    return Practice(step.idea, step.number, cancel)
