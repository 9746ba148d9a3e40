"""A profile's games, puzzles and lesson, each played by lines until the player leaves it."""

from contextlib import suppress
from typing import TYPE_CHECKING

from spite_tui.line_mode.console import Console
from spite_tui.line_mode.menu import sentences
from spite_tui.line_mode.menu.extras import Extras
from spite_tui.line_mode.moves import BadLineError
from spite_tui.line_mode.occasion import Leaving, Occasion
from spite_tui.line_mode.session import Session
from spite_tui.play.client import Client, Update
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.profile.profile import Profile
from spite_tui.rules.events import Resigned
from spite_tui.storage.settings import Settings
from spite_tui.words.spoken_table import to_do

if TYPE_CHECKING:
    from spite_tui.profile.puzzles import PuzzleTable


async def sit(client: Client, console: Console, settings: Settings, occasion: Occasion) -> Leaving:
    """Play that seat. Someone else runs the table."""
    session = Session(
        client,
        console,
        settings.keys,
        confirm_discards=settings.confirm_discards,
        occasion=occasion,
    )
    return await session.run()


class Sessions:
    """Runs a `Session` at each of a profile's tables. Someone else runs the profile."""

    def __init__(self, profile: Profile, console: Console, extras: Extras | None = None) -> None:
        self._extras = extras or Extras()
        self._profile = profile
        self._console = console

    async def game(self, record: Record) -> Table:
        """That game and its rematches. Returns the table, which has been left."""
        table = self._profile.tables.open(record)
        occasion = self._extras.occasion(table) or _OwnGame(self._profile, self._console, table)
        await self.sit_at(table, occasion)
        return table

    async def lesson(self) -> None:
        occasion = Occasion(
            guided=True,
            not_over="The lesson goes on when you make its move. To leave it, type quit.",
            resigning="give up the lesson",
        )
        await self.sit_at(self._profile.lesson.open(), occasion)

    async def puzzles(self, puzzle: "PuzzleTable") -> None:
        """That one, and those that follow it."""
        puzzles = self._profile.puzzles
        while True:
            leaving = await self.sit_at(
                puzzle.table, _AtPuzzle(self._profile, self._console, puzzle)
            )
            if leaving == Leaving.NEXT_EXERCISE:
                puzzle = puzzles.next(puzzle)
            elif leaving == Leaving.SAME_EXERCISE:
                puzzle = puzzles.again(puzzle)
            else:
                return

    async def sit_at(self, table: Table, occasion: Occasion) -> Leaving:
        self._profile.tables.run(table)
        try:
            client = self._profile.tables.sit(table)
            return await sit(client, self._console, self._profile.settings, occasion)
        finally:
            self._profile.tables.leave(table)


class _OwnGame(Occasion):
    """A day's deal ends with its par and its line, whatever the day is by then."""

    def __init__(self, profile: Profile, console: Console, table: Table) -> None:
        super().__init__(reviews_folder=profile.reviews_folder)
        self._daily = profile.daily
        self._console = console
        self._table = table

    async def after_result(self, update: Update) -> list[str]:
        with suppress(StoreError):
            result = self._daily.result_of(update.deal_code)
            if result and result.game and result.game.id == self._table.record.id:
                if result.awaits_par:
                    self._console.say(sentences.FINDING_PAR)
                return sentences.daily_result(await self._daily.with_par(result))
        return []


class _AtPuzzle(Occasion):
    def __init__(self, profile: Profile, console: Console, puzzle: "PuzzleTable") -> None:
        super().__init__(
            commands={
                "skip": lambda: Leaving.NEXT_EXERCISE,
                "retry": lambda: Leaving.SAME_EXERCISE,
                "answer": self._tell_answer,
            },
            help="At a puzzle: skip leaves it for later, retry sets it again, and resign gives it "
            "up and tells the answer. After a verdict, answer tells it too.",
            not_over="This puzzle is not over. Type skip to leave it for later, or resign.",
            resigning="give this puzzle up and hear its answer",
        )
        self._puzzles = profile.puzzles
        self._console = console
        self._puzzle = puzzle

    async def after_result(self, update: Update) -> list[str]:
        lines = []
        if any(isinstance(event, Resigned) for event in update.log):
            lines.append(self._answer())
        elif not self._puzzle.solved:
            lines.append("Type answer to hear the way, or retry to try it again.")
        score = f"Puzzles: {self._puzzles.book().score(self._puzzle.in_set)}."
        if not self._puzzles.is_solved(self._puzzle):
            score = f"That one will come back. {score}"
        return [*lines, score]

    def _tell_answer(self) -> None:
        if self._puzzle.solved is None:
            raise BadLineError("To give this puzzle up and hear its answer, type resign.")
        self._console.say(self._answer())

    def _answer(self) -> str:
        steps = [to_do(view, move) for view, move in self._puzzle.answer()]
        if self._puzzle.ends_with_discard:
            steps.append("discard any card")
        return f"The answer: {', then '.join(steps)}."
