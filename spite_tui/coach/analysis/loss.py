"""How far a plan falls short of the best one, and when that is a mistake."""

import msgspec

# A mistake costs this many payoff cards, and this much of an even chance of winning. Below either,
# play-outs too often find the plan no worse. `make bench-coach` has the audit.
LEAST_CARDS = 0.75
_LEAST_SHARE_OF_CHANCE = 0.06
# A way that is passed up is often there a turn later, and master overrates taking it at once.
_LEAST_CARDS_FOR_WAITING = 1.5
_NEGLIGIBLE_CARDS = 0.2


class Loss(msgspec.Struct, frozen=True):
    cards: float  # in payoff cards
    best_chance: float  # of winning, after the best plan
    chance: float  # and after this one
    seats: int
    waits: bool = False  # it passes up the payoff card that the best plan plays

    @property
    def is_mistake(self) -> bool:
        least_chance = _LEAST_SHARE_OF_CHANCE / self.seats
        least_cards = _LEAST_CARDS_FOR_WAITING if self.waits else LEAST_CARDS
        return self.cards >= least_cards and self.best_chance - self.chance >= least_chance

    @property
    def is_negligible(self) -> bool:
        """Whether the plan is about as good as the best."""
        return self.cards < _NEGLIGIBLE_CARDS

    @property
    def in_chances(self) -> bool:
        """Whether it is told as a chance of winning. That is measured at two seats only."""
        return self.seats == 2

    @property
    def size(self) -> float:
        """In the unit that it is told in."""
        return self.best_chance - self.chance if self.in_chances else self.cards

    @property
    def briefly(self) -> str:
        if self.in_chances:
            return f"{percent(self.best_chance)} to {percent(self.chance)}"
        return f"cost {self.cards:.1f}"

    @property
    def effect(self) -> str:
        """What the plan does, to follow its name in a sentence."""
        if self.in_chances:
            return f"takes your chance of winning from {self.briefly}"
        return f"costs {self.cards:.1f} payoff cards"


def percent(chance: float) -> str:
    """Only a game that is over is told as 0% or 100%."""
    if 0 < chance < 1:
        chance = min(max(chance, 0.01), 0.99)
    return f"{chance:.0%}"
