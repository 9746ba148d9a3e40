"""Ways to play up to the next hidden card, and what master makes of them."""

from collections.abc import Iterable
from threading import Event as Cancel
from typing import NamedTuple

from spite_tui.bots.judgement import leaf_values, prospects
from spite_tui.bots.network import load
from spite_tui.bots.position import FROM_PAYOFF, FROM_SIDE, Position, TurnContext, discard, play
from spite_tui.bots.reading import as_moves, read
from spite_tui.bots.search import DISCARD, PAYOFF, REFILL, ROOT, WHOLE_TURN, Bounds, Node, plan_to, search
from spite_tui.bots.verdict import best_leaf
from spite_tui.rules.actions import Move, Payoff, Side
from spite_tui.rules.events import Discarded, Event, Played
from spite_tui.rules.view import View


class Play(NamedTuple):
    source: int
    rank: int
    as_rank: int


class Plan(NamedTuple):
    position: Position  # after the plays, before the discard
    plays: tuple[Play, ...] = ()
    discard: tuple[int, int] | None = None  # rank, side stack

    def then(self, context: TurnContext, source: int, height: int) -> "Plan":
        rank = self.position.sides[source - FROM_SIDE] & 15 if source >= FROM_SIDE else source or context.goal
        return Plan(play(context, self.position, source, height), (*self.plays, Play(source, rank, height + 1)))

    @property
    def pays_off(self) -> bool:
        return bool(self.plays) and self.plays[-1].source == FROM_PAYOFF

    @property
    def stop(self) -> Node:
        """Only where a line leads is judged, so the order of its plays cannot matter."""
        if self.discard:
            return Node(discard(self.position, *self.discard), DISCARD, ROOT, *self.discard, len(self.plays))
        return Node(self.position, PAYOFF if self.pays_off else REFILL, ROOT, 0, 0, len(self.plays))


class TurnAnalysis:
    """All that the player to move could do, weighed from their view alone."""

    def __init__(self, view: View, cancel: Cancel | None = None, bounds: Bounds = WHOLE_TURN) -> None:
        self.view = view
        self.context, self.start = read(view)
        self.tree = search(self.context, self.start, bounds, cancel)
        self._worths = leaf_values(load(), self.context, self.tree.leaves, cancel)
        self._best = best_leaf(self.context, self.tree.leaves, self._worths)
        self.best_worth = self._worths[self._best]

    @property
    def best_moves(self) -> list[Move]:
        return as_moves(self.view, plan_to(self.tree, self.tree.leaves[self._best]))

    @property
    def best(self) -> Plan:
        return self._line_to(self._best)

    @property
    def best_to_payoff(self) -> Plan | None:
        paying = [at for at, stop in enumerate(self.tree.leaves) if stop.kind == PAYOFF]
        return self._line_to(max(paying, key=self._worths.__getitem__)) if paying else None

    def _line_to(self, stop: int) -> Plan:
        line = Plan(self.start)
        for step in plan_to(self.tree, self.tree.leaves[stop]):
            if step.kind == DISCARD:
                return line._replace(discard=(step.source, step.target))
            line = line.then(self.context, step.source, step.target)
        return line

    def plan_of(self, events: Iterable[Event]) -> Plan:
        line = Plan(self.start)
        for event in events:
            match event:
                case Played(_, Payoff(), _, _, as_rank):
                    line = line.then(self.context, FROM_PAYOFF, as_rank - 1)
                case Played(_, source, card, _, as_rank):
                    place = FROM_SIDE + source.index if isinstance(source, Side) else card.rank
                    line = line.then(self.context, place, as_rank - 1)
                case Discarded(_, card, side):
                    line = line._replace(discard=(card.rank, side))
        return line

    def cost(self, line: Plan) -> float:
        # A line past the search's bound can beat the best one found.
        return max(self.best_worth - leaf_values(load(), self.context, [line.stop])[0], 0.0)

    def chance(self, line: Plan) -> float:
        return prospects(load(), self.context, [line.stop])[0].chance
