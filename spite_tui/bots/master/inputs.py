"""The table of the network's on/off inputs.

Each group is an array of input numbers, indexed by what it describes. The numbers follow from the
order here, so any change calls for a new network.

A finished stack starts again at the Ace, so the ranks form a ring, and turning it changes little.
Few inputs therefore name a rank. They say where a card lies from a payoff card, from the center or
from its neighbours, and what is learned of one rank holds for all, up to the Queen or to the King.

| Word | Means |
|---|---|
| goal | The payoff card |
| their | Of the next seat |
| gap | The ranks from a card up to a goal; see `ring.gap` |
| lack | The cards missing on a route, after spending wild cards |
| missing | The same before spending those in hand |
| cover | Whether a rank is absent, buried, on top of a side stack or in hand |
| passing | Whether the leaf ends the turn |
"""

from math import prod

import numpy as np
from numpy.typing import NDArray

Group = NDArray[np.int64]
_groups: list[Group] = []
_GAPS = 14


def _group(*shape: int) -> Group:
    start = sum(group.size for group in _groups)
    _groups.append(np.arange(start, start + prod(shape)).reshape(shape))
    return _groups[-1]


# Tallies, whose input is on once for each thing counted. What is learned of one or two then carries
# over to a count that is seldom seen, such as four wild cards in hand.
EACH_WILD_HELD = _group(1)
EACH_CARD_HELD = _group(1)
EACH_TWO_CARDS_AHEAD_OR_BEHIND = _group(2)
EACH_FOUR_OF_THEIR_SIDE_CARDS = _group(1)
EACH_FOUR_CARDS_OF_STOCK_SHORT = _group(2)

# A side stack. The first index is its owner.
MINE, THEIRS = range(2)
DEPTH_BY_BREAKS = _group(2, 11, 6)
GAP_BY_LEVEL = _group(2, 4, _GAPS)
STEP_BY_LEVEL = _group(2, 4, _GAPS + 1)
TOP_TWO_STEPS = _group(2, 5, 5)
TOP_GAP_TO_OTHER_GOAL = _group(2, _GAPS)
WILD_AT_LEVEL = _group(2, 5)

# The rules.
OPPONENTS_BY_STACKS = _group(3, 3)
OPPONENTS_BY_PACKS = _group(3, 4)
WILDS_A_PACK = _group(4)
TO_KING = _group(2)
WILD_STARTS = _group(2)
FORCED_CARDS = _group(2, 2)
FEWER_WINS = _group(2)
DRAWS_AFTER_DISCARD = _group(2)
GOAL_BY_FORCED_ACES = _group(2, 15)
THEIR_GOAL_BY_FORCED_ACES = _group(2, 15)

# The race.
LEFT = _group(31)
THEIR_LEFT = _group(31)
LEFT_DIFFERENCE = _group(31)
BOTH_LEFT = _group(8, 8)
GAP_BETWEEN_GOALS = _group(_GAPS)
WILD_GOALS = _group(2, 2)

# The cards that the mover cannot see.
UNSEEN_WILDS = _group(13)
UNSEEN_BEFORE_GOAL = _group(2, 3, 8)

# The next seat.
THEIR_HAND = _group(6)
THEIR_SIDE_CARDS = _group(32)
THEIR_SIDE_CARDS_BY_PROGRESS = _group(16, 8)
THEIR_RANKS_ON_SHOW = _group(5, 9)
THEIR_LACK_AFTER_MY_GOAL = _group(8)

# The seats after it.
OPPONENTS_BY_LEFT = _group(2, 16)
OPPONENTS_BY_LEAD_ON_LEADER = _group(2, 31)
OPPONENTS_BY_THEIR_LACK_BY_PASSING = _group(2, 8, 2)
LATER_LEFT = _group(21)
LATER_LEFT_DIFFERENCE = _group(31)
LATER_SIDE_CARDS = _group(16)
LATER_GAP_BETWEEN_GOALS = _group(_GAPS)
LATER_SEAT_BY_LACK_BY_LEFT = _group(2, 8, 5)

# The center.
CARDS_TO_FINISH = _group(14)
SPACING = _group(_GAPS)
NEED_GAP = _group(_GAPS)
THEIR_NEED_GAP = _group(_GAPS)
TWO_NEAREST = _group(2, 9, 7)

# The stock. The first index says whether the next seat hoards.
HOARDER = _group(2)
STOCK = _group(2, 28)
STOCK_BY_THEIR_SIDE_CARDS = _group(2, 10, 10)
STOCK_BY_LEFT = _group(2, 10, 8)
STOCK_BY_TALLEST = _group(2, 10, 7)
STOCK_BY_CENTER_CARDS = _group(2, 10, 10)
KIND_BY_THEIR_LACK = _group(2, 3, 5)

# What the center offers the next seat.
THEIR_LACK_BY_PASSING = _group(8, 2)
THEIR_LACK_BY_OUTS = _group(5, 9)
THEIR_LACK_BY_PASSING_BY_LEFT = _group(5, 2, 4)
THEIR_LACK_BY_NEAREST = _group(5, 13)
THEIR_LACK_BY_CHANGE_BY_PASSING_BY_HAND = _group(5, 4, 2, 6)
THEIR_LACK_BY_EARLIER_LACK_BY_PASSING = _group(5, 6, 2)
THEIR_TOP_WAIT_BY_PASSING = _group(6, 2)
THEIR_RANKS_IN_REACH = _group(14)
THEIR_BLOCK_BY_NEAREST = _group(5, 7)

# The hand.
KIND_BY_HELD_BY_WILDS = _group(3, 6, 4)
SPARES_BY_HELD = _group(5, 6)
HELD_GAP = _group(_GAPS)
HELD_GAP_TO_THEIR_GOAL = _group(_GAPS)

# What hand, side stacks and center can do together about the payoff cards.
LACK_BY_PASSING_BY_HELD = _group(8, 2, 6)
LACK_BY_WILDS_BY_NEAREST = _group(6, 3, 13)
LACK_BY_OUTS = _group(5, 9)
LACK_BY_LACK_AFTER_THEM = _group(6, 8)
LACK_BY_LACK_ON_SHOW = _group(5, 8)
COVER_BEFORE_GOAL_BY_NEAREST = _group(4, 4, 4, 4)
COVER_AROUND_THEIR_GOAL = _group(4, 4, 4)
BLOCK_BY_WILDS_BY_KIND = _group(5, 3, 3)

# And about every other card.
KIND_BY_RANKS_IN_REACH = _group(3, 14)
KIND_BY_SHARE_IN_REACH = _group(3, 21)
READY_BY_BURIED = _group(10, 5)
STUCK_BY_HELD_BY_PASSING = _group(6, 6, 2)
# Where the rank is ready, the cover of the ranks before, after and next but one, and its wait.
READY_RANK = _group(3, 2, 4, 2, 5)
# The top card's wait, whether it is ready elsewhere too, and what lies beneath.
SIDE_STACK = _group(6, 2, 8)
FINISHING_BY_STOCK = _group(2, 5, 3)
FORCED_CARDS_READY = _group(2, 3, 3)

INPUTS = sum(group.size for group in _groups)
