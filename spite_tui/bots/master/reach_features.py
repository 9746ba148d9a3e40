"""The inputs for what hand, side stacks and center can do together. They differ at every leaf."""

from spite_tui.bots.master import inputs
from spite_tui.bots.master.ring import (
    Ranks,
    cover_of,
    gap,
    is_natural,
    missing_before,
    needs_of,
    outs,
    ranks_of,
    turned,
    wait,
)
from spite_tui.bots.packed.moves import DISCARD, PAYOFF, Node
from spite_tui.bots.packed.position import Position, TurnContext, count, held, nth
from spite_tui.bots.packed.rules import NO_CARD, TWO, PackedRules
from spite_tui.bots.route import distance, nearest_height, route_from
from spite_tui.rules.cards import ACE

# Where a rank is ready.
_ON_TOP, _IN_HAND, _TWICE = range(3)
# What lies under a side stack's top card. The last two come in pairs: 1 more if it is not deep.
_NOTHING, _WILD, _ITS_TWIN, _ITS_SUCCESSOR = range(4)
_READY_ELSEWHERE = 4
_BLOCKED = 6
_THIN_STOCK = 24


def add_reach_inputs(on: list[int], context: TurnContext, leaf: Node, hoarder: bool) -> None:
    rules = context.rules
    hand, center, sides, stock = leaf.position
    ranks = ranks_of(rules, hand, sides)
    cover = cover_of(ranks)
    missing = missing_before(rules, center, hand, sides)
    if leaf.kind != PAYOFF and context.goal != rules.wild:
        _add_route(on, context, leaf, cover)
    _add_block(on, context, leaf, cover, missing)
    _add_ranks_in_reach(on, context, leaf, missing)
    _add_ready_ranks(on, rules, leaf, ranks, missing)
    _add_side_stacks(on, rules, leaf.position, ranks, missing)
    if stock < _THIN_STOCK:
        tallest = nth(center, rules.stacks - 1)
        lack = route_from(rules, max(tallest, 1), ACE, hand, sides).lack
        on.append(inputs.FINISHING_BY_STOCK[int(hoarder), min(lack, 4), stock // 8])
    if rules.forced_aces or rules.forced_twos:
        ready = (ranks.in_hand | ranks.on_top) + ranks.twice_ready
        twos_forced = int(rules.forced_twos)
        on.append(inputs.FORCED_CARDS_READY[twos_forced, count(ready, ACE), count(ready, TWO)])


def _add_route(on: list[int], context: TurnContext, leaf: Node, cover: int) -> None:
    """The way to the payoff card: now, as the opponent sees it, and after they play theirs."""
    rules = context.rules
    goal = context.goal
    hand, center, sides, _ = leaf.position
    height = nearest_height(rules, center, goal)
    nearest = distance(rules, height, goal)
    route = route_from(rules, height, goal, hand, sides)
    lack = route.lack
    on.append(inputs.LACK_BY_PASSING_BY_HELD[lack, int(leaf.kind == DISCARD), held(hand)])
    on.append(inputs.LACK_BY_WILDS_BY_NEAREST[min(lack, 5), min(route.wilds, 2), nearest])
    on.append(inputs.LACK_BY_OUTS[min(lack, 4), outs(context.unseen, route)])
    on_show = route_from(rules, height, goal, 0, sides).lack
    on.append(inputs.LACK_BY_LACK_ON_SHOW[min(lack, 4), on_show])
    their_goal = context.opponents[0].goal
    if their_goal != rules.wild:
        after_them = route_from(rules, their_goal % rules.top, goal, hand, sides).lack
        on.append(inputs.LACK_BY_LACK_AFTER_THEM[min(lack, 5), after_them])
    way = turned(rules, cover, goal - 3)
    needed = min(nearest, 3)
    on.append(inputs.COVER_BEFORE_GOAL_BY_NEAREST[nth(way, 0), nth(way, 1), nth(way, 2), needed])


def _add_block(on: list[int], context: TurnContext, leaf: Node, cover: int, missing: int) -> None:
    """The means to take a stack past the next seat's payoff card."""
    rules = context.rules
    their_goal = context.opponents[0].goal
    if their_goal == rules.wild:
        return
    around = turned(rules, cover, their_goal - 1)
    on.append(inputs.COVER_AROUND_THEIR_GOAL[nth(around, 0), nth(around, 1), nth(around, 2)])
    block = count(missing, their_goal) + (nth(around, 1) < 2)
    wilds = count(leaf.position.hand, rules.wild)
    on.append(inputs.BLOCK_BY_WILDS_BY_KIND[min(block, 4), min(wilds, 2), leaf.kind])


def _add_ranks_in_reach(on: list[int], context: TurnContext, leaf: Node, missing: int) -> None:
    """How many cards could be played if they came next, be it to the hand or the payoff pile."""
    rules = context.rules
    wilds = count(leaf.position.hand, rules.wild)
    ranks = 0
    copies = count(context.unseen, rules.wild)
    total = copies + 1
    for height in range(rules.top):
        short = missing >> 4 * height & 15
        unseen = context.unseen >> 4 * height & 15
        ranks += short == 0
        total += unseen
        if short <= wilds:
            copies += unseen
    on.append(inputs.KIND_BY_RANKS_IN_REACH[leaf.kind, ranks])
    on.append(inputs.KIND_BY_SHARE_IN_REACH[leaf.kind, 21 * copies // total])


def _add_ready_ranks(
    on: list[int], rules: PackedRules, leaf: Node, ranks: Ranks, missing: int
) -> None:
    hand, center, _, _ = leaf.position
    needs = needs_of(rules, center)
    ready = ranks.in_hand | ranks.on_top
    cover = cover_of(ranks)
    stuck = 0
    for rank in range(ACE, rules.wild):
        if not count(ready, rank):
            continue
        place = _TWICE if count(ranks.twice_ready, rank) else count(ranks.in_hand, rank)
        around = turned(rules, cover, rank - 1)
        before = nth(around, 0) // 2
        next_but_one = nth(around, 3) // 2
        its_wait = wait(rules, needs, missing, rank)
        on.append(inputs.READY_RANK[place, before, nth(around, 2), next_but_one, its_wait])
        if its_wait > 1:
            stuck += count(hand, rank)
    on.append(inputs.STUCK_BY_HELD_BY_PASSING[stuck, held(hand), int(leaf.kind == DISCARD)])
    on.append(inputs.READY_BY_BURIED[held(ready), min(held(ranks.buried & ~ready), 4)])


def _add_side_stacks(
    on: list[int], rules: PackedRules, position: Position, ranks: Ranks, missing: int
) -> None:
    needs = needs_of(rules, position.center)
    ready = ranks.in_hand | ranks.on_top
    for stack in position.sides:
        top = stack & 15
        if top != NO_CARD:
            its_wait = wait(rules, needs, missing, top)
            spare = count(ranks.twice_ready, top)
            on.append(inputs.SIDE_STACK[its_wait, spare, _beneath(rules, stack, ready)])


def _beneath(rules: PackedRules, stack: int, ready: int) -> int:
    second = nth(stack, 1)
    if not is_natural(rules, second):
        return _NOTHING if second == NO_CARD else _WILD
    step = gap(rules, stack & 15, second)
    if step <= 1:
        return _ITS_TWIN + step
    is_last = nth(stack, 2) == NO_CARD
    if count(ready, second):
        return _READY_ELSEWHERE + is_last
    return _BLOCKED + is_last
