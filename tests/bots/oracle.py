"""Questions about a position, answered slowly by the reducer alone."""

from msgspec.structs import replace

from spite_tui.play.game import advance
from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import Card
from spite_tui.rules.legality import legal_moves
from tests.support.playouts import mover_view


def _reachable(state, allowed):
    """Each state that the allowed plays lead to, with its legal moves."""
    waiting = [state]
    seen = set()
    while waiting:
        state = waiting.pop()
        mover = state.players[state.to_move]
        if (key := (mover, tuple(sorted(map(len, state.center))))) not in seen:
            seen.add(key)
            moves = legal_moves(mover_view(state))
            yield state, moves
            waiting += [
                advance(state, move).state
                for move in moves
                if not move.is_discard and allowed(mover, move)
            ]


def can_pay_off(state, seat):
    """Whether that seat's side stacks would take it to its payoff card."""
    players = tuple(replace(player, hand=(Card(2, "s"),)) for player in state.players)
    states = _reachable(
        replace(state, to_move=seat, players=players), lambda _, move: isinstance(move.source, Side)
    )
    return any(isinstance(move.source, Payoff) for _, moves in states for move in moves)


def can_end_safely(state, seat):
    """Whether the mover, turning up no card, can discard with that seat's card out of reach."""

    def shows_nothing(mover, move):
        return isinstance(move.source, Side) or (
            isinstance(move.source, Card) and len(mover.hand) > 1
        )

    states = _reachable(state, shows_nothing)
    return any(moves[-1].is_discard and not can_pay_off(after, seat) for after, moves in states)
