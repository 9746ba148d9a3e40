"""From a position in a game to a graded puzzle, and from a puzzle back to a position to play."""

from bisect import bisect
from itertools import islice
from math import log2
from typing import NamedTuple

from msgspec.structs import replace

from spite_tui.bots.decoded.layout import SIGHT, Layout, reachable
from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.analysis.reach import MOST_LAYOUTS, reaches_payoff
from spite_tui.coach.puzzles.proof import Proof, open_opponent
from spite_tui.coach.puzzles.puzzle import GRADES, Goal, Puzzle
from spite_tui.rules.cards import HAND_SIZE, JOKER, PACK, RANK_LETTERS, Pile
from spite_tui.rules.deal import shuffled
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.position_text import parse_position
from spite_tui.rules.state import State
from spite_tui.rules.view import View

# The difficulty at which each grade but the last ends.
_GRADE_ENDS = (7, 12)
_LEAST_LUCK = 1 / 32
# A block takes working out their cards as well.
_FOR_A_BLOCK = 2
_PAYOFF_SIZE = 10
_WHOSE = ("", "their ", "third ", "fourth ")


class Graded(NamedTuple):
    """A puzzle, with the figures that its grade comes from."""

    puzzle: Puzzle
    plays: int  # in the shortest answer, before the payoff card or the discard
    chance_by_luck: float
    difficulty: float


def make(goal: Goal, view: View) -> Graded | None:
    """The puzzle of that goal for the player to move, if a full search proves one."""
    start = Layout.of(view)
    if not _can_be_set(goal, view, start):
        return None
    proof = Proof(goal)
    answer = proof.shortest(start)
    if answer is None:
        return None
    plays = len(answer.spent)
    by_luck = proof.chance_by_luck(start)
    difficulty = plays - 2 * log2(max(by_luck, _LEAST_LUCK))
    if goal is Goal.BLOCK:
        difficulty += _FOR_A_BLOCK
    puzzle = Puzzle(
        goal=goal,
        grade=GRADES[bisect(_GRADE_ENDS, difficulty)],
        position=_face_up(view),
        king_starts=view.rules.king_starts,
        forced_aces=view.rules.forced_aces,
        forced_twos=view.rules.forced_twos,
        top_rank=view.rules.top_rank,
    )
    return Graded(puzzle, plays, by_luck, difficulty)


def _can_be_set(goal: Goal, view: View, start: Layout) -> bool:
    """Whether a quick search is complete, and no hidden card can bear on the answer."""
    deepest = max(len(stack) for player in view.players for stack in player.sides)
    if deepest > SIGHT or start.stock < 2 * HAND_SIZE:
        return False
    layouts = list(islice(reachable(start), MOST_LAYOUTS))
    if len(layouts) == MOST_LAYOUTS:
        return False
    if goal is Goal.REACH:
        return True
    turns_up_payoff_card = any(layout.can_pay for layout in layouts)
    may_draw_forced_card = view.rules.forced_ranks and not all(layout.hand for layout in layouts)
    return not (turns_up_payoff_card or may_draw_forced_card)


def from_mistake(view: View, played: Plan, best: Plan) -> Puzzle | None:
    """A puzzle whose goal the best plan meets and the played one missed, if there is one."""
    if not played.discard:
        return None
    if reaches_payoff(best):
        goal = Goal.REACH
    elif best.discard and _blocks(best) and not _blocks(played):
        goal = Goal.BLOCK
    else:
        return None
    graded = make(goal, view)
    return graded.puzzle if graded else None


def _blocks(plan: Plan) -> bool:
    return open_opponent(plan.layout) is None


def position_of(puzzle: Puzzle) -> State:
    """The solver sits first. The hidden cards only make up a table: no answer depends on them."""
    rules = Rules(
        payoff_size=_PAYOFF_SIZE,
        king_starts=puzzle.king_starts,
        forced_aces=puzzle.forced_aces,
        forced_twos=puzzle.forced_twos,
        top_rank=puzzle.top_rank,
        jokers=str(JOKER) in puzzle.position,
    )
    state = parse_position(puzzle.position, rules)
    spare = shuffled(PACK, puzzle.position, 0)
    players = tuple(
        replace(
            player,
            payoff=spare[: _PAYOFF_SIZE - 1] + player.payoff,
            hand=player.hand or spare[: HAND_SIZE - 1],
        )
        for player in state.players
    )
    return replace(state, players=players, stock=spare[_PAYOFF_SIZE:])


def _face_up(view: View) -> str:
    """The mover's view as the text of a position."""
    tops = " ".join(f"-{RANK_LETTERS}"[len(stack)] for stack in view.center)
    lines = [f"center: {tops}", f"hand: {_top_first(view.hand)}"]
    for whose, player in zip(_WHOSE, [view.mover, *view.opponents], strict=False):
        sides = "|".join(map(_top_first, player.sides))
        lines.append(f"{whose}payoff: {player.payoff_top}")
        lines.append(f"{whose}sides: {sides}")
    return "; ".join(lines)


def _top_first(pile: Pile) -> str:
    return " ".join(map(str, reversed(pile)))
