"""Judging plans by the game itself: each is played out on the same hidden cards. It needs numba."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.heuristic import Habits
from spite_tui.bots.master.judgement import Prospect
from spite_tui.bots.master.network import Network
from spite_tui.bots.packed.game import (
    CENTERS,
    HANDS,
    OUT_OF_PLAY,
    PAYOFFS,
    SET_ASIDE,
    SIDES,
    STOCK,
    PackedGame,
    Piles,
    copy_of,
    deal_onto,
    empty_piles,
    push,
    shuffle_in,
    size,
)
from spite_tui.bots.packed.moves import GOING_ON, PAYOFF, Node
from spite_tui.bots.packed.position import TurnContext
from spite_tui.bots.packed.reading import as_steps, read, unseen_copies
from spite_tui.lab.compiled import compilable, compiled
from spite_tui.lab.simulation import QUICK_FOCUS, Policy, play_out, shipped_network
from spite_tui.rules.actions import Move
from spite_tui.rules.cards import Pile
from spite_tui.rules.view import View

_MASTERS = Policy(focus=QUICK_FOCUS, hoarders=False, habits=Habits(), discount=1.0)
_TO_THE_END = 500


class PlayOuts(NamedTuple):
    """The mover's results, with a row for each deal of the hidden cards and a column a plan."""

    shares: NDArray[np.float64]  # of the game, or the network's chance where play was cut short
    leads: NDArray[np.float64]  # payoff cards gained on the mean opponent, and those still to come


def play_outs(
    view: View,
    plans: Sequence[Sequence[Move]],
    pairs: int,
    seed: int,
    turns: int | None = None,
) -> PlayOuts:
    """Make each plan's moves, and let master play every seat from there.

    A plan ends with a discard, the payoff card or an empty hand. Play stops at the end of the game,
    or once the mover has ended that many turns of their own and is to decide again.
    """
    context, _ = read(view)
    game = face_down(view)
    network = shipped_network()
    results = np.empty((2, pairs, len(plans)))
    for column, moves in enumerate(plans):
        steps = as_steps(view, moves)
        if not steps or steps[-1].kind == GOING_ON:
            raise ValueError("A plan must end with a discard, the payoff card or an empty hand.")
        played = _play_outs(network, game, context, steps, pairs, seed, turns or _TO_THE_END)
        leads, shares = np.transpose(played)
        results[:, :, column] = [shares, leads + (steps[-1].kind == PAYOFF)]
    return PlayOuts(*results)


def face_down(view: View) -> PackedGame:
    """The view as a game with the mover in the first seat, and 0 for each card that it hides.

    Those cards are all in the stock.
    """
    context, _ = read(view)
    piles = empty_piles(context.rules)

    def lay(pile: int, hidden: int, shown: Pile = ()) -> None:
        piles[pile, 0] += hidden
        for card in shown:
            push(piles, pile, view.rules.rank_of(card))

    lay(HANDS, 0, view.hand)
    lay(SET_ASIDE, view.set_aside)
    lay(OUT_OF_PLAY, sum(player.payoff_left for player in view.players if player.resigned))
    for index, stack in enumerate(view.center):
        lay(CENTERS + index, 0, stack)
    players = [view.mover, *view.opponents]
    for seat, player in enumerate(players):
        assert player.payoff_top
        lay(PAYOFFS + seat, player.payoff_left - 1, (player.payoff_top,))
        if seat:
            lay(HANDS + seat, player.hand_size)
        for index, stack in enumerate(player.sides):
            lay(SIDES + 4 * seat + index, 0, stack)
    hidden = view.stock + sum(_hidden_in(piles, pile) for pile in range(SIDES))
    unseen = unseen_copies(view)
    if sum(unseen.values()) < hidden:
        raise ValueError("The position holds more cards than its packs.")
    for rank, copies in unseen.items():
        for _ in range(copies):
            push(piles, STOCK, rank)
    # A position drawn by hand may leave cards out.
    lay(OUT_OF_PLAY, sum(unseen.values()) - hidden)
    return PackedGame(context.rules, piles, len(players), 0, context.center_left)


@compilable
def turned_up(face_down: PackedGame) -> PackedGame:
    """A copy with the hidden cards shuffled and dealt."""
    game = copy_of(face_down)
    piles = game.piles
    piles[STOCK, 0] = 0
    for at in range(size(face_down.piles, STOCK)):
        shuffle_in(piles, STOCK, int(face_down.piles[STOCK, 1 + at]))
    for pile in range(SET_ASIDE, SIDES):
        cards = size(piles, pile)
        hidden = _hidden_in(piles, pile)
        piles[pile, 0] = 0
        deal_onto(piles, pile, hidden)
        piles[pile, 0] = cards
    return game


@compilable
def _hidden_in(piles: Piles, pile: int) -> int:
    return size(piles, pile) - int(np.count_nonzero(piles[pile, 1:]))


@compiled
def _play_outs(
    network: Network,
    game: PackedGame,
    context: TurnContext,
    steps: list[Node],
    pairs: int,
    seed: int,
    turns: int,
) -> list[Prospect]:
    np.random.seed(seed)
    found = []
    for deal in np.random.randint(0, 1 << 31, pairs):
        np.random.seed(deal)
        found.append(play_out(network, _MASTERS, turned_up(game), context, steps, turns))
    return found
