"""A plan: one way to play up to the next hidden card."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from spite_tui.bots.decoded.layout import Discard, Layout, Origin, Play
from spite_tui.bots.packed import moves as packed
from spite_tui.bots.packed.moves import GOING_ON, ROOT, UNDECIDED, Node, final_share
from spite_tui.bots.packed.reading import as_moves
from spite_tui.rules.actions import Move, Payoff, Side
from spite_tui.rules.events import Discarded, Event, Played
from spite_tui.rules.view import View


class Stop(Enum):
    """What ends a plan."""

    PAYOFF = packed.PAYOFF
    REFILL = packed.REFILL
    DISCARD = packed.DISCARD


class Plan(NamedTuple):
    start: Layout
    layout: Layout  # after the plays, before the discard
    plays: tuple[Play, ...] = ()
    discard: Discard | None = None

    @classmethod
    def of_steps(cls, start: Layout, steps: Iterable[Node]) -> "Plan":
        """The plan that the search found."""
        plan = cls(start, start)
        for step in steps:
            if step.kind == packed.DISCARD:
                return plan._replace(discard=Discard(step.source, step.target))
            plan = plan.then(plan.layout.decoded_play(step.source, step.target))
        return plan

    @classmethod
    def of_events(cls, start: Layout, events: Iterable[Event]) -> "Plan":
        """The plan that was played."""
        rank_of = start.rules.rank_of
        plan = cls(start, start)
        for event in events:
            match event:
                case Played(source=Payoff()):
                    plan = plan.then(Play(Origin.PAYOFF, start.goal, event.as_rank))
                case Played(source=Side(side)):
                    plan = plan.then(Play(Origin.SIDE, rank_of(event.card), event.as_rank, side))
                case Played():
                    plan = plan.then(Play(Origin.HAND, rank_of(event.card), event.as_rank))
                case Discarded():
                    plan = plan._replace(discard=Discard(rank_of(event.card), event.side))
        return plan

    def then(self, play: Play) -> "Plan":
        return Plan(self.start, self.layout.after(play), (*self.plays, play))

    @property
    def pays_off(self) -> bool:
        return bool(self.plays) and self.plays[-1].origin is Origin.PAYOFF

    @property
    def stop(self) -> Stop:
        if self.discard:
            return Stop.DISCARD
        return Stop.PAYOFF if self.pays_off else Stop.REFILL

    @property
    def end(self) -> Layout:
        """Where the plan leads. Only that is judged, so the order of its plays cannot matter."""
        return self.layout.after_discard(self.discard) if self.discard else self.layout

    def ends_like(self, other: "Plan") -> bool:
        return self.stop is other.stop and self.end == other.end

    @property
    def final_share(self) -> float | None:
        """The mover's share of the game, if the plan ends it."""
        share = final_share(self.start.context, self.leaf)
        return None if share == UNDECIDED else share

    @property
    def spent(self) -> list[int]:
        """The ranks played from the hand and the side stacks."""
        return [play.rank for play in self.plays if play.origin is not Origin.PAYOFF]

    @property
    def wilds(self) -> int:
        """The wild cards spent."""
        return self.spent.count(self.start.rules.wild_rank)

    @property
    def under_discard(self) -> tuple[int, ...]:
        """The side stack that the discard goes on, top card first."""
        return self.layout.sides[self.discard.side] if self.discard else ()

    @property
    def covered(self) -> int | None:
        """The rank that the discard goes on."""
        return next(iter(self.under_discard), None)

    def steps(self) -> Iterable[tuple[Layout, Play]]:
        """Each play, with the layout that it is made in."""
        layout = self.start
        for play in self.plays:
            yield layout, play
            layout = layout.after(play)

    def moves(self, view: View) -> list[Move]:
        """The plan in the cards and stacks of the view that it starts from."""
        nodes = [
            Node(layout.position, GOING_ON, ROOT, play.packed_source, play.as_rank - 1, 0)
            for layout, play in self.steps()
        ]
        if self.discard:
            nodes.append(self.leaf)
        return as_moves(view, nodes)

    @property
    def leaf(self) -> Node:
        """The plan's end as the search has it."""
        rank, side = self.discard or (0, 0)
        return Node(self.end.position, self.stop.value, ROOT, rank, side, len(self.plays))
