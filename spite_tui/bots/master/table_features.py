"""The inputs that no plan changes: the rules, the race and the opponents' cards."""

from spite_tui.bots.master import inputs
from spite_tui.bots.master.card_features import add_stack_inputs, add_tally
from spite_tui.bots.master.ring import gap, is_natural, ranks_of, turned
from spite_tui.bots.packed.position import TurnContext, count, held, nth, one
from spite_tui.bots.packed.rules import NO_CARD, PackedRules
from spite_tui.bots.route import route_from
from spite_tui.rules.cards import ACE, KING


def add_table_inputs(on: list[int], context: TurnContext, goal: int) -> None:
    """`goal` is NO_CARD once the payoff card is played: the next one is not known."""
    left = context.left - (goal == NO_CARD)
    _add_rules(on, context.rules, context.opponent_count)
    _add_race(on, context, goal, left)
    _add_unseen(on, context, goal)
    _add_next_seat(on, context, goal)
    if context.opponent_count > 1:
        _add_later_seats(on, context, goal, left)


def _add_rules(on: list[int], rules: PackedRules, opponents: int) -> None:
    on.append(inputs.OPPONENTS_BY_STACKS[opponents - 1, rules.stacks - 3])
    on.append(inputs.OPPONENTS_BY_PACKS[opponents - 1, rules.packs - 2])
    on.append(inputs.WILDS_A_PACK[rules.wilds_a_pack // 2])
    on.append(inputs.TO_KING[int(rules.top == KING)])
    on.append(inputs.WILD_STARTS[int(rules.wild_starts)])
    on.append(inputs.FORCED_CARDS[int(rules.forced_aces), int(rules.forced_twos)])
    on.append(inputs.FEWER_WINS[int(rules.fewer_wins)])
    on.append(inputs.DRAWS_AFTER_DISCARD[int(rules.draws_after_discard)])


def _add_race(on: list[int], context: TurnContext, goal: int, left: int) -> None:
    rules = context.rules
    them = context.opponents[0]
    on.append(inputs.LEFT[left])
    on.append(inputs.THEIR_LEFT[them.left])
    on.append(inputs.LEFT_DIFFERENCE[_difference(left, them.left)])
    behind = int(left > them.left)
    add_tally(on, inputs.EACH_TWO_CARDS_AHEAD_OR_BEHIND[behind], abs(left - them.left) // 2)
    on.append(inputs.BOTH_LEFT[min(left, 7), min(them.left, 7)])
    on.append(inputs.GAP_BETWEEN_GOALS[gap(rules, goal, them.goal)])
    on.append(inputs.WILD_GOALS[int(goal == rules.wild), int(them.goal == rules.wild)])
    forced_aces = int(rules.forced_aces)
    if is_natural(rules, goal):
        on.append(inputs.GOAL_BY_FORCED_ACES[forced_aces, goal])
    if is_natural(rules, them.goal):
        on.append(inputs.THEIR_GOAL_BY_FORCED_ACES[forced_aces, them.goal])


def _add_unseen(on: list[int], context: TurnContext, goal: int) -> None:
    rules = context.rules
    total = 1
    for rank in range(ACE, rules.wild + 1):
        total += count(context.unseen, rank)
    on.append(inputs.UNSEEN_WILDS[min(70 * count(context.unseen, rules.wild) // total, 12)])
    natural = context.unseen % one(rules.wild)
    for owner, their_goal in enumerate((goal, context.opponents[0].goal)):
        if is_natural(rules, their_goal):
            before = turned(rules, natural, their_goal - 3)
            for at in range(3):
                on.append(
                    inputs.UNSEEN_BEFORE_GOAL[owner, at, min(60 * nth(before, at) // total, 7)]
                )


def _add_next_seat(on: list[int], context: TurnContext, goal: int) -> None:
    rules = context.rules
    them = context.opponents[0]
    on.append(inputs.THEIR_HAND[them.hand_size])
    on.append(inputs.THEIR_SIDE_CARDS[min(them.side_cards, 31)])
    add_tally(on, inputs.EACH_FOUR_OF_THEIR_SIDE_CARDS[0], min(them.side_cards // 4, 10))
    progress = min(max(rules.payoff_size - them.left, 0) // 2, 7)
    on.append(inputs.THEIR_SIDE_CARDS_BY_PROGRESS[min(them.side_cards // 3, 15), progress])
    for stack in them.sides:
        add_stack_inputs(on, rules, inputs.THEIRS, stack, them.goal, goal)
    ranks = ranks_of(rules, 0, them.sides)
    on.append(inputs.THEIR_RANKS_ON_SHOW[held(ranks.on_top), held(ranks.buried & ~ranks.on_top)])
    if is_natural(rules, goal):
        opened = route_from(rules, goal % rules.top, them.goal, 0, them.sides)
        on.append(inputs.THEIR_LACK_AFTER_MY_GOAL[opened.lack])


def _add_later_seats(on: list[int], context: TurnContext, goal: int, left: int) -> None:
    fewest = context.opponents[0].left
    for index in range(1, context.opponent_count):
        later = context.opponents[index]
        fewest = min(fewest, later.left)
        on.append(inputs.LATER_LEFT[min(later.left, 20)])
        on.append(inputs.LATER_LEFT_DIFFERENCE[_difference(left, later.left)])
        on.append(inputs.LATER_SIDE_CARDS[min(later.side_cards // 3, 15)])
        on.append(inputs.LATER_GAP_BETWEEN_GOALS[gap(context.rules, goal, later.goal)])
    table = context.opponent_count - 2
    on.append(inputs.OPPONENTS_BY_LEFT[table, min(left, 15)])
    on.append(inputs.OPPONENTS_BY_LEAD_ON_LEADER[table, _difference(left, fewest)])


def _difference(left: int, other_left: int) -> int:
    return min(max(15 + left - other_left, 0), 30)
