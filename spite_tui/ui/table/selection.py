"""Cursor, lifted card and question: a pure state machine from input to a legal move."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from spite_tui.coach.advice import HintLine, discard_warning, rest_of_hint
from spite_tui.rules.actions import Center, Move, Payoff, Side, Source, Target
from spite_tui.rules.cards import JOKER, Card, needed
from spite_tui.rules.legality import SIDES, Refusal, Why, centers_for, forced_card, refusal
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
    """The keys still to come of a refused command, which must not be taken for a new one."""

    RANK_AND_SIDE = auto()
    SIDE = auto()
    AGREEMENT = auto()
    WILD_RANK = auto()


class NoSuchRank(Struct, frozen=True):
    rank: int


class NoSuchKey(Struct, frozen=True):
    typed: str


class Mistyped(Enum):
    TOO_EARLY = auto()  # the command began before the table that it would act on was shown
    RANK_FIRST = auto()


class Selection(Struct, frozen=True):
    """Each input returns the next selection, which may carry a ready move or a complaint."""

    view: View
    hand: HeldHand = HeldHand()
    cursor: Origin = Slot(0)
    lifted: Origin | None = None
    target: Target | None = None
    question: Question | None = None
    hint: HintLine = ()
    tail: Tail | None = None
    after_one: bool = False  # of a 10
    always_confirm: bool = False
    ready: Move | None = None
    complaint: Refusal | NoSuchRank | NoSuchKey | Mistyped | None = None

    def following(self, view: View, made: Move | None = None) -> "Selection":
        """A clean selection for a table that has changed, by the move `made` or by another's."""
        played = self.cursor if isinstance(self.cursor, Slot) else None
        hand = self.hand.holding(view.hand, played)
        fresh = Selection(view, hand, self.cursor, always_confirm=self.always_confirm)
        if rest := rest_of_hint(self.hint, made):
            return fresh.suggest(rest)
        if made is None:
            fresh = replace(fresh, tail=self.tail)
        if self.cursor in fresh.origins or not fresh.slots:
            return fresh
        here = played.index if played else 0
        nearest = min(reversed(fresh.slots), key=lambda slot: abs(slot.index - here))
        return replace(fresh, cursor=nearest)

    # What lies where

    @property
    def slots(self) -> list[Slot]:
        """The places in the hand that hold a card."""
        return [Slot(index) for index, card in enumerate(self.hand.slots) if card]

    @property
    def origins(self) -> list[Origin]:
        """Where the player's cards lie."""
        if self.view.seat is None:
            return []
        stacks = self.view.players[self.view.seat].sides
        sides = [side for side in SIDES if stacks[side.index]]
        return [Payoff(), *sides, *self.slots]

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
        targets: list[Target] = []
        if self.question in (None, Question.WILD_AS):
            targets += self.centers(self.lifted)
        if self.question != Question.WILD_AS:
            targets += [side for side in SIDES if not refusal(self.view, Move(source, side))]
        return targets

    @property
    def holds_wild(self) -> bool:
        return self.lifted is not None and self.view.rules.is_wild(self.card(self.lifted))

    @property
    def wild_ranks(self) -> dict[int, Center]:
        """What the lifted card can stand for, each with the first stack that needs it."""
        centers = self.centers(self.lifted) if self.lifted else []
        return {needed(self.view.center[center.index]): center for center in reversed(centers)}

    @property
    def stacks_differ(self) -> bool:
        """Whether a wild card's key would be followed by its rank."""
        takers = centers_for(self.view, JOKER)
        return len({needed(self.view.center[center.index]) for center in takers}) > 1

    @property
    def warning(self) -> str | None:
        """Why the discard that is aimed may be a slip."""
        if self.lifted is None or self.target is None:
            return None
        return discard_warning(self.view, Move(self.source(self.lifted), self.target), self.hint)

    # Steps that keys and the mouse share

    def put_back(self) -> "Selection":
        return Selection(self.view, self.hand, self.cursor, always_confirm=self.always_confirm)

    def suggest(self, line: Sequence[Move]) -> "Selection":
        # The card is marked and not lifted, or a side stack's key would discard it.
        return replace(self.put_back(), hint=tuple(line), cursor=self.origin(line[0].source))

    def aim(self, spot: Spot | None) -> "Selection":
        target = next((target for target in self.targets if target == spot), None)
        aimed = replace(self, target=target, complaint=None)
        if self.question == Question.ARE_YOU_SURE:
            return replace(aimed, question=Question.WHICH_SIDE)
        return aimed

    def lift(self, origin: Origin) -> "Selection":
        if self.question == Question.WHICH_CARD:
            return self._lift_to_discard(origin)
        picked = self._at(origin)
        target: Target | None = next(iter(self.centers(origin)), None)
        if picked.hint:
            target = picked.hint[0].target
        lifted = replace(picked, lifted=origin, target=target)
        if not lifted.targets:
            return self.drop(origin, Center(0))
        return lifted

    def play(self, origin: Origin) -> "Selection":
        """Straight to the center, as a direct key or a double click does."""
        target = next(iter(self.centers(origin)), Center(0))
        asking = replace(self._at(origin), lifted=origin, target=target, question=Question.WILD_AS)
        if len(asking.wild_ranks) > 1:
            return asking
        return self.drop(origin, target)

    def drop(self, origin: Origin, target: Target, *, sure: bool = False) -> "Selection":
        move = Move(self.source(origin), target)
        there = self._at(origin)
        if refused := refusal(self.view, move):
            return replace(there, complaint=refused)
        asking = replace(there, lifted=origin, target=target, question=Question.ARE_YOU_SURE)
        if move.is_discard and not sure and (self.always_confirm or asking.warning):
            return asking
        return replace(there, ready=move)

    def _lift_to_discard(self, origin: Origin) -> "Selection":
        if refused := refusal(self.view, Move(self.source(origin), SIDES[0])):
            return replace(self._at(origin), complaint=refused, tail=Tail.SIDE)
        return replace(self._at(origin), lifted=origin, question=Question.WHICH_SIDE)

    def _at(self, origin: Origin) -> "Selection":
        """Everything put back, with the cursor there. The hint stays if that is its card."""
        if origin not in self.origins:
            return self.put_back()
        there = replace(self.put_back(), cursor=origin)
        if self._is_hinted(origin):
            return replace(there, hint=self.hint)
        return there

    def _is_hinted(self, origin: Origin) -> bool:
        return bool(self.hint) and self.hint[0].source == self.source(origin)

    # The mouse

    def point_at(self, spot: Spot) -> "Selection":
        """A single click."""
        if self._takes_hint(spot):
            return self.enter()
        if isinstance(spot, Center):
            return self.drop(self.lifted, spot) if self.lifted else self.put_back()
        if isinstance(spot, Side) and isinstance(self.lifted, Slot):
            return self.drop(self.lifted, spot)
        if isinstance(spot, Side) and self._card_would_not_lift and not self.centers(spot):
            return self.drop(self.cursor, spot)
        return self.lift(spot)

    def _takes_hint(self, spot: Spot) -> bool:
        """A click on the hint's target makes its move, unless it could mean playing from there."""
        if self.lifted or not self.hint or spot != self.hint[0].target:
            return False
        return not (isinstance(spot, Side) and self.centers(spot))

    @property
    def _card_would_not_lift(self) -> bool:
        """Whether a hand card was just refused while no discard is allowed."""
        was_refused = isinstance(self.complaint, Refusal) and isinstance(self.cursor, Slot)
        return was_refused and forced_card(self.view) is not None

    # Keys

    def arrow(self, across: int, down: int) -> "Selection":
        if self.lifted:
            return self.aim(_neighbour(self.targets, self.target, across, down))
        allowed = self.slots if self.question else self.origins
        cursor = _neighbour(allowed, self.cursor, across, down)
        assert not isinstance(cursor, Center)
        return replace(self.put_back(), cursor=cursor or self.cursor, question=self.question)

    def enter(self) -> "Selection":
        if self.tail == Tail.AGREEMENT and self.complaint:
            return replace(self, tail=None)
        if self.hint and self.lifted is None and self.question is None:
            return self.drop(self.cursor, self.hint[0].target)
        if self.lifted is None:
            return self.lift(self.cursor)
        if self.target:
            return self.drop(self.lifted, self.target, sure=self.question == Question.ARE_YOU_SURE)
        if self.question:
            return replace(self, complaint=None)
        to_the_center = Move(self.source(self.lifted), Center(0))
        return replace(self, complaint=refusal(self.view, to_the_center))

    def rank_key(self, rank: int) -> "Selection":
        """`rank` is as `Rules.rank_of` gives it, so one of them stands for any wild card."""
        is_wild = rank == self.view.rules.wild_rank
        may_name_rank = self.holds_wild and self.question in (None, Question.WILD_AS)
        if self.lifted and may_name_rank and not is_wild:
            if rank in self.wild_ranks:
                return self.drop(self.lifted, self.wild_ranks[rank])
            if self.question:
                return replace(self, complaint=Refusal(Why.NO_STACK_NEEDS_IT, Card(rank, "s")))
        slot = self._slot_of(rank)
        if slot and self._is_discarding:
            return self._lift_to_discard(slot)
        if slot:
            return self.play(slot)
        refused = replace(self.put_back(), complaint=NoSuchRank(rank))
        if self._is_discarding:
            return replace(refused, tail=Tail.SIDE)
        if is_wild and self.stacks_differ:
            return replace(refused, tail=Tail.WILD_RANK)
        return refused

    def _slot_of(self, rank: int) -> Slot | None:
        """A card of that rank in the hand: the hint's, if that is one."""
        rank_of = self.view.rules.rank_of
        slots = [slot for slot in self.slots if rank_of(self.hand.drawn[slot.index]) == rank]
        return max(slots, key=self._is_hinted, default=None)

    @property
    def _is_discarding(self) -> bool:
        """Whether a rank names a discard. It may correct one, unless none is allowed at all."""
        if self.tail == Tail.SIDE and forced_card(self.view) is None:
            return True
        return self.question not in (None, Question.WILD_AS)

    def pile_key(self, pile: Payoff | Side) -> "Selection":
        if isinstance(pile, Side) and isinstance(self.lifted, Slot):
            return self.drop(self.lifted, pile)
        if self.question != Question.WHICH_CARD:
            return self.play(pile)
        if isinstance(pile, Side):
            return replace(self, complaint=Mistyped.RANK_FIRST)
        return self._lift_to_discard(pile)

    def discard_key(self) -> "Selection":
        if self.lifted and self.question != Question.WILD_AS:
            return self._lift_to_discard(self.lifted)
        cursor = self.cursor if isinstance(self.cursor, Slot) else self.origins[-1]
        return replace(self._at(cursor), question=Question.WHICH_CARD)


def _neighbour(allowed: Sequence[Spot], here: Spot | None, across: int, down: int) -> Spot | None:
    """Left and right go through every spot in reading order, and up and down between rows."""
    rows = _in_rows(allowed)
    order = [spot for row in rows for spot in row]
    if here is None or here not in order:
        return next(iter(order), None)
    if across:
        return order[(order.index(here) + across) % len(order)]
    row_here = next(number for number, row in enumerate(rows) if here in row)
    row = rows[(row_here + down) % len(rows)]
    return min(row, key=lambda spot: abs(_column(spot) - _column(here)))


def _in_rows(spots: Sequence[Spot]) -> list[list[Spot]]:
    """The center, the piles and the hand, leaving out any row that is empty."""
    rows: list[list[Spot]] = [
        [spot for spot in spots if isinstance(spot, Center)],
        [spot for spot in spots if isinstance(spot, Payoff | Side)],
        [spot for spot in spots if isinstance(spot, Slot)],
    ]
    return [row for row in rows if row]


def _column(spot: Spot) -> int:
    return -1 if isinstance(spot, Payoff) else spot.index
