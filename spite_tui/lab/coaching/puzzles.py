"""Finds the shipped puzzles in bot games: `python -m spite_tui.lab.coaching.puzzles`."""

from collections.abc import Sequence
from itertools import chain, cycle, permutations, product

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.roster import LEVELS
from spite_tui.coach.puzzles.book import SHIPPED
from spite_tui.coach.puzzles.making import Graded, make
from spite_tui.coach.puzzles.proof import open_opponent
from spite_tui.coach.puzzles.puzzle import GRADES, Goal
from spite_tui.lab.coaching.games import bot_game
from spite_tui.rules.presets import DEFAULT_PRESET
from spite_tui.rules.reducer import Step
from spite_tui.rules.view import View, view

_OF_EACH_GOAL_AND_GRADE = 40
_MOST_GAMES = 3000
_FEWEST_PLAYS = 2
# So that a position can be taken in at a glance.
_DEEPEST_SIDE_STACK = 6
# Playing at random must miss at least one time in four, or there is nothing to find.
_MOST_LUCK = 0.75


def find() -> list[Graded]:
    """Easiest first. A game gives at most one of each goal, so that no two are much alike."""
    shelves: dict[tuple[Goal, str], list[Graded]] = {shelf: [] for shelf in product(Goal, GRADES)}
    for number, levels in zip(range(_MOST_GAMES), cycle(permutations(LEVELS, 2))):
        short = [shelf for shelf, found in shelves.items() if len(found) < _OF_EACH_GOAL_AND_GRADE]
        if not short:
            break
        steps = bot_game(f"puzzles {number}", levels, DEFAULT_PRESET)
        for goal in Goal:
            grades = [grade for wanted, grade in short if wanted is goal]
            if grades and (graded := _hardest(steps, goal, grades)):
                shelves[goal, graded.puzzle.grade].append(graded)
    for (goal, grade), found in shelves.items():
        print(f"Found {len(found)} {grade} {goal}")
    return sorted(chain(*shelves.values()), key=lambda graded: graded.difficulty)


def _hardest(steps: Sequence[Step], goal: Goal, grades: Sequence[str]) -> Graded | None:
    """The game's hardest puzzle of those grades, since the hard ones are the rarest."""
    found = (_puzzle(goal, view(step.state, step.state.to_move)) for step in steps[:-1])
    wanted = [graded for graded in found if graded and graded.puzzle.grade in grades]
    return max(reversed(wanted), key=lambda graded: graded.difficulty, default=None)


def _puzzle(goal: Goal, seen: View) -> Graded | None:
    if any(len(stack) > _DEEPEST_SIDE_STACK for player in seen.players for stack in player.sides):
        return None
    if goal is Goal.BLOCK and open_opponent(Layout.of(seen)) is None:
        return None
    graded = make(goal, seen)
    if graded and graded.plays >= _FEWEST_PLAYS and graded.chance_by_luck <= _MOST_LUCK:
        return graded
    return None


if __name__ == "__main__":
    SHIPPED.write_text("".join(f"{graded.puzzle.text}\n" for graded in find()), encoding="utf-8")
