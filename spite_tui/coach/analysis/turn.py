"""What master makes of every plan of one decision."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from threading import Event

from spite_tui.bots.judgement import leaf_values, prospects
from spite_tui.bots.network import RACER, load
from spite_tui.bots.position import TurnContext
from spite_tui.bots.reading import read
from spite_tui.bots.search import PAYOFF, WHOLE_TURN, Bounds, Node, plan_to, search
from spite_tui.bots.verdict import best_leaf, final_share
from spite_tui.coach.analysis.plans import Plan
from spite_tui.coach.analysis.reach import reachable
from spite_tui.rules import events
from spite_tui.rules.view import View

_SEQUELS = 60


def sequels(context: TurnContext, plan: Plan) -> list[Node]:
    """The plan's leaf and, if it plays the payoff card, where the known cards could still take it afterwards."""
    leaf = plan.leaf
    if not plan.pays_off:
        return [leaf]
    return [
        leaf._replace(position=later)
        for later in islice(reachable(context, [plan.position]), _SEQUELS)
    ]


def best_sequel(context: TurnContext, plan: Plan) -> tuple[float, Node]:
    """The best of the plan's sequels, after its value."""
    leaves = sequels(context, plan)
    return max(zip(leaf_values(load(), context, leaves), leaves, strict=True))


def cost(context: TurnContext, best: Plan, plan: Plan) -> float:
    """How much less the plan is worth than the best one, in payoff cards.

    Plays that can still follow the payoff card have not been missed, so they are not charged for.
    """
    if plan.leaf[:2] == best.leaf[:2] or final_share(context, plan.leaf) == 1:
        return 0.0
    # A plan past the search's bound can beat the best one found.
    return max(leaf_values(load(), context, [best.leaf])[0] - best_sequel(context, plan)[0], 0.0)


def chance(context: TurnContext, plan: Plan) -> float:
    """The mover's chance of winning after the plan, if every seat plays like master."""
    return prospects(load(), RACER, context, [plan.leaf])[0].chance


class TurnAnalysis:
    """All that the player to move could do, weighed from their view alone."""

    def __init__(
        self, view: View, cancel: Event | None = None, bounds: Bounds = WHOLE_TURN
    ) -> None:
        self.view = view
        self.context, self.start = read(view)
        self.tree = search(self.context, self.start, bounds, cancel)
        self._values = leaf_values(load(), self.context, self.tree.leaves, cancel)
        chosen = best_leaf(self.context, self.tree.leaves, self._values)
        self.best_value = self._values[chosen]
        self.masters = self._plan_to(self.tree.leaves[chosen])

    @cached_property
    def best(self) -> Plan:
        """Master's plan, less any plays that can as well wait until the next payoff card has been seen."""
        masters = self.masters
        if masters.pays_off:
            sooner = (
                leaf
                for leaf in self.tree.leaves
                if leaf.kind == PAYOFF and leaf.plays < len(masters.plays)
            )
            for plan in map(self._plan_to, sooner):
                if self.can_follow(plan, masters):
                    return plan
        return masters

    def can_follow(self, shorter: Plan, longer: Plan) -> bool:
        """Whether plays made after one payoff plan can reach the same position as another."""
        return any(leaf.position == longer.position for leaf in sequels(self.context, shorter))

    def ranked(self, wanted: Callable[[Node], bool] = bool) -> Iterator[Plan]:
        """The plans whose leaves are wanted, from best to worst."""
        leaves = self.tree.leaves
        order = sorted(range(len(leaves)), key=lambda at: -self._values[at])
        return (self._plan_to(leaves[at]) for at in order if wanted(leaves[at]))

    def plan_of(self, happened: Iterable[events.Event]) -> Plan:
        return Plan.of_events(self.context, self.start, happened)

    def cost(self, plan: Plan) -> float:
        return cost(self.context, self.masters, plan)

    def _plan_to(self, leaf: Node) -> Plan:
        return Plan.of_steps(self.context, self.start, plan_to(self.tree, leaf))
