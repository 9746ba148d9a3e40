"""How far a player is from their payoff card, by a quick greedy count."""

from typing import NamedTuple

from spite_tui.bots.position import Opponent, Sides, TurnContext, count, nth
from spite_tui.rules.cards import KING, QUEEN

FAR = 7


class Route(NamedTuple):
    lack: int  # cards still to be found, FAR at most
    kings: int  # Kings spent on the way
    gaps: int  # a bit for each rank that no natural card covers


def distance(height: int, goal: int) -> int:
    """Cards to go on a stack before `goal` does."""
    return 0 if goal == KING else (goal - 1 - height) % QUEEN


def route_from(height: int, goal: int, hand: int, sides: Sides) -> Route:
    """The way up one center stack, taking each rank from a side stack, else the hand, else as a King."""
    a, b, c, d = sides
    wild = count(hand, KING)
    lack = kings = gaps = 0
    rank = height
    for _ in range(distance(height, goal)):
        rank = rank % QUEEN + 1
        if a & 15 == rank:
            a >>= 4
        elif b & 15 == rank:
            b >>= 4
        elif c & 15 == rank:
            c >>= 4
        elif d & 15 == rank:
            d >>= 4
        elif not hand >> 4 * (rank - 1) & 15:
            gaps |= 1 << rank
            kings += 1
            if a & 15 == KING:
                a >>= 4
            elif b & 15 == KING:
                b >>= 4
            elif c & 15 == KING:
                c >>= 4
            elif d & 15 == KING:
                d >>= 4
            elif kings <= wild:
                continue
            else:
                kings -= 1
                lack += 1
                continue
            wild += 1
    return Route(min(lack, FAR), kings, gaps)


def best_route(context: TurnContext, center: int, goal: int, hand: int, sides: Sides) -> Route:
    """The route from the nearest stack: a longer one has to pass the same ranks."""
    nearest = nth(center, 0)
    for index in range(1, context.stacks):
        if distance(nth(center, index), goal) < distance(nearest, goal):
            nearest = nth(center, index)
    return route_from(nearest, goal, hand, sides)


def their_route(context: TurnContext, opponent: Opponent, center: int) -> Route:
    """An opponent's route with their face-up cards alone."""
    return best_route(context, center, opponent.goal, 0, opponent.sides)
