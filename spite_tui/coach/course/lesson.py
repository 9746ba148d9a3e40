"""The first lesson: an exercise on a stacked deck, played through the real rules."""

from collections.abc import Sequence
from typing import NamedTuple

from spite_tui.play.client import Brief
from spite_tui.play.seats import Seat, Setup
from spite_tui.rules.actions import Action, Center, Move, Side
from spite_tui.rules.cards import needed, top
from spite_tui.rules.legality import legal_moves
from spite_tui.rules.notation import parse_action
from spite_tui.rules.position_text import parse_position
from spite_tui.rules.reducer import Step
from spite_tui.rules.view import View, view
from spite_tui.words.commands import SIDE_COMMANDS
from spite_tui.words.names import YOU

_LEARNER = 0
_START = """
    center: - 8 8
    payoff: 2h 4c 8d
    hand: As 7h Jc Qs Kd
    their payoff: 7c 9d 5c
    their hand: 3c 3d 9s Jh Qh
    stock: Th 6s Ad Qc 5d 2c 4d 9h
"""
_REPLIES = tuple(map(parse_action, ("Qh side1", "9s center3", "Jh side1")))


class Task(NamedTuple):
    card: str
    # The rank that a center stack needs or, for a discard, the card to cover, if any.
    onto: int | str | None
    point: str
    how: str  # `{side}` is the key of the side stack concerned

    def moves(self, seen: View) -> list[Move]:
        """Every move that does what is asked."""
        return [
            move
            for move in legal_moves(seen)
            if str(seen.card_at(move.source)) == self.card and _onto(seen, move) == self.onto
        ]


def _onto(seen: View, move: Move) -> int | str | None:
    if isinstance(move.target, Center):
        return needed(seen.center[move.target.index])
    covered = top(seen.mover.sides[move.target.index])
    return str(covered) if covered else None


TASKS = (
    Task(
        "As",
        1,
        "You win by playing your whole payoff pile to the center. Center stacks start with an Ace "
        "and go up by one.",
        "Start a stack: press {ace}, or click your Ace and then the empty center stack.",
    ),
    Task(
        "2h",
        2,
        "That stack needs a 2, and so your payoff card fits. Suits never matter. Each payoff card "
        "that you play brings the win nearer.",
        "Play your payoff 2: press {payoff}, or drag it to the stack.",
    ),
    Task(
        "Kd",
        3,
        "Your next payoff card is a 4, but you have no 3. Kings are wild: one stands for whatever "
        "a stack needs.",
        "Play the King as a 3: press {king} and then {three}, or click it and then that stack.",
    ),
    Task(
        "4c",
        4,
        "Kings are best kept for just this: opening the way to your payoff card.",
        "Play your payoff 4: press {payoff}, or double-click it.",
    ),
    Task(
        "Jc",
        None,
        "Nothing else fits. A turn ends when you discard a hand card onto one of your four side "
        "stacks.",
        "Discard the Jack: press {discard}, {jack} and {side}, or click it and then a side stack.",
    ),
    Task(
        "Th",
        "Jc",
        "You drew back up to five. Only the top of a side stack can be played, so stack them "
        "downward: a 10 on a Jack comes off in order.",
        "Discard the 10 on the Jack: press {discard}, {ten} and {side}, or drag it there.",
    ),
    Task(
        "Th",
        10,
        "The Coach played a 9. You may play as many cards as you like in a turn. A bar lies under "
        "each card that fits.",
        "Play the 10 from your side stack: press {side}, or double-click it.",
    ),
    Task(
        "Jc",
        11,
        "That freed the Jack. Now look at the stock: if anyone has to draw more cards than it "
        "holds, the game ends in a draw.",
        "Play the Jack: press {side}. Or move to it with the arrows and press Enter twice.",
    ),
    Task(
        "Qs",
        12,
        "A Queen finishes a stack, and its twelve cards are shuffled into the stock. That keeps "
        "it from running out.",
        "Finish the stack with your Queen: press {queen}, or double-click it.",
    ),
    Task(
        "Ad",
        1,
        "The stock is full again, and the stack's place is free for an Ace.",
        "Play the Ace.",
    ),
    Task(
        "5d",
        5,
        "Your last payoff card is an 8, and you hold the 5, 6 and 7 that lead to it.",
        "Play the 5.",
    ),
    Task(
        "6s",
        6,
        "Mind the Coach's payoff 7! If you stopped after the 6, you would hand it over. That is "
        "the spite.",
        "You can go past it, so play the 6.",
    ),
    Task(
        "7h",
        7,
        "When your last hand card goes to the center, you draw five new ones and your turn goes "
        "on.",
        "Empty your hand: play the 7.",
    ),
    Task("8d", 8, "Five new cards, and the way is open.", "Play your last payoff card to win."),
)
_DONE = Brief(
    "Lesson complete",
    "",
    "You won, and you know the standard game. A real payoff pile has 20 cards. "
    "At any time {hint} asks the coach, {undo} takes a move back and {help} shows the rules.",
    solved=True,
)


class Lesson:
    setup = Setup((Seat(YOU), Seat.of_bot("coach")))
    start = parse_position(_START)

    def brief(self, steps: Sequence[Step]) -> Brief:
        state = steps[-1].state
        done = _tasks_done(steps)
        if state.outcome:
            return _DONE
        if state.to_move != _LEARNER:
            return Brief(f"Lesson: step {done} of {len(TASKS)}", TASKS[done - 1].point, "")
        task = TASKS[done]
        move = task.moves(view(state, _LEARNER))[0]
        how = task.how
        for place in (move.source, move.target):
            if isinstance(place, Side):
                how = how.replace("{side}", f"{{{SIDE_COMMANDS[place.index]}}}")
        return Brief(f"Lesson: step {done + 1} of {len(TASKS)}", task.point, how, (move,))

    def objection(self, steps: Sequence[Step], action: Action) -> str | None:
        task = TASKS[_tasks_done(steps)]
        if action in task.moves(view(steps[-1].state, _LEARNER)):
            return None
        return "That is legal, but follow the lesson for now."

    def reply(self, view: View) -> Move:
        return next(
            move for move in _REPLIES if isinstance(move, Move) and move.source in view.hand
        )


def _tasks_done(steps: Sequence[Step]) -> int:
    return sum(step.state.to_move == _LEARNER for step in steps[:-1])
