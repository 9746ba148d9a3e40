"""The table in play. It turns input into selections, selections into actions, and views into a scene."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any

from textual.geometry import Region, Size

from spite_tui.bots.levels import choose
from spite_tui.play.game import Game, Obstacle
from spite_tui.play.store import MovedElsewhereError
from spite_tui.rules.actions import Action, Move
from spite_tui.rules.legality import Refusal
from spite_tui.rules.view import View
from spite_tui.ui import gestures
from spite_tui.ui.board import Board, Marks, Scene, move_marks, selection_marks
from spite_tui.ui.prompts import MOVED_ELSEWHERE, OBSTACLES, complaint, prompt
from spite_tui.ui.screens.bot_turn import BotTurn
from spite_tui.ui.screens.page import Page
from spite_tui.ui.screens.table_bars import key_bar, top_bar
from spite_tui.ui.selection import Question, Selection, Spot
from spite_tui.ui.widgets.bars import Message, NotesShown
from spite_tui.words.refusals import why_not

if TYPE_CHECKING:
    from spite_tui.coach.hint import Advice


class TableScreen(Page):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.board = Board(game.view.rules.center_stacks)
        self.selection = Selection(game.view, always_confirm=self.spite.settings.confirm_discards)
        self._bot_turn = BotTurn(self)
        self._pointer = gestures.Pointer()
        self._remark: Message | None = None
        self._notes: NotesShown | None = None
        self._guard = gestures.Guard()
        self._guard.rise()
        self._typed_one = False
        self._follow()

    def on_mount(self) -> None:
        # Master's first thought imports numpy, which must not hold up the first frame.
        self.call_after_refresh(self._carry_on)
        self.show_result()

    @property
    def near(self) -> int:
        human = self.game.record.setup.human
        return self.selection.view.to_move if human is None else human

    # Drawing

    def places(self, size: Size) -> dict[Any, Region]:
        self._notes = None
        return self.board.places(size)

    def restyle(self) -> None:
        self.selection = replace(self.selection, always_confirm=self.spite.settings.confirm_discards)
        self._news = self.news()
        super().restyle()

    def draw(self) -> None:
        game, selection, keys = self.game, self.selection, self.spite.settings.keys
        scene = Scene(
            view=selection.view,
            setup=game.record.setup,
            near=self.near,
            slots=selection.hand.slots,
            marks=selection_marks(selection) if selection.view.may_move else {},
            far_marks=self._far_marks,
            playable=[origin for origin in selection.origins if selection.centers(origin)],
            keys=keys,
            curtain=game.behind_curtain,
            hinted=selection.hint.target if selection.hint else None,
        )
        self.board.show(scene)
        self._notes = self._notes or self.notes()
        self.board.notes.show(self._notes)
        self.board.top_bar.show(top_bar(game, self.near, self.board.layout.top_bar.width))
        self.board.key_bar.show(key_bar(game, selection, keys))
        self.board.say(self._message())

    def notes(self) -> NotesShown:
        return NotesShown("Last moves", self.board.last_moves(self.game.events, self.game.record.setup), "log")

    def news(self) -> Message:
        return Message(self.game.news)

    def _message(self) -> Message:
        keys = self.spite.settings.keys
        if refused := complaint(self.selection, keys):
            return Message(refused, "bold alarm")
        if asked := prompt(self.selection, keys):
            return Message(asked, "bold gold" if self.selection.question else "text")
        if self._remark is None and self.game.unsaved_because:
            return Message(f"{self._news.text} This game is not being saved: {self.game.unsaved_because}", "alarm")
        return self._remark or self._news

    def say(self, text: str, ink: str = "bold alarm") -> None:
        self._remark, self.selection = Message(text, ink), self.selection.put_back()
        self.draw()

    # Input

    async def typed(self, character: str) -> None:
        after_one, self._typed_one = self._typed_one, character == "1" and self.selection.view.may_move
        name = "ten" if after_one and character == "0" else self.spite.settings.keys.command(character)
        if name or not self.selection.view.may_move:
            await self.command(name or "skip")
        elif self.selection.question == Question.ARE_YOU_SURE and character.lower() in "yn":
            await self.command("enter" if character.lower() == "y" else "escape")

    async def command(self, name: str) -> None:
        if self._guard.echoes(name):
            return
        self._pointer.forget()
        if name in ("undo", "redo"):
            self.take_back() if name == "undo" else self._attempt(self.game.redo, "Redone.")
        elif name in ("menu", "help", "log", "stacks"):
            from spite_tui.ui.screens.table_menus import open_sheet

            open_sheet(self, name)
        elif not self.selection.view.may_move:
            self._out_of_turn(name)
        elif name == "hint":
            await self._hint()
        else:
            self._select(gestures.keyed(self.selection, name, self.board.layout.grid))

    def _out_of_turn(self, name: str) -> None:
        if self.game.bot_to_move:
            self._bot_turn.skip()
        elif not self.game.behind_curtain:
            if name in ("enter", "space"):
                self.show_result()
        elif name == "space" and self._guard.lets_through():
            self.game.lift_curtain()
            self._follow()
            self.draw()

    async def press(self, thing: object) -> None:
        if self._guard.echoes(thing):
            return
        if self.selection.view.may_move:
            self._select(self._pointer.press(self.selection, _spot(thing), monotonic()))
        else:
            self._out_of_turn("skip")

    def hover(self, thing: object) -> None:
        self._select(self._pointer.drag(self.selection, _spot(thing)))

    def release(self, thing: object) -> None:
        self._select(self._pointer.release(self.selection, _spot(thing)))

    def _select(self, selection: Selection) -> None:
        if selection is self.selection:
            return
        self.selection, self._remark = replace(selection, ready=None), None
        if selection.ready:
            self.make(selection.ready)
        else:
            self.draw()

    async def _hint(self) -> None:
        if not self.game.record.setup.hints_allowed:
            self.say("Hints are off in this game.")
        elif not self.selection.hint and self.selection.question != Question.ARE_YOU_SURE:
            view = self.selection.view
            advice = await asyncio.to_thread(self.advise, view)
            with self._unless_moved_elsewhere():
                if view == self.selection.view:
                    self.game.note_hint()
                    self._remark = Message(f"Hint: {advice.text}", "bold gold")
                    self.selection = self.selection.suggest(advice.moves[0])

    # Changing the game

    def advise(self, view: View) -> "Advice":
        from spite_tui.coach.hint import hint

        return hint(view, self.game.record.setup.names)

    def think(self, view: View) -> Move:
        assert self.game.record.setup.bot
        return choose(self.game.record.setup.bot, view)

    def make(self, action: Action) -> None:
        self._attempt(partial(self.game.act, action))
        if not self.selection.view.may_move:
            self._guard.turn_ended()
        self.show_result()

    def bot_moves(self, move: Move) -> None:
        with self._unless_moved_elsewhere():
            self.game.bot_acts(move)
            self._follow(move_marks(self.game.latest))

    def take_back(self, *, as_practice: bool = False) -> None:
        self._attempt(partial(self.game.undo, as_practice=as_practice), "Taken back.")

    def catch_up(self) -> None:
        with self._unless_moved_elsewhere():
            self.game.catch_up()

    def show_result(self) -> None:
        if self.game.view.outcome and self.is_active:
            from spite_tui.ui.screens.result import ResultScreen

            self.app.push_screen(ResultScreen(self.game))

    def _attempt(self, change: Callable[[], Refusal | Obstacle | None], done: str | None = None) -> None:
        with self._unless_moved_elsewhere():
            obstacle = change()
            if obstacle == Obstacle.MAKES_PRACTICE:
                from spite_tui.ui.screens.table_menus import ask_about_practice

                ask_about_practice(self)
            elif obstacle:
                self.say(why_not(obstacle) if isinstance(obstacle, Refusal) else OBSTACLES[obstacle])
            else:
                self._follow()
                self._carry_on()
                self._remark = Message(done) if done else None

    @contextmanager
    def _unless_moved_elsewhere(self) -> Iterator[None]:
        """Every change to the game happens inside this, and the table is drawn only once it is saved."""
        try:
            yield
        except MovedElsewhereError:
            self._follow()
            self._carry_on()
            self._remark = Message(MOVED_ELSEWHERE, "bold alarm")
        self.draw()

    def _follow(self, far_marks: Marks | None = None) -> None:
        self.selection = self.selection.following(self.game.view)
        self._pointer.forget()
        self._far_marks, self._remark, self._news = far_marks or {}, None, self.news()
        self._notes = None

    def _carry_on(self) -> None:
        self.workers.cancel_node(self)
        if self.game.bot_to_move:
            self._bot_turn = BotTurn(self)
            self.in_background(self._bot_turn.play)
        self._guard.rise()


def _spot(thing: object) -> Spot | None:
    return thing if isinstance(thing, Spot) else None
