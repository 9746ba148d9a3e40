"""The lesson and the puzzles."""

from contextlib import suppress
from functools import partial

from spite_tui.play.client import Update
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.profile.puzzles import PuzzleTable
from spite_tui.ui.dialogs.menu import Item
from spite_tui.ui.flows.course import CourseFlows
from spite_tui.ui.flows.games import GameFlows
from spite_tui.ui.flows.seating import Seating
from spite_tui.ui.flows.surroundings import Items, Surroundings
from spite_tui.ui.menus.puzzles import ANY, PuzzlesDialog
from spite_tui.ui.workers import Flow


class ExerciseFlows:
    def __init__(self, seating: Seating, games: GameFlows) -> None:
        self._seating = seating
        self._profile = seating.profile
        self._games = games
        self.course = CourseFlows(seating, games, self.open_lesson)

    # The lesson

    async def open_lesson(self) -> None:
        surroundings = Surroundings(self._games.menu_items, self._after_lesson)
        self._seating.sit(self._profile.lesson.open(), lambda: surroundings)

    def _after_lesson(self, _update: Update) -> Items:
        beginner: Item[Flow] = Item(self._play_beginner, "b", "Play the beginner bot")
        course: Item[Flow] = Item(self.course.choose_lesson, "s", "Lessons in strategy")
        return [beginner, course, *self._games.leaving_items()]

    async def _play_beginner(self) -> None:
        dealer = self._profile.dealer
        await self._games.follow(dealer.deal(Record(dealer.usual_setup("beginner"))))

    # Puzzles

    async def choose_puzzles(self) -> None:
        puzzles = self._profile.puzzles
        # Assessing the player's games finds the puzzles that their mistakes make.
        with suppress(StoreError):
            self._profile.rating.assess()
        dialog = PuzzlesDialog(puzzles.book())
        with self._profile.changes.listening(lambda: dialog.show(puzzles.book())):
            in_set = await self._seating.app.push_screen_wait(dialog)
        if in_set is None:
            return
        answer = puzzles.start(None if in_set == ANY else in_set)
        puzzle: PuzzleTable | None = await self._games.agreed(answer)
        if puzzle:
            self.set_puzzle(puzzle)

    def set_puzzle(self, puzzle: PuzzleTable) -> None:
        surroundings = Surroundings(
            menu_items=partial(self._menu_items, puzzle),
            result_items=partial(self._result_items, puzzle),
        )
        self._seating.sit(puzzle.table, lambda: surroundings)

    def _menu_items(self, puzzle: PuzzleTable, update: Update) -> Items:
        return [*self._onward_items(puzzle), *self._games.menu_items(update)]

    def _result_items(self, puzzle: PuzzleTable, _update: Update) -> Items:
        return [*self._onward_items(puzzle), *self._games.leaving_items()]

    def _onward_items(self, puzzle: PuzzleTable) -> Items:
        puzzles = self._profile.puzzles
        go_on = partial(self._next_puzzle, puzzle)
        try_again = partial(self._same_puzzle, puzzle)
        if puzzle.solved is None:
            return [Item(go_on, "n", "Skip this puzzle", "it will come back")]
        standing = "this one will come back"
        if puzzles.is_solved(puzzle):
            standing = puzzles.book().score(puzzle.in_set)
        onward: Item[Flow] = Item(go_on, "n", "Next puzzle", standing)
        if puzzle.solved:
            return [onward, Item(try_again, "t", "Try it again")]
        return [Item(try_again, "t", "Try it again", "a hint shows the way"), onward]

    async def _next_puzzle(self, puzzle: PuzzleTable) -> None:
        self.set_puzzle(self._profile.puzzles.next(puzzle))

    async def _same_puzzle(self, puzzle: PuzzleTable) -> None:
        self.set_puzzle(self._profile.puzzles.again(puzzle))
