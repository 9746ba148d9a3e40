"""One attempt at a puzzle, as an exercise for a table. Any way to the goal is accepted."""

from collections.abc import Sequence

from spite_tui.bots.position import Position, TurnContext
from spite_tui.bots.reading import read
from spite_tui.coach.puzzles.making import position_of
from spite_tui.coach.puzzles.proof import Proof, open_opponents
from spite_tui.coach.puzzles.puzzle import Goal, Puzzle
from spite_tui.play.history import advance
from spite_tui.play.seats import Seat, Setup
from spite_tui.play.updates import Brief
from spite_tui.rules.actions import Action, Move, Payoff, Side
from spite_tui.rules.cards import Card
from spite_tui.rules.events import Drew, Played, Resigned
from spite_tui.rules.reducer import Step, events_of
from spite_tui.rules.view import View, view
from spite_tui.words.cards import listed, named
from spite_tui.words.names import YOU

_SOLVER = 0
_POINTS = {
    Goal.REACH: "Use your hand and side stacks, and no card that you draw. For every stack in full, use {stacks}.",
    Goal.BLOCK: "Their side stacks count, and their hand does not. For every stack in full, use {stacks}.",
}


class Attempt:
    def __init__(self, puzzle: Puzzle, title: str) -> None:
        self.puzzle, self._title, self.start = puzzle, title, position_of(puzzle)
        rivals = [Seat.of_bot("rival")] * (len(self.start.players) - 1)
        self.setup = Setup((Seat(YOU), *rivals), self.start.rules)

        self._context = read(view(self.start, _SOLVER))[0]
        self._proof = Proof(puzzle.goal, self._context)
        # The first verdict, which taking a move back does not change.
        self.solved: bool | None = None
        self._last: tuple[Step, Brief] | None = None

    def brief(self, steps: Sequence[Step]) -> Brief:
        # A table asks several times for each move.
        if self._last is None or self._last[0] is not steps[-1]:
            self._last = steps[-1], self._brief(steps)
        return self._last[1]

    def objection(self, steps: Sequence[Step], action: Action) -> str | None:
        plays_from_hand = (
            isinstance(action, Move) and isinstance(action.source, Card) and not action.is_discard
        )
        return (
            "You drew that card. The puzzle is about the ones you could see."
            if plays_from_hand and _drew(steps)
            else None
        )

    def reply(self, view: View) -> Move:
        """After a block that failed, the rival shows the way that was left."""
        context, position = _known(view, hand=False)
        way = Proof(Goal.REACH, context).shortest(position)
        assert way
        return way.moves(view)[0]

    def answer(self) -> list[tuple[View, Move]]:
        """The shortest way from the start: each play, with the table as it stands before it."""
        state = self.start
        seen = view(state, _SOLVER)
        way = self._proof.shortest(read(seen)[1])
        assert way
        plays = []
        for move in way.moves(seen):
            plays.append((view(state, _SOLVER), move))
            state = advance(state, move).state
        return plays

    def _brief(self, steps: Sequence[Step]) -> Brief:
        state, happened = steps[-1]
        paid = next(
            (e.seat for e in happened if isinstance(e, Played) and isinstance(e.source, Payoff)),
            None,
        )
        if any(isinstance(event, Resigned) for event in happened):
            return self._verdict("You gave this one up.", solved=False)
        if paid == _SOLVER:
            return self._verdict(f"You reached your {self._payoff(_SOLVER)}.", solved=True)
        if state.to_move == _SOLVER:
            return self._under_way(view(state, _SOLVER), drew=_drew(steps))
        if self.puzzle.goal == Goal.REACH:
            return self._verdict(
                f"That discard ended your turn short of your {self._payoff(_SOLVER)}.", solved=False
            )
        last_own = next(step.state for step in reversed(steps) if step.state.to_move == _SOLVER)
        left_open = next(
            open_opponents(self._context, read(view(last_own, _SOLVER))[1].center), None
        )
        if left_open is None:
            return self._verdict(
                "Their face-up cards have no way to their payoff card.", solved=True
            )
        failed = self._verdict(
            f"Their face-up cards still reach their {self._payoff(left_open + 1)}.", solved=False
        )
        return (
            Brief(self._title, _POINTS[Goal.BLOCK], "")
            if left_open == 0 and paid is None
            else failed
        )

    def _under_way(self, seen: View, *, drew: bool) -> Brief:
        goal, (_, position) = self.puzzle.goal, _known(seen, hand=not drew)
        way = self._proof.shortest(position)
        if goal == Goal.REACH:
            asked = f"Reach your {self._payoff(_SOLVER)} this turn."
            if way is None:
                return self._verdict(
                    f"After that, no way leads to your {self._payoff(_SOLVER)}.", solved=False
                )
        else:
            theirs = listed([self._payoff(seat) for seat in range(1, len(seen.players))], "or")
            asked = f"End your turn leaving their face-up cards no way to their {theirs}."
            if way is None:
                return self._verdict(
                    f"After that, nothing keeps them from their {theirs}.", solved=False
                )
        return Brief(
            self._title,
            _POINTS[goal],
            asked,
            tuple(way.moves(seen)) or (Move(seen.hand[0], Side(0)),),
        )

    def _verdict(self, said: str, *, solved: bool) -> Brief:
        self.solved = solved if self.solved is None else self.solved
        return Brief(
            f"{self._title}: {'right' if solved else 'missed'}",
            _POINTS[self.puzzle.goal],
            said,
            solved=solved,
        )

    def _payoff(self, seat: int) -> str:
        return f"payoff {named(self.start.players[seat].payoff[-1])}"


def _drew(steps: Sequence[Step]) -> bool:
    return any(isinstance(event, Drew) and event.refill for event in events_of(steps))


def _known(seen: View, *, hand: bool) -> tuple[TurnContext, Position]:
    context, position = read(seen)
    return context, position if hand else position._replace(hand=0)
