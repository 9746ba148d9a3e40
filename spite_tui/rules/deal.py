"""Shuffles and deals that are the same on every machine and Python version."""

from hashlib import blake2b
from unicodedata import normalize

from spite_tui.rules.cards import HAND_SIZE, Pile
from spite_tui.rules.events import Started
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.state import PlayerState, State


def clean_deal_code(text: str) -> str:
    return normalize("NFC", text.strip().casefold())


def shuffled(pile: Pile, deal_code: str, number: int) -> Pile:
    def place(index: int) -> bytes:
        # By index, not by face, or the twins of the packs would stay together.
        return blake2b(f"{number}:{index}:{deal_code}".encode(), digest_size=16).digest()

    return tuple(pile[index] for index in sorted(range(len(pile)), key=place))


def deal(deal_code: str, rules: Rules = STANDARD, seats: int = 2) -> State:
    """The game before its first move. Raises BadRuleError if the cards will not go round."""
    code = clean_deal_code(deal_code)
    cards = shuffled(rules.checked(seats).cards, code, 0)
    payoffs, cards = _deal_piles(cards, seats, rules.payoff_size)
    hands, stock = _deal_piles(cards, seats, HAND_SIZE)
    shuffles = 1
    while len(highest := _highest(payoffs, rules)) > 1:
        for seat in highest:
            payoffs[seat] = shuffled(payoffs[seat], code, shuffles + seat)
        shuffles += seats
    return State(
        rules=rules,
        deal_code=code,
        players=tuple(
            PlayerState(rules.in_order(hands[seat]), payoffs[seat]) for seat in range(seats)
        ),
        center=((),) * rules.center_stacks,
        stock=stock,
        to_move=highest[0],
        shuffles=shuffles,
    )


def _deal_piles(cards: Pile, seats: int, size: int) -> tuple[list[Pile], Pile]:
    """A pile of that size for each seat, and the cards that are left."""
    piles = [cards[seat * size : (seat + 1) * size] for seat in range(seats)]
    return piles, cards[seats * size :]


def _highest(payoffs: list[Pile], rules: Rules) -> list[int]:
    """The seats whose payoff card no other beats."""
    ranks = [rules.rank_of(pile[-1]) for pile in payoffs]
    return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]


def opening(dealt: State) -> Started:
    rules = dealt.rules
    tops = [player.payoff[-1] for player in dealt.players]
    high = tops.pop(dealt.to_move)
    runner_up = rules.in_order(tops)[-1]
    if rules.rank_of(high) > rules.rank_of(runner_up):
        return Started(dealt.to_move, high, runner_up)
    return Started(dealt.to_move, high, None)
