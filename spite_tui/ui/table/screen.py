"""The table in play. It turns input into selections, and selections into a client's requests."""

from functools import partial

from msgspec.structs import replace
from textual import events
from textual.timer import Timer

from spite_tui.coach.advice import Hint, ask_for_hint
from spite_tui.play.client import Obstacle, Problem, Update, explain
from spite_tui.rules.actions import Move, Side
from spite_tui.rules.legality import Refusal, Why
from spite_tui.ui.drawing.painted import Hovered, Pressed, Released
from spite_tui.ui.input import intent
from spite_tui.ui.table import keyboard, pointer
from spite_tui.ui.table.board_screen import DialogKind
from spite_tui.ui.table.selection import Question, Selection, Spot
from spite_tui.ui.table.stacks import Fold
from spite_tui.ui.table.watching import WatchingScreen
from spite_tui.ui.table.widgets.bars import Remark
from spite_tui.ui.workers import in_worker
from spite_tui.words.briefs import worded

_NAMED_KEYS = ("escape", "enter", "space", "up", "down", "left", "right")
_DIALOGS = ("menu", "help", "log", "stacks", "chat")
_NOT_BY_A_SLIP = ("undo", "redo", "hint")


class TableScreen(WatchingScreen):
    BOUNDARY = intent.QUESTION
    _last_press: Pressed | None = None  # since any key
    _before_escape: Selection | None = None
    _second_click_timer: Timer | None = None

    # What the app's queue of input asks and tells

    def is_harmless(self, key: events.Key) -> bool:
        character = key.character or ""
        if keyboard.is_answer(self.selection, character):
            return False
        return self.settings.keys.command(character) in (*_DIALOGS, "undo", "hint")

    def undo_escape(self) -> None:
        if self._before_escape and self.selection == self._before_escape.put_back():
            self.selection = self._before_escape
            self.draw()

    def stray_input(self, event: events.InputEvent, why: intent.Stray) -> None:
        if isinstance(event, events.Key) and event.is_printable:
            character = event.character or ""
            self.selection = keyboard.slipped(self.selection, character, self.settings.keys)
        self._ignore(why.value)

    def _ignore(self, why: str) -> None:
        self.messages.ignored = why
        self.draw()

    # Keys

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._last_press = None
        if event.key == "tab":
            # Whatever else is going on, since the next keys are words and not moves.
            self._command("chat")
        elif self._begin_input(by_mouse=False):
            self._take_key(event)
        self.repaint_now()

    def _take_key(self, event: events.Key) -> None:
        if event.key in _NAMED_KEYS:
            self._command(event.key)
        elif event.key.startswith("alt+"):
            # Esc with another key close behind it arrives like this too.
            behind = event.key.removeprefix("alt+")
            self._select(keyboard.slipped(self.selection.put_back(), behind, self.settings.keys))
        elif event.is_printable and event.character:
            self._take_character(event.character, harmless=self.is_harmless(event))

    def _take_character(self, character: str, *, harmless: bool) -> None:
        keys = self.settings.keys
        command = keys.command(character)
        if keys.lifts_curtain(character) and len(self.update.setup.people) > 1:
            self._command("curtain")
        elif command and (harmless or (command == "redo" and not self.selection.question)):
            self._command(command)
        elif self.update.may_move:
            self._select(keyboard.typed(self.selection, character, keys))
        else:
            self.selection = keyboard.slipped(self.selection, character, keys)
            self._command("skip")

    def _begin_input(self, *, by_mouse: bool) -> bool:
        """End the motion, as any input does, and say whether the input is to do more than that."""
        ends_finale = self.in_motion and self.result_is_due
        self.note_chat_read()
        self.end_motion()
        if not by_mouse:
            self.let_go()
        if by_mouse != self.by_mouse or self.messages.peek or self.messages.ignored:
            self.by_mouse = by_mouse
            self.messages.clear_passing()
            self.draw()
        return self.fits and not ends_finale

    # Commands, by key or by click

    def _command(self, name: str) -> None:
        if name in _DIALOGS:
            if name != "chat" or self.update.has_chat:
                self.open_dialog(DialogKind(name))
        elif not self.update.takes_part:
            self.catch_up()
        elif name == "curtain":
            self._lift_curtain()
        elif name == "undo":
            self._attempt(self.client.undo())
        elif name == "redo":
            self._attempt(self.client.redo())
        elif not self.update.may_move:
            self._out_of_turn(name)
        elif name == "hint":
            self._ask_for_hint()
        else:
            self._before_escape = self.selection
            self._select(keyboard.named_key(self.selection, name))

    def _lift_curtain(self) -> None:
        # The client may be at a curtain while a bot's turn is still being shown.
        if self.update.curtain_for is not None:
            self.client.lift_curtain()
            self.catch_up()

    def _out_of_turn(self, name: str) -> None:
        if self.update.over:
            if name in ("enter", "space"):
                self.open_dialog(DialogKind.RESULT)
        elif self.update.curtain_for is None:
            is_a_bots_turn = self.update.view.to_move not in self.update.setup.people
            self.pacer.skipping = is_a_bots_turn
            self.client.hurry()
            if not is_a_bots_turn and name != "escape":
                self._ignore(explain(Refusal(Why.NOT_YOUR_TURN)))
        elif self.board.touch:
            self._ignore("Only its button shows your hand.")
        else:
            self._ignore(f"Only {self.settings.keys.curtain}, or its button, shows your hand.")
        self.catch_up()

    # The mouse

    def on_pressed(self, message: Pressed) -> None:
        if self._would_undo_itself(message):
            self._ignore(intent.Stray.BARRED.value)
            return
        self._last_press = message
        if not self._begin_input(by_mouse=True):
            return
        spot = self._spot(message.thing)
        if spot is None and isinstance(message.thing, str | Fold):
            self.let_go()
            self._command("stacks" if isinstance(message.thing, Fold) else message.thing)
        elif not self.update.may_move:
            self._command("skip")
        else:
            self._select(self.pointer.press(self.selection, spot, message.when))
            if self.pointer.undecided:
                self._await_second_click()
        self.repaint_now()

    def _would_undo_itself(self, press: Pressed) -> bool:
        """Whether a repeated click falls on undo or the like, which the first brought there."""
        first = self._last_press
        if first is None or press.thing not in _NOT_BY_A_SLIP or press.thing == first.thing:
            return False
        return intent.is_same_place(first.at, press.at)

    def _await_second_click(self) -> None:
        if self._second_click_timer:
            self._second_click_timer.stop()
        self._second_click_timer = self.set_timer(
            pointer.DOUBLE_CLICK, lambda: self._select(self.pointer.decide(self.selection))
        )

    def on_hovered(self, message: Hovered) -> None:
        peek = message.thing if isinstance(message.thing, Fold) else None
        if peek != self.messages.peek:
            self.messages.peek = peek
            self.draw_text()
        held = self.pointer.held
        spot = self._spot(message.thing)
        if held and self.selection.lifted == held and (spot != held or self.is_dragging):
            self.show_dragged_card(self.selection.card(held), message.at)
            self._select(self.pointer.drag(self.selection, spot))

    def on_released(self, message: Released) -> None:
        self._select(self.pointer.release(self.selection, self._spot(message.thing)))
        self.drop_dragged_card()

    def _spot(self, thing: object) -> Spot | None:
        """While a card is lifted, the folded end of one's own side stack is that stack."""
        if isinstance(thing, Fold) and thing.seat == self.near and self.selection.lifted:
            return Side(thing.side)
        return thing if isinstance(thing, Spot) else None

    # Changing the game

    def _select(self, selection: Selection) -> None:
        if selection is self.selection:
            return
        was_asking = self.selection.question == Question.ARE_YOU_SURE
        if selection.question == Question.ARE_YOU_SURE and not was_asking:
            self.gate.cross(intent.QUESTION)
        self.selection = replace(selection, ready=None)
        self.messages.remark = None
        if move := selection.ready:
            self._attempt(self.client.act(move, self.update.revision), move)
        else:
            self.draw()

    def resign(self, revision: int) -> None:
        problem = self.client.resign(revision)
        # Out of turn it would wait to be shown, as another's move does.
        self.pacer.skipping = problem is None
        self.catch_up()
        self._attempt(problem)

    def take_back_as_practice(self) -> None:
        self._attempt(self.client.undo(as_practice=True))

    def _attempt(self, problem: Problem | None, move: Move | None = None) -> None:
        """Show what came of a request, with whatever was still waiting to be shown before it."""
        self.pacer.skipping = self.pacer.behind
        self.catch_up(move)
        self.pacer.skipping = False
        if problem == Obstacle.MAKES_PRACTICE:
            self.open_dialog(DialogKind.TAKE_BACK)
        elif problem:
            self.messages.remark = Remark(explain(problem), "bold alarm")
            self.selection = self.selection.put_back()
            self.draw()

    # Hints

    def _ask_for_hint(self) -> None:
        if self.selection.hint or self.selection.question == Question.ARE_YOU_SURE:
            return
        if self.update.setup.hints_allowed:
            self.messages.remark = Remark("The coach is thinking…", "soft")
            self.draw()
        in_worker(self, partial(self._offer_hint, self.update), intent.HOLDS_INPUT)

    async def _offer_hint(self, update: Update) -> None:
        hint = await ask_for_hint(self.client, update)
        if not isinstance(hint, Hint):
            self._attempt(hint)
            return
        self._attempt(None)
        self.messages.hint = f"Hint: {hint.reasons}"
        if hint.reasons is None and update.brief:
            instruction = worded(
                update.brief.instruction, self.settings.keys, touch=self.board.touch
            )
            self.messages.hint = f"Hint: The next move is marked. {instruction}"
        self._select(self.selection.suggest(hint.line))
