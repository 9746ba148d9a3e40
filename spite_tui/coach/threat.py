"""How near the opponent is to their payoff card, with the cards that anyone can see."""

from spite_tui.bots.position import FROM_PAYOFF, Position, Setting, one, play, plays
from spite_tui.rules.cards import ACE, KING

OPEN, ONE_CARD_AWAY, SAFE = range(3)


def safety(setting: Setting, center: int) -> int:
    """Exact, unlike the bots' quick count, because the coach says it aloud."""
    theirs = setting._replace(goal=setting.their_goal)

    def reaches(hands: list[int]) -> bool:
        waiting = [Position(hand, center, setting.their_sides, 0) for hand in hands]
        seen = set(waiting)
        while waiting:
            position = waiting.pop()
            for source, height in plays(theirs, position):
                if source == FROM_PAYOFF:
                    return True
                if (after := play(theirs, position, source, height)) not in seen:
                    seen.add(after)
                    waiting.append(after)
        return False

    if reaches([0]):
        return OPEN
    return ONE_CARD_AWAY if reaches([one(rank) for rank in range(ACE, KING)]) else SAFE
