"""A whole position as text, for the lesson, puzzles and tests.

    center: 5 - J            each stack's top rank, - for none; or whole piles, parted by |
    payoff: 8 4              a pile is written top card first
    hand: 6 Kd               a card with no suit is a spade
    sides: 7 8 | | Q
    their payoff: 7          the second seat; the others are `third` and `fourth`
    stock: 2 3               also `aside`, `to move`, `turn`, `heights left` and `resigned`

A semicolon ends a line too, and a later line replaces an earlier one.
"""

from msgspec.structs import replace

from spite_tui.rules.cards import RANK_LETTERS, Card, Pile
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.notation import NotationError, parse_card
from spite_tui.rules.state import SIDE_STACKS, PlayerState, State

_WHOSE = ("", "their ", "third ", "fourth ")
_LABELS = {
    *("center", "stock", "aside", "to move", "turn", "heights left", "resigned"),
    *(whose + place for whose in _WHOSE for place in ("payoff", "hand", "sides")),
}


def parse_pile(text: str) -> Pile:
    return tuple(_parse_card(word) for word in reversed(text.split()))


def _parse_card(word: str) -> Card:
    return parse_card(word if len(word) > 1 else f"{word}s")


def parse_position(text: str, rules: Rules = STANDARD) -> State:
    """The position, with a seat for each payoff pile and as many center stacks as it shows."""
    lines = dict.fromkeys(_LABELS, "") | {"center": "- " * rules.center_stacks}
    for line in filter(str.strip, text.replace(";", "\n").splitlines()):
        label, _, value = map(str.strip, line.partition(":"))
        if label not in _LABELS:
            raise NotationError(f"{label!r} is no part of a position")
        lines[label] = value
    center = _parse_center(lines["center"])
    seats = [seat for seat, whose in enumerate(_WHOSE) if seat < 2 or lines[f"{whose}payoff"]]
    return State(
        rules=replace(rules, center_stacks=len(center)),
        deal_code="position",
        players=tuple(_parse_player(lines, seat, rules) for seat in seats),
        center=center,
        stock=parse_pile(lines["stock"]),
        to_move=int(lines["to move"] or 1) - 1,
        shuffles=1,
        set_aside=parse_pile(lines["aside"]),
        turn=int(lines["turn"] or 1),
        heights_left=tuple(map(int, lines["heights left"].split())) or None,
    )


def _parse_player(lines: dict[str, str], seat: int, rules: Rules) -> PlayerState:
    whose = _WHOSE[seat]
    sides = [parse_pile(side) for side in lines[f"{whose}sides"].split("|")]
    while len(sides) < SIDE_STACKS:
        sides.append(())
    return PlayerState(
        hand=rules.in_order(parse_pile(lines[f"{whose}hand"])),
        payoff=parse_pile(lines[f"{whose}payoff"]),
        sides=tuple(sides[:SIDE_STACKS]),
        resigned=str(seat + 1) in lines["resigned"].split(),
    )


def format_position(state: State) -> str:
    """Every card of the position. The rules and the deal code are not part of it."""
    lines = {"center": _format_piles(*state.center)}
    for whose, player in zip(_WHOSE, state.players, strict=False):
        lines[f"{whose}payoff"] = _format_piles(player.payoff)
        lines[f"{whose}hand"] = _format_piles(player.hand[::-1])
        lines[f"{whose}sides"] = _format_piles(*player.sides)
    lines |= {
        "stock": _format_piles(state.stock),
        "aside": _format_piles(state.set_aside),
        "to move": str(state.to_move + 1),
        "turn": str(state.turn),
        "heights left": " ".join(map(str, state.heights_left or ())),
        "resigned": " ".join(
            str(seat) for seat, player in enumerate(state.players, 1) if player.resigned
        ),
    }
    return "\n".join(f"{label}: {value}" for label, value in lines.items() if value)


def _parse_center(text: str) -> tuple[Pile, ...]:
    if "|" in text:
        return tuple(map(parse_pile, text.split("|")))
    heights = (("-" + RANK_LETTERS).index(top) for top in text.split())
    return tuple(tuple(Card(rank + 1, "h") for rank in range(height)) for height in heights)


def _format_piles(*piles: Pile) -> str:
    return " | ".join(" ".join(map(str, reversed(pile))) for pile in piles).strip()
