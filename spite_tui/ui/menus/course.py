"""One idea of the course in strategy."""

from textual.app import ComposeResult

from spite_tui.coach.course.ideas import Idea
from spite_tui.coach.course.syllabus import what_it_is_worth
from spite_tui.profile.course import Course, CourseStep, steps_of
from spite_tui.ui.dialogs.choices import Choose
from spite_tui.ui.dialogs.frame import text
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.input.intent import PAGE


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
        self.menu.show(items, course.due(idea))

    def body(self) -> ComposeResult:
        yield text(self._said, "said")
        yield text(what_it_is_worth(self._idea), "said aside")
        yield self.menu
