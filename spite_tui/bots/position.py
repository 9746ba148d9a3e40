"""A turn in a few integers, four bits to a card, and the plays that change it.

A stack has its top card in the lowest bits. A hand counts each rank. The center lists heights, lowest first.
"""

from typing import NamedTuple

from spite_tui.rules.cards import ACE, KING, QUEEN, fits

# Cards of a side stack that a plan can see; with one discard on top they still fit a 64-bit key.
SIGHT = 13
UNKNOWN = -1

# Sources of a move. 1 to 13 are the ranks in hand, FROM_SIDE + i is side stack i.
FROM_PAYOFF, FROM_SIDE = 0, 14

Sides = tuple[int, int, int, int]


class Position(NamedTuple):
    """What the mover's plays change."""

    hand: int
    center: int
    sides: Sides
    stock: int


class Setting(NamedTuple):
    """What stays the same until a card is revealed or the turn ends."""

    goal: int
    left: int
    their_goal: int
    their_left: int
    their_hand: int
    their_sides: Sides
    center_left: int
    unseen: int
    stacks: int
    king_starts: bool
    forced_aces: bool
    fewer_wins: bool


def one(rank: int) -> int:
    return 1 << 4 * (rank - 1)


def count(hand: int, rank: int) -> int:
    return hand >> 4 * (rank - 1) & 15


def held(hand: int) -> int:
    # A sum of base-16 digits that stays under 15 is the remainder by 15.
    return hand % 15


def nth(packed: int, index: int) -> int:
    return packed >> 4 * index & 15


def depth(stack: int) -> int:
    cards = 0
    while stack:
        stack >>= 4
        cards += 1
    return cards


def with_side(sides: Sides, index: int, stack: int) -> Sides:
    a, b, c, d = sides
    return (
        stack if index == 0 else a,
        stack if index == 1 else b,
        stack if index == 2 else c,
        stack if index == 3 else d,
    )


def is_repeat(sides: Sides, index: int) -> bool:
    """Whether an earlier side stack holds the same ranks."""
    stack = sides[index]
    return (index > 0 and sides[0] == stack) or (index > 1 and sides[1] == stack) or (index > 2 and sides[2] == stack)


def play(setting: Setting, position: Position, source: int, height: int) -> Position:
    hand, center, sides, stock = position
    if source >= FROM_SIDE:
        sides = with_side(sides, source - FROM_SIDE, sides[source - FROM_SIDE] >> 4)
    elif source != FROM_PAYOFF:
        hand -= one(source)
    # Raising the last of equal stacks keeps the heights in order.
    index = setting.stacks - 1
    while nth(center, index) != height:
        index -= 1
    if height + 1 == QUEEN:
        return Position(hand, (center - (height << 4 * index)) << 4, sides, stock + QUEEN)
    return Position(hand, center + (1 << 4 * index), sides, stock)


def discard(position: Position, rank: int, side: int) -> Position:
    hand, center, sides, stock = position
    return Position(hand - one(rank), center, with_side(sides, side, sides[side] << 4 | rank), stock)


def plays(setting: Setting, position: Position) -> list[tuple[int, int]]:
    """Each distinct play as (source, height of the center stack it goes on)."""
    found = []
    previous = -1
    for index in range(setting.stacks):
        height = nth(position.center, index)
        if height == previous:
            continue
        previous = height
        need = height + 1
        if fits(setting.goal, need, setting.king_starts):
            found.append((FROM_PAYOFF, height))
        for side in range(4):
            if fits(position.sides[side] & 15, need, setting.king_starts) and not is_repeat(position.sides, side):
                found.append((FROM_SIDE + side, height))
        if count(position.hand, need):
            found.append((need, height))
        if count(position.hand, KING) and fits(KING, need, setting.king_starts):
            found.append((KING, height))
    return found


def may_discard(setting: Setting, position: Position) -> bool:
    if not setting.forced_aces or nth(position.center, 0):
        return True
    a, b, c, d = position.sides
    return not count(position.hand, ACE) and ACE not in (setting.goal, a & 15, b & 15, c & 15, d & 15)
