"""The table in play. It turns keys and the mouse into selections, and selections into a client's requests."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from threading import Event

from textual import events
from textual.geometry import Offset, Region

from spite_tui.play.client import Obstacle, Problem
from spite_tui.play.thinking import in_background
from spite_tui.play.updates import Update
from spite_tui.rules.actions import Action, Move, Side
from spite_tui.ui import intent
from spite_tui.ui.table import keyboard, pointer
from spite_tui.ui.table.board_screen import DialogKind
from spite_tui.ui.table.motion import card_sprite
from spite_tui.ui.table.selection import Question, Selection, Spot
from spite_tui.ui.table.stacks import Fold
from spite_tui.ui.table.watching import WatchingScreen
from spite_tui.ui.table.widgets.bars import Remark
from spite_tui.ui.table.widgets.painted import Hovered, Pressed, Released
from spite_tui.ui.workers import in_worker
from spite_tui.words.commands import Keys

_NAMED_KEYS = ("escape", "enter", "space", "up", "down", "left", "right")
_DIALOGS = ("menu", "help", "log", "stacks", "chat")


class TableScreen(WatchingScreen):
    BOUNDARY = intent.QUESTION
    _last_press: Pressed | None = None  # since any key

    # Keys

    def is_harmless(self, key: events.Key) -> bool:
        character = key.character or ""
        command = self.settings.keys.command(character)
        return command in (*_DIALOGS, "undo", "hint") and not keyboard.is_answer(
            self.selection, character
        )

    def undo_escape(self) -> None:
        if self.selection == self._before_escape.put_back():
            self.selection = self._before_escape
            self.draw()

    def stray_input(self, event: events.InputEvent, why: intent.Stray) -> None:
        if isinstance(event, events.Key) and event.is_printable:
            character = event.character or ""
            self.selection = keyboard.slipped(self.selection, character, self.settings.keys)
        self._ignored = why.value
        self.draw()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._take_key(event)
        self.answer()

    def _take_key(self, event: events.Key) -> None:
        keys, character = self.settings.keys, event.character or ""
        self._last_press = None
        if event.key == "tab":
            # Whatever else is going on, since the next keys are words and not moves.
            self._command("chat")
            return
        if not self._begin_input(by_mouse=False):
            return
        if keys.lifts_curtain(character) and len(self.update.setup.people) > 1:
            self._command("curtain")
        elif event.key in _NAMED_KEYS:
            self._command(event.key)
        elif event.key.startswith("alt+"):
            # Esc with another key close behind it arrives like this too.
            self._select(
                keyboard.slipped(self.selection.put_back(), event.key.removeprefix("alt+"), keys)
            )
        elif not event.is_printable:
            return
        elif self.is_harmless(event) or (
            keys.command(character) == "redo" and not self.selection.question
        ):
            self._command(keys.command(character) or "")
        elif self.update.may_move:
            self._select(keyboard.typed(self.selection, character, keys))
        else:
            self.selection = keyboard.slipped(self.selection, character, keys)
            self._command("skip")

    def _begin_input(self, *, by_mouse: bool) -> bool:
        """Any input ends the motion. Returns whether it is to do more than that."""
        ends_finale = self.in_motion and self.result_is_due
        self.note_chat_read()
        self.end_motion()
        if not by_mouse:
            self._let_go()
        if by_mouse != self._by_mouse or self._peek or self._ignored:
            self._by_mouse = by_mouse
            self._peek = self._ignored = None
            self.draw()
        return self.fits and not ends_finale

    def _command(self, name: str) -> None:
        if name in _DIALOGS:
            if name != "chat" or self.update.setup.hosted:
                self.open_dialog(DialogKind(name))
        elif name == "curtain":
            self._lift_curtain()
        elif name in ("undo", "redo"):
            self._attempt(self.client.undo() if name == "undo" else self.client.redo())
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
            self._catch_up()

    def _out_of_turn(self, name: str) -> None:
        if self.update.over:
            if name in ("enter", "space"):
                self.open_dialog(DialogKind.RESULT)
        elif self.update.curtain_for is None:
            self._pacer.skipping = self.update.view.to_move not in self.update.setup.people
            self.client.hurry()
        else:
            key = self.settings.keys.curtain
            self._ignored = f"Only {key}, or its button, shows your hand."
            self.draw_text()
        self._catch_up()

    # The mouse

    def on_pressed(self, message: Pressed) -> None:
        if self._would_undo_itself(message):
            self._ignored = intent.Stray.BARRED.value
            self.draw_text()
            return
        self._last_press = message
        if not self._begin_input(by_mouse=True):
            return
        thing = self._spot(message.thing) or message.thing
        if isinstance(thing, str | Fold):
            self._let_go()
            self._command(thing if isinstance(thing, str) else "stacks")
        elif not self.update.may_move:
            self._out_of_turn("skip")
        else:
            self._select(self._pointer.press(self.selection, self._spot(thing), message.when))
            if self._pointer.undecided:
                self._after(
                    "click",
                    pointer.DOUBLE_CLICK,
                    lambda: self._select(self._pointer.decide(self.selection)),
                )
        self.answer()

    def _would_undo_itself(self, press: Pressed) -> bool:
        """Whether a repeated click falls on undo or redo, which the first one brought there."""
        first = self._last_press
        if first is None or press.thing not in ("undo", "redo") or press.thing == first.thing:
            return False
        return intent.is_same_place(first.at, press.at)

    def on_hovered(self, message: Hovered) -> None:
        held, spot = self._pointer.held, self._spot(message.thing)
        peek = message.thing if isinstance(message.thing, Fold) else None
        if peek != self._peek:
            self._peek = peek
            self.draw_text()
        if held and self.selection.lifted == held and (spot != held or self._dragged_to):
            size = self.board.layout.card
            self._dragged_to = Region(
                *(message.at - Offset(size.width // 2, size.height // 2)), *size
            )
            sprite = card_sprite(
                self.selection.card(held), self._dragged_to, self.settings.ascii_cards
            )
            self.board.show_sprites([sprite])
            self._select(self._pointer.drag(self.selection, spot))

    def on_released(self, message: Released) -> None:
        self._select(self._pointer.release(self.selection, self._spot(message.thing)))
        self._drop_dragged_card()

    def _spot(self, thing: object) -> Spot | None:
        """While a card is lifted, the folded end of one's own side stack is that stack."""
        if isinstance(thing, Fold) and thing.seat == self._near and self.selection.lifted:
            return Side(thing.side)
        return thing if isinstance(thing, Spot) else None

    # Changing the game

    def _select(self, selection: Selection) -> None:
        if selection is self.selection:
            return
        if selection.question == Question.ARE_YOU_SURE != self.selection.question:
            self._gate.cross(intent.QUESTION)
        self.selection, self._remark = replace(selection, ready=None), None
        if selection.ready:
            self._make(selection.ready, self.update.revision)
        else:
            self.draw()

    def _make(self, action: Action, revision: int) -> None:
        self._made = action if isinstance(action, Move) else None
        self._attempt(self.client.act(action, revision))
        self._made = None

    def resign(self, revision: int) -> None:
        problem = self.client.resign(revision)
        # Out of turn it would wait to be shown, as another's move does.
        self._pacer.skipping = problem is None
        self._catch_up()
        self._attempt(problem)

    def take_back_as_practice(self) -> None:
        self._attempt(self.client.undo(as_practice=True))

    def _attempt(self, problem: Problem | None) -> None:
        """Show what came of a request, with whatever was still waiting to be shown before it."""
        self._pacer.skipping = self._pacer.behind and (
            problem is None or problem == Obstacle.MAKES_PRACTICE
        )
        self._catch_up()
        self._pacer.skipping = False
        if problem == Obstacle.MAKES_PRACTICE:
            self.open_dialog(DialogKind.TAKE_BACK)
        elif problem:
            self._say(problem)

    def _ask_for_hint(self) -> None:
        if not self.update.setup.hints_allowed:
            self._say(Obstacle.NO_HINTS)
        elif not self.selection.hint and self.selection.question != Question.ARE_YOU_SURE:
            self._remark = Remark("The coach is thinking…", "soft")
            self.draw()
            in_worker(self, partial(self._hint, self.update), intent.HOLDS_INPUT)

    async def _hint(self, update: Update) -> None:
        moves, text = await in_background(partial(_hint_for, update, self.settings.keys))
        problem = self.client.note_hint(update.revision)
        self._attempt(problem)
        if not problem:
            self._hint_text = f"Hint: {text}"
            self._select(self.selection.suggest(moves))


def _hint_for(update: Update, keys: Keys, cancel: Event) -> tuple[Sequence[Move], str]:
    if update.brief and update.brief.answer:
        return (
            update.brief.answer,
            f"The next move is marked. {update.brief.instruction.format_map(keys.of)}",
        )
    # numpy would delay the first frame.
    from spite_tui.coach.hint import hint

    advice = hint(update.view, update.setup, cancel)
    return advice.moves, advice.text
