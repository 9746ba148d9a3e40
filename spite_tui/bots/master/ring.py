"""Measures on the ring of ranks. A set of ranks is packed like a hand, with one card of each."""

from typing import NamedTuple

from spite_tui.bots.packed.position import Sides, count, nth
from spite_tui.bots.packed.rules import NO_CARD, PackedRules
from spite_tui.bots.route import Route, without_top

NO_GAP = 13
# What `wait` gives for a wild card.
ANY_TIME = 5
_EVERY_RANK = 0x11111111111111


class Ranks(NamedTuple):
    """Sets of a player's natural ranks."""

    in_hand: int
    on_top: int
    buried: int  # one or two cards down
    twice_ready: int  # in two places, of the hand and the tops


def is_natural(rules: PackedRules, rank: int) -> bool:
    return NO_CARD < rank < rules.wild


def gap(rules: PackedRules, rank: int, goal: int) -> int:
    """Ranks from this one up to the goal. The one just past it gives 12, on either size of ring."""
    if not (is_natural(rules, rank) and is_natural(rules, goal)):
        return NO_GAP
    ranks = goal - rank
    if ranks < 0:
        ranks += rules.top
    if ranks > 6:
        ranks += NO_GAP - rules.top
    return ranks


def turned(rules: PackedRules, by_rank: int, first: int) -> int:
    """Four bits a rank, turned so that `first` comes first. It may lie up to a ring out."""
    shift = first - 1
    if shift < 0:
        shift += rules.top
    return by_rank >> 4 * shift | by_rank << 4 * (rules.top - shift)


def ranks_of(rules: PackedRules, hand: int, sides: Sides) -> Ranks:
    natural = _EVERY_RANK >> 4 * (14 - rules.top)
    in_hand = (hand | hand >> 1 | hand >> 2) & natural
    twice_ready = hand >> 1 | hand >> 2
    on_top = 0
    buried = 0
    for stack in sides:
        top = _only(stack & 15)
        twice_ready |= top & (in_hand | on_top)
        on_top |= top
        buried |= _only(stack >> 4 & 15) | _only(stack >> 8 & 15)
    return Ranks(in_hand, on_top & natural, buried & natural, twice_ready & natural)


def cover_of(ranks: Ranks) -> int:
    """For each rank: 3 if it is in hand, else 2 on top, else 1 buried, else 0."""
    high_bits = ranks.in_hand | ranks.on_top
    low_bits = ranks.in_hand | ranks.buried & ~ranks.on_top
    return high_bits << 1 | low_bits


def needs_of(rules: PackedRules, center: int) -> int:
    """The set of ranks that the center stacks need."""
    needs = 0
    for index in range(rules.stacks):
        needs |= 1 << 4 * nth(center, index)
    return needs


def missing_before(rules: PackedRules, center: int, hand: int, sides: Sides) -> int:
    """For each rank, the cards missing on the greedy route to it. Wild cards in hand stay there."""
    needs = needs_of(rules, center)
    top = rules.top
    by_rank = 0
    missing = 0
    left = sides
    height = nth(center, 0)
    for _ in range(top):
        if needs >> 4 * height & 1:
            missing = 0
            left = sides
        by_rank |= missing << 4 * height
        left, found = without_top(left, height + 1)
        if not (found or hand >> 4 * height & 15):
            left, found = without_top(left, rules.wild)
            missing += not found
        height = height + 1 if height + 1 < top else 0
    return by_rank


def wait(rules: PackedRules, needs: int, missing: int, rank: int) -> int:
    """0 for a card that fits now, else 1 more than the cards missing before it, up to 4."""
    if rank == rules.wild:
        return ANY_TIME
    if count(needs, rank):
        return 0
    return min(1 + count(missing, rank), 4)


def outs(unseen: int, route: Route) -> int:
    """Unseen copies of the scarcest rank that a route lacks."""
    fewest = 8
    gaps = route.gaps >> 1
    while gaps:
        if gaps & 1:
            fewest = min(fewest, unseen & 15)
        gaps >>= 1
        unseen >>= 4
    return fewest


def _only(rank: int) -> int:
    """The set of one rank, or the empty set for no card."""
    return 1 << 4 * rank >> 4
