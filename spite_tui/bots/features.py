"""Which of the network's inputs a leaf turns on, written once for training and play.

A leaf is eight parts, each named by an integer key. The leaves of one turn share most of their
parts, so a part's inputs are listed, and its first-layer sum is worked out, only once.
"""

from spite_tui.bots import inputs
from spite_tui.bots.position import UNKNOWN, TurnContext, count, depth, held, nth
from spite_tui.bots.route import FAR, Route, best_route, distance, route_from, their_route
from spite_tui.bots.search import DISCARD, PAYOFF, Node
from spite_tui.rules.cards import ACE, KING, QUEEN

PARTS = 8
MOST_INPUTS = 256
CONTEXT, _CENTER, _HAND, _STACK, _REACH = range(5)
# Added to a part's kind once the payoff card is played: the next one is not known.
_PAID = 8
# One bit for each rank below the King, four bits apart like a hand's counts.
_RANK_BITS = 0x111111111111


def part_keys(context: TurnContext, leaf: Node) -> tuple[int, int, int, int, int, int, int, int]:
    """The key of each part. With the context, a key holds all that its part's inputs depend on."""
    hand, center, (a, b, c, d), stock = leaf.position
    paid = _PAID if leaf.kind == PAYOFF else 0
    return (
        CONTEXT + paid,
        ((center << 7 | min(stock, 127)) << 2 | leaf.kind) << 4 | _CENTER + paid,
        (hand << 2 | leaf.kind) << 4 | _HAND + paid,
        a << 4 | _STACK + paid,
        b << 4 | _STACK + paid,
        c << 4 | _STACK + paid,
        d << 4 | _STACK + paid,
        _reach_key(context, leaf) << 4 | _REACH + paid,
    )


def add_inputs(context: TurnContext, key: int, on: list[int]) -> None:
    """Append the inputs that the part named by `key` turns on."""
    kind, part = key & 7, key >> 4
    goal = 0 if key & _PAID else context.goal
    if kind == _STACK:
        _stack_inputs(on, inputs.MY_STACKS, part, goal, context.opponents[0].goal)
    elif kind == _REACH:
        _reach_inputs(on, part)
    elif kind == _HAND:
        _hand_inputs(on, part >> 2, part & 3, goal, context.opponents[0].goal)
    elif kind == _CENTER:
        _center_inputs(on, context, part >> 9, goal)
        _stock_inputs(on, context, part >> 9, part >> 2 & 127, goal)
        _threat_inputs(on, context, part >> 9, int(part & 3 == DISCARD))
    else:
        _table_inputs(on, context)
        _opponent_inputs(on, context, goal)


def _gap(rank: int, goal: int) -> int:
    """Ranks from this one up to the goal, round the corner; 12 where that has no meaning."""
    return (goal - rank) % QUEEN if 0 < rank < KING and 0 < goal < KING else QUEEN


def _outs(unseen: int, route: Route) -> int:
    """Unseen copies of the scarcest rank that a route lacks."""
    fewest = 8
    gaps = route.gaps >> 1
    while gaps:
        if gaps & 1 and unseen & 15 < fewest:
            fewest = unseen & 15
        gaps >>= 1
        unseen >>= 4
    return fewest


def _difference(left: int, other_left: int) -> int:
    return min(max(15 + left - other_left, 0), 30)


def _table_inputs(on: list[int], context: TurnContext) -> None:
    four_stacks, king_starts, forced_aces = (
        int(context.stacks > 3),
        int(context.king_starts),
        int(context.forced_aces),
    )
    on.append(inputs.FOUR_STACKS_KING_STARTS_FORCED_ACES[four_stacks, king_starts, forced_aces])
    on.append(inputs.FEWER_WINS[int(context.fewer_wins)])
    on.append(inputs.JOKERS[int(context.jokers)])
    on.append(inputs.OPPONENTS_BY_PACKS[context.opponent_count - 1, context.packs - 2])
    on.append(inputs.OPPONENTS_BY_STACKS[context.opponent_count - 1, context.stacks - 3])
    for rank in range(ACE, KING):
        on.append(inputs.UNSEEN_BY_RANK[rank - 1, min(count(context.unseen, rank) // 2, 3)])
    on.append(inputs.UNSEEN_KINGS[min(count(context.unseen, KING), 8)])


def _opponent_inputs(on: list[int], context: TurnContext, goal: int) -> None:
    left, them = context.left - (goal == 0), context.opponents[0]
    on.append(inputs.LEFT[min(left, 20)])
    on.append(inputs.THEIR_LEFT[min(them.left, 20)])
    on.append(inputs.LEFT_PAST_20[max(left - 20, 0)])
    on.append(inputs.THEIR_LEFT_PAST_20[max(them.left - 20, 0)])
    on.append(inputs.LEFT_DIFFERENCE[_difference(left, them.left)])
    on.append(inputs.BOTH_LEFT[min(left, 7), min(them.left, 7)])
    on.append(inputs.GOAL[goal])
    on.append(inputs.THEIR_GOAL[them.goal])
    on.append(inputs.GAP_BETWEEN_GOALS[_gap(goal, them.goal)])
    on.append(inputs.THEIR_HAND[them.hand_size])
    opened = route_from(goal % QUEEN, them.goal, 0, them.sides).lack if 0 < goal < KING else FAR + 1
    on.append(inputs.THEIR_LACK_AFTER_MY_GOAL[opened])
    on.append(inputs.THEIR_SIDE_CARDS[min(them.side_cards, 31)])
    progress = min(max(context.payoff_size - them.left, 0) // 2, 7)
    on.append(inputs.THEIR_SIDE_CARDS_BY_PROGRESS[min(them.side_cards // 3, 15), progress])
    tops = 0
    for stack in them.sides:
        _stack_inputs(on, inputs.THEIR_STACKS, stack, them.goal, goal)
        tops |= 1 << (stack & 15)
    for rank in range(ACE, KING):
        if tops >> rank & 1:
            on.append(inputs.THEIR_TOP[rank])
    fewest = them.left
    for index in range(1, context.opponent_count):
        later = context.opponents[index]
        fewest = min(fewest, later.left)
        on.append(inputs.LATER_LEFT[min(later.left, 20)])
        on.append(inputs.LATER_LEFT_DIFFERENCE[_difference(left, later.left)])
        on.append(inputs.LATER_SIDE_CARDS[min(later.side_cards // 3, 15)])
        on.append(inputs.LATER_GAP_BETWEEN_GOALS[_gap(goal, later.goal)])
    if context.opponent_count > 1:
        on.append(inputs.OPPONENTS_BY_LEFT[context.opponent_count - 2, min(left, 15)])
        on.append(
            inputs.OPPONENTS_BY_LEAD_ON_LEADER[
                context.opponent_count - 2, _difference(left, fewest)
            ]
        )


def _stack_inputs(on: list[int], owner: int, stack: int, goal: int, other_goal: int) -> None:
    on.append(owner + inputs.TOP_TWO[nth(stack, 0), nth(stack, 1)])
    if stack == 0:
        return
    on.append(owner + inputs.TOP_GAP_TO_OTHER_GOAL[_gap(stack & 15, other_goal)])
    cards = depth(stack)
    breaks = 0
    for level in range(cards):
        upper, lower = nth(stack, level), nth(stack, level + 1)
        step = KING if lower == KING else _gap(upper, lower)
        if lower and step > 1 and upper != KING:
            breaks += 1
        if level < 3:
            on.append(owner + inputs.GAP_BY_LEVEL[level, _gap(upper, goal)])
        if level < 4 and lower:
            on.append(owner + inputs.STEP_BY_LEVEL[level, step])
        if 1 < level < 4:
            on.append(owner + inputs.DEEP_RANK[upper])
    on.append(owner + inputs.DEPTH[cards])
    on.append(owner + inputs.DEPTH_BY_BREAKS[min(cards // 2, 6), min(breaks, 6)])


def _hand_inputs(on: list[int], hand: int, kind: int, goal: int, their_goal: int) -> None:
    on.append(inputs.KIND_BY_HELD[kind, held(hand)])
    on.append(inputs.KINGS_BY_HELD[min(count(hand, KING), 3), held(hand)])
    previous = 0
    for rank in range(ACE, KING):
        copies = count(hand, rank)
        if copies:
            on.append(inputs.RANK_BY_COPIES[rank, min(copies, 3) - 1])
            on.append(inputs.HELD_GAP[_gap(rank, goal)])
            on.append(inputs.HELD_GAP_TO_THEIR_GOAL[_gap(rank, their_goal)])
            if previous:
                on.append(inputs.HELD_STEP[rank - previous])
            previous = rank


def _center_inputs(on: list[int], context: TurnContext, center: int, goal: int) -> None:
    them = context.opponents[0]
    nearest, needs = QUEEN, 0
    for index in range(context.stacks):
        height = nth(center, index)
        on.append(inputs.NEIGHBOUR_HEIGHTS[height, nth(center, (index + 1) % context.stacks)])
        on.append(inputs.NEED_GAP[_gap(height + 1, goal)])
        on.append(inputs.THEIR_NEED_GAP[_gap(height + 1, them.goal)])
        nearest = min(nearest, _gap(height + 1, goal))
        needs |= 2 << height
    on.append(inputs.NEAREST[nearest])
    for stack in them.sides:
        on.append(inputs.THEIR_TOP_WAIT[_wait(needs, stack & 15)])


def _stock_inputs(on: list[int], context: TurnContext, center: int, stock: int, goal: int) -> None:
    on.append(inputs.STOCK[stock if stock < 12 else min(8 + stock // 3, 27)])
    band = stock // 3 if stock < 18 else min(3 + stock // 6, 11)
    center_cards = 0
    for index in range(context.stacks):
        center_cards += nth(center, index)
    on.append(inputs.STOCK_BY_THEIR_SIDE_CARDS[band, min(context.opponents[0].side_cards // 4, 11)])
    on.append(inputs.STOCK_BY_LEFT[band, min((context.left - (goal == 0)) // 2, 10)])
    on.append(inputs.STOCK_BY_TALLEST[band, nth(center, context.stacks - 1)])
    on.append(inputs.STOCK_BY_CENTER_CARDS[band, min(center_cards // 3, 11)])


def _threat_inputs(on: list[int], context: TurnContext, center: int, passing: int) -> None:
    them = context.opponents[0]
    nearest = QUEEN
    for index in range(context.stacks):
        nearest = min(nearest, distance(nth(center, index), them.goal))
    route = their_route(context, them, center)
    lack = min(route.lack, 4)
    on.append(inputs.THEIR_NEAREST[nearest])
    on.append(inputs.THEIR_LACK_BY_PASSING[route.lack, passing])
    on.append(inputs.THEIR_LACK_BY_OUTS[lack, _outs(context.unseen, route)])
    on.append(inputs.THEIR_LACK_BY_PASSING_BY_LEFT[lack, passing, min(them.left, 4) - 1])
    on.append(inputs.THEIR_LACK_BY_NEAREST[lack, nearest])
    # A lone opponent could not, or would not, finish the route they left; only new cards can change that.
    change = earlier = 0
    if context.center_left != UNKNOWN and context.opponent_count == 1:
        left = their_route(context, them, context.center_left)
        change = 1 if route.gaps == left.gaps else 2 if route.lack < left.lack else 3
        earlier = 1 + min(left.lack, 4)
    on.append(
        inputs.THEIR_LACK_BY_CHANGE_BY_PASSING_BY_HAND[
            lack, change, passing, min(them.hand_size, 4)
        ]
    )
    on.append(inputs.THEIR_LACK_BY_EARLIER_LACK_BY_PASSING[lack, earlier, passing])
    if context.opponent_count > 1:
        on.append(
            inputs.OPPONENTS_BY_THEIR_LACK_BY_PASSING[
                context.opponent_count - 2, route.lack, passing
            ]
        )
    for index in range(1, context.opponent_count):
        later = context.opponents[index]
        lack = their_route(context, later, center).lack
        on.append(inputs.LATER_SEAT_BY_LACK_BY_LEFT[index - 1, lack, min(later.left // 2, 4)])


def _wait(needs: int, rank: int) -> int:
    """Cards to be played before some center stack takes this rank, up to 4; 5 for a King or no card."""
    if rank == 0 or rank == KING:
        return 5
    twice = needs | needs << QUEEN
    for cards in range(4):
        if twice >> rank + QUEEN - cards & 1:
            return cards
    return 4


def _reach_key(context: TurnContext, leaf: Node) -> int:
    """What hand, side stacks and center can do together, as fields of four bits."""
    hand, center, sides, stock = leaf.position
    lack, kings, outs, lack_after_them = FAR + 1, 0, 0, FAR + 1
    if leaf.kind != PAYOFF:
        route = best_route(context, center, context.goal, hand, sides)
        lack, kings, outs = route.lack, min(route.kings, 3), _outs(context.unseen, route)
        their_goal = context.opponents[0].goal
        if their_goal != KING:
            lack_after_them = route_from(their_goal % QUEEN, context.goal, hand, sides).lack
    finishing, tallest = 0, nth(center, context.stacks - 1)
    if stock < 24:
        finishing = (
            1
            + stock // 8 * 5
            + (min(route_from(tallest, ACE, hand, sides).lack, 4) if tallest else 4)
        )
    in_hand = (hand | hand >> 1 | hand >> 2) & _RANK_BITS
    on_top = under = 0
    wild = count(hand, KING)
    for stack in sides:
        on_top |= 1 << 4 * (stack & 15) >> 4
        under |= 1 << 4 * (stack >> 4 & 15) >> 4
        wild += stack & 15 == KING
    on_top &= _RANK_BITS
    ready = in_hand | on_top
    longest, used, goals = _runs(center, context.stacks, ready, wild)
    key = finishing << 4 | held(goals)
    key = key << 4 | held(hand) - count(hand, KING) - held(used & in_hand)
    key = (key << 4 | held(used & on_top)) << 4 | longest
    key = ((key << 4 | held(ready | under & _RANK_BITS)) << 4 | held(in_hand & on_top)) << 4 | held(
        ready
    )
    key = ((key << 4 | lack_after_them) << 4 | outs) << 4 | kings
    return ((key << 4 | held(hand)) << 4 | leaf.kind) << 4 | lack


def _runs(center: int, stacks: int, ready: int, wild: int) -> tuple[int, int, int]:
    """The longest run of `ready` ranks on any stack, the ranks in such runs, and those in reach with Kings too."""
    needs = 0
    for index in range(stacks):
        needs |= 1 << 4 * nth(center, index)
    # All stacks climb at once, a rank a step.
    longest = used = 0
    climbing = needs & ready
    while climbing and longest < 6:
        used |= climbing
        climbing = _next_ranks(climbing) & ready
        longest += 1
    goals = needs | _next_ranks(used)
    for _ in range(wild):
        climbing = _next_ranks(goals) & ~goals
        while climbing:
            goals |= climbing
            climbing = _next_ranks(climbing & ready) & ~goals
    return longest, used, goals


def _next_ranks(ranks: int) -> int:
    return (ranks << 4 | ranks >> 4 * (QUEEN - 1)) & _RANK_BITS


def _reach_inputs(on: list[int], key: int) -> None:
    lack, kind, cards = nth(key, 0), nth(key, 1), nth(key, 2)
    passing = int(kind == DISCARD)
    on.append(inputs.LACK_BY_PASSING_BY_HELD[lack, passing, cards])
    on.append(inputs.LACK_BY_KINGS[lack, nth(key, 3)])
    on.append(inputs.LACK_BY_OUTS[min(lack, 4), nth(key, 4)])
    on.append(inputs.LACK_BY_LACK_AFTER_THEM[lack, nth(key, 5)])
    for which in range(5):
        on.append(inputs.RANK_COUNTS[which, nth(key, 6 + which)])
    on.append(inputs.STUCK_BY_HELD_BY_PASSING[nth(key, 11), cards, passing])
    on.append(inputs.KIND_BY_GOALS_IN_REACH[kind, nth(key, 12)])
    on.append(inputs.FINISHING_LACK_BY_STOCK[nth(key, 13)])
