"""What a player may ask for. An action is well formed; whether it is legal is another matter."""

from dataclasses import dataclass

from spite_tui.rules.cards import Card


@dataclass(frozen=True, slots=True)
class Payoff:
    """The mover's payoff pile."""


@dataclass(frozen=True, slots=True)
class Side:
    """One of the mover's side stacks, counted from 0."""

    index: int


@dataclass(frozen=True, slots=True)
class Center:
    """A center stack, counted from 0."""

    index: int


# A card as a source is that card in the mover's hand.
Source = Card | Payoff | Side
Target = Center | Side


@dataclass(frozen=True, slots=True)
class Move:
    source: Source
    target: Target

    @property
    def is_discard(self) -> bool:
        return isinstance(self.target, Side)


@dataclass(frozen=True, slots=True)
class Resign:
    """Giving up. With no seat it is the mover who does; a seat that is named may be out of turn."""

    seat: int | None = None


Action = Move | Resign
