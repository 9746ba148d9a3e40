"""Which of the network's inputs a leaf turns on, written once for training and play.

The leaves of one turn share most of their cards. So all but a leaf's reach falls into parts, each
named by an integer key, and a part's inputs are listed and summed only once.
"""

from spite_tui.bots.master import inputs
from spite_tui.bots.master.card_features import add_hand_inputs, add_stack_inputs
from spite_tui.bots.master.center_features import add_center_inputs, add_stock_inputs
from spite_tui.bots.master.reach_features import add_reach_inputs
from spite_tui.bots.master.table_features import add_table_inputs
from spite_tui.bots.packed.moves import PAYOFF, Node
from spite_tui.bots.packed.position import TurnContext
from spite_tui.bots.packed.rules import NO_CARD

PARTS = 7
MOST_INPUTS = 320
# A key's lowest bits say what part it names, and whether the payoff card has been played.
_TABLE, _CENTER, _HAND, _STACK = range(4)
_PAID = 4


def part_keys(leaf: Node) -> tuple[int, int, int, int, int, int, int]:
    """With the context, a key holds all that its part's inputs depend on."""
    hand, center, (a, b, c, d), stock = leaf.position
    paid = _PAID if leaf.kind == PAYOFF else 0
    middle = center << 7 | min(stock, 127)
    return (
        _TABLE + paid,
        (middle << 2 | leaf.kind) << 3 | _CENTER + paid,
        (hand << 2 | leaf.kind) << 3 | _HAND + paid,
        a << 3 | _STACK + paid,
        b << 3 | _STACK + paid,
        c << 3 | _STACK + paid,
        d << 3 | _STACK + paid,
    )


def add_part_inputs(on: list[int], context: TurnContext, key: int, hoarder: bool) -> None:
    """Append the inputs of the part that `key` names. There is always at least one."""
    part = key & 3
    cards = key >> 3
    goal = NO_CARD if key & _PAID else context.goal
    if part == _STACK:
        add_stack_inputs(on, context.rules, inputs.MINE, cards, goal, context.opponents[0].goal)
    elif part == _HAND:
        add_hand_inputs(on, context, cards >> 2, cards & 3, goal)
    elif part == _CENTER:
        center = cards >> 9
        add_center_inputs(on, context, center, cards & 3, goal, hoarder)
        add_stock_inputs(on, context, center, cards >> 2 & 127, hoarder)
    else:
        add_table_inputs(on, context, goal)


def leaf_inputs(context: TurnContext, leaf: Node, hoarder: bool) -> tuple[list[int], int]:
    """Every input that the leaf turns on, and how many at the front are the table's."""
    on = [0][:0]  # numba takes an empty list's type from the one that it is cut from
    table_inputs = 0
    for key in part_keys(leaf):
        add_part_inputs(on, context, key, hoarder)
        table_inputs = table_inputs or len(on)
    add_reach_inputs(on, context, leaf, hoarder)
    return on, table_inputs
