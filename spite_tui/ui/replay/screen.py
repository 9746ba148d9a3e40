"""A finished game, step by step, with every hand open and the coach's better plans."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import clamp

from spite_tui.coach.analysis.loss import percent
from spite_tui.coach.review.chart import Chart
from spite_tui.coach.review.findings import Misplay, Review
from spite_tui.play.client import FinishedGame
from spite_tui.play.game import advance
from spite_tui.rules.actions import Move
from spite_tui.rules.cards import Card
from spite_tui.rules.notation import parse_action
from spite_tui.rules.reducer import Step
from spite_tui.storage.settings import Settings
from spite_tui.ui.drawing.faces import Mark
from spite_tui.ui.drawing.spans import Span, Spans, wrapped_within
from spite_tui.ui.replay import controls
from spite_tui.ui.replay.open_hands import OpenDialog, OpenHandsScreen
from spite_tui.ui.table.board import Scene
from spite_tui.ui.table.board_screen import DialogKind
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.motion import storyboard
from spite_tui.ui.table.widgets.bars import Ends, NotesShown, Remark
from spite_tui.words.commands import REPLAY_COMMANDS, REPLAY_GUIDE
from spite_tui.words.names import short_name

_MOST_CHART_ROWS = 6


class ReplayScreen(OpenHandsScreen[int | None]):
    """It closes with the number of actions to play on from, if the player asks to.

    With `review_first`, it opens the review at once, and Esc leads back there.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "left"),
        Binding("right,space,enter", "right"),
        Binding("up,pageup", "up"),
        Binding("down,pagedown", "down"),
        Binding("home", "home"),
        Binding("end", "end"),
        Binding("escape", "escape"),
        *controls.letter_bindings(REPLAY_COMMANDS),
    ]

    GUIDE = REPLAY_GUIDE

    def __init__(
        self,
        game: FinishedGame,
        settings: Settings,
        near: int,
        open_dialog: OpenDialog,
        *,
        review_first: bool,
        can_play_on: bool,
    ) -> None:
        super().__init__(game.setup, settings, open_dialog)
        self.game = game
        self._review_first = review_first
        self.can_play_on = can_play_on
        self.review: Review | None = None
        self.misplay: Misplay | None = None  # the one on show
        self._at = 0  # actions made
        self.near = near
        self._better: list[Step] = []  # as much of the better plan as has been stepped through

    def on_mount(self) -> None:
        if self._review_first:
            self.action_review()

    def show_misplay(self, misplay: Misplay) -> None:
        self._at = misplay.at
        self.near = misplay.seat
        self.misplay = misplay
        self._better = []
        self.draw()

    def show_turn(self, turn: int, near: int) -> None:
        self.near = near
        from_then = (at for at, step in enumerate(self.game.steps) if step.state.turn >= turn)
        self._go_to(next(from_then, self._at))
        self.end_motion()

    def steps_so_far(self) -> Sequence[Step]:
        return self.game.steps[: self._at + 1]

    # Drawing

    @property
    def _step(self) -> Step:
        return self._better[-1] if self._better else self.game.steps[self._at]

    @property
    def _better_move(self) -> Move | None:
        """The next one of the better plan."""
        if self.misplay is None:
            return None
        actions = map(parse_action, self.misplay.better.moves[len(self._better) :])
        return next((action for action in actions if isinstance(action, Move)), None)

    def scene(self) -> Scene:
        scene = self.scene_of(self._step)
        move = self._better_move
        if move is None:
            return scene
        source = move.source
        origin = Slot(scene.slots.index(source)) if isinstance(source, Card) else source
        return scene._replace(marks={origin: Mark.HINTED, move.target: Mark.HINTED})

    def draw_text(self) -> None:
        board = self.board
        board.top_bar.shown = self._top_bar(self.game.steps[self._at].state.turn)
        if self.misplay:
            board.notes.shown = self._as_played(self.misplay)
            board.message.shown = (Remark(f"Better: {self.misplay.advice}", "bold gold"),)
            board.key_bar.shown = controls.key_bar_at_a_mistake()
            board.buttons.shown = controls.BUTTONS_AT_A_MISTAKE
            return
        board.notes.shown = self._chances() or self.latest_turns()
        board.message.shown = (self.latest_news(),)
        board.key_bar.shown = controls.key_bar(
            reviewed=self.review is not None, can_play_on=self.can_play_on
        )
        board.buttons.shown = controls.buttons(touch=board.touch)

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
            if self.can_play_on:
                links["Play on"] = "play"
        else:
            links |= {"Flip": "flip", "Back": "escape"}
        return Ends(left, tuple(Span(f" [{label}]", "gold", name) for label, name in links.items()))

    def _as_played(self, misplay: Misplay) -> NotesShown:
        room = self.board.layout.notes.size
        heading = wrapped_within(f"Played, {misplay.loss.briefly}:", room.width, room.height)
        lines = [(Span(line, "bold alarm"),) for line in heading]
        for line in wrapped_within(misplay.played.text, room.width, room.height - len(lines)):
            lines.append((Span(line),))
        return NotesShown(tuple(lines), "review")

    def _chances(self) -> NotesShown | None:
        """The review's chart, lit as far as the game has come."""
        chances = self.review.chances(self.near) if self.review else None
        room = self.board.layout.notes.size
        if not chances or not room:
            return None
        state = self._step.state
        turns_done = len(chances) if state.outcome else min(state.turn - 1, len(chances))
        title = ""
        if turns_done:
            chance = f": {percent(chances[turns_done - 1])} to win"
            title = short_name(self.voice.who(self.near), room.width - len(chance)) + chance
        chart = Chart(chances, room.width)
        now = chart.column_of(max(turns_done, 1)) + 1
        lines: list[Spans] = [(Span(title),)]
        for row in chart.rows(clamp(room.height - 2, 1, _MOST_CHART_ROWS)):
            lines.append((Span(row[:now], "good"), Span(row[now:], "faint")))
        return NotesShown(tuple(lines), "review")

    # Input

    async def on_mouse_scroll_down(self) -> None:
        await self.run_action("right")

    async def on_mouse_scroll_up(self) -> None:
        await self.run_action("left")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:  # noqa: ARG002
        return self.is_active and self.fits

    def action_left(self) -> None:
        self._go_to(max(self._at - 1, 0))

    def action_right(self) -> None:
        self._go_to(min(self._at + 1, len(self.game.actions)))

    def action_up(self) -> None:
        self._go_to(self._turns.index(self._turns[max(self._at - 1, 0)]))

    def action_down(self) -> None:
        next_turn = bisect_right(self._turns, self._turns[self._at])
        self._go_to(min(next_turn, len(self.game.actions)))

    def action_home(self) -> None:
        self._go_to(0)

    def action_end(self) -> None:
        self._go_to(len(self.game.actions))

    def action_flip(self) -> None:
        super().action_flip()
        self._go_to(self._at)

    def action_play(self) -> None:
        if self.can_play_on:
            # The last action ended the game, so the latest place to play on from is just before it.
            self.dismiss(min(self._at, len(self.game.actions) - 1))

    def action_mistake(self) -> None:
        self.end_motion()
        if self.review:
            self._next_mistake(self.review)
        else:
            self.action_review()

    def action_better(self) -> None:
        """One more move of the better plan; after its last, back to its start."""
        self.end_motion()
        before = self.scene()
        if move := self._better_move:
            self._better.append(advance(self._step.state, move))
            self._move_from(before)
        else:
            self._better = []
            self._move_from(None)

    def action_escape(self) -> None:
        if self._review_first:
            self.action_review()
        else:
            self.dismiss(None)

    def action_retry(self) -> None:
        self.open_dialog(DialogKind.RETRY)

    def action_more(self) -> None:
        self.open_dialog(DialogKind.MENU)

    @property
    def _turns(self) -> list[int]:
        """The turn that each step stands in."""
        return [step.state.turn for step in self.game.steps]

    def _go_to(self, at: int) -> None:
        self.end_motion()
        before = self.scene()
        is_one_on = at == self._at + 1 and not self._better
        self._at = at
        self.misplay = None
        self._better = []
        self._move_from(before if is_one_on else None)

    def _move_from(self, before: Scene | None) -> None:
        """Show the cards moving, or with no scene `before`, in their new places at once."""
        if before and self.stage:
            self.start_motion(storyboard(self.stage, before, self.scene(), self._step.events))
        else:
            self.start_motion(())

    def _next_mistake(self, review: Review) -> None:
        """The near player's or, if they made none, anyone's. After the last comes the first."""
        mistakes = review.players[self.near].mistakes
        if not mistakes:
            mistakes = [mistake for player in review.players for mistake in player.mistakes]
        misplays = sorted((mistake.worst for mistake in mistakes), key=lambda each: each.at)
        ahead = [each for each in misplays if each.at >= self._at and each != self.misplay]
        if following := next(iter(ahead or misplays), None):
            self.show_misplay(following)
