"""Hand cards keep their places until new ones are drawn, so nothing shifts under the cursor."""

from collections import Counter

from msgspec import Struct

from spite_tui.rules.cards import Card, Pile


class Slot(Struct, frozen=True):
    """A place in the hand, counted from 0."""

    index: int


class HeldHand(Struct, frozen=True):
    drawn: Pile = ()
    gone: frozenset[int] = frozenset()

    @property
    def slots(self) -> tuple[Card | None, ...]:
        """The cards as drawn, with None where one has gone."""
        return tuple(None if index in self.gone else card for index, card in enumerate(self.drawn))

    def holding(self, hand: Pile, played: Slot | None = None) -> "HeldHand":
        """The same places, for the hand as it is now. `played` tells twins apart."""
        unplaced = Counter(hand)
        if unplaced - Counter(self.drawn):
            return HeldHand(hand)

        def likely_gone(index: int) -> tuple[bool, bool]:
            return index in self.gone, Slot(index) == played

        gone = set()
        for index in sorted(range(len(self.drawn)), key=likely_gone):
            card = self.drawn[index]
            if unplaced[card]:
                unplaced[card] -= 1
            else:
                gone.add(index)
        return HeldHand(self.drawn, frozenset(gone))
