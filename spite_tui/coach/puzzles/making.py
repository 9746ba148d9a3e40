"""From a position in a game to a graded puzzle, and from a puzzle back to a position to play."""

from dataclasses import replace
from itertools import islice
from math import log2
from typing import NamedTuple

from spite_tui.bots.position import SIGHT
from spite_tui.bots.reading import read
from spite_tui.coach.analysis.plans import Plan
from spite_tui.coach.analysis.reach import reachable, reaches_payoff
from spite_tui.coach.puzzles.proof import Proof, open_opponents
from spite_tui.coach.puzzles.puzzle import GRADES, Goal, Puzzle
from spite_tui.rules.cards import HAND_SIZE, PACK, RANK_LETTERS, Pile
from spite_tui.rules.deal import shuffled
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.position_text import parse_position
from spite_tui.rules.state import State
from spite_tui.rules.view import View

# A position with more ways to play is not set, so that checking a move never keeps the player waiting.
_MOST_POSITIONS = 3000
# The difficulty at which each grade but the last ends.
_GRADE_ENDS = (7, 12)
_LEAST_LUCK = 1 / 32
# A block takes working out their cards as well.
_FOR_A_BLOCK = 2
_PAYOFF_SIZE = 10
_WHOSE = ("", "their ", "third ", "fourth ")


class Made(NamedTuple):
    puzzle: Puzzle
    plays: int  # in the shortest answer, before the payoff card or the discard
    chance_by_luck: float
    difficulty: float


def make(goal: Goal, view: View) -> Made | None:
    """The puzzle of that goal for the player to move, if a full search proves one."""
    context, start = read(view)
    positions = list(islice(reachable(context, [start]), _MOST_POSITIONS))
    too_deep = any(len(stack) > SIGHT for player in view.players for stack in player.sides)
    if too_deep or len(positions) == _MOST_POSITIONS or start.stock < 2 * HAND_SIZE:
        return None
    # Either would bring in a hidden card: the next payoff card, or a drawn Ace that must be played.
    pays = any(map(Proof(Goal.REACH, context).is_met, positions))
    if goal == Goal.BLOCK and (
        pays or (context.forced_aces and not all(position.hand for position in positions))
    ):
        return None
    proof = Proof(goal, context)
    if (answer := proof.shortest(start)) is None:
        return None
    plays, by_luck = len(answer.plays) - answer.pays_off, proof.chance_by_luck(start)
    difficulty = plays - 2 * log2(max(by_luck, _LEAST_LUCK)) + _FOR_A_BLOCK * (goal == Goal.BLOCK)
    grade = GRADES[sum(difficulty >= end for end in _GRADE_ENDS)]
    puzzle = Puzzle(goal, grade, _face_up(view), view.rules.king_starts, view.rules.forced_aces)
    return Made(puzzle, plays, by_luck, difficulty)


def from_mistake(view: View, played: Plan, best: Plan) -> Puzzle | None:
    """A puzzle whose goal the best plan meets and the played one missed, if there is one."""
    context, _ = read(view)
    made = None
    if played.discard and reaches_payoff(context, best):
        made = make(Goal.REACH, view)
    elif played.discard and best.discard:
        was_open, stays_open = (
            bool(list(open_opponents(context, plan.position.center))) for plan in (played, best)
        )
        made = make(Goal.BLOCK, view) if was_open and not stays_open else None
    return made.puzzle if made else None


def position_of(puzzle: Puzzle) -> State:
    """The solver sits first. The hidden cards are there only to make a table, and no answer depends on them."""
    rules = Rules(_PAYOFF_SIZE, king_starts=puzzle.king_starts, forced_aces=puzzle.forced_aces)
    state, spare = parse_position(puzzle.position, rules), shuffled(PACK, puzzle.position, 0)
    players = (
        replace(
            player,
            payoff=spare[: _PAYOFF_SIZE - 1] + player.payoff,
            hand=player.hand or spare[: HAND_SIZE - 1],
        )
        for player in state.players
    )
    return replace(state, players=tuple(players), stock=spare[_PAYOFF_SIZE:])


def _face_up(view: View) -> str:
    def cards(pile: Pile) -> str:
        return " ".join(map(str, reversed(pile)))

    lines = [
        f"center: {' '.join(f'-{RANK_LETTERS}'[len(stack)] for stack in view.center)}",
        f"hand: {cards(view.hand)}",
    ]
    for whose, player in zip(_WHOSE, [view.mover, *view.opponents], strict=False):
        lines += [
            f"{whose}payoff: {player.payoff_top}",
            f"{whose}sides: {'|'.join(map(cards, player.sides))}",
        ]
    return "; ".join(lines)
