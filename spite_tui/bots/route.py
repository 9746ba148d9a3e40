"""How far a player is from their payoff card, by a quick greedy count."""

from typing import NamedTuple

from spite_tui.bots.packed.position import Opponent, Sides, TurnContext, count, nth
from spite_tui.bots.packed.rules import PackedRules

FAR = 7


class Route(NamedTuple):
    lack: int  # cards still to be found, FAR at most
    wilds: int  # wild cards spent on the way
    gaps: int  # a bit for each rank that no natural card covers


def distance(rules: PackedRules, height: int, goal: int) -> int:
    """Cards to go on a stack before `goal` does."""
    if goal == rules.wild:
        return 0
    cards = goal - 1 - height
    return cards if cards >= 0 else cards + rules.top


def nearest_height(rules: PackedRules, center: int, goal: int) -> int:
    """That of the stack with the fewest cards to go before `goal`."""
    nearest = nth(center, 0)
    if goal == rules.wild:
        return nearest
    for index in range(rules.stacks):
        height = nth(center, index)
        # If every stack is past the goal, the tallest comes round first.
        if height < goal or nearest >= goal:
            nearest = height
    return nearest


def without_top(sides: Sides, rank: int) -> tuple[Sides, bool]:
    """The side stacks less a top card of that rank, and whether there was one."""
    a, b, c, d = sides
    if a & 15 == rank:
        return (a >> 4, b, c, d), True
    if b & 15 == rank:
        return (a, b >> 4, c, d), True
    if c & 15 == rank:
        return (a, b, c >> 4, d), True
    if d & 15 == rank:
        return (a, b, c, d >> 4), True
    return sides, False


def route_from(rules: PackedRules, height: int, goal: int, hand: int, sides: Sides) -> Route:
    """The way up one center stack: each rank from a side stack, else the hand, else a wild card."""
    top = rules.top
    in_hand = count(hand, rules.wild)
    lack = 0
    wilds = 0
    gaps = 0
    rank = height
    for _ in range(distance(rules, height, goal)):
        rank = rank + 1 if rank < top else 1
        sides, found = without_top(sides, rank)
        if found or count(hand, rank):
            continue
        gaps |= 1 << rank
        sides, found = without_top(sides, rules.wild)
        if found:
            wilds += 1
        elif in_hand:
            in_hand -= 1
            wilds += 1
        else:
            lack += 1
    return Route(min(lack, FAR), wilds, gaps)


def best_route(context: TurnContext, center: int, goal: int, hand: int, sides: Sides) -> Route:
    """The route from the nearest stack: a longer one has to pass the same ranks."""
    rules = context.rules
    return route_from(rules, nearest_height(rules, center, goal), goal, hand, sides)


def their_route(context: TurnContext, opponent: Opponent, center: int) -> Route:
    """An opponent's route with their face-up cards alone."""
    return best_route(context, center, opponent.goal, 0, opponent.sides)
