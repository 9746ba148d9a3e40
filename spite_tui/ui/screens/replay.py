"""A finished game, step by step, with both hands open and the coach's better lines."""

from typing import Any

from textual.geometry import Region, Size

from spite_tui.coach.report import chart
from spite_tui.coach.review import Mistake, Review
from spite_tui.play.history import advance, events_of, history
from spite_tui.play.record import Record
from spite_tui.rules.cards import Card
from spite_tui.rules.events import Discarded, Played
from spite_tui.rules.reducer import Step
from spite_tui.rules.view import view
from spite_tui.ui.board import Board, Marks, Scene, log_lines, move_marks
from spite_tui.ui.canvas import Span, button
from spite_tui.ui.hand import Slot
from spite_tui.ui.screens.page import Page
from spite_tui.ui.screens.reference import HelpScreen, LogScreen, StacksScreen
from spite_tui.ui.screens.review import ReviewScreen
from spite_tui.ui.widgets.bars import Line, Message, NotesShown, TopShown
from spite_tui.ui.widgets.faces import Mark
from spite_tui.words.commands import REPLAY_COMMANDS, REPLAY_GUIDE
from spite_tui.words.news import log, news


class ReplayScreen(Page):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record, self._steps = record, history(record)
        assert self._steps[-1].state.outcome, "only a finished game has an open view"
        self.review: Review | None = None
        self._board = Board(record.setup.rules.center_stacks)
        self._at, self._near = 0, record.setup.human or 0
        self._mistake: Mistake | None = None
        self._better: list[Step] = []

    def places(self, size: Size) -> dict[Any, Region]:
        return self._board.places(size)

    def open_review(self) -> None:
        self.app.push_screen(ReviewScreen(self))

    def show_mistake(self, mistake: Mistake) -> None:
        self._go_to(mistake.at)
        self._mistake, self._near = mistake, mistake.seat
        self.draw()

    @property
    def _shown(self) -> Step:
        return self._better[-1] if self._better else self._steps[self._at]

    def draw(self) -> None:
        state, events = self._shown
        setup, table, near = self.record.setup, view(state, None), self._near
        mover = next((event.seat for event in events if isinstance(event, Played | Discarded)), near)
        marks, far_marks = (move_marks(events), {}) if mover == near else ({}, move_marks(events))
        hand, far_hand = state.players[near].hand, state.players[1 - near].hand
        message = Message(news(events, table, setup.voice))
        if self._mistake:
            message = Message(f"Better: {self._mistake.better.text}", "bold gold")
            if not self._better:
                marks, far_marks = self._first_move_marks(self._mistake), {}
        self._board.show(Scene(table, setup, near, hand, marks, far_marks, far_hand=far_hand))
        self._board.say(message)
        self._board.notes.show(self._notes())
        self._board.key_bar.show(self._key_bar())
        place = "the better line" if self._better else f"move {self._at} of {len(self._steps) - 1}"
        left = Span("Replay  ", "bold text"), Span(f"Turn {state.turn}, {place}", "soft")
        ends = (
            Span(f"[{label}] ", "gold", name) for label, name in (("Start", "home"), ("End", "end"), ("Flip", "flip"))
        )
        self._board.top_bar.show(TopShown(left, (*ends, Span("[Back]", "gold", "leave"))))

    def _first_move_marks(self, mistake: Mistake) -> Marks:
        move, hand = mistake.better.moves[0], self._steps[mistake.at].state.players[mistake.seat].hand
        origin = Slot(hand.index(move.source)) if isinstance(move.source, Card) else move.source
        return dict.fromkeys((origin, move.target), Mark.POINTED_OUT)

    def _notes(self) -> NotesShown:
        setup, (_, _, width, height) = self.record.setup, self._board.layout.notes
        if mistake := self._mistake:
            played = list(log(events_of(self._steps)))[mistake.turn - 1]
            title = f"Turn {mistake.turn} cost {mistake.cost:.1f}. As played:"
            return NotesShown(title, tuple(log_lines([played], setup, width)), "review")
        chances = self.review and self.review.chances(self._near)
        if not chances or len(chances) < 2:
            return NotesShown(
                "Last moves", self._board.last_moves(events_of(self._steps[: self._at + 1]), setup), "log"
            )
        turn = min(self._steps[self._at].state.turn - 1, len(chances) - 1)
        now = chances[-1] if self._at == len(self._steps) - 1 else chances[turn - 1] if turn else chances[0]
        column = turn * width // len(chances)
        rows = [(Span(row[:column], "good"), Span(row[column:], "faint")) for row in chart(chances, width, height - 2)]
        return NotesShown(
            f"{setup.voice.who(self._near)}: {now:.0%} to win", (*rows, (Span(" " * column + "▲", "gold"),)), "review"
        )

    def _key_bar(self) -> Line:
        def pair(back: str, on: str, label: str, names: tuple[str, str]) -> tuple[Span, ...]:
            return Span(f" {back} ", "bold gold", names[0]), Span(f" {on} ", "bold gold", names[1]), Span(f"{label}  ")

        steps = *pair("←", "→", "move", ("left", "right")), *pair("↑", "↓", "turn", ("up", "down"))
        review = *button("v", "review", "review"), *button("p", "play on from here", "play")
        if self._mistake:
            return (
                *button("b", "step through the better line", "better"),
                *button("n", "next", "mistake"),
                *button("v", "review", "review"),
                *button("Esc", "replay", "escape"),
            )
        return (
            *steps,
            *review,
            *(button("n", "mistake", "mistake") if self._mistakes else button("Esc", "back", "leave")),
            *button("?", "help", "help"),
        )

    async def typed(self, character: str) -> None:
        await self.command(next((name for name, (key, _) in REPLAY_COMMANDS.items() if key == character.lower()), ""))

    def wheel(self, step: int) -> None:
        self._go_to(self._at + step)
        self.draw()

    async def command(self, name: str) -> None:
        if (at := self._destination(name)) is not None:
            self._go_to(at)
        elif name == "escape" and self._mistake:
            self._go_to(self._at)
        elif name in ("escape", "leave"):
            self.close()
        elif name == "flip" and not self._mistake:
            self._near = 1 - self._near
        elif name == "review" or (name == "mistake" and not self._mistakes):
            self.open_review()
        elif name == "mistake":
            self._next_mistake()
        elif name == "better":
            self._step_better_line()
        elif name == "play":
            # The last action ended the game, so the latest place to play on from is just before it.
            self.spite.play(self.record.again(actions=min(self._at, len(self.record.actions) - 1)))
        elif name in ("log", "stacks", "help"):
            self.app.push_screen(self._reference(name))
        self.draw()

    def _reference(self, name: str) -> Page:
        setup = self.record.setup
        if name == "log":
            return LogScreen(events_of(self._steps[: self._at + 1]), setup)
        if name == "stacks":
            return StacksScreen(view(self._shown.state, None), setup, self._near)
        return HelpScreen(setup.rules, REPLAY_GUIDE)

    def _destination(self, name: str) -> int | None:
        turns = [step.state.turn for step in self._steps]
        last = len(turns) - 1
        earlier = turns.index(turns[max(self._at - 1, 0)])
        later = next((at for at, turn in enumerate(turns) if turn > turns[self._at]), last)
        forward = dict.fromkeys(("right", "space", "enter"), self._at + 1)
        by_turn = {"up": earlier, "pageup": earlier, "down": later, "pagedown": later}
        return {"left": self._at - 1, "home": 0, "end": last, **forward, **by_turn}.get(name)

    def _go_to(self, at: int) -> None:
        self._at, self._mistake, self._better = min(max(at, 0), len(self._steps) - 1), None, []

    @property
    def _mistakes(self) -> list[Mistake]:
        return sorted(self.review.mistakes(0) + self.review.mistakes(1)) if self.review else []

    def _next_mistake(self) -> None:
        mistakes = self._mistakes
        ahead = [mistake for mistake in mistakes if mistake.at >= self._at and mistake != self._mistake]
        if mistakes:
            self.show_mistake((ahead or mistakes)[0])

    def _step_better_line(self) -> None:
        """One more move of it; after the last, back to its start."""
        if self._mistake and len(self._better) < len(self._mistake.better.moves):
            self._better.append(advance(self._shown.state, self._mistake.better.moves[len(self._better)]))
        else:
            self._better = []
