"""A finished game, step by step, with every hand open and the coach's better plans."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual import events
from textual.geometry import clamp

from spite_tui.coach.review.chart import Chart
from spite_tui.coach.review.findings import Review, Slip
from spite_tui.play.finished import FinishedGame
from spite_tui.play.history import advance
from spite_tui.rules.actions import Move
from spite_tui.rules.cards import Card
from spite_tui.rules.events import Event
from spite_tui.rules.notation import parse_action
from spite_tui.rules.reducer import Step, events_of
from spite_tui.rules.view import view
from spite_tui.storage.settings import Settings
from spite_tui.ui.table.board import Board, Marks, Scene, log_lines
from spite_tui.ui.table.board_screen import BoardScreen, DialogKind
from spite_tui.ui.table.canvas import Span, Spans, button, fitted
from spite_tui.ui.table.faces import Mark
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.motion import storyboard
from spite_tui.ui.table.stacks import Fold
from spite_tui.ui.table.widgets.bars import Ends, NotesShown, Remark
from spite_tui.ui.table.widgets.buttons import Button, Buttons
from spite_tui.ui.table.widgets.painted import Pressed
from spite_tui.ui.workers import StartFlow
from spite_tui.words.commands import REPLAY_COMMANDS
from spite_tui.words.news import news


class ReplayScreen(BoardScreen[int | None]):
    """It closes with the number of actions to play on from, if the player asks to.

    With `review_first`, it opens the review at once, and Esc leads back there.
    """

    def __init__(
        self,
        game: FinishedGame,
        settings: Settings,
        near: int,
        open_dialog: Callable[[DialogKind], Awaitable[None]],
        *,
        review_first: bool,
        can_play_on: bool,
    ) -> None:
        super().__init__(Board(game.setup, needs_notes=True), settings)
        self.game = game
        self._open_dialog = open_dialog
        self._review_first = review_first
        self._can_play_on = can_play_on
        self.voice = game.setup.voice(game.setup.solo)
        self.review: Review | None = None
        self.slip: Slip | None = None  # the mistake on show
        self._at, self._near = 0, near
        self._better: list[Step] = []  # as much of its better plan as has been stepped through

    def on_mount(self) -> None:
        if self._review_first:
            self._open(DialogKind.REVIEW)

    def show_slip(self, slip: Slip) -> None:
        self._at, self._near, self.slip, self._better = slip.at, slip.seat, slip, []
        self.draw()

    def show_turn(self, turn: int, near: int) -> None:
        self._near = near
        self._go_to(
            next(
                (at for at, step in enumerate(self.game.steps) if step.state.turn >= turn), self._at
            )
        )
        self.end_motion()

    @property
    def log_so_far(self) -> list[Event]:
        return list(events_of(self.game.steps[: self._at + 1]))

    # Drawing

    @property
    def _step(self) -> Step:
        return self._better[-1] if self._better else self.game.steps[self._at]

    @property
    def _better_move(self) -> Move | None:
        """The next one of the better plan."""
        moves = map(parse_action, self.slip.best[0].moves[len(self._better) :] if self.slip else ())
        return next((move for move in moves if isinstance(move, Move)), None)

    def scene(self) -> Scene:
        state, happened = self._step
        hands = [player.hand for player in state.players]
        hand, move = hands[self._near], self._better_move
        marks: Marks = {}
        if move:
            origin = Slot(hand.index(move.source)) if isinstance(move.source, Card) else move.source
            marks = dict.fromkeys((origin, move.target), Mark.HINTED)
        return Scene(
            view(state, None), self._near, hand, marks, last_move=happened, open_hands=hands
        )

    def draw_text(self) -> None:
        board = self.board
        state, happened = self.game.steps[self._at]
        log = self.log_so_far
        board.top_bar.shown = self._top_bar(state.turn)
        board.notes.shown = self._notes(log)
        if self.slip:
            board.message.shown = (Remark(f"Better: {self.slip.advice}", "bold gold"),)
        else:
            board.message.shown = (Remark(news(happened, log, view(state, None), self.voice)),)
        board.key_bar.shown = self._key_bar()
        board.buttons.shown = self._buttons()

    def _top_bar(self, turn: int) -> Ends:
        place = f"move {self._at} of {len(self.game.actions)}"
        if self._better:
            place = "the better plan"
        left: Spans = (Span("Replay  ", "bold text"), Span(f"Turn {turn}, {place}", "soft"))
        if self.board.touch:
            return Ends(left)
        links = {"Start": "home", "End": "end"}
        if self.board.layout.upright:
            left = (Span(place.capitalize(), "soft"),)
            if self._can_play_on:
                links["Play on"] = "play"
        else:
            links |= {"Flip": "flip", "Back": "escape"}
        return Ends(left, tuple(Span(f" [{label}]", "gold", name) for label, name in links.items()))

    def _buttons(self) -> Buttons:
        if self.slip:
            return (
                Button("Step", "better", "b", urgent=True),
                Button("Try it", "retry", "t"),
                Button("Played", "right", "→"),
                Button("Next", "mistake", "n"),
                Button("Review", "review", "v"),
            )
        return (
            Button("◄◄", "up", "↑"),
            Button("◄", "left", "←"),
            Button("►", "right", "→"),
            Button("►►", "down", "↓"),
            Button("Flip", "flip", "f"),
            Button("Review", "review", "v"),
            Button("Back", "escape", "Esc"),
        )

    def _notes(self, log: list[Event]) -> NotesShown:
        room = self.board.layout.notes.size
        if slip := self.slip:
            played = (
                (Span(line),) for line in fitted(slip.played.text, room.width, room.height - 1)
            )
            title = Span(f"Played, at a cost of {slip.cost:.1f}:", "bold alarm")
            return NotesShown(((title,), *played), "review")
        chances = self.review and self.review.chances(self._near)
        if not chances:
            return NotesShown(tuple(log_lines(log, self.voice, room)), "log")
        turns_done = (
            len(chances)
            if self._step.state.outcome
            else min(self._step.state.turn - 1, len(chances))
        )
        chart = Chart(chances, room.width)
        now = chart.column_of(max(turns_done, 1)) + 1
        bars = (
            (Span(row[:now], "good"), Span(row[now:], "faint"))
            for row in chart.rows(clamp(room.height - 2, 1, 6))
        )
        title = Span(
            f"{self.voice.who(self._near)}: {chances[turns_done - 1]:.0%} to win"
            if turns_done
            else ""
        )
        return NotesShown(((title,), *bars), "review")

    def _key_bar(self) -> Spans:
        def pair(back: str, on: str, label: str, names: tuple[str, str]) -> Spans:
            return (
                Span(f"{back} ", "bold gold", names[0]),
                Span(f"{on} ", "bold gold", names[1]),
                Span(f"{label}  ", "soft"),
            )

        if self.slip:
            return (
                *button("b", "step through it", "better"),
                *button("t", "try it", "retry"),
                *pair("←", "→", "as played", ("left", "right")),
                *button("n", "next mistake", "mistake"),
                *button("v", "review", "review"),
            )
        return (
            *pair("←", "→", "move", ("left", "right")),
            *pair("↑", "↓", "turn", ("up", "down")),
            *button("v", "review", "review"),
            *(button("n", "mistake", "mistake") if self.review else ()),
            *(
                button("p", "play on" if self.review else "play on from here", "play")
                if self._can_play_on
                else ()
            ),
            *button("Esc", "back", "escape"),
            *button("?", "help", "help"),
        )

    # Input

    def on_key(self, event: events.Key) -> None:
        event.stop()
        typed = (
            name
            for name, (key, _) in REPLAY_COMMANDS.items()
            if key == (event.character or "").lower()
        )
        self._command(next(typed, event.key))

    def on_pressed(self, message: Pressed) -> None:
        self._command("stacks" if isinstance(message.thing, Fold) else str(message.thing))

    def on_mouse_scroll_down(self) -> None:
        self._command("right")

    def on_mouse_scroll_up(self) -> None:
        self._command("left")

    def _command(self, name: str) -> None:
        self.end_motion()
        if not (self.is_active and self.fits):
            return
        if (at := self._destination(name)) is not None:
            self._go_to(at)
        elif name == "flip":
            self._near = (self._near + 1) % len(self.game.setup.seats)
            self._go_to(self._at)
        elif name == "play" and self._can_play_on:
            # The last action ended the game, so the latest place to play on from is just before it.
            self.dismiss(min(self._at, len(self.game.actions) - 1))
        elif name == "mistake" and self.review:
            self._next_slip(self.review)
        elif name == "better":
            self._step_through()
        elif name == "escape" and not self._review_first:
            self.dismiss(None)
        elif name in ("mistake", "escape"):
            self._open(DialogKind.REVIEW)
        elif name in ("log", "stacks", "help", "review", "retry"):
            self._open(DialogKind(name))

    def _open(self, kind: DialogKind) -> None:
        self.post_message(StartFlow(partial(self._open_dialog, kind)))

    def _destination(self, name: str) -> int | None:
        turns = [step.state.turn for step in self.game.steps]
        last = len(turns) - 1
        earlier = turns.index(turns[max(self._at - 1, 0)])
        later = next((at for at, turn in enumerate(turns) if turn > turns[self._at]), last)
        forward = dict.fromkeys(("right", "space", "enter"), min(self._at + 1, last))
        by_turn = {"up": earlier, "pageup": earlier, "down": later, "pagedown": later}
        return {"left": max(self._at - 1, 0), "home": 0, "end": last, **forward, **by_turn}.get(
            name
        )

    def _go_to(self, at: int) -> None:
        before, one_on = self.scene(), at == self._at + 1 and not self._better
        self._at, self.slip, self._better = at, None, []
        self._move_from(before if one_on else None)

    def _move_from(self, before: Scene | None) -> None:
        stage = self.stage
        self.start_motion(
            storyboard(stage, before, self.scene(), self._step.events) if stage and before else ()
        )

    def _next_slip(self, review: Review) -> None:
        """The near player's or, if they made none, anyone's. After the last comes the first."""
        everyones = sorted(
            (slip for player in review.players for slip in player.slips), key=lambda slip: slip.at
        )
        slips = review.players[self._near].slips or everyones
        ahead = [slip for slip in slips if slip.at >= self._at and slip != self.slip]
        for slip in (ahead or slips)[:1]:
            self.show_slip(slip)

    def _step_through(self) -> None:
        """One more move of the better plan; after its last, back to its start."""
        before, move = self.scene(), self._better_move
        self._better = [*self._better, advance(self._step.state, move)] if move else []
        self._move_from(before if move else None)
