"""The whole truth about a game, hidden cards included. Screens and bots get a view instead."""

from msgspec import Struct

from spite_tui.rules.actions import Action, Resign
from spite_tui.rules.cards import Pile
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.outcome import Outcome

SIDE_STACKS = 4


class PlayerState(Struct, frozen=True):
    hand: Pile
    payoff: Pile
    sides: tuple[Pile, ...] = ((),) * SIDE_STACKS
    resigned: bool = False


class State(Struct, frozen=True):
    rules: Rules
    deal_code: str
    players: tuple[PlayerState, ...]
    center: tuple[Pile, ...]
    stock: Pile
    to_move: int
    shuffles: int
    set_aside: Pile = ()
    turn: int = 1
    # Center heights as the last discard left them: what its player passed up hints at their hand.
    heights_left: tuple[int, ...] | None = None
    outcome: Outcome | None = None

    @property
    def playing(self) -> list[int]:
        """The seats that have not resigned."""
        return [seat for seat, player in enumerate(self.players) if not player.resigned]

    def actor(self, action: Action) -> int:
        """Whose action this would be: the mover's, unless it resigns a seat by name."""
        if isinstance(action, Resign) and action.seat is not None:
            return action.seat
        return self.to_move
