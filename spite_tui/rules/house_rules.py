"""The rules a family may change, and how they are spelled in options and files."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from spite_tui.rules.cards import ACE, HAND_SIZE, JOKER, KING, PACK, QUEEN, Card, Pile

RuleValue = int | bool | str
SEAT_COUNTS = (2, 3, 4)
LEAST_STOCK_PER_SEAT = 5


class BadRuleError(ValueError):
    """A house rule that does not exist, or a value it cannot take."""


class Choice(NamedTuple):
    """A house rule or a setting that takes one of a few values."""

    key: str
    title: str
    values: tuple[RuleValue, ...]

    @property
    def field(self) -> str:
        return self.key.replace("-", "_")

    def parse(self, value: object) -> RuleValue:
        text = "-".join(spell(value).casefold().split())
        text = {"true": "yes", "false": "no"}.get(text, text)
        spellings = {spell(allowed): allowed for allowed in self.values}
        if text not in spellings:
            first, *between, last = spellings
            choices = (
                f"{first} to {last}"
                if len(between) > 2
                else f"{', '.join([first, *between])} or {last}"
            )
            raise BadRuleError(f"{self.key} must be {choices}, not {value!r}")
        return spellings[text]


HOUSE_RULES = {
    rule.key: rule
    for rule in (
        Choice("payoff-size", "Payoff cards", tuple(range(5, 31))),
        Choice("center-stacks", "Center stacks", (3, 4, 5)),
        Choice("packs", "Packs", (2, 3, 4, 5)),
        Choice("jokers", "Jokers", (False, True)),
        Choice("king-starts", "King starts a stack", (True, False)),
        Choice("forced-aces", "Aces must be played", (False, True)),
        Choice("recycle", "Finished stacks return", ("at-once", "when-empty")),
        Choice("stock-out", "If the stock runs out", ("draw", "fewer-wins")),
        Choice("top-rank", "Stacks run up to", ("queen", "king")),
        Choice("forced-twos", "Twos must be played", (False, True)),
        Choice("refill", "Hands are refilled", ("turn-start", "after-discard")),
        Choice("win-bonus", "Bonus for a win", tuple(range(51))),
        Choice("card-points", "Points for each card", (1, 2, 3, 4, 5)),
    )
}


def spell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the standard game for two."""

    payoff_size: int = 20
    center_stacks: int = 3
    king_starts: bool = True
    forced_aces: bool = False
    recycle: Literal["at-once", "when-empty"] = "at-once"
    stock_out: Literal["draw", "fewer-wins"] = "draw"
    packs: int = 2
    jokers: bool = False
    top_rank: Literal["queen", "king"] = "queen"
    forced_twos: bool = False
    refill: Literal["turn-start", "after-discard"] = "turn-start"
    win_bonus: int = 0
    card_points: int = 1

    @property
    def stack_height(self) -> int:
        """The cards in a finished center stack, which is also the rank of its last."""
        return KING if self.top_rank == "king" else QUEEN

    @property
    def kings_are_wild(self) -> bool:
        return self.stack_height < KING

    @property
    def wild_rank(self) -> int:
        """The rank that `rank_of` gives a wild card: one above every ordinary card."""
        return self.stack_height + 1

    def is_wild(self, card: Card | None) -> bool:
        if card is None:
            return False
        return card == JOKER or card.rank > self.stack_height

    def rank_of(self, card: Card) -> int:
        """The card's rank in this game. Cards of one rank are alike in every way."""
        return self.wild_rank if self.is_wild(card) else card.rank

    def in_order(self, cards: Iterable[Card]) -> Pile:
        """The cards as a hand holds them: Aces first, wild cards last."""
        return tuple(sorted(cards, key=lambda card: (self.rank_of(card), card.suit)))

    def fits(self, card: Card, need: int) -> bool:
        """Whether the card may go on a center stack that needs that rank."""
        if self.is_wild(card):
            return self.king_starts or need != ACE
        return card.rank == need

    @property
    def forced_ranks(self) -> tuple[int, ...]:
        """The ranks that bar a discard for as long as they can be played."""
        forced = {ACE: self.forced_aces, 2: self.forced_twos}
        return tuple(rank for rank, is_forced in forced.items() if is_forced)

    @property
    def draws_after_discard(self) -> bool:
        return self.refill == "after-discard"

    @property
    def sets_stacks_aside(self) -> bool:
        """Whether finished stacks wait until a draw needs them."""
        return self.recycle == "when-empty"

    def points_for(self, cards: int) -> int:
        """What a win is worth that scores that many cards."""
        return self.win_bonus + self.card_points * cards

    @property
    def cards(self) -> Pile:
        """Every card of the game, in the order that the deal's shuffle starts from."""
        return (PACK + (JOKER, JOKER) * self.jokers) * self.packs

    def stock_size(self, seats: int) -> int:
        """The cards left after the deal."""
        return len(self.cards) - seats * (self.payoff_size + HAND_SIZE)

    def checked(self, seats: int) -> "Rules":
        """These rules, unless they leave too small a stock for that many seats."""
        stock, least = self.stock_size(seats), LEAST_STOCK_PER_SEAT * seats
        if stock < least:
            outcome = f"leave a stock of {stock}" if stock >= 0 else f"are {-stock} cards short"
            raise BadRuleError(
                f"packs={self.packs} and payoff-size={self.payoff_size} {outcome}, and {seats} seats need a stock "
                f"of {least}: raise packs or lower payoff-size"
            )
        return self

    def by_key(self) -> dict[str, RuleValue]:
        return {key: getattr(self, rule.field) for key, rule in HOUSE_RULES.items()}

    def with_keys(self, pairs: Iterable[tuple[str, object]]) -> "Rules":
        changes: dict[str, Any] = {}
        for key, value in pairs:
            rule = HOUSE_RULES.get(key.strip().casefold())
            if rule is None:
                raise BadRuleError(
                    f"there is no house rule {key!r}; there are {', '.join(HOUSE_RULES)}"
                )
            changes[rule.field] = rule.parse(value)
        return replace(self, **changes)


STANDARD = Rules()
