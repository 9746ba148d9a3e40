"""How near the opponent is to their payoff card, with the cards that anyone can see."""

from spite_tui.bots.position import FROM_PAYOFF, Position, TurnContext, one, play, plays
from spite_tui.rules.cards import ACE, KING

OPEN, ONE_CARD_AWAY, SAFE = range(3)


def safety(context: TurnContext, center: int) -> int:
    """Exact, unlike the bots' quick count, because the coach says it aloud."""

    def reaches(hands: list[int]) -> bool:
        waiting = [Position(hand, center, context.opponents[0].sides, 0) for hand in hands]
        seen = set(waiting)
        while waiting:
            position = waiting.pop()
            for source, height in plays(context, position, context.opponents[0].goal):
                if source == FROM_PAYOFF:
                    return True
                if (after := play(context, position, source, height)) not in seen:
                    seen.add(after)
                    waiting.append(after)
        return False

    if reaches([0]):
        return OPEN
    return ONE_CARD_AWAY if reaches([one(rank) for rank in range(ACE, KING)]) else SAFE
