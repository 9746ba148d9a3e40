"""Whole games between levels, and what the coach measures in them. The levels are compiled, so this needs numba."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.decoded.plan import Plan
from spite_tui.bots.decoded.survey import chance
from spite_tui.bots.levels import next_moves
from spite_tui.bots.search import WHOLE_TURN
from spite_tui.coach.analysis.decisions import decisions
from spite_tui.coach.analysis.turn import cost
from spite_tui.coach.review.rating import loss
from spite_tui.lab.fast import COMPILED
from spite_tui.play.history import advance
from spite_tui.rules.actions import Payoff
from spite_tui.rules.deal import deal
from spite_tui.rules.events import Played
from spite_tui.rules.presets import preset_rules
from spite_tui.rules.reducer import Step
from spite_tui.rules.view import View, view


def bot_game(code: str, levels: Sequence[str], preset: str) -> list[Step]:
    """The deal, then a step for each move."""
    steps = [Step(deal(code, preset_rules(preset, len(levels)), len(levels)), ())]
    while (state := steps[-1].state).outcome is None:
        for move in next_moves(levels[state.to_move], view(state, state.to_move), COMPILED):
            steps.append(advance(steps[-1].state, move))
    return steps


def turn_ends(steps: Sequence[Step]) -> Iterator[tuple[View, int, bool]]:
    """For each discard: its player's view, the next seat, and whether that played a payoff card."""
    paid = {
        before.state.turn
        for before, step in pairwise(steps)
        if isinstance(event := step.events[0], Played) and isinstance(event.source, Payoff)
    }
    for (before, _), (after, _) in pairwise(steps):
        if after.turn > before.turn and after.outcome is None:
            yield view(before, before.to_move), after.to_move, after.turn in paid


def losses(steps: Sequence[Step], seat: int) -> list[float]:
    """What the rating counts for each of the seat's decisions."""
    found = []
    for decision in decisions(steps):
        if decision.view.to_move == seat:
            start = Layout.of(decision.view)
            found_steps = COMPILED.by_network(start.context, start.position, WHOLE_TURN, None).plan
            best = Plan.of_steps(start, found_steps)
            found.append(loss(cost(best, Plan.of_events(start, decision.events))))
    return found


def chances_of(steps: Sequence[Step]) -> Iterator[tuple[int, float]]:
    """For each turn but the last: its player, and master's estimate of their chance of winning after it."""
    for decision in decisions(steps):
        after = steps[decision.end].state
        if after.turn > decision.view.turn and after.outcome is None:
            played = Plan.of_events(Layout.of(decision.view), decision.events)
            yield decision.seat, chance(played)
