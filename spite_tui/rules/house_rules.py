"""The rules a family may change, and how they are spelled in options and files."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from spite_tui.rules.cards import ACE, HAND_SIZE, JOKER, KING, PACK, QUEEN, Card, Pile

RuleValue = int | bool | str
SEAT_COUNTS = (2, 3, 4)
LEAST_STOCK_PER_SEAT = 5


class BadRuleError(ValueError):
    """A house rule that does not exist, or a value it cannot take."""


class Choice(Struct, frozen=True):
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
            raise BadRuleError(f"{self.key} must be {self._allowed}, not {value!r}")
        return spellings[text]

    @property
    def _allowed(self) -> str:
        *others, last = map(spell, self.values)
        if len(others) > 2 and last.isdigit():
            return f"{others[0]} to {last}"
        return f"{', '.join(others)} or {last}"


class RuleGroup(StrEnum):
    """The headings under which the rules are offered."""

    DEAL = "The deal"
    CENTER = "The center"
    TURN = "A turn"
    END = "The end"


class HouseRule(Choice, frozen=True, kw_only=True):
    """A rule, with all that a screen needs to offer it."""

    group: RuleGroup
    explanation: str  # one line
    phrase: str  # for a list of rules, when it is not standard; {} is its value


# In the order of options, records and the protocol.
HOUSE_RULES = {
    rule.key: rule
    for rule in (
        HouseRule(
            "payoff-size",
            "Payoff cards",
            tuple(range(5, 31)),
            group=RuleGroup.DEAL,
            explanation="The cards in each payoff pile. Fewer make a shorter game.",
            phrase="{} payoff cards",
        ),
        HouseRule(
            "center-stacks",
            "Center stacks",
            (3, 4, 5),
            group=RuleGroup.CENTER,
            explanation="How many stacks can be built at once.",
            phrase="{} center stacks",
        ),
        HouseRule(
            "packs",
            "Packs",
            (2, 3, 4, 5),
            group=RuleGroup.DEAL,
            explanation="Packs of 52 cards, shuffled together.",
            phrase="{} packs",
        ),
        HouseRule(
            "jokers",
            "Jokers",
            (False, True),
            group=RuleGroup.DEAL,
            explanation="Two more cards in each pack. They are always wild.",
            phrase="jokers",
        ),
        HouseRule(
            "king-starts",
            "Wild card starts a stack",
            (True, False),
            group=RuleGroup.CENTER,
            explanation="Whether a wild card may be played as an Ace.",
            phrase="no wild card starts a stack",
        ),
        HouseRule(
            "forced-aces",
            "Aces must be played",
            (False, True),
            group=RuleGroup.TURN,
            explanation="No discard while an Ace of yours can be played.",
            phrase="Aces must be played",
        ),
        HouseRule(
            "recycle",
            "Finished stacks return",
            ("at-once", "when-empty"),
            group=RuleGroup.CENTER,
            explanation="Into the stock straight away, or only once it is empty.",
            phrase="finished stacks are set aside",
        ),
        HouseRule(
            "stock-out",
            "If the stock runs out",
            ("draw", "fewer-wins"),
            group=RuleGroup.END,
            explanation="The game is drawn, or the smallest payoff pile wins.",
            phrase="the smallest pile wins if the stock runs out",
        ),
        HouseRule(
            "top-rank",
            "Stacks run up to",
            ("queen", "king"),
            group=RuleGroup.CENTER,
            explanation="Up to Queen with Kings wild, or to King with only jokers wild.",
            phrase="stacks run up to King",
        ),
        HouseRule(
            "forced-twos",
            "Twos must be played",
            (False, True),
            group=RuleGroup.TURN,
            explanation="No discard while a 2 of yours can be played.",
            phrase="twos must be played",
        ),
        HouseRule(
            "refill",
            "Hands are refilled",
            ("turn-start", "after-discard"),
            group=RuleGroup.TURN,
            explanation="Draw up to five as your turn starts, or after your discard.",
            phrase="you draw after your discard",
        ),
        HouseRule(
            "win-bonus",
            "Bonus for a win",
            tuple(range(51)),
            group=RuleGroup.END,
            explanation="Points that are added to the winner's score.",
            phrase="{} extra for a win",
        ),
        HouseRule(
            "card-points",
            "Points for each card",
            (1, 2, 3, 4, 5),
            group=RuleGroup.END,
            explanation="The winner's score for each payoff card that others have left.",
            phrase="{} points a card",
        ),
    )
}


def parse_rule(key: str, value: object) -> tuple[str, RuleValue]:
    """A rule's key and value in their own spelling. Raises BadRuleError."""
    rule = HOUSE_RULES.get(key.strip().casefold())
    if rule is None:
        raise BadRuleError(f"there is no house rule {key!r}; there are {', '.join(HOUSE_RULES)}")
    return rule.key, rule.parse(value)


def spell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


class Rules(Struct, frozen=True):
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
        pack = (*PACK, JOKER, JOKER) if self.jokers else PACK
        return pack * self.packs

    def stock_size(self, seats: int) -> int:
        """The cards left after the deal."""
        return len(self.cards) - seats * (self.payoff_size + HAND_SIZE)

    def can_be_dealt(self, seats: int) -> bool:
        return self.stock_size(seats) >= LEAST_STOCK_PER_SEAT * seats

    def checked(self, seats: int) -> "Rules":
        """These rules, unless they leave too small a stock for that many seats."""
        if self.can_be_dealt(seats):
            return self
        stock = self.stock_size(seats)
        shortage = f"leave a stock of {stock}" if stock >= 0 else f"leave the deal {-stock} short"
        raise BadRuleError(
            f"packs={self.packs} and payoff-size={self.payoff_size} {shortage}, and {seats} seats "
            f"need a stock of {LEAST_STOCK_PER_SEAT * seats}: raise packs or lower payoff-size"
        )

    def by_key(self) -> dict[str, RuleValue]:
        return {key: getattr(self, rule.field) for key, rule in HOUSE_RULES.items()}

    def with_keys(self, pairs: Iterable[tuple[str, object]]) -> "Rules":
        """These rules with some changed, each given as people write it. Raises BadRuleError."""
        parsed = (parse_rule(key, value) for key, value in pairs)
        changes: dict[str, Any] = {HOUSE_RULES[key].field: value for key, value in parsed}
        return replace(self, **changes)

    def differences(self, usual: "Rules") -> dict[str, RuleValue]:
        """By key, those of these rules that are not the usual ones."""
        theirs = usual.by_key()
        return {key: value for key, value in self.by_key().items() if value != theirs[key]}


STANDARD = Rules()
