"""One player's known cards and the center, and the plays that change them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from spite_tui.bots.packed import position as packed
from spite_tui.bots.packed.position import FROM_PAYOFF, FROM_SIDE, UNKNOWN, Position, TurnContext
from spite_tui.bots.packed.reading import read
from spite_tui.bots.packed.rules import NO_CARD
from spite_tui.bots.route import best_route
from spite_tui.rules.cards import ACE
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.view import View

# The cards of a side stack that a layout holds, from the top.
SIGHT = packed.SIGHT


class Origin(Enum):
    PAYOFF = auto()
    HAND = auto()
    SIDE = auto()


class Play(NamedTuple):
    """A card to the center."""

    origin: Origin
    rank: int
    as_rank: int
    side: int | None = None  # the side stack that it comes from

    @property
    def packed_source(self) -> int:
        if self.side is not None:
            return FROM_SIDE + self.side
        return FROM_PAYOFF if self.origin is Origin.PAYOFF else self.rank


class Discard(NamedTuple):
    rank: int
    side: int


class Way(NamedTuple):
    """The way to a payoff card up the nearest stack, by a quick greedy count."""

    lack: int  # cards still to be found
    wilds: int  # wild cards spent on the way
    gaps: tuple[int, ...]  # the ranks that no natural card covers


@dataclass(frozen=True, slots=True)
class Layout:
    """A player's hand, side stacks and payoff card, with the center and the size of the stock."""

    rules: Rules = field(compare=False)
    context: TurnContext = field(hash=False)
    position: Position

    @classmethod
    def of(cls, view: View) -> "Layout":
        """That of the player to move, whose view this must be."""
        return cls(view.rules, *read(view))

    @property
    def goal(self) -> int:
        """The rank of the payoff card."""
        return self.context.goal

    @property
    def hand(self) -> tuple[int, ...]:
        """Lowest first."""
        ranks: list[int] = []
        for rank in range(ACE, self.rules.wild_rank + 1):
            ranks += [rank] * packed.count(self.position.hand, rank)
        return tuple(ranks)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """Each with its top card first."""
        return tuple(_ranks(stack, packed.depth(stack)) for stack in self.position.sides)

    @property
    def center(self) -> tuple[int, ...]:
        """The heights of the stacks, lowest first."""
        return _ranks(self.position.center, self.rules.center_stacks)

    @property
    def stock(self) -> int:
        """The cards left to draw, with those set aside."""
        return self.position.stock

    @property
    def may_discard(self) -> bool:
        return packed.may_discard(self.context, self.position)

    def unseen(self, rank: int) -> int:
        """The copies that the mover cannot see, scaled to a game of two packs."""
        return packed.count(self.context.unseen, rank)

    def quick_way(self) -> Way:
        hand, center, sides, _ = self.position
        route = best_route(self.context, center, self.goal, hand, sides)
        gaps = (rank for rank in range(ACE, self.rules.wild_rank) if route.gaps >> rank & 1)
        return Way(route.lack, route.wilds, tuple(gaps))

    def plays(self) -> list[Play]:
        """Each distinct play, those of the payoff card included."""
        found = packed.plays(self.context, self.position, self.goal)
        return [self.decoded_play(source, height) for source, height in found]

    def decoded_play(self, source: int, height: int) -> Play:
        if source == FROM_PAYOFF:
            return Play(Origin.PAYOFF, self.goal, height + 1)
        if source < FROM_SIDE:
            return Play(Origin.HAND, source, height + 1)
        side = source - FROM_SIDE
        return Play(Origin.SIDE, packed.nth(self.position.sides[side], 0), height + 1, side)

    @property
    def can_pay(self) -> bool:
        """Whether the payoff card fits as the center stands."""
        found = packed.plays(self.context, self.position, self.goal)
        return any(source == FROM_PAYOFF for source, _ in found)

    def after(self, play: Play) -> "Layout":
        """The payoff card stays the goal, since the next one is hidden."""
        height = play.as_rank - 1
        return self._at(packed.play(self.context, self.position, play.packed_source, height))

    def after_discard(self, discard: Discard) -> "Layout":
        return self._at(packed.discard(self.position, discard.rank, discard.side))

    def raised(self, height: int) -> "Layout":
        """With one more card, from nowhere, on a center stack of that height."""
        return self._at(packed.play(self.context, self.position, FROM_PAYOFF, height))

    def holding(self, hand: Iterable[int]) -> "Layout":
        return self._at(self.position._replace(hand=sum(map(packed.one, hand))))

    def opponent(self, place: int) -> "Layout":
        """An opponent's face-up cards at this center. The next to move has place 0."""
        them = self.context.opponents[place]
        face_up = Position(0, self.position.center, them.sides, 0)
        return Layout(self.rules, self.context._replace(goal=them.goal), face_up)

    def opponents(self) -> list["Layout"]:
        return [self.opponent(place) for place in range(self.context.opponent_count)]

    def as_last_left(self) -> "Layout | None":
        """With the center as the last discard left it, if there has been one."""
        if self.context.center_left == UNKNOWN:
            return None
        return self._at(self.position._replace(center=self.context.center_left))

    def _at(self, position: Position) -> "Layout":
        return Layout(self.rules, self.context, position)


def reachable(*starts: Layout) -> Iterator[Layout]:
    """One player's layouts, then all that hand and side stacks lead to, nearest first."""
    rules = starts[0].rules
    context = starts[0].context
    waiting = list(dict.fromkeys(start.position for start in starts))
    seen = set(waiting)
    for position in waiting:
        yield Layout(rules, context, position)
        for source, height in packed.plays(context, position, NO_CARD):
            after = packed.play(context, position, source, height)
            if after not in seen:
                seen.add(after)
                waiting.append(after)


def _ranks(cards: int, count: int) -> tuple[int, ...]:
    return tuple(packed.nth(cards, index) for index in range(count))
