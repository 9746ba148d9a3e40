"""One attempt at a puzzle, as an exercise for a table. Any way to the goal is accepted."""

from collections.abc import Sequence

from spite_tui.bots.decoded.layout import Layout
from spite_tui.coach.puzzles.making import position_of
from spite_tui.coach.puzzles.proof import Proof, open_opponent
from spite_tui.coach.puzzles.puzzle import Goal, Puzzle
from spite_tui.play.client import Brief
from spite_tui.play.game import advance
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.actions import Action, Move, Payoff, Side
from spite_tui.rules.cards import Card
from spite_tui.rules.events import Drew, Played, Resigned
from spite_tui.rules.reducer import Step, events_of
from spite_tui.rules.view import View, view
from spite_tui.words.cards import listed, named
from spite_tui.words.names import YOU

_SOLVER = 0
_IN_FULL = "For every stack in full, use {stacks}."
_POINTS = {
    Goal.REACH: f"Use your hand and side stacks, and no card that you draw. {_IN_FULL}",
    Goal.BLOCK: f"Their side stacks count, and their hand does not. {_IN_FULL}",
}


class Attempt:
    def __init__(self, puzzle: Puzzle, title: str) -> None:
        self.puzzle = puzzle
        self.start = position_of(puzzle)
        rivals = [Seat.of_bot("rival") for _ in self.start.players[1:]]
        self.setup = Setup((Seat(YOU), *rivals), self.start.rules)
        # The first verdict, which taking a move back does not change.
        self.solved: bool | None = None
        self._title = title
        self._point = _POINTS[puzzle.goal]
        self._proof = Proof(puzzle.goal)

    def brief(self, steps: Sequence[Step]) -> Brief:
        last = steps[-1]
        if any(isinstance(event, Resigned) for event in last.events):
            return self._verdict("You gave this one up.", solved=False)
        if _pays_off(last) and last.actor == _SOLVER:
            return self._verdict(f"You reached your {self._payoff(_SOLVER)}.", solved=True)
        if last.state.to_move == _SOLVER:
            return self._under_way(steps)
        if self.puzzle.goal is Goal.REACH:
            said = f"That discard ended your turn short of your {self._payoff(_SOLVER)}."
            return self._verdict(said, solved=False)
        return self._after_block(steps)

    def objection(self, steps: Sequence[Step], action: Action) -> str | None:
        if not isinstance(action, Move) or action.is_discard:
            return None
        if isinstance(action.source, Card) and _drew(steps):
            return "You drew that card. The puzzle is about the ones you could see."
        return None

    def reply(self, view: View) -> Move:
        """After a block that failed, the rival shows the way that was left."""
        way = Proof(Goal.REACH).shortest(Layout.of(view).holding(()))
        assert way
        return way.moves(view)[0]

    def answer(self) -> list[tuple[View, Move]]:
        """The shortest way from the start: each play, with the table as it stands before it."""
        state = self.start
        seen = view(state, _SOLVER)
        way = self._proof.shortest(Layout.of(seen))
        assert way
        plays = []
        for move in way.moves(seen):
            plays.append((view(state, _SOLVER), move))
            state = advance(state, move).state
        return plays

    def _under_way(self, steps: Sequence[Step]) -> Brief:
        seen = view(steps[-1].state, _SOLVER)
        known = Layout.of(seen)
        if _drew(steps):
            known = known.holding(())
        if self.puzzle.goal is Goal.REACH:
            asked = f"Reach your {self._payoff(_SOLVER)} this turn."
            missed = f"After that, no way leads to your {self._payoff(_SOLVER)}."
        else:
            theirs = listed([self._payoff(seat) for seat in seen.opponent_seats], "or")
            asked = f"End your turn leaving their face-up cards no way to their {theirs}."
            missed = f"After that, nothing keeps them from their {theirs}."
        way = self._proof.shortest(known)
        if way is None:
            return self._verdict(missed, solved=False)
        moves = way.moves(seen) or [Move(seen.hand[0], Side(0))]
        return Brief(self._title, self._point, asked, tuple(moves))

    def _after_block(self, steps: Sequence[Step]) -> Brief:
        last_own = next(step.state for step in reversed(steps) if step.state.to_move == _SOLVER)
        place = open_opponent(Layout.of(view(last_own, _SOLVER)))
        if place is None:
            said = "Their face-up cards have no way to their payoff card."
            return self._verdict(said, solved=True)
        said = f"Their face-up cards still reach their {self._payoff(place + 1)}."
        missed = self._verdict(said, solved=False)
        if place == 0 and not _pays_off(steps[-1]):
            # The verdict is told once the rival has shown the way.
            return Brief(self._title, self._point, "")
        return missed

    def _verdict(self, said: str, *, solved: bool) -> Brief:
        if self.solved is None:
            self.solved = solved
        result = "right" if solved else "missed"
        return Brief(f"{self._title}: {result}", self._point, said, solved=solved)

    def _payoff(self, seat: int) -> str:
        return f"payoff {named(self.start.players[seat].payoff[-1])}"


def _pays_off(step: Step) -> bool:
    return any(isinstance(event, Played) and event.source == Payoff() for event in step.events)


def _drew(steps: Sequence[Step]) -> bool:
    return any(isinstance(event, Drew) and event.refill for event in events_of(steps))
