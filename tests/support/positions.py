"""Positions drawn as `rules.position_text` reads them, with something usual for the rest."""

from spite_tui.rules.house_rules import Rules
from spite_tui.rules.notation import parse_action
from spite_tui.rules.position_text import parse_pile as pile
from spite_tui.rules.position_text import parse_position
from spite_tui.rules.reducer import Step, reduce

_USUAL = """
    center: - - -
    payoff: 9c 9d 9h
    hand: Qh
    their payoff: Jc Jd Jh
    their hand: 2c 3c 4c 5c
    stock: 2d 3d 4d 5d 6d 7d 8d Td 2h 3h 4h 5h 6h 7h 8h Th 6c 7c 8c Tc
"""
# For the search: four long runs on the side stacks, and several Kings.
WORST = """
    center: - - -
    hand: K Kd Kh Ac 2c
    payoff: Q 3
    sides: A 2 3 4 5 6 7 8 | Ad 2d 3d 4d 5d 6d 7d 8d 9d | Ah 2h Kc 4h 5h 6h 7h 8h \
        | Ac 2c 3c 4c 5c 6c 7c 8c 9c
"""


def card(text):
    return pile(text)[0]


def position(drawing, **rules):
    return parse_position(_USUAL + drawing, Rules(**rules))


def action(text):
    source, *target = text.split()
    return parse_action(" ".join([f"{source}s" if len(source) == 1 else source, *target]))


def attempt(state, text):
    return reduce(state, state.actor(action(text)), action(text))


def after(state, *actions):
    for text in actions:
        step = attempt(state, text)
        assert isinstance(step, Step), (text, step)
        state = step.state
    return state


def heights(state):
    return [len(stack) for stack in state.center]
