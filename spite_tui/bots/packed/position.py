"""A turn in a few integers, four bits to a card, and the plays that change it.

A stack has its top card in the lowest bits. A hand counts each rank, from the Ace up. The center
lists heights, the lowest first.
"""

from typing import NamedTuple

from spite_tui.bots.packed.rules import TWO, PackedRules, fits
from spite_tui.rules.cards import ACE

# Cards of a side stack that a plan can see; with one discard on top they still fit a 64-bit key.
SIGHT = 13
UNKNOWN = -1

# Sources of a move. Those between are the ranks in hand, and FROM_SIDE + i is side stack i.
FROM_PAYOFF = 0
FROM_SIDE = 15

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


NOBODY = Opponent(goal=0, left=0, hand_size=0, sides=(0, 0, 0, 0), side_cards=0)


class TurnContext(NamedTuple):
    """What the mover's plays leave alone, until a card is revealed or the turn ends."""

    rules: PackedRules
    goal: int  # rank of the payoff card
    left: int  # payoff cards
    # Those still playing, the next to move first, then NOBODY: compiled code needs one length.
    opponents: tuple[Opponent, Opponent, Opponent]
    opponent_count: int
    center_left: int  # the center as the last discard left it, or UNKNOWN
    unseen: int  # copies of each rank, packed like a hand; see `per_two_packs`


def per_two_packs(copies: int, packs: int) -> int:
    """A count of cards scaled to two packs, so that it fits four bits at any table."""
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
    if index == 0:
        return stack, b, c, d
    if index == 1:
        return a, stack, c, d
    if index == 2:
        return a, b, stack, d
    return a, b, c, stack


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
    rules = context.rules
    hand, center, sides, stock = position
    if source >= FROM_SIDE:
        side = source - FROM_SIDE
        sides = with_side(sides, side, sides[side] >> 4)
    elif source != FROM_PAYOFF:
        hand -= one(source)
    # Raising the last of equal stacks keeps the heights in order.
    index = rules.stacks - 1
    while nth(center, index) != height:
        index -= 1
    if height + 1 == rules.top:
        others = center - (height << 4 * index)
        return Position(hand, others << 4, sides, stock + rules.top)
    return Position(hand, center + (1 << 4 * index), sides, stock)


def discard(position: Position, rank: int, side: int) -> Position:
    hand, center, sides, stock = position
    sides = with_side(sides, side, sides[side] << 4 | rank)
    return Position(hand - one(rank), center, sides, stock)


def plays(context: TurnContext, position: Position, goal: int) -> list[tuple[int, int]]:
    """Each distinct play as its source and the height that it goes on, given that payoff card."""
    rules = context.rules
    hand, center, sides, _ = position
    found = []
    previous = -1
    for index in range(rules.stacks):
        height = nth(center, index)
        if height == previous:
            continue
        previous = height
        need = height + 1
        if fits(rules, goal, need):
            found.append((FROM_PAYOFF, height))
        for side in range(4):
            if fits(rules, sides[side] & 15, need) and not is_repeat(sides, side):
                found.append((FROM_SIDE + side, height))
        if count(hand, need):
            found.append((need, height))
        if count(hand, rules.wild) and fits(rules, rules.wild, need):
            found.append((rules.wild, height))
    return found


def may_discard(context: TurnContext, position: Position) -> bool:
    """Whether no forced card has to be played first."""
    if context.rules.forced_aces and _can_play(context, position, ACE):
        return False
    return not (context.rules.forced_twos and _can_play(context, position, TWO))


def _can_play(context: TurnContext, position: Position, rank: int) -> bool:
    """Whether the mover has a natural card of that rank at hand, and some stack needs it."""
    a, b, c, d = position.sides
    on_show = rank in (context.goal, a & 15, b & 15, c & 15, d & 15)
    if on_show or count(position.hand, rank):
        for index in range(context.rules.stacks):
            if nth(position.center, index) == rank - 1:
                return True
    return False
