"""The odds that the next player gets their payoff card out in the coming turn, from the mover's view alone.

Counting gives the chance that random cards fill their route. But a kept hand is not random, and a player may pass up a
route or draw a new hand on the way, so that chance is one sign among several, weighted by what happens in bot games.
"""

from collections import Counter
from math import comb, exp, log

from spite_tui.bots.position import UNKNOWN, TurnContext, count
from spite_tui.bots.route import Route, their_route
from spite_tui.coach.analysis.reach import cards_short, face_up, steps_to
from spite_tui.coach.calibration import calibration
from spite_tui.rules.cards import ACE, HAND_SIZE, KING

MOST_LACK = 5


def odds(context: TurnContext, center: int, level: str | None) -> float:
    """For a turn that ends with this center. `level` is the next player's, or None for a person."""
    lack, sizes = signs(context, center, level)
    weights = calibration().odds[lack]
    return 1 / (1 + exp(-sum(weights.get(name, 0.0) * size for name, size in sizes.items())))


def signs(context: TurnContext, center: int, level: str | None) -> tuple[int, dict[str, float]]:
    """The cards that the next player's route lacks, up to MOST_LACK, and what else the odds depend on, by name."""
    them = context.opponents[0]
    route = their_route(context, them, center)
    is_open = cards_short(context, face_up(them, center), them.goal, 1) == 0
    lack = 0 if is_open else min(max(route.lack, 1), MOST_LACK)
    found: dict[str, float] = {
        "base": 1.0,
        "steps": steps_to(context, center, them.goal) / 4,
        "side Kings": route.kings,
        "kept": them.hand_size / 4,
        "side cards": min(them.side_cards, 20) / 10,
        "near the end": them.left <= 2,
        "opponents": context.opponent_count - 1,
    }
    if lack:
        found["any five"] = _log_odds(_chance_to_fill(context, route, HAND_SIZE))
    # A lone opponent did not finish the route that they left, which tells what their kept cards are not.
    if lack and context.opponent_count == 1 and context.center_left != UNKNOWN:
        left = their_route(context, them, context.center_left)
        change = (
            "same route"
            if route.gaps == left.gaps
            else "nearer"
            if route.lack < left.lack
            else "other route"
        )
        found[change] = 1.0
        found[f"{change}, kept"] = them.hand_size / 4
        found[f"{change}, kept might have done"] = _chance_to_fill(context, left, them.hand_size)
    # Each level has its own ways. A person is taken for the mean of them.
    found |= {f"{level}: {name}": size for name, size in found.items() if level}
    return lack, found | {
        "their draw": _chance_to_fill(context, route, HAND_SIZE - them.hand_size) if lack else 0.0,
        "Kings unseen": KING * count(context.unseen, KING) / _unseen(context),
        "stacks": context.stacks - 3,
        "forced Aces": context.forced_aces,
    }


def _unseen(context: TurnContext) -> int:
    return max(sum(count(context.unseen, rank) for rank in range(ACE, KING + 1)), HAND_SIZE)


def _chance_to_fill(context: TurnContext, route: Route, cards: int) -> float:
    """The chance that so many unseen cards hold enough Kings and missing ranks for the route."""
    others, wild = _unseen(context), count(context.unseen, KING)
    # Hands, by their number of cards and of gaps filled.
    hands = Counter({(kings, kings): comb(wild, kings) for kings in range(cards + 1)})
    others -= wild
    for copies in (
        count(context.unseen, rank) for rank in range(ACE, KING) if route.gaps >> rank & 1
    ):
        others -= copies
        for (held, filled), ways in list(hands.items()):
            for more in range(1, cards - held + 1):
                hands[held + more, filled + 1] += ways * comb(copies, more)
    enough = (
        ways * comb(others, cards - held)
        for (held, filled), ways in hands.items()
        if filled >= route.lack
    )
    return sum(enough) / comb(_unseen(context), cards)


def _log_odds(chance: float) -> float:
    return log((chance + 0.005) / (1.005 - chance))
