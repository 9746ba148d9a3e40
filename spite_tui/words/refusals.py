"""Why a move was refused."""

from spite_tui.rules.legality import Refusal, Why
from spite_tui.words.cards import a_card, a_rank, spoken

_SENTENCES = {
    Why.GAME_OVER: "The game is over.",
    Why.NOT_YOUR_TURN: "It is not your turn.",
    Why.NO_SUCH_STACK: "There is no such stack.",
    Why.NOT_IN_HAND: "There is no {card} in your hand.",
    Why.EMPTY_SIDE_STACK: "That side stack is empty.",
    Why.PAYOFF_TO_SIDE: "A payoff card can only go to the center.",
    Why.SIDE_TO_SIDE: "A side card can only go to the center.",
    Why.WRONG_STACK: "That stack needs {need}, not {a_card}.",
    Why.NO_STACK_NEEDS_IT: "No center stack needs {a_card}.",
    Why.WILD_CANNOT_START: "By this game's rules {a_card} cannot start a stack.",
    Why.MUST_BE_PLAYED: "By this game's rules you must play your {rank} before you discard.",
    Why.NOT_YOUR_SEAT: "A player can resign only a seat of their own.",
    Why.ALREADY_RESIGNED: "That seat has resigned already.",
}


def why_not(refusal: Refusal) -> str:
    card = refusal.card
    return _SENTENCES[refusal.why].format(
        card=card,
        a_card=card and a_card(card),
        rank=card and spoken(card.rank),
        need=a_rank(refusal.need or 0),
    )


def not_in_hand(rank: int) -> str:
    return f"You have no {spoken(rank)} in hand."
