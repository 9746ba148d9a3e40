"""Luck: how much better the cards that came were than others that could have come."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

from spite_tui.bots.search import Bounds
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.rules.events import Drew, Revealed
from spite_tui.rules.reducer import Step
from spite_tui.rules.state import Player, State
from spite_tui.rules.view import view

_SAMPLES = 3
# The real cards and the samples get the same short search, so what it misses cancels out.
_QUICK = Bounds(positions=8, plays=99, digging=40)


def luck(before: State | None, step: Step, analysis: TurnAnalysis, random: Random) -> float:
    """Of the cards that `step` showed to the player now to move. With no `before`, of their dealt hand."""
    state = step.state
    others = [_other_cards(before, step, random) for _ in range(_SAMPLES)]
    if others[0] is None:
        return 0.0
    real = analysis.best_value if len(analysis.tree.nodes) <= _QUICK.positions else _value(state)
    return real - fmean(_value(other) for other in others if other)


def _value(state: State) -> float:
    return TurnAnalysis(view(state, state.to_move), bounds=_QUICK).best_value


def _other_cards(before: State | None, step: Step, random: Random) -> State | None:
    """The state with other cards dealt in place of those just shown, or None if none were.

    Only the mover's view of it is used, so the cards swapped out need not be put anywhere.
    """
    state, seat = step.state, step.state.to_move
    me = state.players[seat]
    draw = next((event for event in step.events if isinstance(event, Drew)), None)
    if before and any(isinstance(event, Revealed) for event in step.events):
        buried = (card for player in state.players for card in player.payoff[:-1])
        card = random.choice([me.payoff[-1], *buried])
        return _seated(state, replace(me, payoff=(*me.payoff[:-1], card)))
    if before and not draw:
        return None
    kept = before.players[seat].hand if before and draw and not draw.refill else ()
    drawn = list((Counter(me.hand) - Counter(kept)).elements())
    return _seated(
        state, replace(me, hand=(*kept, *random.sample([*state.stock, *drawn], len(drawn))))
    )


def _seated(state: State, mover: Player) -> State:
    players = (
        mover if seat == state.to_move else player for seat, player in enumerate(state.players)
    )
    return replace(state, players=tuple(players))
