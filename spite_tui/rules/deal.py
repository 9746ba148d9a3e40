"""Shuffles and deals that are the same on every machine and Python version."""

from hashlib import blake2b
from unicodedata import normalize

from spite_tui.rules.cards import TWO_DECKS, Pile
from spite_tui.rules.events import Started
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.state import HAND_SIZE, Player, State


def clean_deal_code(text: str) -> str:
    return normalize("NFC", text.strip().casefold())


def shuffled(pile: Pile, deal_code: str, number: int) -> Pile:
    def place(index: int) -> bytes:
        # By index, not by face, or the twins of the two decks would stay together.
        return blake2b(f"{number}:{index}:{deal_code}".encode(), digest_size=16).digest()

    return tuple(pile[index] for index in sorted(range(len(pile)), key=place))


def deal(deal_code: str, rules: Rules = STANDARD) -> State:
    code = clean_deal_code(deal_code)
    cards = shuffled(TWO_DECKS, code, 0)
    size = rules.payoff_size
    payoffs, rest = [cards[:size], cards[size : 2 * size]], cards[2 * size :]
    shuffles = 1
    while payoffs[0][-1].rank == payoffs[1][-1].rank:
        payoffs = [shuffled(pile, code, shuffles + seat) for seat, pile in enumerate(payoffs)]
        shuffles += 2
    hands = rest[:HAND_SIZE], rest[HAND_SIZE : 2 * HAND_SIZE]
    return State(
        rules=rules,
        deal_code=code,
        players=tuple(Player(tuple(sorted(hand)), payoff) for hand, payoff in zip(hands, payoffs, strict=True)),
        center=((),) * rules.center_stacks,
        stock=rest[2 * HAND_SIZE :],
        to_move=int(payoffs[1][-1].rank > payoffs[0][-1].rank),
        shuffles=shuffles,
    )


def opening(dealt: State) -> Started:
    seat = dealt.to_move
    return Started(seat, dealt.players[seat].payoff[-1], dealt.players[1 - seat].payoff[-1])
