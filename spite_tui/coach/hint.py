"""A hint: master's plan, and what sets it apart from the most tempting other one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import wrap
from threading import Event
from typing import NamedTuple

from rich.cells import cell_len

from spite_tui.bots.search import DISCARD, PAYOFF, REFILL
from spite_tui.coach.analysis.plans import Plan
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.explain.phrases import describe, first_step
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.play.seats import Setup
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View

# The message of the smallest table.
_COLUMNS, _LINES = 78, 2


class Advice(NamedTuple):
    moves: list[Move]
    text: str


def hint(view: View, setup: Setup, cancel: Event | None = None) -> Advice:
    """For the player to move, whose view this must be. Raises Cancelled soon after `cancel` is set."""
    analysis = TurnAnalysis(view, cancel)
    best, rival = analysis.best, tempting(analysis)
    why = (
        Comparison(analysis, setup, rival, played=False).sentences()
        if rival
        else ["There is no other move."]
    )
    return Advice(best.moves(view), fitted("Hint: ", view, best, why))


def fitted(label: str, view: View, plan: Plan, why: Sequence[str]) -> str:
    """As much of the plan and its reasons as the smallest table's message holds after `label`."""
    fullest_first = [
        *(" ".join([describe(view, plan), *why[:told]]) for told in range(len(why), 0, -1)),
        *(f"{describe(view, plan, most)} {why[0]}" for most in (6, 4, 2, 1)),
        f"{first_step(view, plan)} {why[0]}",
        why[0],
    ]
    return next((text for text in fullest_first if _fits(label + text)), describe(view, plan, 6))


def tempting(analysis: TurnAnalysis) -> Plan | None:
    """The plan that a player is likeliest to prefer to the best one."""
    best = analysis.best
    return next((plan for plan in _temptations(analysis) if _outcome(plan) != _outcome(best)), None)


def _temptations(analysis: TurnAnalysis) -> Iterator[Plan]:
    best, ranked = analysis.best, analysis.ranked
    played = len(best.plays)
    if best.pays_off:
        if analysis.masters.kings == best.kings and len(analysis.masters.plays) <= played + 3:
            yield analysis.masters
        yield from ranked(lambda leaf: leaf.kind == PAYOFF and leaf.plays < played)
    else:
        yield from ranked(lambda leaf: leaf.kind == PAYOFF)
    if best.discard:
        yield from ranked(lambda leaf: leaf.kind == REFILL)
        # Any card that fits tempts, except a King that leads nowhere.
        longer = ranked(lambda leaf: leaf.plays > played)
        yield from (
            plan for plan in longer if plan.kings <= best.kings and _cards(best) <= _cards(plan)
        )
        yield from ranked(lambda leaf: leaf.plays == 0 < played)
        card = best.discard.rank
        yield from (
            plan
            for plan in ranked(lambda leaf: leaf.source != card)
            if plan.position == best.position
        )
    yield from ranked(lambda leaf: leaf.kind == DISCARD)
    yield from ranked()


def _cards(plan: Plan) -> Counter[tuple[int, int]]:
    return Counter((play.source, play.rank) for play in plan.plays)


def _outcome(plan: Plan) -> object:
    return plan.leaf[:2]


def _fits(text: str) -> bool:
    cells = "".join(
        character if character == " " else "x" * cell_len(character) for character in text
    )
    return len(wrap(cells, _COLUMNS)) <= _LINES
