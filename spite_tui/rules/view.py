"""What one seat may see. These types have no room for a hidden card or the deal code."""

from typing import NamedTuple

from spite_tui.rules.actions import Payoff, Side, Source
from spite_tui.rules.cards import Card, Pile, top
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.outcome import Outcome
from spite_tui.rules.state import PlayerState, State


class PlayerView(NamedTuple):
    hand_size: int
    payoff_top: Card | None
    payoff_left: int
    sides: tuple[Pile, ...]
    resigned: bool = False


class View(NamedTuple):
    rules: Rules
    seat: int | None
    hand: Pile
    players: tuple[PlayerView, ...]
    center: tuple[Pile, ...]
    stock: int
    set_aside: int
    to_move: int
    turn: int
    heights_left: tuple[int, ...] | None
    outcome: Outcome | None

    @property
    def may_move(self) -> bool:
        return self.outcome is None and self.seat == self.to_move

    @property
    def mover(self) -> PlayerView:
        return self.players[self.to_move]

    @property
    def opponent_seats(self) -> list[int]:
        """The other seats still playing, in the order in which they follow the mover."""
        seats = ((self.to_move + step) % len(self.players) for step in range(1, len(self.players)))
        return [seat for seat in seats if not self.players[seat].resigned]

    @property
    def opponents(self) -> list[PlayerView]:
        return [self.players[seat] for seat in self.opponent_seats]

    @property
    def opponent(self) -> PlayerView:
        """The player who moves next."""
        return self.opponents[0]

    def card_at(self, source: Source) -> Card | None:
        """The card that the mover would lift from there."""
        match source:
            case Payoff():
                return self.mover.payoff_top
            case Side(index):
                return top(self.mover.sides[index])
            case _:
                return source if source in self.hand else None


def _seen(player: PlayerState) -> PlayerView:
    return PlayerView(
        hand_size=len(player.hand),
        payoff_top=top(player.payoff),
        payoff_left=len(player.payoff),
        sides=player.sides,
        resigned=player.resigned,
    )


def view(state: State, seat: int | None) -> View:
    """The table as `seat` sees it; with no seat, as an onlooker does."""
    return View(
        rules=state.rules,
        seat=seat,
        hand=() if seat is None else state.players[seat].hand,
        players=tuple(map(_seen, state.players)),
        center=state.center,
        stock=len(state.stock),
        set_aside=len(state.set_aside),
        to_move=state.to_move,
        turn=state.turn,
        heights_left=state.heights_left,
        outcome=state.outcome,
    )
