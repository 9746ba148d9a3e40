"""Whether an opponent can reach their payoff card, by an exact search."""

from spite_tui.bots.packed.position import FROM_PAYOFF, Opponent, Position, TurnContext, play, plays

# Only several long runs on one player's side stacks come near this.
_MOST_POSITIONS = 2000


def reaches_payoff(context: TurnContext, opponent: Opponent, center: int, hand: int) -> bool:
    """Whether their side stacks and `hand` take them to their payoff card."""
    waiting = [Position(hand, center, opponent.sides, 0)]
    seen = {waiting[0]}
    while len(waiting) > 0 and len(seen) < _MOST_POSITIONS:
        position = waiting.pop()
        for source, height in plays(context, position, opponent.goal):
            if source == FROM_PAYOFF:
                return True
            after = play(context, position, source, height)
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return False


def last_card_showing(context: TurnContext) -> bool:
    """Whether some opponent is down to one payoff card."""
    first, second, third = context.opponents
    return first.left == 1 or second.left == 1 or third.left == 1


def last_cards_open(context: TurnContext, center: int) -> int:
    """How many opponents could play their last payoff card with face-up cards alone."""
    found = 0
    for opponent in context.opponents:
        if opponent.left == 1 and reaches_payoff(context, opponent, center, 0):
            found += 1
    return found
