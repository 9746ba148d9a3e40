"""Positions drawn as text.

center: 5 - J          the top rank of each stack; - is empty
payoff: 8 4            piles are written top card first
hand: 6 K              a card with no suit is a spade
sides: 7 8 | | Q
their payoff: 7        also their hand, their sides, stock, aside
"""

from dataclasses import replace

from spite_tui.rules.cards import RANK_LETTERS, Card
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.notation import parse_action, parse_card
from spite_tui.rules.reducer import Step, reduce
from spite_tui.rules.state import Player, State

_USUAL = {
    "center": "- - -",
    "payoff": "9c 9d 9h",
    "hand": "Qh",
    "sides": "",
    "their payoff": "Jc Jd Jh",
    "their hand": "2c 3c 4c 5c",
    "their sides": "",
    "stock": "2d 3d 4d 5d 6d 7d 8d Td 2h 3h 4h 5h 6h 7h 8h Th 6c 7c 8c Tc",
    "aside": "",
}
# For the search: four long runs on the side stacks, and several Kings.
WORST = """
    center: - - -
    hand: K Kd Kh Ac 2c
    payoff: Q 3
    sides: A 2 3 4 5 6 7 8 | Ad 2d 3d 4d 5d 6d 7d 8d 9d | Ah 2h Kc 4h 5h 6h 7h 8h | Ac 2c 3c 4c 5c 6c 7c 8c 9c
"""


def card(text):
    return parse_card(text if len(text) == 2 else f"{text}s")


def pile(text):
    return tuple(map(card, reversed(text.split())))


def position(drawing, **rules):
    lines = dict(map(str.strip, line.split(":")) for line in drawing.replace(";", "\n").strip().splitlines())
    assert lines.keys() <= _USUAL.keys()
    lines = _USUAL | lines

    def player(whose):
        sides = tuple(map(pile, [*lines[f"{whose}sides"].split("|"), "", "", ""][:4]))
        return Player(tuple(sorted(pile(lines[f"{whose}hand"]))), pile(lines[f"{whose}payoff"]), sides)

    heights = [RANK_LETTERS.find(top) + 1 for top in lines["center"].split()]
    center = tuple(tuple(Card(rank + 1, "h") for rank in range(height)) for height in heights)
    house = replace(STANDARD, center_stacks=len(center), **rules)
    return State(
        house, "drawn", (player(""), player("their ")), center, pile(lines["stock"]), 0, 1, pile(lines["aside"])
    )


def action(text):
    source, *target = text.split()
    return parse_action(" ".join([f"{source}s" if len(source) == 1 else source, *target]))


def attempt(state, text):
    return reduce(state, state.to_move, action(text))


def after(state, *actions):
    for text in actions:
        step = attempt(state, text)
        assert isinstance(step, Step), (text, step)
        state = step.state
    return state


def heights(state):
    return [len(stack) for stack in state.center]
