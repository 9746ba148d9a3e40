"""Every plan of one decision, and what master makes of each."""

from collections.abc import Callable, Iterator, Sequence
from threading import Event
from typing import NamedTuple

from spite_tui.bots.decoded.layout import Layout
from spite_tui.bots.decoded.plan import Plan, Stop
from spite_tui.bots.judgement import leaf_values, prospects
from spite_tui.bots.network import RACER, load
from spite_tui.bots.search import DISCARD, WHOLE_TURN, Bounds, Node, plan_to, search
from spite_tui.bots.verdict import best_leaf

_GLANCE = Bounds(positions=8, plays=99, digging=40)


class Outline(NamedTuple):
    """What is known of a plan before it is decoded, which takes a while."""

    stop: Stop
    plays: int
    discarded: int | None  # the rank


class Survey:
    """The plans from a layout. At a `glance`, only the short ones and a way to the payoff card."""

    def __init__(self, start: Layout, cancel: Event | None = None, *, glance: bool = False) -> None:
        self.start = start
        bounds = _GLANCE if glance else WHOLE_TURN
        self._tree = search(start.context, start.position, bounds, cancel)
        leaves = self._tree.leaves
        self._values = leaf_values(load(), start.context, leaves, cancel)
        chosen = best_leaf(start.context, leaves, self._values)
        self.best = self._plan_to(leaves[chosen])
        self.best_value = self._values[chosen]

    def in_order(self, wanted: Callable[[Outline], bool]) -> Iterator[Plan]:
        """The wanted plans, shortest first."""
        return (self._plan_to(leaf) for leaf in self._tree.leaves if wanted(_outline(leaf)))

    def ranked(self, wanted: Callable[[Outline], bool] = bool) -> Iterator[Plan]:
        """The wanted plans, best first."""
        leaves = self._tree.leaves
        for at in sorted(range(len(leaves)), key=lambda at: -self._values[at]):
            if wanted(_outline(leaves[at])):
                yield self._plan_to(leaves[at])

    def _plan_to(self, leaf: Node) -> Plan:
        return Plan.of_steps(self.start, plan_to(self._tree, leaf))


def values(plans: Sequence[Plan]) -> list[float]:
    """What each plan of one decision is worth to master, in payoff cards."""
    return leaf_values(load(), plans[0].start.context, [plan.leaf for plan in plans])


def chance(plan: Plan) -> float:
    """The mover's chance of winning after the plan, if every seat plays like master."""
    return prospects(load(), RACER, plan.start.context, [plan.leaf])[0].chance


def _outline(leaf: Node) -> Outline:
    return Outline(Stop(leaf.kind), leaf.plays, leaf.source if leaf.kind == DISCARD else None)
