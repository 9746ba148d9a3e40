"""Cursor, lifted card and pending question: a pure state machine from input to a legal move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from spite_tui.rules.actions import Center, Move, Payoff, Side, Source, Target
from spite_tui.rules.cards import JOKER, Card, needed
from spite_tui.rules.legality import SIDES, Refusal, Why, centers_for, refusal
from spite_tui.rules.view import View
from spite_tui.ui.table.hand import HeldHand, Slot

Origin = Slot | Payoff | Side
Spot = Origin | Center


class Question(Enum):
    WHICH_CARD = auto()  # to discard
    WHICH_SIDE = auto()
    WILD_AS = auto()
    ARE_YOU_SURE = auto()


class Tail(Enum):
    """What is still to come of a command of several keys that was refused. It must not be taken for a new one."""

    RANK_AND_SIDE = auto()
    SIDE = auto()
    AGREEMENT = auto()
    KINGS_RANK = auto()


class NoSuchRank(NamedTuple):
    rank: int


class NoSuchKey(NamedTuple):
    typed: str


class Slip(Enum):
    TOO_EARLY = auto()  # the command began before the table that it would act on was shown
    RANK_FIRST = auto()


@dataclass(frozen=True)
class Selection:
    """Each input returns the next selection, which may carry a move that is ready or a complaint."""

    view: View
    hand: HeldHand = HeldHand()  # noqa: RUF009
    cursor: Origin = Slot(0)  # noqa: RUF009
    lifted: Origin | None = None
    target: Target | None = None
    question: Question | None = None
    hint: tuple[Move, ...] = ()  # what is left of its line
    tail: Tail | None = None
    after_one: bool = False  # of a 10
    always_confirm: bool = False
    ready: Move | None = None
    complaint: Refusal | NoSuchRank | NoSuchKey | Slip | None = None

    def following(self, view: View, made: Move | None = None) -> "Selection":
        """A clean selection for a table that has changed. If `made` was the hint's move, its next is on offer."""
        hand = self.hand.holding(view.hand, self.cursor if isinstance(self.cursor, Slot) else None)
        fresh = Selection(view, hand, self.cursor, always_confirm=self.always_confirm)
        if made is None:
            fresh = replace(fresh, tail=self.tail, complaint=self.complaint if self.tail else None)
        elif self.hint[:1] == (made,) and self.hint[1:]:
            return fresh.suggest(self.hint[1:])
        slots = [origin for origin in fresh.origins if isinstance(origin, Slot)]
        if self.cursor in fresh.origins or not slots:
            return fresh
        near = self.cursor.index if isinstance(self.cursor, Slot) else 0
        return replace(
            fresh, cursor=min(slots, key=lambda slot: (abs(slot.index - near), -slot.index))
        )

    @property
    def origins(self) -> list[Origin]:
        """Where the player's cards lie."""
        if self.view.seat is None:
            return []
        sides = self.view.players[self.view.seat].sides
        slots = (Slot(index) for index, card in enumerate(self.hand.slots) if card)
        return [Payoff(), *(side for side in SIDES if sides[side.index]), *slots]

    def source(self, origin: Origin) -> Source:
        return self.hand.drawn[origin.index] if isinstance(origin, Slot) else origin

    def origin(self, source: Source) -> Origin:
        return Slot(self.hand.slots.index(source)) if isinstance(source, Card) else source

    def card(self, origin: Origin) -> Card | None:
        return self.view.card_at(self.source(origin))

    def centers(self, origin: Origin) -> list[Center]:
        return centers_for(self.view, self.card(origin)) if self.view.may_move else []

    @property
    def targets(self) -> list[Target]:
        """Where the lifted card may go."""
        if self.lifted is None:
            return []
        source = self.source(self.lifted)
        sides = [side for side in SIDES if not refusal(self.view, Move(source, side))]
        if self.question in (Question.WHICH_SIDE, Question.ARE_YOU_SURE):
            return [*sides]
        return [*self.centers(self.lifted), *(sides if self.question is None else ())]

    @property
    def wild_ranks(self) -> dict[int, Center]:
        centers = self.centers(self.lifted) if self.lifted else []
        return {needed(self.view.center[center.index]): center for center in reversed(centers)}

    def put_back(self) -> "Selection":
        return Selection(self.view, self.hand, self.cursor, always_confirm=self.always_confirm)

    def suggest(self, line: Sequence[Move]) -> "Selection":
        # The card is marked and not lifted, or a side stack's key would discard it.
        return replace(self.put_back(), hint=tuple(line), cursor=self.origin(line[0].source))

    def arrow(self, across: int, down: int) -> "Selection":
        if self.lifted is None:
            slots = [origin for origin in self.origins if isinstance(origin, Slot)]
            cursor = _neighbour(slots if self.question else self.origins, self.cursor, across, down)
            assert not isinstance(cursor, Center)
            return replace(self.put_back(), cursor=cursor or self.cursor, question=self.question)
        target = _neighbour(self.targets, self.target, across, down)
        return self.aim(target)

    def aim(self, spot: Spot | None) -> "Selection":
        target = next((target for target in self.targets if target == spot), None)
        question = Question.WHICH_SIDE if self.question == Question.ARE_YOU_SURE else self.question
        return replace(self, target=target, question=question, complaint=None)

    def enter(self) -> "Selection":
        if self.tail == Tail.AGREEMENT:
            return replace(self, tail=None)
        if self.hint and self.lifted is None and self.question is None:
            return self.drop(self.cursor, self.hint[0].target)
        if self.lifted is None:
            return self.lift(self.cursor)
        if self.target is None:
            nowhere = refusal(self.view, Move(self.source(self.lifted), Center(0)))
            return replace(self, complaint=None if self.question else nowhere)
        return self.drop(self.lifted, self.target, sure=self.question == Question.ARE_YOU_SURE)

    def lift(self, origin: Origin) -> "Selection":
        if self.question == Question.WHICH_CARD:
            return self._lift_to_discard(origin)
        picked = self._at(origin)
        target = picked.hint[0].target if picked.hint else next(iter(self.centers(origin)), None)
        lifted = replace(picked, lifted=origin, target=target)
        return lifted if lifted.targets else self.drop(origin, Center(0))

    def play(self, origin: Origin) -> "Selection":
        """Straight to the center, as a direct key or a double click does."""
        target = next(iter(self.centers(origin)), Center(0))
        asking = replace(self._at(origin), lifted=origin, target=target, question=Question.WILD_AS)
        return asking if len(asking.wild_ranks) > 1 else self.drop(origin, target)

    @property
    def stacks_differ(self) -> bool:
        """Whether a wild card's key would be followed by its rank."""
        takers = centers_for(self.view, JOKER)
        return len({needed(self.view.center[center.index]) for center in takers}) > 1

    def drop(self, origin: Origin, target: Target, *, sure: bool = False) -> "Selection":
        move = Move(self.source(origin), target)
        if refused := refusal(self.view, move):
            return replace(self._at(origin), complaint=refused)
        asking = replace(
            self._at(origin), lifted=origin, target=target, question=Question.ARE_YOU_SURE
        )
        if (
            move.is_discard
            and not sure
            and (self.always_confirm or asking.holds_wild or asking.passes_up_payoff)
        ):
            return asking
        return replace(self._at(origin), ready=move)

    @property
    def holds_wild(self) -> bool:
        return self.lifted is not None and self.view.rules.is_wild(self.card(self.lifted))

    @property
    def passes_up_payoff(self) -> bool:
        return bool(self.centers(Payoff()))

    def point_at(self, spot: Spot) -> "Selection":
        """A single click."""
        if self._takes_hint(spot):
            return self.enter()
        if self.lifted and (
            isinstance(spot, Center) or (isinstance(spot, Side) and isinstance(self.lifted, Slot))
        ):
            return self.drop(self.lifted, spot)
        return self.put_back() if isinstance(spot, Center) else self.lift(spot)

    def rank_key(self, rank: int) -> "Selection":
        """`rank` is as `Rules.rank_of` gives it, so one of them stands for any wild card."""
        rules = self.view.rules
        if (
            self.lifted
            and self.holds_wild
            and self.question in (None, Question.WILD_AS)
            and rank != rules.wild_rank
        ):
            if rank in self.wild_ranks:
                return self.drop(self.lifted, self.wild_ranks[rank])
            if self.question:
                return replace(self, complaint=Refusal(Why.NO_STACK_NEEDS_IT, Card(rank, "s")))
        slot = next(
            (
                Slot(at)
                for at, card in enumerate(self.hand.slots)
                if card and rules.rank_of(card) == rank
            ),
            None,
        )
        discarding = self.question not in (None, Question.WILD_AS) or self.tail == Tail.SIDE
        if slot is None:
            tail = (
                Tail.SIDE
                if discarding
                else Tail.KINGS_RANK
                if rank == rules.wild_rank and self.stacks_differ
                else None
            )
            return replace(self.put_back(), complaint=NoSuchRank(rank), tail=tail)
        return self._lift_to_discard(slot) if discarding else self.play(slot)

    def _takes_hint(self, spot: Spot) -> bool:
        """A click on the hint's target makes its move, unless that could mean playing from there."""
        hinted = bool(self.hint) and self.lifted is None and spot == self.hint[0].target
        return hinted and not (isinstance(spot, Side) and self.centers(spot))

    def pile_key(self, pile: Payoff | Side) -> "Selection":
        if isinstance(pile, Side) and isinstance(self.lifted, Slot):
            return self.drop(self.lifted, pile)
        if self.question == Question.WHICH_CARD:
            return (
                replace(self, complaint=Slip.RANK_FIRST)
                if isinstance(pile, Side)
                else self._lift_to_discard(pile)
            )
        return self.play(pile)

    def discard_key(self) -> "Selection":
        if self.lifted and self.question != Question.WILD_AS:
            return self._lift_to_discard(self.lifted)
        cursor = self.cursor if isinstance(self.cursor, Slot) else self.origins[-1]
        return replace(self._at(cursor), question=Question.WHICH_CARD)

    def _lift_to_discard(self, origin: Origin) -> "Selection":
        if refused := refusal(self.view, Move(self.source(origin), SIDES[0])):
            return replace(self._at(origin), complaint=refused, tail=Tail.SIDE)
        return replace(self._at(origin), lifted=origin, question=Question.WHICH_SIDE)

    def _at(self, origin: Origin) -> "Selection":
        """Everything put back, with the cursor there. The hint stays if that is its card."""
        there = origin in self.origins
        hint = (
            self.hint if there and self.hint and self.hint[0].source == self.source(origin) else ()
        )
        return replace(self.put_back(), cursor=origin if there else self.cursor, hint=hint)


def _neighbour(allowed: Sequence[Spot], here: Spot | None, across: int, down: int) -> Spot | None:
    """Left and right go through every spot in reading order; up and down go between center, piles and hand."""
    groups = (
        [spot for spot in allowed if isinstance(spot, kind)]
        for kind in (Center, (Payoff, Side), Slot)
    )
    rows = [
        {spot: -1 if isinstance(spot, Payoff) else spot.index for spot in group}
        for group in groups
        if group
    ]
    order = [spot for row in rows for spot in row]
    if here not in order:
        return next(iter(order), None)
    if across:
        return order[(order.index(here) + across) % len(order)]
    at = next(at for at, row in enumerate(rows) if here in row)
    row = rows[(at + down) % len(rows)]
    return min(row, key=lambda spot: abs(row[spot] - rows[at][here]))
