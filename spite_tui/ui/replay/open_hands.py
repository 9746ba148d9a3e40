"""What the replay shares with a game between bots: a board on which every hand is open."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from spite_tui.play.seats import Setup
from spite_tui.rules.events import Event
from spite_tui.rules.reducer import Step, events_of
from spite_tui.rules.view import view
from spite_tui.storage.settings import Settings
from spite_tui.ui.dialogs.reference import Reference
from spite_tui.ui.drawing.painted import Pressed
from spite_tui.ui.table.board import Board, Scene
from spite_tui.ui.table.board_screen import BoardScreen, DialogKind
from spite_tui.ui.table.log import log_lines
from spite_tui.ui.table.pages import HelpDialog, LogDialog, StacksDialog
from spite_tui.ui.table.stacks import Fold
from spite_tui.ui.table.widgets.bars import NotesShown, Remark
from spite_tui.ui.workers import StartFlow
from spite_tui.words.commands import Keys
from spite_tui.words.news import news

T = TypeVar("T")
OpenDialog = Callable[[DialogKind], Awaitable[None]]


class OpenHandsScreen(BoardScreen[T]):
    """Whatever can be pressed on it names one of its actions."""

    GUIDE: ClassVar[Sequence[tuple[str, str]]]  # its keys, for the help

    def __init__(self, setup: Setup, settings: Settings, open_dialog: OpenDialog) -> None:
        super().__init__(Board(setup, needs_notes=True), settings)
        self._setup = setup
        self._open_dialog = open_dialog
        self.voice = setup.voice(setup.solo)
        self.near = 0

    def steps_so_far(self) -> Sequence[Step]:
        raise NotImplementedError

    def _events_so_far(self) -> list[Event]:
        return list(events_of(self.steps_so_far()))

    def scene_of(self, step: Step) -> Scene:
        hands = [player.hand for player in step.state.players]
        return Scene(
            view=view(step.state, None),
            near=self.near,
            slots=hands[self.near],
            last_move=step.events,
            open_hands=hands,
        )

    def latest_turns(self) -> NotesShown:
        lines = log_lines(self._events_so_far(), self.voice, self.board.layout.notes.size)
        return NotesShown(tuple(lines), "log")

    def latest_news(self) -> Remark:
        state, happened = self.steps_so_far()[-1]
        voice = self.voice.with_names_cut(self.board.layout.longest_name)
        return Remark(news(happened, self._events_so_far(), view(state, None), voice))

    def page(self, kind: DialogKind) -> Reference:
        """The log, the stacks or else the help."""
        if kind is DialogKind.LOG:
            return LogDialog(self._events_so_far(), self.voice, Keys())
        if kind is DialogKind.STACKS:
            return StacksDialog(self.scene().view, self._setup.names, Keys())
        return HelpDialog(self._setup.rules, len(self._setup.seats), Keys(), self.GUIDE)

    def open_dialog(self, kind: DialogKind) -> None:
        self.end_motion()
        self.post_message(StartFlow(partial(self._open_dialog, kind)))

    async def on_pressed(self, message: Pressed) -> None:
        if isinstance(message.thing, Fold):
            await self.run_action("stacks")
        elif isinstance(message.thing, str):
            await self.run_action(message.thing)

    def action_flip(self) -> None:
        self.end_motion()
        self.near = (self.near + 1) % len(self._setup.seats)
        self.draw()

    def action_help(self) -> None:
        self.open_dialog(DialogKind.HELP)

    def action_log(self) -> None:
        self.open_dialog(DialogKind.LOG)

    def action_stacks(self) -> None:
        self.open_dialog(DialogKind.STACKS)

    def action_review(self) -> None:
        self.open_dialog(DialogKind.REVIEW)
