"""Finds the shipped puzzles in bot games: `python -m spite_tui.lab.find_puzzles`. It needs numba."""

from itertools import cycle, permutations

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.levels import LEVELS
from spite_tui.coach.puzzles.book import SHIPPED
from spite_tui.coach.puzzles.making import Graded, make
from spite_tui.coach.puzzles.proof import open_opponent
from spite_tui.coach.puzzles.puzzle import GRADES, Goal
from spite_tui.lab.bot_games import bot_game
from spite_tui.rules.presets import DEFAULT_PRESET
from spite_tui.rules.view import View, view

_OF_EACH_GOAL_AND_GRADE = 40
_MOST_GAMES = 3000
_FEWEST_PLAYS = 2
# So that a position can be taken in at a glance.
_DEEPEST_SIDE_STACK = 6
# Playing at random must miss at least this often, or there is nothing to find.
_LEAST_TRAP = 0.25


def _puzzle(goal: Goal, seen: View) -> Graded | None:
    if any(len(stack) > _DEEPEST_SIDE_STACK for player in seen.players for stack in player.sides):
        return None
    if goal == Goal.BLOCK and open_opponent(Layout.of(seen)) is None:
        return None
    made = make(goal, seen)
    return (
        made
        if made and made.plays >= _FEWEST_PLAYS and made.chance_by_luck <= 1 - _LEAST_TRAP
        else None
    )


def find() -> list[Graded]:
    """From the easiest to the hardest. A game gives at most one of each goal, so that no two are much alike."""
    shelves: dict[tuple[Goal, str], list[Graded]] = {
        (goal, grade): [] for goal in Goal for grade in GRADES
    }
    for number, levels in zip(range(_MOST_GAMES), cycle(permutations(LEVELS, 2))):
        short = [shelf for shelf, found in shelves.items() if len(found) < _OF_EACH_GOAL_AND_GRADE]
        if not short:
            break
        steps = bot_game(f"puzzles {number}", levels, DEFAULT_PRESET)
        for goal in {goal for goal, _ in short}:
            found = filter(
                None, (_puzzle(goal, view(state, state.to_move)) for state, _ in steps[:-1])
            )
            # The hardest that is still wanted, since those are the rarest.
            wanted = [made for made in found if (goal, made.puzzle.grade) in short]
            for made in sorted(wanted, key=lambda made: made.difficulty)[-1:]:
                shelves[goal, made.puzzle.grade].append(made)
    print(
        "Found",
        ", ".join(f"{len(found)} {grade} {goal}" for (goal, grade), found in shelves.items()),
    )
    return sorted(
        (made for found in shelves.values() for made in found), key=lambda made: made.difficulty
    )


if __name__ == "__main__":
    SHIPPED.write_text("".join(f"{made.puzzle.text}\n" for made in find()), encoding="utf-8")
