"""A plan: one way to play up to the next hidden card, in the search's integers."""

from collections.abc import Iterable
from typing import NamedTuple

from spite_tui.bots.position import FROM_PAYOFF, FROM_SIDE, Position, TurnContext, discard, play
from spite_tui.bots.reading import as_moves
from spite_tui.bots.search import DISCARD, GOING_ON, PAYOFF, REFILL, ROOT, Node
from spite_tui.rules.actions import Move, Payoff, Side
from spite_tui.rules.cards import KING
from spite_tui.rules.events import Discarded, Event, Played
from spite_tui.rules.view import View


def rank_at(position: Position, source: int) -> int:
    """That of the card in hand or on the side stack that a play is made from."""
    return position.sides[source - FROM_SIDE] & 15 if source >= FROM_SIDE else source


class Play(NamedTuple):
    source: int
    rank: int
    as_rank: int
    before: Position


class Discard(NamedTuple):
    rank: int
    side: int


class Plan(NamedTuple):
    position: Position  # after the plays, before the discard
    plays: tuple[Play, ...] = ()
    discard: Discard | None = None

    @classmethod
    def of_steps(cls, context: TurnContext, start: Position, steps: Iterable[Node]) -> "Plan":
        """The plan that the search found."""
        plan = cls(start)
        for step in steps:
            if step.kind == DISCARD:
                return plan._replace(discard=Discard(step.source, step.target))
            plan = plan.then(context, step.source, step.target)
        return plan

    @classmethod
    def of_events(cls, context: TurnContext, start: Position, events: Iterable[Event]) -> "Plan":
        """The plan that was played."""
        plan = cls(start)
        for event in events:
            match event:
                case Played(_, Payoff(), _, _, as_rank):
                    plan = plan.then(context, FROM_PAYOFF, as_rank - 1)
                case Played(_, source, card, _, as_rank):
                    place = FROM_SIDE + source.index if isinstance(source, Side) else card.rank
                    plan = plan.then(context, place, as_rank - 1)
                case Discarded(_, card, side):
                    plan = plan._replace(discard=Discard(card.rank, side))
        return plan

    def then(self, context: TurnContext, source: int, height: int) -> "Plan":
        """With one more play, onto a center stack of that height."""
        before = self.position
        rank = context.goal if source == FROM_PAYOFF else rank_at(before, source)
        return Plan(
            play(context, before, source, height),
            (*self.plays, Play(source, rank, height + 1, before)),
        )

    @property
    def pays_off(self) -> bool:
        return bool(self.plays) and self.plays[-1].source == FROM_PAYOFF

    @property
    def kings(self) -> int:
        """Those spent from the hand and the side stacks."""
        return sum(play.rank == KING and play.source != FROM_PAYOFF for play in self.plays)

    @property
    def covered(self) -> int:
        """The rank that the discard goes on, or 0."""
        return self.position.sides[self.discard.side] & 15 if self.discard else 0

    @property
    def leaf(self) -> Node:
        """Where the plan leads. Only that is judged, so the order of its plays cannot matter."""
        if self.discard:
            return Node(
                discard(self.position, *self.discard), DISCARD, ROOT, *self.discard, len(self.plays)
            )
        return Node(self.position, PAYOFF if self.pays_off else REFILL, ROOT, 0, 0, len(self.plays))

    def moves(self, view: View) -> list[Move]:
        """The plan in the cards and stacks of the view that it starts from."""
        steps = [
            Node(play.before, GOING_ON, ROOT, play.source, play.as_rank - 1, 0)
            for play in self.plays
        ]
        return as_moves(view, [*steps, self.leaf] if self.discard else steps)
