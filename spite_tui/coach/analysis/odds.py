"""The odds that the next player gets their payoff card out in the coming turn.

Counting gives the chance that random cards fill their way. But a kept hand is not random, and a
player may pass up a way or draw a new hand on it. So that chance is one sign among several,
weighted by what happens in bot games. All of them come from the mover's view.
"""

from collections import Counter
from math import comb, exp, log

from spite_tui.bots.decoded.layout import Layout, Way
from spite_tui.coach.analysis.reach import is_open, steps_to_goal
from spite_tui.coach.calibration import calibration
from spite_tui.rules.cards import ACE, HAND_SIZE
from spite_tui.rules.view import View

MOST_LACK = 5
# What stands in for the cards kept, where a refill straight after the discard hides their number.
_USUALLY_KEPT = 3

Signs = dict[str, float]


def odds(view: View, left: Layout, level: str | None) -> float:
    """For a turn that ends with `left`. `level` is the next player's, or None for a person."""
    lack, sizes = signs(view, left, level)
    weights = calibration().odds[lack]
    log_odds = sum(weights.get(name, 0.0) * size for name, size in sizes.items())
    return 1 / (1 + exp(-log_odds))


def signs(view: View, left: Layout, level: str | None) -> tuple[int, Signs]:
    """The cards that the next player's way lacks, and what else the odds depend on, by name."""
    rules = view.rules
    theirs = left.opponent(0)
    way = theirs.quick_way()
    lack = 0 if is_open(theirs) else min(max(way.lack, 1), MOST_LACK)
    kept = _USUALLY_KEPT if rules.draws_after_discard else view.opponent.hand_size
    found: Signs = {
        "base": 1.0,
        "steps": steps_to_goal(theirs) / 4,
        "side Kings": way.wilds,
        "kept": kept / 4,
        "side cards": min(sum(map(len, view.opponent.sides)), 20) / 10,
        "near the end": view.opponent.payoff_left <= 2,
        "opponents": len(view.opponents) - 1,
    }
    if lack:
        found["any five"] = _log_odds(_chance_to_fill(theirs, way, HAND_SIZE))
    if lack and len(view.opponents) == 1:
        found |= _signs_of_last_turn(theirs, way, kept)
    if level:
        # Each level has its own ways. A person is taken for the mean of them.
        found |= {f"{level}: {name}": size for name, size in found.items()}
    if lack:
        found["their draw"] = _chance_to_fill(theirs, way, HAND_SIZE - kept)
    return lack, found | {
        "Kings unseen": 13 * left.unseen(rules.wild_rank) / _unseen(left),
        "stacks": rules.center_stacks - 3,
        "forced Aces": len(rules.forced_ranks),
    }


def _signs_of_last_turn(theirs: Layout, way: Way, kept: int) -> Signs:
    """A lone opponent did not finish the way that they left, which tells what they do not hold."""
    as_left = theirs.as_last_left()
    if as_left is None:
        return {}
    way_left = as_left.quick_way()
    if way.gaps == way_left.gaps:
        change = "same route"
    elif way.lack < way_left.lack:
        change = "nearer"
    else:
        change = "other route"
    return {
        change: 1.0,
        f"{change}, kept": kept / 4,
        f"{change}, kept might have done": _chance_to_fill(theirs, way_left, kept),
    }


def _unseen(layout: Layout) -> int:
    ranks = range(ACE, layout.rules.wild_rank + 1)
    return max(sum(map(layout.unseen, ranks)), HAND_SIZE)


def _chance_to_fill(layout: Layout, way: Way, cards: int) -> float:
    """The chance that so many unseen cards hold enough wild cards and missing ranks for the way."""
    wilds = layout.unseen(layout.rules.wild_rank)
    useless = _unseen(layout) - wilds
    # Hands, by their number of cards and of gaps filled.
    hands = Counter({(held, held): comb(wilds, held) for held in range(cards + 1)})
    for copies in map(layout.unseen, way.gaps):
        useless -= copies
        for (held, filled), ways in list(hands.items()):
            for more in range(1, cards - held + 1):
                hands[held + more, filled + 1] += ways * comb(copies, more)
    enough = sum(
        ways * comb(useless, cards - held)
        for (held, filled), ways in hands.items()
        if filled >= way.lack
    )
    return enough / comb(_unseen(layout), cards)


def _log_odds(chance: float) -> float:
    return log((chance + 0.005) / (1.005 - chance))
