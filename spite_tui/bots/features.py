"""What the network is told about a stop: on/off inputs, written once for training and play.

A stop is eight parts, each named by an integer key. The stops of one turn share most of their
parts, so a part's inputs are listed, and its first-layer sum is worked out, only once.
"""

from spite_tui.bots.position import UNKNOWN, Setting, count, depth, held, nth
from spite_tui.bots.route import FAR, Route, best_route, distance, route_from, their_route
from spite_tui.bots.search import DISCARD, PAYOFF, Node
from spite_tui.rules.cards import ACE, KING, QUEEN

PARTS = 8
MOST_INPUTS = 200
_SETTING, _CENTER, _HAND, _STACK, _REACH = range(5)
# Added to a part's kind once the payoff card is played: the next one is not known.
_PAID = 8

# Each kind of part has a block of inputs, and the functions below fill theirs from the start.
_THEIR_STACKS_AT, _MY_STACKS_AT, _SETTING_AT, _CENTER_AT, _HAND_AT, _REACH_AT = 0, 400, 800, 1120, 1800, 1920
INPUTS = 2340


def part_keys(setting: Setting, stop: Node) -> tuple[int, int, int, int, int, int, int, int]:
    hand, center, (a, b, c, d), stock = stop.position
    paid = _PAID if stop.stop == PAYOFF else 0
    return (
        _SETTING + paid,
        ((center << 7 | stock) << 2 | stop.stop) << 4 | _CENTER + paid,
        (hand << 2 | stop.stop) << 4 | _HAND + paid,
        a << 4 | _STACK + paid,
        b << 4 | _STACK + paid,
        c << 4 | _STACK + paid,
        d << 4 | _STACK + paid,
        _reach_key(setting, stop) << 4 | _REACH + paid,
    )


def add_inputs(setting: Setting, key: int, on: list[int]) -> None:
    """Append the inputs that the part named by `key` turns on."""
    kind, part = key & 7, key >> 4
    goal = 0 if key & _PAID else setting.goal
    if kind == _STACK:
        _stack_inputs(on, _MY_STACKS_AT, part, goal, setting.their_goal)
    elif kind == _REACH:
        _reach_inputs(on, part)
    elif kind == _HAND:
        _hand_inputs(on, part >> 2, part & 3, goal, setting.their_goal)
    elif kind == _CENTER:
        _center_inputs(on, setting, part >> 9, part >> 2 & 127, part & 3, goal)
    else:
        _setting_inputs(on, setting, goal)


def _pick(on: list[int], at: int, value: int, size: int) -> int:
    """Turn on one of `size` inputs, the last for all larger values. Returns where the next group starts."""
    on.append(at + (value if value < size else size - 1))
    return at + size


def _below(rank: int, goal: int) -> int:
    """Ranks from this one up to the goal, round the corner; 12 where that has no meaning."""
    return (goal - rank) % QUEEN if 0 < rank < KING and 0 < goal < KING else QUEEN


def _outs(setting: Setting, route: Route) -> int:
    """Unseen copies of the scarcest rank that a route lacks."""
    fewest = 8
    gaps, unseen = route.gaps >> 1, setting.unseen
    while gaps:
        if gaps & 1 and unseen & 15 < fewest:
            fewest = unseen & 15
        gaps >>= 1
        unseen >>= 4
    return fewest


def _setting_inputs(on: list[int], setting: Setting, goal: int) -> None:
    left = setting.left - (goal == 0)
    at = _pick(on, _SETTING_AT, left, 21)
    at = _pick(on, at, setting.their_left, 21)
    at = _pick(on, at, max(15 + left - setting.their_left, 0), 31)
    at = _pick(on, at, min(left, 7) * 8 + min(setting.their_left, 7), 64)
    at = _pick(on, at, goal, 14)
    at = _pick(on, at, setting.their_goal, 14)
    at = _pick(on, at, _below(goal, setting.their_goal), 13)
    at = _pick(on, at, setting.their_hand, 6)
    at = _pick(on, at, (setting.stacks - 3) * 4 + setting.king_starts * 2 + setting.forced_aces, 8)
    at = _pick(on, at, int(setting.fewer_wins), 2)
    for rank in range(ACE, KING):
        at = _pick(on, at, count(setting.unseen, rank) // 2, 4)
    at = _pick(on, at, count(setting.unseen, KING), 9)
    # What playing my payoff card would open for them.
    opened = route_from(goal % QUEEN, setting.their_goal, 0, setting.their_sides).lack if 0 < goal < KING else FAR + 1
    at = _pick(on, at, opened, FAR + 2)
    cards = tops = 0
    for stack in setting.their_sides:
        _stack_inputs(on, _THEIR_STACKS_AT, stack, setting.their_goal, goal)
        cards += depth(stack)
        tops |= 1 << (stack & 15)
    at = _pick(on, at, cards, 32)
    for rank in range(ACE, KING):
        if tops >> rank & 1:
            on.append(at + rank)


def _stack_inputs(on: list[int], at: int, stack: int, goal: int, other_goal: int) -> None:
    if stack == 0:
        on.append(at)
        return
    at = _pick(on, at, nth(stack, 0) * 14 + nth(stack, 1), 196)
    at = _pick(on, at, _below(stack & 15, other_goal), 13)
    cards = depth(stack)
    breaks = 0
    for level in range(cards):
        upper, lower = nth(stack, level), nth(stack, level + 1)
        step = KING if lower == KING else _below(upper, lower)
        if lower and step > 1 and upper != KING:
            breaks += 1
        if level < 3:
            on.append(at + level * 13 + _below(upper, goal))
        if level < 4 and lower:
            on.append(at + 39 + level * 14 + step)
        if 1 < level < 4:
            on.append(at + 95 + upper)
    at = _pick(on, at + 109, cards, 15)
    _pick(on, at, min(cards // 2, 6) * 7 + min(breaks, 6), 49)


def _hand_inputs(on: list[int], hand: int, stop: int, goal: int, their_goal: int) -> None:
    at = _pick(on, _HAND_AT, stop * 6 + held(hand), 18)
    at = _pick(on, at, min(count(hand, KING), 3) * 6 + held(hand), 24)
    previous = 0
    for rank in range(ACE, KING):
        copies = count(hand, rank)
        if copies:
            on.append(at + rank * 3 + min(copies, 3) - 1)
            on.append(at + 39 + _below(rank, goal))
            on.append(at + 52 + _below(rank, their_goal))
            if previous:
                on.append(at + 65 + rank - previous)
            previous = rank


def _center_inputs(on: list[int], setting: Setting, center: int, stock: int, stop: int, goal: int) -> None:
    at = _CENTER_AT
    mine = theirs = QUEEN
    for index in range(setting.stacks):
        height = nth(center, index)
        on.append(at + height * QUEEN + nth(center, (index + 1) % setting.stacks))
        on.append(at + 144 + _below(height + 1, goal))
        on.append(at + 157 + _below(height + 1, setting.their_goal))
        mine = min(mine, _below(height + 1, goal))
        theirs = min(theirs, distance(height, setting.their_goal))
    at = _pick(on, at + 170, mine, 13)
    at = _pick(on, at, theirs, 13)
    at = _pick(on, at, stock if stock < 12 else 8 + stock // 3, 28)

    route = their_route(setting, center)
    lack, passing = min(route.lack, 4), int(stop == DISCARD)
    at = _pick(on, at, route.lack * 2 + passing, 16)
    at = _pick(on, at, lack * 9 + _outs(setting, route), 45)
    at = _pick(on, at, (lack * 2 + passing) * 4 + min(setting.their_left, 4) - 1, 40)
    at = _pick(on, at, lack * 12 + theirs, 60)
    # They could not, or would not, finish the route they left; only new cards can change that.
    change = before = 0
    if setting.center_left != UNKNOWN:
        left = their_route(setting, setting.center_left)
        change = 1 if route.gaps == left.gaps else 2 if route.lack < left.lack else 3
        before = 1 + min(left.lack, 4)
    at = _pick(on, at, ((lack * 4 + change) * 2 + passing) * 5 + min(setting.their_hand, 4), 200)
    at = _pick(on, at, (lack * 6 + before) * 2 + passing, 60)
    needs = 0
    for index in range(setting.stacks):
        needs |= 2 << nth(center, index)
    for stack in setting.their_sides:
        on.append(at + _wait(needs, stack & 15))


def _wait(needs: int, rank: int) -> int:
    """Cards to be played before some center stack takes this rank, up to 4; 5 for a King or no card."""
    if rank == 0 or rank == KING:
        return 5
    twice = needs | needs << QUEEN
    for cards in range(4):
        if twice >> rank + QUEEN - cards & 1:
            return cards
    return 4


def _reach_key(setting: Setting, stop: Node) -> int:
    """What hand, side stacks and center can do together, as fields of four bits."""
    hand, center, sides, _ = stop.position
    lack, kings, outs, lack_after_them = FAR + 1, 0, 0, FAR + 1
    if stop.stop != PAYOFF:
        route = best_route(setting, center, setting.goal, hand, sides)
        lack, kings, outs = route.lack, min(route.kings, 3), _outs(setting, route)
        if setting.their_goal != KING:
            lack_after_them = route_from(setting.their_goal % QUEEN, setting.goal, hand, sides).lack
    # One bit a rank, four bits apart like the hand's counts.
    in_hand = (hand | hand >> 1 | hand >> 2) & 0x111111111111
    on_top = under = 0
    for stack in sides:
        on_top |= 1 << 4 * (stack & 15) >> 4
        under |= 1 << 4 * (stack >> 4 & 15) >> 4
    on_top &= 0x111111111111
    ready = in_hand | on_top
    # How long the runs that I could lay on each center stack are, and how many hand cards they use.
    longest = used = 0
    for index in range(setting.stacks):
        rank, run = nth(center, index), 0
        while run < 6 and ready >> 4 * rank & 1:
            used |= 1 << 4 * rank
            rank = (rank + 1) % QUEEN
            run += 1
        longest = max(longest, run)
    key = held(hand) - count(hand, KING) - held(used & in_hand)
    for field in (
        held(used & on_top),
        longest,
        held(ready | under & 0x111111111111),
        held(in_hand & on_top),
        held(ready),
        lack_after_them,
        outs,
        kings,
        held(hand),
        stop.stop,
        lack,
    ):
        key = key << 4 | field
    return key


def _reach_inputs(on: list[int], key: int) -> None:
    lack, stop, cards, kings, outs, after_them = (
        key & 15,
        nth(key, 1),
        nth(key, 2),
        nth(key, 3),
        nth(key, 4),
        nth(key, 5),
    )
    at = _pick(on, _REACH_AT, (lack * 2 + (stop == DISCARD)) * 6 + cards, 108)
    at = _pick(on, at, lack * 4 + kings, 36)
    at = _pick(on, at, min(lack, 4) * 9 + outs, 45)
    at = _pick(on, at, lack * 9 + after_them, 81)
    for field in range(6, 11):
        at = _pick(on, at, nth(key, field), 13)
    _pick(on, at, (nth(key, 11) * 6 + cards) * 2 + (stop == DISCARD), 72)
