"""What a player may ask for. An action is well formed; whether it is legal is another matter."""

from msgspec import Struct

from spite_tui.rules.cards import Card


class Payoff(Struct, frozen=True):
    """The mover's payoff pile."""


class Side(Struct, frozen=True):
    """One of the mover's side stacks, counted from 0."""

    index: int


class Center(Struct, frozen=True):
    """A center stack, counted from 0."""

    index: int


# A card as a source is that card in the mover's hand.
Source = Card | Payoff | Side
Target = Center | Side


class Move(Struct, frozen=True):
    source: Source
    target: Target

    @property
    def is_discard(self) -> bool:
        return isinstance(self.target, Side)


class Resign(Struct, frozen=True):
    """Giving up. With no seat it is the mover who does; a seat that is named may be out of turn."""

    seat: int | None = None


Action = Move | Resign
