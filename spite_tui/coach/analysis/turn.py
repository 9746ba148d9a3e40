"""What master makes of every plan of one decision."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from threading import Event

from spite_tui.bots.decoded.layout import Layout, reachable
from spite_tui.bots.decoded.plan import Plan, Stop
from spite_tui.bots.decoded.survey import Survey, chance, values
from spite_tui.coach.analysis.loss import Loss
from spite_tui.coach.calibration import calibration, nearest_preset
from spite_tui.rules import events
from spite_tui.rules.view import View

_MOST_SEQUELS = 60
# Master seldom holds wild cards to spare, and values them least surely then. So a natural card in
# place of one gets the benefit of the doubt, up to this many payoff cards.
_DOUBT_FOR_THRIFT = 1.0


def sequels(plan: Plan) -> list[Plan]:
    """The plan and, if it plays the payoff card, the same with any plays that can follow."""
    if not plan.pays_off:
        return [plan]
    later = islice(reachable(plan.layout), _MOST_SEQUELS)
    return [plan._replace(layout=layout) for layout in later]


def best_sequel(plan: Plan) -> Plan:
    plans = sequels(plan)
    if len(plans) == 1:
        return plan
    worths = values(plans)
    return plans[worths.index(max(worths))]


def can_follow(shorter: Plan, longer: Plan) -> bool:
    """Whether plays made after one payoff plan can reach the same layout as another."""
    return any(sequel.layout == longer.layout for sequel in sequels(shorter))


def cost(best: Plan, plan: Plan) -> float:
    """How much less the plan is worth than the best one, in payoff cards.

    Plays that can still follow the payoff card have not been missed, so they cost nothing.
    """
    if plan.ends_like(best) or plan.final_share == 1:
        return 0.0
    best_value, *plan_values = values([best, *sequels(plan)])
    # A plan past the search's bound can beat the best one found.
    gap = max(best_value - max(plan_values), 0.0)
    return 0.0 if gap < _DOUBT_FOR_THRIFT and is_thriftier(plan, best) else gap


def is_thriftier(plan: Plan, other: Plan) -> bool:
    """Whether both take the same way to the payoff card, and the plan with fewer wild cards."""
    same_way = plan.pays_off and other.pays_off and plan.layout.center == other.layout.center
    return same_way and plan.wilds < other.wilds


class TurnAnalysis:
    """All that the player to move could do, weighed from their view alone."""

    def __init__(self, view: View, cancel: Event | None = None) -> None:
        self.view = view
        self.start = Layout.of(view)
        self.survey = Survey(self.start, cancel)
        self.masters = self.survey.best

    @cached_property
    def best(self) -> Plan:
        """Master's plan, less wild cards that can be spared and plays that can wait."""
        masters = self.masters
        if not masters.pays_off:
            return masters
        if masters.wilds:
            paying = self.survey.ranked(lambda plan: plan.stop is Stop.PAYOFF)
            thrifty = next((plan for plan in paying if is_thriftier(plan, masters)), None)
            if thrifty and cost(masters, thrifty) == 0:
                return thrifty
        sooner = self.survey.in_order(
            lambda plan: plan.stop is Stop.PAYOFF and plan.plays < len(masters.plays)
        )
        return next((plan for plan in sooner if can_follow(plan, masters)), masters)

    def take_as_best(self, plan: Plan) -> None:
        """Measure other plans against this one, in place of master's choice."""
        self.masters = plan
        self.best = plan

    def plan_of(self, happened: Iterable[events.Event]) -> Plan:
        return Plan.of_events(self.start, happened)

    def cost(self, plan: Plan) -> float:
        """Against master's plan, or the thriftier one that is advised in its place."""
        if self.best.wilds < self.masters.wilds:
            return cost(best_sequel(self.best), plan)
        return cost(self.masters, plan)

    def loss(self, plan: Plan) -> Loss:
        return Loss(
            cards=self.cost(plan),
            best_chance=self._chance(best_sequel(self.best)),
            chance=self._chance(best_sequel(plan)),
            seats=len(self.view.players),
            waits=self.best.pays_off and not plan.pays_off,
        )

    def _chance(self, plan: Plan) -> float:
        if len(self.view.players) > 2:
            return chance(plan)
        return calibration().tempered(chance(plan), nearest_preset(self.view.rules))
