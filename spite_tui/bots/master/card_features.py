"""The inputs for one side stack, and for the hand."""

from spite_tui.bots.master import inputs
from spite_tui.bots.master.ring import NO_GAP, gap
from spite_tui.bots.packed.position import TurnContext, count, held
from spite_tui.bots.packed.rules import NO_CARD, PackedRules
from spite_tui.rules.cards import ACE

_ON_A_WILD = NO_GAP + 1


def add_stack_inputs(
    on: list[int], rules: PackedRules, owner: int, stack: int, goal: int, other_goal: int
) -> None:
    """`goal` is that of the stack's owner. A step is the gap from a card to the one beneath."""
    if stack:
        on.append(inputs.TOP_GAP_TO_OTHER_GOAL[owner, gap(rules, stack & 15, other_goal)])
    level = 0
    breaks = 0
    step_above = 0
    while stack:
        upper = stack & 15
        stack >>= 4
        lower = stack & 15
        if upper == rules.wild:
            on.append(inputs.WILD_AT_LEVEL[owner, min(level, 4)])
        elif level < 4:
            on.append(inputs.GAP_BY_LEVEL[owner, level, gap(rules, upper, goal)])
        if lower != NO_CARD:
            step = _ON_A_WILD if lower == rules.wild else gap(rules, upper, lower)
            breaks += step > 1 and upper != rules.wild
            if level < 4:
                on.append(inputs.STEP_BY_LEVEL[owner, level, step])
            if level == 1:
                on.append(inputs.TOP_TWO_STEPS[owner, min(step_above, 4), min(step, 4)])
            step_above = step
        level += 1
    on.append(inputs.DEPTH_BY_BREAKS[owner, min(level, 10), min(breaks, 5)])


def add_hand_inputs(on: list[int], context: TurnContext, hand: int, kind: int, goal: int) -> None:
    rules = context.rules
    their_goal = context.opponents[0].goal
    spares = 0
    for rank in range(ACE, rules.wild):
        copies = count(hand, rank)
        if copies:
            spares += copies - 1
            on.append(inputs.HELD_GAP[gap(rules, rank, goal)])
            on.append(inputs.HELD_GAP_TO_THEIR_GOAL[gap(rules, rank, their_goal)])
    on.append(inputs.KIND_BY_HELD_BY_WILDS[kind, held(hand), min(count(hand, rules.wild), 3)])
    on.append(inputs.SPARES_BY_HELD[spares, held(hand)])
    add_tally(on, inputs.EACH_WILD_HELD[0], count(hand, rules.wild))
    add_tally(on, inputs.EACH_CARD_HELD[0], held(hand))


def add_tally(on: list[int], number: int, times: int) -> None:
    for _ in range(times):
        on.append(number)
