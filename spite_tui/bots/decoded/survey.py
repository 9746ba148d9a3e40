"""Every plan of one decision, and what master makes of each."""

from collections.abc import Callable, Iterator, Sequence
from threading import Event
from typing import NamedTuple

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.decoded.plan import Plan, Stop
from spite_tui.bots.master.judgement import (
    FULL_FOCUS,
    Focus,
    chosen_leaf,
    prospects,
    suspicion,
    value,
    weigh,
)
from spite_tui.bots.master.network import load
from spite_tui.bots.packed.moves import DISCARD, Node
from spite_tui.bots.search import plan_to

_GLANCE = Focus(FULL_FOCUS.bounds._replace(positions=8, digging=40), positions=2, margin=0.3)
# Master may act on a guess, but a player is not to be blamed on one.
_SURE_OF_HOARDER = 0.95


class Outline(NamedTuple):
    """What is known of a plan before it is decoded, which takes a while."""

    stop: Stop
    plays: int
    discarded: int | None  # the rank


class Survey:
    """The plans from a layout. At a `glance`, only the short ones and a way to the payoff card."""

    def __init__(self, start: Layout, cancel: Event | None = None, *, glance: bool = False) -> None:
        self.start = start
        focus = _GLANCE if glance else FULL_FOCUS
        hoarder = shows_hoarder(start)
        weighed = weigh(load(), start.context, start.position, hoarder, focus, cancel)
        self._tree = weighed.tree
        self._values = weighed.values
        self.best = self._plan_to(chosen_leaf(start.context, weighed))
        self.best_value = weighed.values[weighed.best]

    def in_order(self, wanted: Callable[[Outline], bool]) -> Iterator[Plan]:
        """The wanted plans, shortest first."""
        leaves = sorted(self._tree.leaves, key=lambda leaf: leaf.plays)
        return (self._plan_to(leaf) for leaf in leaves if wanted(_outline(leaf)))

    def ranked(self, wanted: Callable[[Outline], bool] = bool) -> Iterator[Plan]:
        """The wanted plans, best first."""
        leaves = self._tree.leaves
        for at in sorted(range(len(leaves)), key=lambda at: -self._values[at]):
            if wanted(_outline(leaves[at])):
                yield self._plan_to(leaves[at])

    def _plan_to(self, leaf: Node) -> Plan:
        return Plan.of_steps(self.start, plan_to(self._tree, leaf))


def shows_hoarder(layout: Layout) -> bool:
    """Whether the cards leave no real doubt that the next player hoards."""
    return suspicion(load(), layout.context) > _SURE_OF_HOARDER


def values(plans: Sequence[Plan]) -> list[float]:
    """What each plan of one decision is worth to master, in payoff cards."""
    context = plans[0].start.context
    leaves = [plan.leaf for plan in plans]
    hoarder = shows_hoarder(plans[0].start)
    return list(map(value, prospects(load(), context, leaves, hoarder, None)))


def chance(plan: Plan) -> float:
    """The mover's chance of winning after the plan, if every seat plays like master."""
    return prospects(load(), plan.start.context, [plan.leaf], hoarder=False, cancel=None)[0].chance


def _outline(leaf: Node) -> Outline:
    return Outline(Stop(leaf.kind), leaf.plays, leaf.source if leaf.kind == DISCARD else None)
