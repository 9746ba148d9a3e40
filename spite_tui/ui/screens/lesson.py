"""The first lesson, on the real table."""

from contextlib import suppress
from typing import TYPE_CHECKING

from spite_tui.coach.lesson import TASKS, TEACHER, Task, reply, stacked_deck, task_after
from spite_tui.play.game import Game
from spite_tui.play.record import Record, Setup
from spite_tui.play.store import StoreError
from spite_tui.rules.actions import Action, Move, Resign
from spite_tui.rules.view import View
from spite_tui.ui.canvas import Span, wrapped
from spite_tui.ui.screens.dialogs import Choose
from spite_tui.ui.screens.table import TableScreen
from spite_tui.ui.widgets.bars import Message, NotesShown
from spite_tui.words.names import YOU

if TYPE_CHECKING:
    from spite_tui.coach.hint import Advice

LESSON_DONE = "lesson-done"


class LessonScreen(TableScreen):
    def __init__(self) -> None:
        super().__init__(Game(Record(Setup((YOU, TEACHER), "lesson"), practice=True), dealt=stacked_deck()))

    @property
    def _number(self) -> int:
        return min(task_after(len(self.game.record.actions)), len(TASKS) - 1)

    @property
    def due(self) -> Task:
        return TASKS[self._number]

    def notes(self) -> NotesShown:
        if not self.game.view.may_move:
            return super().notes()
        lines = wrapped(self.due.point, self.board.layout.notes.width)
        return NotesShown(f"Lesson: step {self._number + 1} of {len(TASKS)}", tuple((Span(line),) for line in lines))

    def news(self) -> Message:
        view = self.game.view
        if not view.may_move:
            return super().news()
        return Message(self.due.instruction(view, self.spite.settings.keys), "bold gold")

    def take_back(self, *, as_practice: bool = False) -> None:
        super().take_back(as_practice=as_practice)
        self.say(*self.news())

    def think(self, view: View) -> Move:
        return reply(view)

    def advise(self, view: View) -> "Advice":
        from spite_tui.coach.hint import Advice

        return Advice(self.due.moves(view), self.news().text)

    def make(self, action: Action) -> None:
        if isinstance(action, Resign):
            self.spite.open_menu()
        elif action in self.due.moves(self.game.view):
            super().make(action)
        else:
            self.say(f"That is legal, but follow the lesson for now. {self.news().text}")

    def show_result(self) -> None:
        if not (self.game.view.outcome and self.is_active):
            return
        app, keys = self.spite, self.spite.settings.keys.of
        with suppress(StoreError):
            app.games.keep_note(LESSON_DONE, "yes")
        text = (
            "You won, and you know the whole game. A real payoff pile has 20 cards. "
            f"At any time {keys['hint']} asks the coach, {keys['undo']} takes a move back "
            f"and {keys['help']} shows the rules."
        )
        first_game = Record(Setup.against("beginner", app.settings.name))
        choices = {"Play the beginner bot": lambda: app.play(first_game), "Main menu": app.open_menu}
        app.push_screen(Choose("Lesson complete", text, choices))
