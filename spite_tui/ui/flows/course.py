"""The course in strategy: its list of lessons, an idea, and its positions in turn."""

from functools import partial

from spite_tui.coach.course.ideas import IDEAS, Idea
from spite_tui.play.client import Update
from spite_tui.profile.course import CourseStep, idea_after
from spite_tui.ui.dialogs.choices import NavigationMenu, Notice
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.games import GameFlows
from spite_tui.ui.flows.seating import Seating
from spite_tui.ui.flows.surroundings import Items, Surroundings
from spite_tui.ui.menus.course import IdeaDialog
from spite_tui.ui.workers import Flow

_ABOUT = "After the first lesson come the ideas that Master plays by, each with positions to play."


class CourseFlows:
    def __init__(self, seating: Seating, games: GameFlows, first_lesson: Flow) -> None:
        self._seating = seating
        self._app = seating.app
        self._course = seating.profile.course
        self._games = games
        self._first_lesson = first_lesson

    async def choose_lesson(self) -> None:
        items = [Item(self._first_lesson, "l", "How to play", "three minutes")]
        for idea in IDEAS:
            study = partial(self._study, idea)
            items.append(Item(study, str(idea.number), idea.title, self._course.score(idea)))
        if flow := await self._app.push_screen_wait(NavigationMenu("Lessons", _ABOUT, items)):
            await flow()

    async def _study(self, idea: Idea) -> None:
        """Esc leads back to the list."""
        if step := await self._app.push_screen_wait(IdeaDialog(idea, self._course)):
            await self._play(step)
        else:
            await self.choose_lesson()

    async def _play(self, step: CourseStep) -> None:
        table, answer = await self._course.open(step)
        surroundings = Surroundings(
            menu_items=partial(self._menu_items, step),
            result_items=partial(self._result_items, step, answer),
        )
        self._seating.sit(table, lambda: surroundings)

    def _menu_items(self, step: CourseStep, update: Update) -> Items:
        idea: Item[Flow] = Item(partial(self._study, step.idea), "i", "Read the idea again")
        return [self._onward_item(step), idea, *self._games.menu_items(update)]

    def _result_items(self, step: CourseStep, answer: str, update: Update) -> Items:
        onward = self._onward_item(step)
        again: Item[Flow] = Item(partial(self._play, step), "t", "Try it again")
        if update.brief and update.brief.solved:
            return [onward, again, *self._games.leaving_items()]
        tell: Item[Flow] = Item(partial(self._tell_answer, step, answer), "a", "Show the answer")
        return [again, tell, onward, *self._games.leaving_items()]

    def _onward_item(self, step: CourseStep) -> Item[Flow]:
        if step.following:
            return Item(partial(self._play, step.following), "n", "Next position")
        if idea := idea_after(step.idea):
            return Item(partial(self._study, idea), "n", "Next lesson", idea.title)
        return Item(self.choose_lesson, "n", "All lessons", "that was the last")

    async def _tell_answer(self, step: CourseStep, answer: str) -> None:
        """Over the position as it was set, so that the player can follow it and then play it."""
        await self._play(step)
        await self._app.push_screen_wait(Notice("The answer", answer))
