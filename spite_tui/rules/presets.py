"""Named sets of house rules, and the standard game for each number of seats."""

from collections.abc import Iterable, Mapping
from unicodedata import normalize

from msgspec import Struct, field
from msgspec.structs import replace

from spite_tui.rules.house_rules import BadRuleError, Rules, RuleValue, parse_rule

# House rules by key, as far as they differ from some other set.
RuleChanges = Mapping[str, RuleValue]

LONGEST_PRESET_NAME = 24
MOST_OWN_PRESETS = 30
# What any rules are called that no preset gives.
NO_PRESET = "house rules"
DEFAULT_PRESET = "standard"
PRESETS: dict[str, RuleChanges] = {
    DEFAULT_PRESET: {},
    "quick": {"payoff-size": 10},
    "family": {
        "jokers": True,
        "payoff-size": 13,
        "forced-aces": True,
        "recycle": "when-empty",
        "center-stacks": 4,
    },
    "long": {
        "packs": 3,
        "jokers": True,
        "payoff-size": 30,
        "center-stacks": 4,
        "recycle": "when-empty",
    },
    "to-king": {
        "top-rank": "king",
        "jokers": True,
        "packs": 4,
        "payoff-size": 13,
        "center-stacks": 4,
        "forced-aces": True,
        "forced-twos": True,
        "recycle": "when-empty",
    },
}


def standard(seats: int) -> Rules:
    """A pack for each seat, and one center stack more."""
    return Rules(packs=seats, center_stacks=seats + 1)


def preset_rules(preset: str, seats: int, changes: Iterable[tuple[str, object]] = ()) -> Rules:
    """A built-in preset at that table, then `changes`.

    It never has fewer packs or center stacks than the standard.
    """
    least = standard(seats)
    rules = least.with_keys(PRESETS[preset].items())
    rules = replace(
        rules,
        packs=max(rules.packs, least.packs),
        center_stacks=max(rules.center_stacks, least.center_stacks),
    )
    return rules.with_keys(changes)


class Presets(Struct, frozen=True):
    """The presets that one player has: the built-in ones, and their `own`.

    One of their own is the standard game for the table, with exactly the rules that it names.
    """

    own: Mapping[str, RuleChanges] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [*PRESETS, *self.own]

    def find(self, typed: str) -> str | None:
        """The preset's name as it is spelled, whatever the case of `typed`."""
        return next((name for name in self.names if _folded(name) == _folded(typed)), None)

    def rules(self, name: str, seats: int, changes: Iterable[tuple[str, object]] = ()) -> Rules:
        """The preset at that table, then `changes`. Raises BadRuleError."""
        preset = self.find(name)
        if preset is None:
            raise BadRuleError(f"there is no preset {name!r}; there are {', '.join(self.names)}")
        if preset in PRESETS:
            return preset_rules(preset, seats, changes)
        return standard(seats).with_keys([*self.own[preset].items(), *changes])

    def name_of(self, rules: Rules, seats: int) -> str | None:
        """The preset that gives exactly these rules. Only the standard comes before one's own."""
        names = [DEFAULT_PRESET, *self.own, *PRESETS]
        return next((name for name in names if self.rules(name, seats) == rules), None)

    def changed(self, changes: Mapping[str, object]) -> "Presets":
        """With a table of rules put under each name, or that preset deleted for None.

        Raises BadRuleError, naming the preset.
        """
        own = dict(self.own)
        for name, table in changes.items():
            try:
                if table is None:
                    own.pop(name, None)
                else:
                    _check_name(name, [other for other in own if other != name])
                    own[name] = _read_rules(table)
            except BadRuleError as error:
                raise BadRuleError(f"preset {name!r}: {error}") from error
        return Presets(own)


BUILT_IN = Presets()


def _folded(name: str) -> str:
    return normalize("NFKC", " ".join(name.split())).casefold()


def _check_name(name: str, others: list[str]) -> None:
    if not name.strip():
        raise BadRuleError("a name may not be empty")
    if len(name) > LONGEST_PRESET_NAME:
        raise BadRuleError(f"a name may have {LONGEST_PRESET_NAME} characters at most")
    if not name.isprintable():
        raise BadRuleError("a name may not contain control characters")
    if _folded(name) in (*PRESETS, NO_PRESET):
        raise BadRuleError("that name is built in; choose another")
    for other in others:
        if _folded(other) == _folded(name):
            raise BadRuleError(f"there is a preset {other!r} already; choose another name")
    if len(others) >= MOST_OWN_PRESETS:
        raise BadRuleError(f"there is room for {MOST_OWN_PRESETS} presets of your own; delete one")


def _read_rules(table: object) -> RuleChanges:
    """The table's rules in their own spelling. Only a deal knows if the cards will go round."""
    if not isinstance(table, Mapping):
        raise BadRuleError("it must be a table of rules, under a line such as [presets.NAME]")
    return dict(parse_rule(key, value) for key, value in table.items())


def preset_of(rules: Rules, seats: int) -> str | None:
    """The built-in preset that gives exactly these rules: a name that every player knows."""
    return BUILT_IN.name_of(rules, seats)
