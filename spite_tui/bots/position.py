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
    stock: int  # with the cards set aside, which can be drawn too


class Opponent(NamedTuple):
    """What everyone can see of another player."""

    goal: int  # rank of the payoff card
    left: int  # payoff cards
    hand_size: int
    sides: Sides
    side_cards: int  # those out of SIGHT too


NOBODY = Opponent(0, 0, 0, (0, 0, 0, 0), 0)


class TurnContext(NamedTuple):
    """What the mover's plays leave alone, until a card is revealed or the turn ends."""

    goal: int  # rank of the payoff card
    left: int  # payoff cards
    # Those still playing, the next to move first. NOBODY fills it up, as compiled code needs one length.
    opponents: tuple[Opponent, Opponent, Opponent]
    opponent_count: int
    center_left: int  # the center as the last discard left it, or UNKNOWN
    unseen: int  # copies of each rank, packed like a hand; see `per_two_packs`
    seats: int  # resigned ones too
    payoff_size: int
    stacks: int
    packs: int
    jokers: bool
    king_starts: bool
    forced_aces: bool
    fewer_wins: bool


def per_two_packs(copies: int, packs: int) -> int:
    """A count of cards scaled to two packs, rounded up, so that it fits four bits and means the same at any table."""
    return (2 * copies + packs - 1) // packs


def one(rank: int) -> int:
    """A hand of one card."""
    return 1 << 4 * (rank - 1)


def count(hand: int, rank: int) -> int:
    return hand >> 4 * (rank - 1) & 15


def held(hand: int) -> int:
    """The cards in a hand: a sum of base-16 digits that stays under 15 is the remainder by 15."""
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
    return (
        (index > 0 and sides[0] == stack)
        or (index > 1 and sides[1] == stack)
        or (index > 2 and sides[2] == stack)
    )


def play(context: TurnContext, position: Position, source: int, height: int) -> Position:
    """The position after a play onto a center stack of that height."""
    hand, center, sides, stock = position
    if source >= FROM_SIDE:
        sides = with_side(sides, source - FROM_SIDE, sides[source - FROM_SIDE] >> 4)
    elif source != FROM_PAYOFF:
        hand -= one(source)
    # Raising the last of equal stacks keeps the heights in order.
    index = context.stacks - 1
    while nth(center, index) != height:
        index -= 1
    if height + 1 == QUEEN:
        return Position(hand, (center - (height << 4 * index)) << 4, sides, stock + QUEEN)
    return Position(hand, center + (1 << 4 * index), sides, stock)


def discard(position: Position, rank: int, side: int) -> Position:
    hand, center, sides, stock = position
    return Position(
        hand - one(rank), center, with_side(sides, side, sides[side] << 4 | rank), stock
    )


def plays(context: TurnContext, position: Position, goal: int) -> list[tuple[int, int]]:
    """Each distinct play as (source, height of the center stack it goes on), for a player with that payoff card."""
    found = []
    previous = -1
    for index in range(context.stacks):
        height = nth(position.center, index)
        if height == previous:
            continue
        previous = height
        need = height + 1
        if fits(goal, need, context.king_starts):
            found.append((FROM_PAYOFF, height))
        for side in range(4):
            if fits(position.sides[side] & 15, need, context.king_starts) and not is_repeat(
                position.sides, side
            ):
                found.append((FROM_SIDE + side, height))
        if count(position.hand, need):
            found.append((need, height))
        if count(position.hand, KING) and fits(KING, need, context.king_starts):
            found.append((KING, height))
    return found


def may_discard(context: TurnContext, position: Position) -> bool:
    """Whether no Ace has to be played first."""
    if not context.forced_aces or nth(position.center, 0):
        return True
    a, b, c, d = position.sides
    return not count(position.hand, ACE) and ACE not in (
        context.goal,
        a & 15,
        b & 15,
        c & 15,
        d & 15,
    )
