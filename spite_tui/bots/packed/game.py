"""A whole game on bare ranks in one array, because numba cannot compile the reducer.

Its shuffles come from numpy's random numbers, and nobody resigns in it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spite_tui.bots.packed.moves import DISCARD, Node
from spite_tui.bots.packed.position import (
    FROM_PAYOFF,
    FROM_SIDE,
    NOBODY,
    SIGHT,
    UNKNOWN,
    Opponent,
    Position,
    Sides,
    TurnContext,
    one,
    per_two_packs,
)
from spite_tui.bots.packed.rules import PackedRules, copies_in_game
from spite_tui.rules.cards import ACE, HAND_SIZE

# The rows of a game's array. Each is a pile: its length, then its ranks from the bottom up.
STOCK = 0
SET_ASIDE = 1
OUT_OF_PLAY = 2  # the payoff piles of seats that had resigned
HANDS = 3
PAYOFFS = HANDS + 4
SIDES = PAYOFFS + 4
CENTERS = SIDES + 16
PILES = CENTERS + 5

Piles = NDArray[np.int64]


class PackedGame(NamedTuple):
    rules: PackedRules
    piles: Piles  # changed in place by every move
    playing: int  # seats
    mover: int
    center_left: int


def empty_piles(rules: PackedRules) -> Piles:
    cards = rules.packs * (4 * rules.top + rules.wilds_a_pack)
    return np.zeros((PILES, 1 + cards), np.int64)


def deal(rules: PackedRules) -> PackedGame:
    piles = empty_piles(rules)
    for rank in range(ACE, rules.wild + 1):
        for _ in range(copies_in_game(rules, rank)):
            shuffle_in(piles, STOCK, rank)
    for seat in range(rules.seats):
        deal_onto(piles, PAYOFFS + seat, rules.payoff_size)
        deal_onto(piles, HANDS + seat, HAND_SIZE)
    return PackedGame(rules, piles, rules.seats, _cut_for_start(piles, rules.seats), UNKNOWN)


def copy_of(game: PackedGame) -> PackedGame:
    return PackedGame(game.rules, game.piles.copy(), game.playing, game.mover, game.center_left)


def look(game: PackedGame) -> tuple[TurnContext, Position]:
    """What `reading.read` makes of the mover's view."""
    piles = game.piles
    hand = 0
    for at in range(size(piles, HANDS + game.mover)):
        hand += one(int(piles[HANDS + game.mover, 1 + at]))
    center = 0
    for height in range(game.rules.top - 1, -1, -1):
        for pile in range(CENTERS, CENTERS + game.rules.stacks):
            if size(piles, pile) == height:
                center = center << 4 | height
    context = TurnContext(
        rules=game.rules,
        goal=_top(piles, PAYOFFS + game.mover),
        left=size(piles, PAYOFFS + game.mover),
        opponents=(_opponent(game, 1), _opponent(game, 2), _opponent(game, 3)),
        opponent_count=game.playing - 1,
        center_left=game.center_left,
        unseen=_unseen(game),
    )
    stock = size(piles, STOCK) + size(piles, SET_ASIDE)
    return context, Position(hand, center, _sides(piles, game.mover), stock)


def make_moves(game: PackedGame, steps: list[Node]) -> PackedGame:
    """Carry out a plan that does not end the game, with any draw that follows."""
    rules, piles, playing, mover, _ = game
    for step in steps:
        rank = _lift(piles, mover, step.source)
        if step.kind == DISCARD:
            push(piles, SIDES + 4 * mover + step.target, rank)
            following = (mover + 1) % playing
            _draw(piles, mover if rules.draws_after_discard else following)
            return PackedGame(rules, piles, playing, following, step.position.center)
        _build(game, rank, step.target)
        if size(piles, HANDS + mover) == 0:
            _draw(piles, mover)
    return game


def share_of(game: PackedGame, seat: int, movers_share: float) -> float:
    """That seat's share of a game that ends with the mover's next plan."""
    if 0.0 < movers_share < 1.0:
        return movers_share
    wins = seat == game.mover if movers_share == 1.0 else cards_ahead(game, seat) > 0
    return 1.0 if wins else 0.0


def cards_ahead(game: PackedGame, seat: int) -> int:
    """That seat's lead on its nearest rival, in payoff cards."""
    fewest = game.rules.payoff_size
    for other in range(game.playing):
        if other != seat:
            fewest = min(fewest, size(game.piles, PAYOFFS + other))
    return fewest - size(game.piles, PAYOFFS + seat)


def size(piles: Piles, pile: int) -> int:
    return int(piles[pile, 0])


def push(piles: Piles, pile: int, rank: int) -> None:
    piles[pile, 0] += 1
    piles[pile, size(piles, pile)] = rank


def shuffle_in(piles: Piles, pile: int, rank: int) -> None:
    """Slide a card into a pile at random.

    The others keep their order, so two games that share their random numbers draw much alike.
    """
    cards = size(piles, pile)
    place = 1 + int(np.random.random() * (cards + 1))
    for at in range(cards, place - 1, -1):
        piles[pile, at + 1] = piles[pile, at]
    piles[pile, place] = rank
    piles[pile, 0] += 1


def deal_onto(piles: Piles, pile: int, cards: int) -> None:
    for _ in range(cards):
        push(piles, pile, _pop(piles, STOCK))


def _cut_for_start(piles: Piles, seats: int) -> int:
    """The seat with the highest payoff card. Seats that tie turn up another."""
    while True:
        tops = [_top(piles, PAYOFFS + seat) for seat in range(seats)]
        highest = [seat for seat in range(seats) if tops[seat] == max(tops)]
        if len(highest) == 1:
            return highest[0]
        for seat in highest:
            shuffle_in(piles, PAYOFFS + seat, _pop(piles, PAYOFFS + seat))


def _lift(piles: Piles, seat: int, source: int) -> int:
    if source == FROM_PAYOFF:
        return _pop(piles, PAYOFFS + seat)
    if source >= FROM_SIDE:
        return _pop(piles, SIDES + 4 * seat + source - FROM_SIDE)
    place = 1
    while piles[HANDS + seat, place] != source:
        place += 1
    return _take(piles, HANDS + seat, place)


def _build(game: PackedGame, rank: int, height: int) -> None:
    piles = game.piles
    pile = CENTERS
    while size(piles, pile) != height:
        pile += 1
    push(piles, pile, rank)
    if height + 1 == game.rules.top:
        returns_to = SET_ASIDE if game.rules.sets_aside else STOCK
        while size(piles, pile):
            shuffle_in(piles, returns_to, _pop(piles, pile))


def _draw(piles: Piles, seat: int) -> None:
    """Fill the seat's hand.

    Neighbours draw from opposite ends of the shuffled stock. That is as fair, and when two plans
    are tried on the same cards, what one player draws then does not shift the other's luck.
    """
    while size(piles, HANDS + seat) < HAND_SIZE:
        if size(piles, STOCK) == 0:
            while size(piles, SET_ASIDE):
                push(piles, STOCK, _pop(piles, SET_ASIDE))
        place = 1 if seat % 2 else size(piles, STOCK)
        push(piles, HANDS + seat, _take(piles, STOCK, place))


def _opponent(game: PackedGame, seats_later: int) -> Opponent:
    if seats_later >= game.playing:
        return NOBODY
    piles = game.piles
    seat = (game.mover + seats_later) % game.playing
    side_cards = 0
    for side in range(4):
        side_cards += size(piles, SIDES + 4 * seat + side)
    return Opponent(
        goal=_top(piles, PAYOFFS + seat),
        left=size(piles, PAYOFFS + seat),
        hand_size=size(piles, HANDS + seat),
        sides=_sides(piles, seat),
        side_cards=side_cards,
    )


def _sides(piles: Piles, seat: int) -> Sides:
    first = SIDES + 4 * seat
    return (
        _stack(piles, first),
        _stack(piles, first + 1),
        _stack(piles, first + 2),
        _stack(piles, first + 3),
    )


def _stack(piles: Piles, pile: int) -> int:
    cards = size(piles, pile)
    stack = 0
    for at in range(max(cards - SIGHT, 0), cards):
        stack = stack << 4 | int(piles[pile, 1 + at])
    return stack


def _unseen(game: PackedGame) -> int:
    piles = game.piles
    copies = np.zeros(game.rules.wild + 1, np.int64)
    for pile in range(SIDES):
        hidden = size(piles, pile)
        if pile == HANDS + game.mover:
            hidden = 0
        elif pile >= PAYOFFS:
            hidden -= 1
        for at in range(hidden):
            copies[piles[pile, 1 + at]] += 1
    unseen = 0
    for rank in range(ACE, game.rules.wild + 1):
        unseen += one(rank) * per_two_packs(int(copies[rank]), game.rules.packs)
    return unseen


def _top(piles: Piles, pile: int) -> int:
    return int(piles[pile, size(piles, pile)])


def _pop(piles: Piles, pile: int) -> int:
    return _take(piles, pile, size(piles, pile))


def _take(piles: Piles, pile: int, place: int) -> int:
    rank = int(piles[pile, place])
    for at in range(place, size(piles, pile)):
        piles[pile, at] = piles[pile, at + 1]
    piles[pile, 0] -= 1
    return rank
