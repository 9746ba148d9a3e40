"""The inputs for the center and the stock, and for what they offer the opponents."""

from spite_tui.bots.master import inputs
from spite_tui.bots.master.card_features import add_tally
from spite_tui.bots.master.ring import gap, is_natural, missing_before, needs_of, outs, wait
from spite_tui.bots.packed.moves import DISCARD
from spite_tui.bots.packed.position import UNKNOWN, TurnContext, count, nth
from spite_tui.bots.packed.rules import NO_CARD, PackedRules
from spite_tui.bots.route import Route, distance, nearest_height, route_from, their_route

# How the next seat's route compares with the one that they left.
_NOT_KNOWN, _SAME_ROUTE, _NEARER, _OTHER_ROUTE = range(4)
_AMPLE_STOCK = 24


def add_center_inputs(
    on: list[int], context: TurnContext, center: int, kind: int, goal: int, hoarder: bool
) -> None:
    rules = context.rules
    them = context.opponents[0]
    below = nth(center, rules.stacks - 1)
    for index in range(rules.stacks):
        height = nth(center, index)
        on.append(inputs.CARDS_TO_FINISH[rules.top - height])
        on.append(inputs.SPACING[gap(rules, below + 1, height + 1)])
        on.append(inputs.NEED_GAP[gap(rules, height + 1, goal)])
        on.append(inputs.THEIR_NEED_GAP[gap(rules, height + 1, them.goal)])
        below = height
    _add_two_nearest(on, rules, inputs.MINE, center, goal)
    _add_two_nearest(on, rules, inputs.THEIRS, center, them.goal)
    passing = int(kind == DISCARD)
    route = their_route(context, them, center)
    on.append(inputs.KIND_BY_THEIR_LACK[int(hoarder), kind, min(route.lack, 4)])
    _add_threat(on, context, center, route, passing)
    _add_their_chances(on, context, center, goal, passing)
    if context.opponent_count > 1:
        _add_later_threats(on, context, center, route, passing)


def add_stock_inputs(
    on: list[int], context: TurnContext, center: int, stock: int, hoarder: bool
) -> None:
    rules = context.rules
    against = int(hoarder)
    center_cards = 0
    for index in range(rules.stacks):
        center_cards += nth(center, index)
    to_finish = rules.top - nth(center, rules.stacks - 1)
    their_side_cards = context.opponents[0].side_cards
    band = stock // 3 if stock < 15 else min(3 + stock // 6, 9)
    on.append(inputs.HOARDER[against])
    add_tally(on, inputs.EACH_FOUR_CARDS_OF_STOCK_SHORT[against], (_AMPLE_STOCK - stock) // 4)
    on.append(inputs.STOCK[against, stock if stock < 12 else min(8 + stock // 3, 27)])
    on.append(inputs.STOCK_BY_THEIR_SIDE_CARDS[against, band, min(their_side_cards // 5, 9)])
    on.append(inputs.STOCK_BY_LEFT[against, band, min(context.left // 2, 7)])
    on.append(inputs.STOCK_BY_TALLEST[against, band, min(to_finish, 7) - 1])
    on.append(inputs.STOCK_BY_CENTER_CARDS[against, band, min(center_cards // 3, 9)])


def _add_two_nearest(on: list[int], rules: PackedRules, owner: int, center: int, goal: int) -> None:
    """A second stack near the goal makes the first one harder to block."""
    if not is_natural(rules, goal):
        return
    nearest = rules.top
    second = rules.top
    for index in range(rules.stacks):
        cards = distance(rules, nth(center, index), goal)
        second = min(second, max(nearest, cards))
        nearest = min(nearest, cards)
    on.append(inputs.TWO_NEAREST[owner, min(nearest, 8), min(second - nearest, 6)])


def _add_threat(
    on: list[int], context: TurnContext, center: int, route: Route, passing: int
) -> None:
    rules = context.rules
    them = context.opponents[0]
    lack = min(route.lack, 4)
    nearest = distance(rules, nearest_height(rules, center, them.goal), them.goal)
    on.append(inputs.THEIR_LACK_BY_PASSING[route.lack, passing])
    on.append(inputs.THEIR_LACK_BY_OUTS[lack, outs(context.unseen, route)])
    on.append(inputs.THEIR_LACK_BY_PASSING_BY_LEFT[lack, passing, min(them.left, 4) - 1])
    on.append(inputs.THEIR_LACK_BY_NEAREST[lack, nearest])
    # A lone opponent could not, or would not, finish the route that they left.
    change = _NOT_KNOWN
    earlier_lack = 5
    if context.center_left != UNKNOWN and context.opponent_count == 1:
        earlier = their_route(context, them, context.center_left)
        earlier_lack = min(earlier.lack, 4)
        if route.gaps == earlier.gaps:
            change = _SAME_ROUTE
        elif route.lack < earlier.lack:
            change = _NEARER
        else:
            change = _OTHER_ROUTE
    on.append(inputs.THEIR_LACK_BY_CHANGE_BY_PASSING_BY_HAND[lack, change, passing, them.hand_size])
    on.append(inputs.THEIR_LACK_BY_EARLIER_LACK_BY_PASSING[lack, earlier_lack, passing])


def _add_their_chances(
    on: list[int], context: TurnContext, center: int, goal: int, passing: int
) -> None:
    """To clear their side stacks, and to take a stack past the mover's payoff card."""
    rules = context.rules
    sides = context.opponents[0].sides
    needs = needs_of(rules, center)
    missing = missing_before(rules, center, 0, sides)
    for stack in sides:
        if stack & 15 != NO_CARD:
            their_wait = wait(rules, needs, missing, stack & 15)
            on.append(inputs.THEIR_TOP_WAIT_BY_PASSING[their_wait, passing])
    in_reach = 0
    for rank in range(1, rules.wild):
        in_reach += count(missing, rank) == 0
    on.append(inputs.THEIR_RANKS_IN_REACH[in_reach])
    if is_natural(rules, goal):
        height = nearest_height(rules, center, goal)
        block = route_from(rules, height, goal % rules.top + 1, 0, sides).lack
        nearest = distance(rules, height, goal)
        on.append(inputs.THEIR_BLOCK_BY_NEAREST[min(block, 4), min(nearest, 6)])


def _add_later_threats(
    on: list[int], context: TurnContext, center: int, route: Route, passing: int
) -> None:
    table = context.opponent_count - 2
    on.append(inputs.OPPONENTS_BY_THEIR_LACK_BY_PASSING[table, route.lack, passing])
    for index in range(1, context.opponent_count):
        later = context.opponents[index]
        lack = their_route(context, later, center).lack
        on.append(inputs.LATER_SEAT_BY_LACK_BY_LEFT[index - 1, lack, min(later.left // 2, 4)])
