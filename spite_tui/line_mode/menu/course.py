"""The course in strategy, in sentences."""

from collections.abc import Awaitable, Callable, Iterator

from spite_tui.coach.course.ideas import IDEAS, Idea
from spite_tui.coach.course.syllabus import what_it_is_worth
from spite_tui.line_mode.console import Console
from spite_tui.line_mode.moves import BadLineError
from spite_tui.line_mode.occasion import Leaving, Occasion
from spite_tui.play.client import Update
from spite_tui.play.table import Table
from spite_tui.profile.course import Course, CourseStep, idea_after

SitAt = Callable[[Table, Occasion], Awaitable[Leaving]]


def lessons(course: Course) -> Iterator[str]:
    for idea in IDEAS:
        yield f"Lesson {idea.number}, {idea.title}: {course.score(idea)}."
    yield "Type lesson and its number. Lesson by itself teaches the rules."


def idea_numbered(typed: str) -> Idea:
    for idea in IDEAS:
        if typed == str(idea.number):
            return idea
    raise BadLineError(
        f"The lessons in strategy are 1 to {len(IDEAS)}. Type lesson list to hear them."
    )


def _introduction(idea: Idea) -> list[str]:
    return [f"Lesson {idea.number}, {idea.title}.", idea.teaching, what_it_is_worth(idea)]


async def study(idea: Idea, course: Course, console: Console, sit_at: SitAt) -> None:
    """The idea, and its positions from the first that is not solved."""
    console.tell(_introduction(idea))
    step: CourseStep | None = course.due(idea)
    while step:
        table, answer = await course.open(step)
        leaving = await sit_at(table, _AtPosition(console, idea, answer))
        if leaving is Leaving.NEXT_EXERCISE:
            step = step.following
        elif leaving is not Leaving.SAME_EXERCISE:
            return


def closing(course: Course, idea: Idea) -> str:
    said = f"{idea.title}: {course.score(idea)}."
    if following := idea_after(idea):
        return f"{said} Type lesson {following.number} for the next, {following.title}."
    return f"{said} That was the last lesson."


class _AtPosition(Occasion):
    def __init__(self, console: Console, idea: Idea, answer: str) -> None:
        super().__init__(
            commands={
                "skip": lambda: Leaving.NEXT_EXERCISE,
                "retry": lambda: Leaving.SAME_EXERCISE,
                "answer": lambda: console.say(f"The answer, from the start: {answer}"),
                "idea": lambda: console.tell(_introduction(idea)),
            },
            help="In a lesson: idea tells it again, answer tells the best plan, retry sets the "
            "position again, and skip goes on to the next.",
            resigning="give this position up",
        )

    async def after_result(self, update: Update) -> list[str]:
        if update.brief and update.brief.solved:
            return []
        return ["Type retry to try it again, or answer to hear the best plan."]
