"""A hint: master's plan, and what sets it apart from the most tempting other one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import wrap
from threading import Event
from typing import NamedTuple

from rich.cells import cell_len

from spite_tui.bots.decoded.plan import Plan, Stop
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.explain.phrases import describe, first_step
from spite_tui.coach.explain.reasons import Comparison
from spite_tui.play.seats import Setup
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View

# The message of an 80-column table.
_COLUMNS = 78
_LINES = 2


class Advice(NamedTuple):
    moves: list[Move]
    text: str


def hint(view: View, setup: Setup, cancel: Event | None = None) -> Advice:
    """For the player to move, whose view this must be. Raises Cancelled soon after `cancel`."""
    analysis = TurnAnalysis(view, cancel)
    why = ["There is no other move."]
    if rival := tempting(analysis):
        why = Comparison(analysis, setup, rival, played=False).sentences()
    return Advice(analysis.best.moves(view), fitted("Hint: ", view, analysis.best, why))


def fitted(label: str, view: View, plan: Plan, why: Sequence[str]) -> str:
    """As much of the plan and its reasons as the table's message holds after `label`."""
    for text in _wordings(view, plan, why):
        if _fits(label + text):
            return text
    return describe(view, plan, most=6)


def _wordings(view: View, plan: Plan, why: Sequence[str]) -> Iterator[str]:
    """The fullest first."""
    for told in range(len(why), 0, -1):
        yield " ".join([describe(view, plan), *why[:told]])
    for most in (6, 4, 2, 1):
        yield f"{describe(view, plan, most)} {why[0]}"
    yield f"{first_step(view, plan)} {why[0]}"
    yield why[0]


def _fits(text: str) -> bool:
    as_wide = " ".join("x" * cell_len(word) for word in text.split(" "))
    return len(wrap(as_wide, _COLUMNS)) <= _LINES


def tempting(analysis: TurnAnalysis) -> Plan | None:
    """The plan that a player is likeliest to prefer to the best one."""
    return next(
        (plan for plan in _temptations(analysis) if not plan.ends_like(analysis.best)), None
    )


def _temptations(analysis: TurnAnalysis) -> Iterator[Plan]:
    best = analysis.best
    masters = analysis.masters
    ranked = analysis.survey.ranked
    played = len(best.plays)
    if best.pays_off:
        if masters.wilds == best.wilds and len(masters.plays) <= played + 3:
            yield masters
        yield from ranked(lambda plan: plan.stop is Stop.PAYOFF and plan.plays < played)
    else:
        yield from ranked(lambda plan: plan.stop is Stop.PAYOFF)
    if discard := best.discard:
        yield from ranked(lambda plan: plan.stop is Stop.REFILL)
        # Any card that fits tempts, except a wild one that leads nowhere.
        for longer in ranked(lambda plan: plan.plays > played):
            if longer.wilds <= best.wilds and _cards(best) <= _cards(longer):
                yield longer
        if played:
            yield from ranked(lambda plan: plan.plays == 0)
        for other in ranked(lambda plan: plan.discarded != discard.rank):
            if other.layout == best.layout:
                yield other
    yield from ranked(lambda plan: plan.stop is Stop.DISCARD)
    yield from ranked()


def _cards(plan: Plan) -> Counter[object]:
    """The cards that it plays, wherever they go."""
    return Counter((play.origin, play.side, play.rank) for play in plan.plays)
