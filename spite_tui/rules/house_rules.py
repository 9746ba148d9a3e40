"""The rules a family may change, and how they are spelled in options and files."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from spite_tui.rules.cards import HAND_SIZE, JOKER, PACK, Pile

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
