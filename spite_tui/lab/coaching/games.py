"""Whole games between levels, and what the coach measures in them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.decoded.plan import Plan
from spite_tui.bots.levels import next_moves
from spite_tui.coach.analysis.decisions import Decision, decisions
from spite_tui.coach.analysis.turn import cost
from spite_tui.lab.arena.contestants import Chooser
from spite_tui.lab.fast import COMPILED
from spite_tui.play.game import advance
from spite_tui.rules.actions import Payoff
from spite_tui.rules.deal import deal
from spite_tui.rules.events import Played
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.presets import preset_rules
from spite_tui.rules.reducer import Step
from spite_tui.rules.view import View, view


class TurnEnd(NamedTuple):
    """A discard, and what came of it."""

    view: View  # of its player, just before it
    next_seat: int
    next_paid: bool  # that seat played a payoff card in its turn


def level(name: str) -> Chooser:
    return partial(next_moves, name, planners=COMPILED)


def game_between(code: str, choosers: Sequence[Chooser], rules: Rules) -> list[Step]:
    """The deal, then a step for each move."""
    steps = [Step(deal(code, rules, len(choosers)), ())]
    while (state := steps[-1].state).outcome is None:
        for move in choosers[state.to_move](view(state, state.to_move)):
            steps.append(advance(steps[-1].state, move))
    return steps


def bot_game(code: str, levels: Sequence[str], preset: str) -> list[Step]:
    return game_between(code, list(map(level, levels)), preset_rules(preset, len(levels)))


def share_of(steps: Sequence[Step], seat: int) -> float:
    """The seat's share of a finished game for two."""
    outcome = steps[-1].state.outcome
    assert outcome
    return outcome.share(seat)


def turn_ends(steps: Sequence[Step]) -> Iterator[TurnEnd]:
    states = [step.state for step in steps]
    turns_paid = {
        before.turn
        for before, step in zip(states, steps[1:], strict=False)
        if isinstance(step.events[0], Played) and step.events[0].source == Payoff()
    }
    for before, after in pairwise(states):
        if after.turn > before.turn and after.outcome is None:
            yield TurnEnd(view(before, before.to_move), after.to_move, after.turn in turns_paid)


def costs(steps: Sequence[Step], seat: int) -> list[float]:
    """What each of the seat's decisions cost, in payoff cards."""
    return [cost_of(decision) for decision in decisions(steps) if decision.seat == seat]


def cost_of(decision: Decision) -> float:
    best = best_plan(decision.view)
    return cost(best, Plan.of_events(best.start, decision.events))


def best_plan(seen: View) -> Plan:
    """Master's, by the compiled search, which is many times faster than the coach's own."""
    start = Layout.of(seen)
    return Plan.of_steps(start, COMPILED.by_network(start.context, start.position, None).plan)
