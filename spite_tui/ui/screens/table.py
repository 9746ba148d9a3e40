"""The table in play. It turns input into selections, selections into actions, and views into a scene."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any

from textual.geometry import Region, Size

from spite_tui.bots.levels import choose
from spite_tui.play.game import Game, Obstacle
from spite_tui.play.store import MovedElsewhereError
from spite_tui.rules.actions import Action, Move, Payoff, Side
from spite_tui.rules.legality import Refusal
from spite_tui.rules.view import View
from spite_tui.storage.settings import SPEEDS
from spite_tui.ui import gestures
from spite_tui.ui.board import Board, Marks, Scene, move_marks, selection_marks
from spite_tui.ui.prompts import MOVED_ELSEWHERE, OBSTACLES, complaint, prompt
from spite_tui.ui.screens.bot_turn import BotTurn
from spite_tui.ui.screens.page import Page
from spite_tui.ui.screens.table_bars import key_bar, top_bar
from spite_tui.ui.selection import Question, Selection, Spot
from spite_tui.ui.widgets.bars import Message, NotesShown
from spite_tui.words.commands import RANK_COMMANDS, SIDE_COMMANDS
from spite_tui.words.refusals import why_not

if TYPE_CHECKING:
    from spite_tui.coach.hint import Advice

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class TableScreen(Page):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.board = Board(game.view.rules.center_stacks)
        self.selection = Selection(game.view)
        self.bot_turn = BotTurn(self, lambda: SPEEDS[self.spite.settings.speed])
        self._pointer = gestures.Pointer()
        self._remark: Message | None = None
        self._notes: NotesShown | None = None
        self._last_input: object = None
        self._turn_ended = self._curtain_lifts = 0.0
        self._typed_one = False
        self._follow()

    def on_mount(self) -> None:
        self._carry_on()
        self.show_result()

    @property
    def near(self) -> int:
        human = self.game.record.setup.human
        return self.selection.view.to_move if human is None else human

    # Drawing

    def places(self, size: Size) -> dict[Any, Region]:
        self._notes = None
        return self.board.places(size)

    def draw(self) -> None:
        game, selection, keys = self.game, self.selection, self.spite.settings.keys
        view = selection.view
        marks = selection_marks(selection) if view.may_move else {}
        playable = [origin for origin in selection.origins if selection.centers(origin)]
        slots, setup = selection.hand.slots, game.record.setup
        self.board.show(
            Scene(view, setup, self.near, slots, marks, self._far_marks, playable, keys, (), game.behind_curtain)
        )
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
        after_one, self._typed_one = self._typed_one, character == "1"
        name = "ten" if after_one and character == "0" else self.spite.settings.keys.command(character)
        if name or not self.selection.view.may_move:
            await self.command(name or "skip")
        elif self.selection.question == Question.ARE_YOU_SURE and character.lower() in "yn":
            await self.command("enter" if character.lower() == "y" else "escape")

    async def command(self, name: str) -> None:
        if self._echoes(name):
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
            self._select(self._keyed(name))

    def _keyed(self, name: str) -> Selection:
        selection = replace(self.selection, always_confirm=self.spite.settings.confirm_discards)
        if name in ARROWS:
            return selection.arrow(self.board.layout.grid, *ARROWS[name])
        if name in RANK_COMMANDS:
            return selection.rank_key(RANK_COMMANDS.index(name) + 1)
        if name in (*SIDE_COMMANDS, "payoff"):
            return selection.pile_key(Payoff() if name == "payoff" else Side(SIDE_COMMANDS.index(name)))
        if name in ("enter", "space"):
            return selection.enter()
        return selection.discard_key() if name == "discard" else selection.put_back()

    def _out_of_turn(self, name: str) -> None:
        if self.game.bot_to_move:
            self.bot_turn.skip()
        elif not self.game.behind_curtain:
            if name in ("enter", "space"):
                self.show_result()
        elif name == "lift" or (name == "space" and self._curtain_may_lift()):
            self.game.lift_curtain()
            self._follow()
            self.draw()

    def _curtain_may_lift(self) -> bool:
        now = monotonic()
        if now >= self._curtain_lifts:
            return True
        # A held key repeats faster than this, and so keeps the curtain down.
        self._curtain_lifts = max(self._curtain_lifts, now + gestures.TYPED_AHEAD / 4)
        return False

    def _echoes(self, given: object) -> bool:
        """The key or click that ended a turn, given again at once, must not begin the next."""
        if given == self._last_input and given != "space" and monotonic() - self._turn_ended < gestures.ECHO:
            return True
        self._last_input, self._turn_ended = given, 0.0
        return False

    async def press(self, thing: object) -> None:
        if self._echoes(thing):
            return
        if self.selection.view.may_move:
            selection = replace(self.selection, always_confirm=self.spite.settings.confirm_discards)
            self._select(self._pointer.press(selection, _spot(thing), monotonic()))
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
            if view == self.selection.view and self._saved(self.game.note_hint):
                self._remark = Message(f"Hint: {advice.text}", "bold gold")
                self.selection = self.selection.suggest(advice.moves[0])
                self.draw()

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
            self._turn_ended = monotonic()
        self.show_result()

    def bot_moves(self, move: Move) -> None:
        if self._saved(partial(self.game.bot_acts, move)):
            self._follow(move_marks(self.game.latest))
            self.draw()

    def take_back(self, *, as_practice: bool = False) -> None:
        self._attempt(partial(self.game.undo, as_practice=as_practice), "Taken back.")

    def catch_up(self) -> None:
        if self._saved(self.game.catch_up):
            self.draw()

    def show_result(self) -> None:
        if self.game.view.outcome and self.is_active:
            from spite_tui.ui.screens.result import ResultScreen

            self.app.push_screen(ResultScreen(self.game))

    def _attempt(self, change: Callable[[], Refusal | Obstacle | None], done: str | None = None) -> None:
        try:
            obstacle = change()
        except MovedElsewhereError:
            self._moved_elsewhere()
            return
        if obstacle == Obstacle.MAKES_PRACTICE:
            from spite_tui.ui.screens.table_menus import ask_about_practice

            ask_about_practice(self)
        elif obstacle:
            self.say(why_not(obstacle) if isinstance(obstacle, Refusal) else OBSTACLES[obstacle])
        else:
            self._follow()
            self._carry_on()
            self._remark = Message(done) if done else None
            self.draw()

    def _saved(self, change: Callable[[], None]) -> bool:
        try:
            change()
        except MovedElsewhereError:
            self._moved_elsewhere()
            return False
        return True

    def _moved_elsewhere(self) -> None:
        self._follow()
        self._carry_on()
        self.say(MOVED_ELSEWHERE)

    def _follow(self, far_marks: Marks | None = None) -> None:
        self.selection = self.selection.following(self.game.view)
        self._pointer.forget()
        self._far_marks, self._remark, self._news = far_marks or {}, None, self.news()
        self._notes = None

    def _carry_on(self) -> None:
        self.workers.cancel_node(self)
        if self.game.bot_to_move:
            self.bot_turn = BotTurn(self, lambda: SPEEDS[self.spite.settings.speed])
            self.in_background(self.bot_turn.play)
        delay = gestures.KEY_REPEAT_DELAY if self._last_input == "space" else gestures.TYPED_AHEAD
        self._curtain_lifts = monotonic() + delay


def _spot(thing: object) -> Spot | None:
    return thing if isinstance(thing, Spot) else None
