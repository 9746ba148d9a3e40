"""The table of the network's on/off inputs. Each group is an array of input numbers, indexed by what it describes.

The numbers follow from the order here, and a value too large for its group raises IndexError. New groups go
at the end, so that training can start from weights that lack them.
"""

from math import prod

import numpy as np
from numpy.typing import NDArray

Group = NDArray[np.int64]
_groups: list[Group] = []


def _group(*shape: int) -> Group:
    start = sum(group.size for group in _groups)
    _groups.append(np.arange(start, start + prod(shape)).reshape(shape))
    return _groups[-1]


def _spare(size: int) -> None:
    _group(size)


# "They" are the next seat. A "gap" is the ranks from a card up to a payoff card, and a "lack" the cards
# missing on a route. "Passing" says whether the leaf ends the turn.

# One side stack, numbered from the start of its owner's block.
TOP_TWO = _group(14, 14)
TOP_GAP_TO_OTHER_GOAL = _group(13)
GAP_BY_LEVEL = _group(3, 13)
STEP_BY_LEVEL = _group(4, 14)
DEEP_RANK = _group(14)
DEPTH = _group(15)
DEPTH_BY_BREAKS = _group(7, 7)
_spare(18)
THEIR_STACKS = 0
MY_STACKS = int(_group(sum(group.size for group in _groups))[0])

# The context.
LEFT = _group(21)
THEIR_LEFT = _group(21)
LEFT_DIFFERENCE = _group(31)
BOTH_LEFT = _group(8, 8)
GOAL = _group(14)
THEIR_GOAL = _group(14)
GAP_BETWEEN_GOALS = _group(13)
THEIR_HAND = _group(6)
FOUR_STACKS_KING_STARTS_FORCED_ACES = _group(2, 2, 2)
FEWER_WINS = _group(2)
UNSEEN_BY_RANK = _group(12, 4)
UNSEEN_KINGS = _group(9)
THEIR_LACK_AFTER_MY_GOAL = _group(9)
THEIR_SIDE_CARDS = _group(32)
THEIR_TOP = _group(13)
_spare(15)

# The center and the stock.
NEIGHBOUR_HEIGHTS = _group(12, 12)
NEED_GAP = _group(13)
THEIR_NEED_GAP = _group(13)
NEAREST = _group(13)
THEIR_NEAREST = _group(13)
STOCK = _group(28)
THEIR_LACK_BY_PASSING = _group(8, 2)
THEIR_LACK_BY_OUTS = _group(5, 9)
THEIR_LACK_BY_PASSING_BY_LEFT = _group(5, 2, 4)
THEIR_LACK_BY_NEAREST = _group(5, 12)
THEIR_LACK_BY_CHANGE_BY_PASSING_BY_HAND = _group(5, 4, 2, 5)
THEIR_LACK_BY_EARLIER_LACK_BY_PASSING = _group(5, 6, 2)
THEIR_TOP_WAIT = _group(6)
_spare(29)

# The hand.
KIND_BY_HELD = _group(3, 6)
KINGS_BY_HELD = _group(4, 6)
RANK_BY_COPIES = _group(13, 3)
HELD_GAP = _group(13)
HELD_GAP_TO_THEIR_GOAL = _group(13)
HELD_STEP = _group(12)
_spare(1)

# What hand, side stacks and center can do together.
LACK_BY_PASSING_BY_HELD = _group(9, 2, 6)
LACK_BY_KINGS = _group(9, 4)
LACK_BY_OUTS = _group(5, 9)
LACK_BY_LACK_AFTER_THEM = _group(9, 9)
# Ranks ready, ranks twice ready, ranks ready or just beneath, the longest run, side cards in runs.
RANK_COUNTS = _group(5, 13)
STUCK_BY_HELD_BY_PASSING = _group(6, 6, 2)
_spare(13)
KIND_BY_GOALS_IN_REACH = _group(3, 13)
FINISHING_LACK_BY_STOCK = _group(16)

# Long games, and how fast the stock is going.
LEFT_PAST_20 = _group(11)
THEIR_LEFT_PAST_20 = _group(11)
THEIR_SIDE_CARDS_BY_PROGRESS = _group(16, 8)
STOCK_BY_THEIR_SIDE_CARDS = _group(12, 12)
STOCK_BY_LEFT = _group(12, 11)
STOCK_BY_TALLEST = _group(12, 12)
STOCK_BY_CENTER_CARDS = _group(12, 12)

# The table, and the seats after the next.
OPPONENTS_BY_PACKS = _group(3, 4)
OPPONENTS_BY_STACKS = _group(3, 3)
JOKERS = _group(2)
OPPONENTS_BY_LEFT = _group(2, 16)
OPPONENTS_BY_LEAD_ON_LEADER = _group(2, 31)
OPPONENTS_BY_THEIR_LACK_BY_PASSING = _group(2, 8, 2)
LATER_LEFT = _group(21)
LATER_LEFT_DIFFERENCE = _group(31)
LATER_SIDE_CARDS = _group(16)
LATER_GAP_BETWEEN_GOALS = _group(13)
LATER_SEAT_BY_LACK_BY_LEFT = _group(2, 8, 5)

INPUTS = sum(group.size for group in _groups)
