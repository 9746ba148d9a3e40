"""Hand cards keep their places until new ones are drawn, so nothing shifts under the cursor."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from spite_tui.rules.cards import Card, Pile


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in the hand, counted from 0."""

    index: int


class HeldHand(NamedTuple):
    drawn: Pile = ()
    gone: frozenset[int] = frozenset()

    @property
    def slots(self) -> tuple[Card | None, ...]:
        return tuple(None if index in self.gone else card for index, card in enumerate(self.drawn))

    def holding(self, hand: Pile, played: Slot | None = None) -> "HeldHand":
        """`played` tells twins apart."""
        left = Counter(hand)
        if left - Counter(self.drawn):
            return HeldHand(hand)
        gone = set()
        for index in sorted(
            range(len(self.drawn)), key=lambda at: (at in self.gone, Slot(at) == played)
        ):
            left[self.drawn[index]] -= 1
            if left[self.drawn[index]] < 0:
                gone.add(index)
        return HeldHand(self.drawn, frozenset(gone))
