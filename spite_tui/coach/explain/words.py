"""Numbers, odds and wild cards as people say them. Numbers are in letters: figures are ranks."""

from spite_tui.rules.house_rules import Rules

_WORDS = "no one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = dict(enumerate(_WORDS.split())) | {19: "nineteen", 20: "twenty", 50: "fifty"}
# The odds that people say, as so many times out of so many.
FRACTIONS = (
    (1, 50),
    (1, 20),
    (1, 10),
    (1, 7),
    (1, 5),
    (1, 4),
    (1, 3),
    (2, 5),
    (1, 2),
    (3, 5),
    (2, 3),
    (3, 4),
    (9, 10),
    (19, 20),
)


def wild_card(rules: Rules) -> str:
    """What a wild card is called under these rules."""
    if not rules.kings_are_wild:
        return "joker"
    return "wild card" if rules.jokers else "King"


def number(figure: float) -> str:
    return _NUMBERS.get(int(figure), str(int(figure)))


def plural(count: float, noun: str) -> str:
    """The noun as it follows that count."""
    return noun if count == 1 else f"{noun}s"


def several(count: float, noun: str) -> str:
    """Such as "one card" or "two cards"."""
    return f"{number(count)} {plural(count, noun)}"


def some(count: float, noun: str) -> str:
    """Such as "a card" or "two cards"."""
    if count != 1:
        return several(count, noun)
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def times_in(chance: float, *, briefly: bool = False) -> str:
    """The nearest of the usual odds: "one time in three", or `briefly` "one in three"."""
    times, out_of = min(FRACTIONS, key=lambda pair: abs(pair[0] / pair[1] - chance))
    if out_of == 2:
        return "half the time"
    often = number(times) if briefly else several(times, "time")
    return f"{often} in {number(out_of)}"
