"""The list of lessons, and one idea of the course in strategy."""

from collections.abc import Sequence

from textual.app import ComposeResult

from spite_tui.coach.course.ideas import Idea
from spite_tui.coach.course.syllabus import what_it_is_worth
from spite_tui.profile.course import Course, CourseStep, steps_of
from spite_tui.ui.dialogs.choices import Choose
from spite_tui.ui.dialogs.frame import text
from spite_tui.ui.dialogs.menu import Item, Menu
from spite_tui.ui.input.intent import PAGE
from spite_tui.ui.workers import Flow

_ABOUT = "After the first lesson come the ideas that Master plays by, each with positions to play."


class LessonsDialog(Choose[Flow]):
    BOUNDARY = PAGE

    def __init__(self, items: Sequence[Item[Flow]]) -> None:
        super().__init__("Lessons", _ABOUT, items)


class IdeaDialog(Choose[CourseStep]):
    """It closes with the position to play."""

    BOUNDARY = PAGE

    def __init__(self, idea: Idea, course: Course) -> None:
        items = []
        for number, step in enumerate(steps_of(idea), 1):
            standing = "solved" if course.is_solved(step) else ""
            items.append(Item(step, str(number), f"Position {number}", standing))
        super().__init__(f"Lesson {idea.number}: {idea.title}", idea.teaching, items)
        self._idea = idea
        self._due = course.due(idea)

    def body(self) -> ComposeResult:
        yield text(self._said, "said")
        yield text(what_it_is_worth(self._idea), "said aside")
        menu = Menu(self._items)
        menu.show(self._items, self._due)
        yield menu
