"""A finished game, step by step, with every hand open."""

from typing import TYPE_CHECKING

from textual import events

from spite_tui.play.finished import FinishedGame
from spite_tui.play.history import advance, events_of
from spite_tui.rules.events import Event
from spite_tui.rules.reducer import Step
from spite_tui.rules.view import view
from spite_tui.storage.settings import Settings
from spite_tui.ui.table.board import Board, Scene, log_lines
from spite_tui.ui.table.board_screen import BoardScreen, Wants
from spite_tui.ui.table.canvas import Span, Spans, button
from spite_tui.ui.table.motion import storyboard
from spite_tui.ui.table.stacks import Fold
from spite_tui.ui.table.widgets.bars import Ends, NotesShown, Remark
from spite_tui.ui.table.widgets.painted import Pressed
from spite_tui.words.commands import REPLAY_COMMANDS
from spite_tui.words.news import news

if TYPE_CHECKING:
    from spite_tui.coach.review import Mistake, Review


class ReplayScreen(BoardScreen[int | None]):
    """It closes with the number of actions to play on from, if the player asks to."""

    def __init__(self, game: FinishedGame, settings: Settings, *, can_play_on: bool) -> None:
        super().__init__(Board(game.setup), settings)
        self.game, self._can_play_on = game, can_play_on
        self.voice = game.setup.voice(game.setup.solo)
        self._at, self._near = 0, game.setup.order[0]
        self.review: Review | None = None
        self._mistake: Mistake | None = None
        self._better: list[Step] = []

    def take_review(self, review: "Review") -> None:
        self.review = review

    def show_mistake(self, mistake: "Mistake | None") -> None:
        if mistake:
            self._go_to(mistake.at)
            self.end_motion()
            self._mistake, self._near = mistake, mistake.seat
            self.draw()

    @property
    def log_so_far(self) -> list[Event]:
        return list(events_of(self.game.steps[: self._at + 1]))

    def scene(self) -> Scene:
        state, happened = self._better[-1] if self._better else self.game.steps[self._at]
        hands = [player.hand for player in state.players]
        return Scene(view(state, None), self._near, hands[self._near], last_move=happened, open_hands=hands)

    def draw_text(self) -> None:
        board, (state, happened), log = self.board, self.game.steps[self._at], self.log_so_far
        place = Span(f"Turn {state.turn}, move {self._at} of {len(self.game.actions)}", "soft")
        ends = (("Start", "home"), ("End", "end"), ("Flip", "flip"), ("Back", "escape"))
        board.top_bar.shown = Ends(
            (Span("Replay  ", "bold text"), place), tuple(Span(f" [{label}]", "gold", name) for label, name in ends)
        )
        board.notes.shown = NotesShown(tuple(log_lines(log, self.voice, board.layout.notes.size)), "log")
        board.message.shown = (Remark(news(happened, log, view(state, None), self.voice)),)
        if self._mistake:
            board.message.shown = (Remark(f"Better: {self._mistake.better.text}", "bold gold"),)
        board.key_bar.shown = self._key_bar()

    def _key_bar(self) -> Spans:
        def pair(back: str, on: str, label: str, names: tuple[str, str]) -> Spans:
            return (
                Span(f"{back} ", "bold gold", names[0]),
                Span(f"{on} ", "bold gold", names[1]),
                Span(f"{label}  ", "soft"),
            )

        return (
            *pair("←", "→", "move", ("left", "right")),
            *pair("↑", "↓", "turn", ("up", "down")),
            *(button("b", "better line", "better") if self._mistake else ()),
            *button("v", "review", "review"),
            *(button("p", "play on from here", "play") if self._can_play_on else ()),
            *button("Esc", "back", "escape"),
            *button("?", "help", "help"),
        )

    def on_key(self, event: events.Key) -> None:
        event.stop()
        typed = (name for name, (key, _) in REPLAY_COMMANDS.items() if key == (event.character or "").lower())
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
        elif name == "escape":
            self.dismiss(None)
        elif name == "flip":
            self._near = (self._near + 1) % len(self.game.setup.seats)
            self.draw()
        elif name == "play" and self._can_play_on:
            # The last action ended the game, so the latest place to play on from is just before it.
            self.dismiss(min(self._at, len(self.game.actions) - 1))
        elif name == "mistake" and self.review:
            mistakes = sorted(found for seat in self.game.setup.order for found in self.review.mistakes(seat))
            ahead = [found for found in mistakes if found.at >= self._at and found != self._mistake]
            self.show_mistake(next(iter(ahead or mistakes), None))
        elif name == "better" and self._mistake:
            moves, state = (
                self._mistake.better.moves[len(self._better) :],
                [self.game.steps[self._at], *self._better][-1].state,
            )
            self._better = [*self._better, advance(state, moves[0])] if moves else []
            self.draw()
        elif name in ("log", "stacks", "help", "review", "mistake"):
            self.post_message(Wants("review" if name == "mistake" else name))

    def _destination(self, name: str) -> int | None:
        turns = [step.state.turn for step in self.game.steps]
        last = len(turns) - 1
        earlier = turns.index(turns[max(self._at - 1, 0)])
        later = next((at for at, turn in enumerate(turns) if turn > turns[self._at]), last)
        forward = dict.fromkeys(("right", "space", "enter"), min(self._at + 1, last))
        by_turn = {"up": earlier, "pageup": earlier, "down": later, "pagedown": later}
        return {"left": max(self._at - 1, 0), "home": 0, "end": last, **forward, **by_turn}.get(name)

    def _go_to(self, at: int) -> None:
        before, one_on, stage = self.scene(), at == self._at + 1, self.stage
        self._at, self._mistake, self._better = at, None, []
        self.start_motion(
            storyboard(stage, before, self.scene(), self.game.steps[at].events) if stage and one_on else ()
        )
