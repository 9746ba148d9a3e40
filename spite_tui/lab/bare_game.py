"""The rules once more, on bare ranks in one array, because numba cannot compile the reducer.

Tests hold every function here to the reducer, at every seat count and rule. Nobody resigns.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.position import (
    FROM_PAYOFF,
    FROM_SIDE,
    NOBODY,
    SIGHT,
    Opponent,
    Position,
    Sides,
    TurnContext,
    one,
    per_two_packs,
)
from spite_tui.bots.search import DISCARD, Node
from spite_tui.lab.compiled import compilable
from spite_tui.rules.cards import ACE, HAND_SIZE, KING, QUEEN
from spite_tui.rules.house_rules import Rules

# The rows of a game's array. Each is a pile: its length, then its ranks from the bottom up.
STOCK, SET_ASIDE, HANDS, PAYOFFS, SIDES, CENTERS, PILES = 0, 1, 2, 6, 10, 26, 31

Piles = NDArray[np.int64]


class BareRules(NamedTuple):
    seats: int
    payoff_size: int
    stacks: int
    packs: int
    jokers: bool
    king_starts: bool
    forced_aces: bool
    fewer_wins: bool
    sets_aside: bool


def bare_rules(rules: Rules, seats: int) -> BareRules:
    return BareRules(
        seats=seats,
        payoff_size=rules.payoff_size,
        stacks=rules.center_stacks,
        packs=rules.packs,
        jokers=rules.jokers,
        king_starts=rules.king_starts,
        forced_aces=rules.forced_aces,
        fewer_wins=rules.stock_out == "fewer-wins",
        sets_aside=rules.recycle == "when-empty",
    )


@compilable
def deal(rules: BareRules) -> tuple[Piles, int]:
    """A new game from numpy's random numbers, and the seat that starts."""
    piles = np.zeros((PILES, 1 + 54 * rules.packs), np.int64)
    for _ in range(rules.packs):
        for card in range(54 if rules.jokers else 52):
            _shuffle_in(piles, STOCK, min(card // 4 + 1, KING))
    for seat in range(rules.seats):
        for _ in range(rules.payoff_size):
            _push(piles, PAYOFFS + seat, _pop(piles, STOCK))
        _draw(piles, seat)
    while True:
        highest = first = tied = 0
        for seat in range(rules.seats):
            rank = _top(piles, PAYOFFS + seat)
            if rank >= highest:
                highest, first, tied = rank, seat, tied + 1 if rank == highest else 0
        if not tied:
            return piles, first
        for pile in range(PAYOFFS, PAYOFFS + rules.seats):
            if _top(piles, pile) == highest:
                _shuffle_in(piles, pile, _pop(piles, pile))


@compilable
def look(
    piles: Piles, rules: BareRules, seat: int, center_left: int
) -> tuple[TurnContext, Position]:
    """What `bots.reading.read` makes of that seat's view."""
    hand = center = 0
    for at in range(1, _size(piles, HANDS + seat) + 1):
        hand += one(int(piles[HANDS + seat, at]))
    for height in range(QUEEN - 1, -1, -1):
        for pile in range(CENTERS, CENTERS + rules.stacks):
            if piles[pile, 0] == height:
                center = center << 4 | height
    context = TurnContext(
        _top(piles, PAYOFFS + seat),
        _size(piles, PAYOFFS + seat),
        (
            _opponent(piles, (seat + 1) % rules.seats),
            _opponent(piles, (seat + 2) % rules.seats) if rules.seats > 2 else NOBODY,
            _opponent(piles, (seat + 3) % rules.seats) if rules.seats > 3 else NOBODY,
        ),
        rules.seats - 1,
        center_left,
        _unseen(piles, rules, seat),
        rules.seats,
        rules.payoff_size,
        rules.stacks,
        rules.packs,
        rules.jokers,
        rules.king_starts,
        rules.forced_aces,
        rules.fewer_wins,
    )
    return context, Position(
        hand, center, _sides(piles, seat), _size(piles, STOCK) + _size(piles, SET_ASIDE)
    )


@compilable
def make_move(piles: Piles, rules: BareRules, seat: int, step: Node) -> int:
    """Make one step of a plan that does not end the game, with any draw that follows. Returns the seat to move."""
    rank = step.source
    if ACE <= rank <= KING:
        at = 1
        while piles[HANDS + seat, at] != rank:
            at += 1
        piles[HANDS + seat, at] = _pop(piles, HANDS + seat)
    else:
        rank = _pop(
            piles, PAYOFFS + seat if rank == FROM_PAYOFF else SIDES + 4 * seat + rank - FROM_SIDE
        )
    if step.kind == DISCARD:
        _push(piles, SIDES + 4 * seat + step.target, rank)
        seat = (seat + 1) % rules.seats
    else:
        pile = CENTERS
        while piles[pile, 0] != step.target:
            pile += 1
        _push(piles, pile, rank)
        if piles[pile, 0] == QUEEN:
            for _ in range(QUEEN):
                _shuffle_in(piles, SET_ASIDE if rules.sets_aside else STOCK, _pop(piles, pile))
    if step.kind == DISCARD or piles[HANDS + seat, 0] == 0:
        _draw(piles, seat)
    return seat


@compilable
def shares(piles: Piles, rules: BareRules, seat: int, share: float) -> list[float]:
    """Every seat's share of a game that ends with that `share` for the mover."""
    winner = seat
    if share == 0.0:
        for other in range(rules.seats):
            if piles[PAYOFFS + other, 0] < piles[PAYOFFS + winner, 0]:
                winner = other
    return [
        share if 0.0 < share < 1.0 else 1.0 if other == winner else 0.0
        for other in range(rules.seats)
    ]


@compilable
def _opponent(piles: Piles, seat: int) -> Opponent:
    side_cards = 0
    for side in range(4):
        side_cards += _size(piles, SIDES + 4 * seat + side)
    payoff = PAYOFFS + seat
    return Opponent(
        _top(piles, payoff),
        _size(piles, payoff),
        _size(piles, HANDS + seat),
        _sides(piles, seat),
        side_cards,
    )


@compilable
def _sides(piles: Piles, seat: int) -> Sides:
    first = SIDES + 4 * seat
    return (
        _packed(piles, first),
        _packed(piles, first + 1),
        _packed(piles, first + 2),
        _packed(piles, first + 3),
    )


@compilable
def _packed(piles: Piles, pile: int) -> int:
    stack = 0
    for at in range(max(_size(piles, pile) - SIGHT, 0), _size(piles, pile)):
        stack = stack << 4 | int(piles[pile, at + 1])
    return stack


@compilable
def _unseen(piles: Piles, rules: BareRules, seat: int) -> int:
    copies = np.zeros(KING + 1, np.int64)
    for pile in range(SIDES):
        if pile != HANDS + seat:
            for at in range(_size(piles, pile) - (pile >= PAYOFFS)):
                copies[piles[pile, at + 1]] += 1
    unseen = 0
    for rank in range(ACE, KING + 1):
        unseen += one(rank) * per_two_packs(int(copies[rank]), rules.packs)
    return unseen


@compilable
def _draw(piles: Piles, seat: int) -> None:
    while piles[HANDS + seat, 0] < HAND_SIZE:
        if piles[STOCK, 0] == 0:
            while piles[SET_ASIDE, 0]:
                _push(piles, STOCK, _pop(piles, SET_ASIDE))
        _push(piles, HANDS + seat, _pop(piles, STOCK))


@compilable
def _shuffle_in(piles: Piles, pile: int, rank: int) -> None:
    """Put a card at a random place in a pile, which stays well shuffled."""
    at = 1 + np.random.randint(_size(piles, pile) + 1)
    _push(piles, pile, int(piles[pile, at]))
    piles[pile, at] = rank


@compilable
def _size(piles: Piles, pile: int) -> int:
    return int(piles[pile, 0])


@compilable
def _top(piles: Piles, pile: int) -> int:
    return int(piles[pile, piles[pile, 0]])


@compilable
def _push(piles: Piles, pile: int, rank: int) -> None:
    piles[pile, 0] += 1
    piles[pile, piles[pile, 0]] = rank


@compilable
def _pop(piles: Piles, pile: int) -> int:
    rank = _top(piles, pile)
    piles[pile, 0] -= 1
    return rank
