"""The rules a family may change, and how they are spelled in options and files."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

RuleValue = int | bool | str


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
            choices = f"{first} to {last}" if len(between) > 2 else f"{', '.join([first, *between])} or {last}"
            raise BadRuleError(f"{self.key} must be {choices}, not {value!r}")
        return spellings[text]


HOUSE_RULES = {
    rule.key: rule
    for rule in (
        Choice("payoff-size", "Payoff cards", tuple(range(5, 27))),
        Choice("center-stacks", "Center stacks", (3, 4)),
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
    payoff_size: int = 20
    center_stacks: int = 3
    king_starts: bool = True
    forced_aces: bool = False
    recycle: Literal["at-once", "when-empty"] = "at-once"
    stock_out: Literal["draw", "fewer-wins"] = "draw"

    def by_key(self) -> dict[str, RuleValue]:
        return {key: getattr(self, rule.field) for key, rule in HOUSE_RULES.items()}

    def with_keys(self, pairs: Iterable[tuple[str, object]]) -> "Rules":
        changes: dict[str, Any] = {}
        for key, value in pairs:
            rule = HOUSE_RULES.get(key.strip().casefold())
            if rule is None:
                raise BadRuleError(f"there is no house rule {key!r}; there are {', '.join(HOUSE_RULES)}")
            changes[rule.field] = rule.parse(value)
        return replace(self, **changes)


STANDARD = Rules()
